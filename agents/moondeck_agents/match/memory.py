"""Memory by slot. Ours is kept with the match, and an outside agent's is watched for use by two matches at once."""

import sys
import weakref
from collections.abc import Mapping
from types import FrameType
from typing import Any

import numpy as np
from numpy.typing import NDArray

_STORED = "memory of "


class Numbering:
    """Stands for one match's way of numbering its slots."""

    def __init__(self) -> None:
        self.memories: dict[str, NDArray[np.float32]] = {}  # by network, as `SeatMemory` lays them out

    def snapshot(self) -> dict[str, Any]:
        return {_STORED + key: table.copy() for key, table in self.memories.items()}

    def restore(self, snapshot: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the other parts of the snapshot."""
        own = [name for name in snapshot if name.startswith(_STORED)]
        self.memories = {name.removeprefix(_STORED): snapshot[name].copy() for name in own}
        return {name: array for name, array in snapshot.items() if name not in own}


class SeatMemory:
    """What one network carries between the decisions of each slot.

    It is kept from before the slot's last decision too, so that asking twice about one position changes nothing.
    """

    def __init__(self, numbering: Numbering, key: str, slots: int, size: int) -> None:
        if key not in numbering.memories:
            numbering.memories.setdefault(key, np.zeros((slots, 1 + 2 * size), np.float32))  # a thread may be first
        table = numbering.memories[key]
        self._asked_at = table[:, 0].view(np.int32)  # one more than the game's steps then
        self._before, self.latest = table[:, 1 : 1 + size], table[:, 1 + size :]

    def recall(self, slots: NDArray[np.intp], is_first: NDArray[np.bool_], steps: Any = -2) -> NDArray[np.float32]:
        """For the decisions after these many steps of their games, or without `steps` for the next ones."""
        memory, again = self.latest[slots], self._asked_at[slots] == steps + 1
        memory[again], memory[is_first] = self._before[slots[again]], 0
        return memory

    def keep(self, slots: NDArray[np.intp], steps: Any, before: NDArray[np.float32], after: Any) -> None:
        self._asked_at[slots], self._before[slots], self.latest[slots] = steps + 1, before, after

    def begin_with(self, slots: NDArray[np.intp], memory: NDArray[np.float32]) -> None:
        self._asked_at[slots], self.latest[slots] = 0, memory


# By an agent's id and a numbering: None, or if another has been used since, the slots whose games have started again.
_INTACT: dict[int, "weakref.WeakKeyDictionary[Numbering, set[int] | None]"] = {}


def require_intact(numbering: Numbering, slots: NDArray[np.intp], is_first: NDArray[np.bool_]) -> None:
    """For the agent that is reading these slots. It is found on the stack, as a match's caller asks it directly."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_name != "act_many":
        frame = frame.f_back
    if not (frame and hasattr(type(agent := frame.f_locals.get("self")), "__weakref__")):
        return
    if id(agent) not in _INTACT:
        _INTACT[id(agent)] = weakref.WeakKeyDictionary()
        weakref.finalize(agent, _INTACT.pop, id(agent))
    uses = _INTACT[id(agent)]
    uses.update({other: set() for other in uses if other is not numbering})
    if (intact := uses.setdefault(numbering, None)) is not None:
        intact.update(slots[is_first].tolist())
        if not intact.issuperset(slots.tolist()):
            raise ValueError(
                f"this {type(agent).__name__} keeps a memory by slot, and another match, environment or evaluation has "
                "used it since these games began: give each an instance of its own. They can share a network"
            )
