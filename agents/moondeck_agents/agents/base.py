"""What an agent is, and the base of our own."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from moondeck import Batch, Game, State
from moondeck.authoring import brief
from moondeck_agents.engine import FOR_AGENT, Positions, checked_seed, new_generator


class Agent(Protocol):
    """The protocol of an agent: any object with `act`. It need not inherit from this class.

    An agent that keeps a memory may also have `reset(player)`, which is called with its seat as each game starts. Such
    an agent is never shared between seats.

    Example:
        >>> class FirstMove:
        ...     def act(self, state):
        ...         return state.legal_actions()[0]
        >>> state.apply(FirstMove().act(state))
        >>> moondeck_agents.evaluate(FirstMove(), game, episodes=2).agent
        'FirstMove'
    """

    def act(self, state: State) -> Any:
        """Choose a legal action, by number or name, from what `state.player` may know.

        Args:
            state: A running game. The evaluator hands over a copy in which all that the seat has not seen is resampled.
        """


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
        """Choose a legal action for the seat to move.

        Args:
            state: A running game, under the rules that the agent was loaded for. It is not changed.
        """
        return int(self.choose(self._running(state))[0])

    def act_batch(self, batch: Batch) -> NDArray[np.int64]:
        """Choose a legal action in every game of a batch, as `batch.step` takes them.

        Args:
            batch: From `game.batch`, under the rules that the agent was loaded for. It is not changed.
        """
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
