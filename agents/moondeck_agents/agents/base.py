"""What an agent is, and the base of our own."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moondeck import Batch, Game, State
from moondeck.authoring import brief
from moondeck_agents.agents.past import Past, Source
from moondeck_agents.engine import FOR_AGENT, Positions, checked_seed, derived_seed, new_generator
from moondeck_agents.match.kernels import RANDOM
from moondeck_agents.match.players import Player
from moondeck_agents.match.threads import GRAIN
from moondeck_agents.match.views import Views, behind, lone_views, positions_of

_NOISE_STEPS = 2**53


class Agent(Protocol):
    """The protocol of an agent that plays one game at a time: any object with `act`. It need not inherit from this.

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


class BatchedAgent(Protocol):
    """The protocol of an agent that plays many games at once: any object with `act_many`, which is used before `act`.

    One instance plays all of its seats, so it keeps any memory by `views.slot`, and clears it where `views.is_first`.

    Example:
        >>> class FirstMove:
        ...     def act_many(self, views):
        ...         return views.action_ids[:, 0]
        >>> moondeck_agents.evaluate(FirstMove(), game, episodes=20).episodes
        20
    """

    def act_many(self, views: Views) -> ArrayLike:
        """Choose a legal action, by number, for each row of `views`. Moves with no alternative are not asked."""


class BuiltInAgent(ABC):
    """One of ours. It is tested never to read what its seat has not seen.

    `act_many` draws from the views' noise alone, so threads and matches can share one instance.
    """

    name: str
    grain = GRAIN  # as in `Player`
    past: Past | None = None  # if it plays a policy that has a memory

    def __init__(self, game: Game, seed: int | None = 0) -> None:
        self.game, self._checked = game, game.engine
        self.reseed(checked_seed(seed))

    def reseed(self, seed: int) -> None:
        """Outside a match it draws from these two: `generator` in compiled code, and `_rng` in Python."""
        self.generator, self._rng = new_generator(seed, FOR_AGENT), np.random.default_rng(seed)
        self._salt = 2 * derived_seed(seed, 0, FOR_AGENT) + 1 if seed else 1

    @abstractmethod
    def act_many(self, views: Views) -> NDArray[np.int64]:
        """Choose a legal action for each row of `views`, which are of a game under the rules that it was loaded for."""

    def act(self, state: State) -> int:
        """Choose a legal action for the seat to move.

        Args:
            state: A running game, under the rules that the agent was loaded for. It is not changed.
        """
        return int(self.choose(self._running(state), state)[0])

    def act_batch(self, batch: Batch) -> NDArray[np.int64]:
        """Choose a legal action in every game of a batch, as `batch.step` takes them.

        Args:
            batch: From `game.batch`, under the rules that the agent was loaded for. It is not changed.
        """
        return self.choose(self._positions(batch), batch)

    def choose(self, positions: Positions, source: Source | None = None) -> NDArray[np.int64]:
        """For games that are in no match. `source` is where they came from."""
        return self.act_many(self.recalled(lone_views(positions, self._rng), source))

    def recalled(self, views: Views, source: Source | None) -> Views:
        return self.past.recalled(views, source) if self.past and source is not None else views

    def player(self) -> Player:
        return Player(self.name, self, grain=self.grain)

    def _noise(self, views: Views) -> NDArray[np.float64]:
        """Scrambled by its own seed, unless that is 0. Multiplying by an odd number keeps it uniform."""
        if (engine := behind(views).engine) is not self._checked:
            self.game.engine.require_same_rules(engine, "the game of these views")
            self._checked = engine
        bits = (views.noise * _NOISE_STEPS).astype(np.uint64) * np.uint64(self._salt)
        return bits % np.uint64(_NOISE_STEPS) / _NOISE_STEPS

    def _seeds(self, views: Views) -> NDArray[np.int64]:
        return (self._noise(views) * _NOISE_STEPS).astype(np.int64)

    def _positions(self, batch: Batch) -> Positions:
        if not isinstance(batch, Batch):
            raise ValueError(f"expected a batch from game.batch, not {brief(batch)}")
        self.game.engine.require_same_rules(batch.vector.engine, "the batch")
        return batch.vector.positions

    def _running(self, state: State) -> Positions:
        if not isinstance(state, State):
            raise ValueError(f"expected one state, from game.new_state or batch.get_state, not {brief(state)}")
        self.game.engine.require_same_rules(state.engine, "the state")
        return positions_of(state)


class RandomAgent(BuiltInAgent):
    name = "random"

    def act_many(self, views: Views) -> NDArray[np.int64]:
        noise, moves = self._noise(views), behind(views).moves
        return np.array(moves["actions"][np.arange(len(views)), (noise * moves["count"]).astype(np.intp)], np.int64)

    def choose(self, positions: Positions, source: Source | None = None) -> NDArray[np.int64]:
        return positions.random_actions(self.generator)

    def player(self) -> Player:
        return Player(self.name, self, index=RANDOM if self._salt == 1 else None, grain=self.grain)
