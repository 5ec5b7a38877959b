"""Recurrent PPO on `Match` for Hidden Alien, scored under the protocol. It needs only torch.

Usage: python examples/recurrent_ppo.py [DECISIONS]
"""

import sys
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

import moondeck
import moondeck_agents
from moondeck_agents import Views

TABLES, ROLLOUT, EPOCHS, WIDTH = 48, 32, 1, 96
LEARNING_RATE, LAMBDA, CLIP, ENTROPY = 2e-3, 0.9, 0.2, 0.01
CLONING = 0.3  # the share of training in which it also imitates the heuristic, less and less


class Network(nn.Module):
    """A GRU follows each seat's own decisions, and each legal move is scored from that memory and its features."""

    def __init__(self, game: moondeck.Game) -> None:
        super().__init__()
        self.encoder = nn.Sequential(nn.Linear(game.observation_size, WIDTH), nn.ReLU())
        self.gru, self.critic = nn.GRUCell(WIDTH, WIDTH), nn.Linear(2 * WIDTH, 1)
        self.position, self.move = nn.Linear(2 * WIDTH, WIDTH), nn.Linear(game.feature_size, WIDTH)
        self.head = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))

    def forward(self, steps: list[Views], memory: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For steps in order: a score for each legal move, a value for each decision, and the memory after them."""
        seen, remembered = self.encoder(joined(steps, "observation")), []
        for views, rows in zip(steps, seen.split([len(views) for views in steps]), strict=True):
            slot, is_first = torch.from_numpy(views.slot), torch.from_numpy(views.is_first)
            remembered.append(self.gru(rows, memory[slot] * ~is_first[:, None]))
            memory = memory.index_copy(0, slot, remembered[-1])
        summary = torch.cat([seen, torch.cat(remembered)], 1)
        hidden = self.position(summary)[move_rows(steps)] + self.move(joined(steps, "move_features"))
        return self.head(hidden)[:, 0], self.critic(summary)[:, 0], memory


class RecurrentAgent:
    def __init__(self, network: Network) -> None:
        self.network, self.memory = network, torch.zeros(0, WIDTH)

    @torch.no_grad()
    def act_many(self, views: Views) -> Any:
        if len(self.memory) != views.num_slots:
            self.memory = torch.zeros(views.num_slots, WIDTH)
        self.scores, self.values, self.memory = self.network([views], self.memory)
        return views.choose(self.scores.numpy())


def joined(steps: list[Views], name: str) -> Tensor:
    return torch.from_numpy(np.concatenate([getattr(views, name) for views in steps]))


def move_rows(steps: list[Views]) -> Tensor:
    """Each legal move's decision, counted through all the steps. Every step has a row for each table."""
    return torch.from_numpy(np.concatenate([views.move_row + k * len(views) for k, views in enumerate(steps)]))


def log_softmax(scores: Tensor, rows: Tensor) -> Tensor:
    """Over the moves of each decision."""
    zeros = scores.new_zeros(int(rows[-1]) + 1)
    scores = scores - zeros.scatter_reduce(0, rows, scores.detach(), "amax", include_self=False)[rows]
    return scores - zeros.index_add(0, rows, scores.exp()).log()[rows]


def estimate_advantages(steps: list[Views], values: list[Any], outcomes: list[moondeck_agents.Outcome]) -> Tensor:
    """Along each seat's own decisions. A seat's last one gets NaN, unless its game has ended."""
    next_value, (next_advantage, paid) = np.full(steps[0].num_slots, np.nan), np.zeros((2, steps[0].num_slots))
    advantages = []
    for views, value, outcome in zip(steps[::-1], values[::-1], outcomes[::-1], strict=True):
        next_value[outcome.terminated], next_value[outcome.truncated] = 0, np.nan
        ended, slot = outcome.terminated | outcome.truncated, views.slot
        next_advantage[ended] = paid[ended] = 0
        paid += outcome.reward
        advantages.append(paid[slot] + next_value[slot] - value + LAMBDA * next_advantage[slot])
        next_value[slot], next_advantage[slot], paid[slot] = value, np.nan_to_num(advantages[-1]), 0
    return torch.from_numpy(np.concatenate(advantages[::-1])).float()


def train(game: moondeck.Game, decisions: int) -> Network:
    # Each seat of each game is drawn from this list, where None is the learner.
    match = moondeck_agents.Match(game, TABLES, lineup=[None, "heuristic", "heuristic", "heuristic"], seed=0)
    network, teacher = Network(game), moondeck_agents.load("heuristic", game)
    agent, optimizer = RecurrentAgent(network), torch.optim.Adam(network.parameters(), eps=1e-5)
    agent.memory, updates = torch.zeros(match.num_slots, WIDTH), max(decisions // (TABLES * ROLLOUT), 1)
    for update in range(updates):
        first_memory, rollout = agent.memory, []
        for _ in range(ROLLOUT):
            actions = agent.act_many(views := match.views())
            taken, taught = (views.move_ids == each[views.move_row] for each in (actions, teacher.act_many(views)))
            rollout.append((views, agent.scores, agent.values.numpy(), taken, taught, match.step(actions)))
        steps, old_scores, old_values, all_taken, all_taught, outcomes = map(list, zip(*rollout, strict=True))
        rows, (taken, taught) = move_rows(steps), (np.concatenate(each) for each in (all_taken, all_taught))
        before = log_softmax(torch.cat(old_scores), rows)[taken]
        advantages = estimate_advantages(steps, old_values, outcomes)
        known = ~advantages.isnan()
        returns, advantages = (advantages + torch.from_numpy(np.concatenate(old_values)))[known], advantages[known]
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)

        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - update / updates)
        for _ in range(EPOCHS):
            scores, values, _ = network(steps, first_memory)
            log_probabilities = log_softmax(scores, rows)
            ratio = (log_probabilities[taken] - before).exp()[known]
            policy_loss = -torch.min(advantages * ratio, advantages * ratio.clamp(1 - CLIP, 1 + CLIP)).mean()
            entropy = -(log_probabilities.exp() * log_probabilities).sum() / len(values)
            cloning_loss = -log_probabilities[taught].mean() * max(1 - update / updates / CLONING, 0)
            loss = policy_loss + 0.5 * nn.functional.mse_loss(values[known], returns) - ENTROPY * entropy + cloning_loss
            optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(network.parameters(), 0.5)
            optimizer.step()
    return network


def main(decisions: int = 2_000_000) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    game = moondeck.load("alien", reward="shaped")
    agents = {"recurrent": RecurrentAgent(train(game, decisions)), "heuristic": "heuristic", "random": "random"}
    for result in moondeck_agents.compare(agents, game, protocol=1).results:  # type: ignore[arg-type]
        roles = ", ".join(f"{role} {part['win_rate']:.1%}" for role, part in result.by_role.items())
        print(f"{result.agent} wins {result.win_rate:.1%} ({result.ci95[0]:.1%} to {result.ci95[1]:.1%}): {roles}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
