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
