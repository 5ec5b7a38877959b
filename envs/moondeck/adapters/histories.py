"""The moves of each game of a vector environment, so that its states have a seed and a history as a single one's do."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from moondeck.engine.state import State
from moondeck.engine.vector import GameVector


class Histories:
    def __init__(self, vector: GameVector) -> None:
        self._arena, self._places = vector, np.arange(vector.size)
        self._actions = np.zeros((vector.size, 16), np.int16)  # by the number of the step
        self._starts: dict[int, tuple[int, int, list[int]]] = {}  # a chosen start: its game's number, steps and history

    def begin(self, chosen: NDArray[np.bool_], starts: Mapping[int, State]) -> None:
        """After these places were dealt, some of them from a state that may be in mid-game."""
        games = self._arena.arrays.slots["games"]
        self._starts = {i: start for i, start in self._starts.items() if not chosen[i]}
        self._starts |= {i: (int(games[i]), state._core.steps, state.history) for i, state in starts.items()}

    def note(self, orders: NDArray[np.int64]) -> None:
        """Before they are obeyed. One that is no move makes no step, so the next move overwrites it."""
        steps = self._arena.arrays.states["core"]["steps"]
        if (longest := int(steps.max())) >= self._actions.shape[1]:
            self._actions = np.pad(self._actions, ((0, 0), (0, longest)))
        self._actions[self._places, steps] = orders

    def state(self, i: int) -> State:
        state, arrays = self._arena.get_state(i), self._arena.arrays
        game, first_step, earlier = self._starts.get(i, (0, 0, []))
        if game != arrays.slots["games"][i]:
            first_step, earlier = 0, []
        state._seed = self._arena.seed_of(i)
        state._history = earlier + self._actions[i, first_step : state._core.steps].tolist()
        return state
