"""PPO, top to bottom: play a rollout on the batch, then learn from it. One policy plays every seat."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from moondeck import Game
from moondeck.engine.arena import Arena
from moondeck_agents.ppo.choices import Choices, sampled_slots
from moondeck_agents.ppo.maths import Floats, Losses, Trajectories, advantages, losses
from moondeck_agents.ppo.networks import build_network
from moondeck_agents.training.learner import Learner
from moondeck_agents.training.settings import Settings


class Decisions(NamedTuple):
    """One row per decision. Games restart within the step that ends them, so every row is a real one."""

    choices: Choices
    slot: Tensor
    log_probability: Tensor
    advantage: Tensor
    target: Tensor


def minibatches(rollout: list[Decisions], size: int) -> Iterator[Decisions]:
    """The rollout's steps in random order, cut or joined to about this size.

    The rows of one step come from different games, so shuffling single rows would cost a copy and gain nothing.
    """
    games = len(rollout[0].slot)
    if size < games:
        cuts = [slice(first, first + size) for first in range(0, games, size)]
        rollout = [Decisions(c.part(cut), *(t[cut] for t in rest)) for c, *rest in rollout for cut in cuts]
    for group in torch.split(torch.randperm(len(rollout)), max(size // games, 1)):
        if len(group) == 1:
            yield rollout[group[0]]
        else:
            choices, *rest = zip(*(rollout[k] for k in group), strict=True)
            yield Decisions(Choices.joined(choices), *map(torch.cat, rest))


class PPO(Learner):
    def __init__(self, game: Game, settings: Settings) -> None:
        super().__init__(game, settings)
        self.arena = Arena(game.engine, settings.num_envs)
        self.watch_for_stalls()
        self.arena.deal_from(settings.seed)
        self.network = build_network(game, settings.network, settings.width, settings.inputs).to(settings.device)
        self.optimizer = torch.optim.Adam(self.network.parameters(), eps=1e-5, fused=True)
        self.network.choices(self.arena.positions)  # compiles, before the run's clock starts

    def iterate(self, learning_rate: float) -> dict[str, float]:
        rollout = self.play()
        with self.stopwatch("learning"):
            return self.learn(rollout, learning_rate)

    @torch.no_grad()
    def play(self) -> list[Decisions]:
        """One entry per step."""
        settings, network, arrays = self.settings, self.network, self.arena.arrays
        shown, slots, log_probability, steps = [], [], [], []
        for _ in range(settings.rollout_steps):
            with self.stopwatch("games"):
                choices = network.choices(self.arena.positions)
            with self.stopwatch("acting"):
                log_probabilities = network.log_probabilities(choices)
                slot = sampled_slots(log_probabilities, torch.rand_like(log_probabilities))
                actions, player = choices.action_at(slot).cpu().numpy(), arrays.player.copy()
                value = network.value(choices.observation).cpu().numpy()
                shown.append(choices)
                slots.append(slot)
                log_probability.append(log_probabilities.gather(1, slot[:, None]).squeeze(1))
            with self.stopwatch("games"):
                self.arena.step(actions)
                self.tally.add(self.arena)
                ended, final_value = arrays.terminated | arrays.truncated, np.zeros_like(arrays.reward)
                if arrays.truncated.any():
                    final_value[arrays.truncated] = self.values(arrays.final_observation[arrays.truncated])
                steps.append((player, value, arrays.reward.copy(), ended, final_value))
        with self.stopwatch("learning"):
            trajectories = Trajectories(*map(np.stack, zip(*steps, strict=True)))
            views = [self.game.engine.observe(arrays.states, seat) for seat in range(self.game.num_players)]
            advantage = advantages(trajectories, self.values(np.stack(views, 1)), settings.gamma, settings.gae_lambda)
            target = self.tensor(advantage + trajectories.value)
            normalized = self.tensor((advantage - advantage.mean()) / (advantage.std() + 1e-8))
            return list(map(Decisions, shown, slots, log_probability, normalized, target))

    def learn(self, rollout: list[Decisions], learning_rate: float) -> dict[str, float]:
        settings, network, seen = self.settings, self.network, []
        self.optimizer.param_groups[0]["lr"] = learning_rate
        for _ in range(settings.epochs):
            for choices, slot, before, advantage, target in minibatches(rollout, settings.minibatch):
                log_probabilities, value = network.log_probabilities(choices), network.value(choices.observation)
                terms = losses(log_probabilities, slot, before, advantage, value, target, settings.clip)
                loss = terms.policy_loss + settings.value_weight * terms.value_loss - settings.entropy * terms.entropy
                self.optimizer.zero_grad()
                loss.backward()  # type: ignore[no-untyped-call]
                torch.nn.utils.clip_grad_norm_(network.parameters(), settings.max_grad_norm, foreach=True)
                self.optimizer.step()
                seen.append(torch.stack(terms).detach())
        return dict(zip(Losses._fields, torch.stack(seen).mean(0).tolist(), strict=True))

    def values(self, observations: Floats) -> Floats:
        return self.network.value(self.tensor(observations)[..., self.network.columns]).cpu().numpy()

    def tensor(self, array: NDArray[np.float32]) -> Tensor:
        return torch.from_numpy(array).to(self.settings.device)
