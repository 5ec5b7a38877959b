"""What an agent is, and the base of our own."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from moondeck import Batch, Game, State
from moondeck.engine.chance import FOR_AGENT, checked_seed, new_generator
from moondeck.engine.checks import brief
from moondeck.engine.positions import Positions


class Agent(Protocol):
    """Anything with `act`. It may also have `reset(player)`, which is called as each game starts."""

    def act(self, state: State) -> Any:
        """A legal action, by number or name, chosen from what `state.player` may know."""


class BatchAgent(ABC):
    """One of ours: it plays many games at once, and is tested never to read what its seat has not seen."""

    name: str

    def __init__(self, game: Game, seed: int | None = 0) -> None:
        self.game = game
        self.reseed(checked_seed(seed))

    def reseed(self, seed: int) -> None:
        """An agent draws from these two alone: `generator` in compiled code, and `_rng` in Python."""
        self.generator, self._rng = new_generator(seed, FOR_AGENT), np.random.default_rng(seed)

    @abstractmethod
    def choose(self, positions: Positions) -> NDArray[np.int64]:
        """An action for the seat to move in each of these running games."""

    def act(self, state: State) -> int:
        return int(self.choose(self._running(state))[0])

    def act_batch(self, batch: Batch) -> NDArray[np.int64]:
        return self.choose(self._positions(batch))

    def _positions(self, batch: Batch) -> Positions:
        if not isinstance(batch, Batch):
            raise ValueError(f"expected a batch from game.batch, not {brief(batch)}")
        self.game.engine.require_same_rules(batch.vector.engine, "the batch")
        return batch.vector.positions

    def _running(self, state: State) -> Positions:
        if not isinstance(state, State):
            raise ValueError(f"expected one state, from game.new_state or batch.get_state, not {brief(state)}")
        self.game.engine.require_same_rules(state.engine, "the state")
        if state.is_terminal:
            raise ValueError("the game is over, so there is no move to choose")
        return Positions(state.engine, state.record, state.moves, state.observation(state.player)[None])


class RandomAgent(BatchAgent):
    name = "random"

    def choose(self, positions: Positions) -> NDArray[np.int64]:
        return positions.random_actions(self.generator)
