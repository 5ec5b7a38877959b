"""A run's policy as an agent."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from moondeck import Game, State
from moondeck.engine.chance import checked_seed
from moondeck.engine.positions import Positions
from moondeck_agents.base import BatchAgent
from moondeck_agents.ppo.choices import sampled_slots
from moondeck_agents.training.policy_file import load_policy


class LearnedAgent(BatchAgent):
    def __init__(self, folder: Path, game: Game, seed: int | None = 0, greedy: bool | None = None) -> None:
        super().__init__(game, seed)
        self.name, self.network = str(folder), load_policy(folder, game)
        self.greedy = game.num_players == 1 if greedy is None else greedy
        self._rng = np.random.default_rng(checked_seed(seed))

    @torch.no_grad()
    def choose(self, positions: Positions) -> NDArray[np.int64]:
        choices = self.network.choices(positions)
        log_probabilities = self.network.log_probabilities(choices)
        if self.greedy:
            return choices.action_at(log_probabilities.argmax(1)).numpy()
        uniform = torch.from_numpy(self._rng.random(log_probabilities.shape))
        return choices.action_at(sampled_slots(log_probabilities, uniform)).numpy()

    @torch.no_grad()
    def probabilities(self, state: State) -> NDArray[np.float32]:
        """One for each of `state.legal_actions()`, in that order."""
        return self.network.log_probabilities(self.network.choices(self._running(state)))[0].exp().numpy()

    @torch.no_grad()
    def beliefs(self, state: State) -> NDArray[np.float32]:
        """[players, roles]: how likely the seat to move finds each role at each seat. Its own row is certain."""
        observation, seat = self.network.choices(self._running(state)).observation, state.player
        others = self.network.role_logits(self.network.summary(observation), self.game.num_players)[0].softmax(0).T
        own = np.eye(others.shape[1], dtype=np.float32)[state.roles()[seat]]
        return np.roll(np.vstack([own, others.numpy()]), seat, axis=0)
