"""Catching an agent whose memory by slot is used by two matches at once, each of which overwrites the other's."""

import sys
import weakref
from types import FrameType

import numpy as np
from numpy.typing import NDArray


class Numbering:
    """Stands for one match's way of numbering its slots."""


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
