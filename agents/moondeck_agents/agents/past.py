"""Memory outside a match: a state's earlier decisions are played again, and a batch is followed from step to step."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from moondeck import Batch, State
from moondeck_agents.engine import GameVector, restored
from moondeck_agents.match.memory import Numbering
from moondeck_agents.match.views import Slots, Views, behind, positions_of
from moondeck_agents.networks.policy import Floats, Policy

Source = State | Sequence[State] | Batch


class Past:
    """A seat's memory is made of its own earlier views alone, so it holds nothing that the seat has not seen."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self._followed: dict[int, tuple[State, Numbering]] = {}  # by seat: the game that was last asked about
        self._batches: WeakKeyDictionary[GameVector, tuple[Numbering, NDArray[np.int64]]] = WeakKeyDictionary()

    def __reduce__(self) -> tuple[Any, ...]:
        return Past, (self.policy,)

    def recalled(self, views: Views, source: Source) -> Views:
        """The same views, which are of `source`, with each seat's memory."""
        if isinstance(source, Batch):
            return Views(behind(views), views.noise, self._in_batch(views, source.vector))
        rows, numbering = np.arange(len(views)), Numbering()
        memories = [self._replayed(state) for state in ([source] if isinstance(source, State) else source)]
        self.policy.memory(numbering, len(rows)).begin_with(rows, np.stack(memories))
        return Views(behind(views), views.noise, Slots(rows, len(rows), np.zeros(len(rows), np.bool_), numbering))

    def _replayed(self, state: State) -> Floats:
        seat, history = state.player, state.history
        if not state._core.steps:
            return np.zeros(self.policy.config.memory_size, np.float32)
        if not state._deal:
            raise ValueError(
                "this policy has a memory, and this state has no past to fill it from, as it was resampled or taken "
                "from a batch in mid-game: ask about a state that was played from its deal, or use act_many"
            )
        past, numbering = self._followed.pop(seat, (None, None))
        if not (past and numbering and past._deal == state._deal and past.history == history[: len(past.history)]):
            past, numbering = restored(state.engine, state._deal), Numbering()
        slots = Slots(np.zeros(1, np.intp), 1, np.zeros(1, np.bool_), numbering)
        for action in history[len(past.history) :]:
            if past.player == seat and len(past.legal_actions()) > 1:
                self.policy.scores(Views(positions_of(past), np.zeros(1), slots))
            past.apply(action)
        self._followed[seat] = past, numbering
        memory: Floats = self.policy.memory(numbering, 1).latest[0].copy()
        return memory

    def _in_batch(self, views: Views, vector: GameVector) -> Slots:
        """A slot starts again when its game has another seed, or has gone back."""
        players, arrays = vector.engine.sizes.players, vector.arrays
        numbering, last = self._batches.setdefault(vector, (Numbering(), np.full((2, vector.size, players), -2)))
        tables, steps = np.arange(vector.size), arrays.states["core"]["steps"]
        last[:, (last[1] > steps[:, None]).any(1)] = -2
        is_first = last[0, tables, views.player] != arrays.episode_seed
        last[:, tables, views.player] = arrays.episode_seed, steps
        return Slots(tables * players + views.player, vector.size * players, is_first, numbering)
