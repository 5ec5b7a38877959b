"""PPO, top to bottom: play a rollout on the batch, then learn from it. One policy plays every seat."""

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


class Rollout(NamedTuple):
    """One row per decision. Games restart within the step that ends them, so every row is a real one."""

    choices: Choices
    slot: Tensor
    log_probability: Tensor
    advantage: Tensor
    target: Tensor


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
    def play(self) -> Rollout:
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
            learned = (self.tensor(array).flatten() for array in (advantage, advantage + trajectories.value))
            return Rollout(Choices.joined(shown), torch.cat(slots), torch.cat(log_probability), *learned)

    def learn(self, rollout: Rollout, learning_rate: float) -> dict[str, float]:
        settings, network, seen = self.settings, self.network, []
        self.optimizer.param_groups[0]["lr"] = learning_rate
        advantage = (rollout.advantage - rollout.advantage.mean()) / (rollout.advantage.std(correction=0) + 1e-8)
        for _ in range(settings.epochs):
            for rows in torch.split(torch.randperm(len(advantage)).to(settings.device), settings.minibatch):
                choices = rollout.choices.take(rows)
                terms = losses(
                    network.log_probabilities(choices),
                    rollout.slot[rows],
                    rollout.log_probability[rows],
                    advantage[rows],
                    network.value(choices.observation),
                    rollout.target[rows],
                    settings.clip,
                )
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
