"""Some games as an agent of ours reads them, whether they are one state or a batch. Not public."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moondeck.engine.engine import Engine


class Positions(NamedTuple):
    engine: Engine
    states: NDArray[Any]
    moves: NDArray[Any]
    observation: NDArray[np.float32]  # of the seat to move in each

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
        return self.engine.features(self.states, self.moves)

    def random_actions(self, generator: NDArray[Any]) -> NDArray[np.int64]:
        actions = np.empty(len(self.moves), np.int64)
        self.engine.drivers.pick.run(self.moves, generator, actions)
        return actions
