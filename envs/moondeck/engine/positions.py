"""Some games as an agent of ours reads them, whether they are one state or a batch. Not public."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moondeck.engine.engine import Engine
from moondeck.engine.layout import Selection
from moondeck.engine.thread_pool import ALONE, ThreadPool


class Positions(NamedTuple):
    engine: Engine
    states: NDArray[Any]
    moves: NDArray[Any]
    pool: ThreadPool = ALONE

    def take(self, rows: slice | NDArray[np.intp]) -> "Positions":
        return self._replace(states=_taken(self.states, rows), moves=_taken(self.moves, rows))

    def observe(self, fields: Selection) -> NDArray[np.float32]:
        """As the seat to move sees each."""
        games, seats = np.arange(len(self.states)), self.states["core"]["player"]
        return self.engine.observe(self.states, games, seats, fields, self.pool)

    def counts(self) -> NDArray[np.int64]:
        """How many legal actions each game has."""
        return self.moves["count"].astype(np.int64)

    def actions(self) -> NDArray[np.int64]:
        """All legal actions, game after game."""
        actions = np.empty(int(self.moves["count"].sum()), np.int64)
        self.engine.drivers.gather.run(self.moves, actions)
        return actions

    def features(self) -> NDArray[np.float32]:
        """A row for each of `actions()`."""
        return self.engine.features(self.states, self.moves, self.pool)

    def random_actions(self, generator: NDArray[Any]) -> NDArray[np.int64]:
        actions = np.empty(len(self.moves), np.int64)
        self.engine.drivers.pick.run(self.moves, generator, actions)
        return actions


def _taken(records: NDArray[Any], rows: slice | NDArray[np.intp]) -> NDArray[Any]:
    """Indexing with an array would copy them field by field."""
    return records[rows] if isinstance(rows, slice) else records.take(rows)
