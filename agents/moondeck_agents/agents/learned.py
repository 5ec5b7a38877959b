"""A trained policy as an agent."""

import numpy as np
import scipy
from numpy.typing import NDArray

from moondeck import Batch, Game, State
from moondeck_agents.agents.base import BatchAgent
from moondeck_agents.engine import Positions
from moondeck_agents.networks.policy import Floats, Policy

ROUNDING = 2e-5  # equal moves score this far apart by their rows in a batch; the first is taken, as when alone


class LearnedAgent(BatchAgent):
    def __init__(self, name: str, policy: Policy, game: Game, seed: int | None = 0, greedy: bool | None = None) -> None:
        super().__init__(game, seed)
        self.name, self.policy = name, policy
        self.greedy = game.num_players == 1 if greedy is None else greedy

    def logits(self, positions: Positions) -> Floats:
        """[positions, slots]: a score for each legal move in order, then minus infinity."""
        return self.policy.logits(positions)

    def choose(self, positions: Positions) -> NDArray[np.int64]:
        logits = self.logits(positions)
        if self.greedy:
            slots = (logits >= logits.max(1, keepdims=True) - ROUNDING).argmax(1)
        else:
            slots = (logits + self._rng.gumbel(size=logits.shape)).argmax(1)
        return np.array(positions.moves["actions"][np.arange(len(slots)), slots], np.int64)

    def probabilities(self, state: State | Batch) -> Floats:
        """The policy's probability for each of `state.legal_actions()`, in that order.

        Args:
            state: A running game, or a batch. For a batch the result is [games, max_legal_actions], in the order of its
                `action_ids` and padded with zeros.
        """
        if not isinstance(state, Batch):
            one: Floats = scipy.special.softmax(self.logits(self._running(state))[0])
            return one
        rows: Floats = scipy.special.softmax(self.logits(self._positions(state)), axis=1)
        return np.pad(rows, ((0, 0), (0, self.game.max_legal_actions - rows.shape[1])))

    def beliefs(self, state: State) -> Floats:
        """How likely the seat to move finds each role at each seat, as [players, roles]. Its own row is certain.

        Only a policy that was trained with `role_weight` above 0 has beliefs. Any other raises ValueError.

        Args:
            state: A running game. The columns are in the order of its game's `role_names`.
        """
        logits = self.policy.role_logits(self._running(state).observation, self.game.num_players)[0]
        own = np.eye(len(logits), dtype=np.float32)[state.roles()[state.player]]
        return np.roll(np.vstack([own, scipy.special.softmax(logits, axis=0).T]), state.player, axis=0)
