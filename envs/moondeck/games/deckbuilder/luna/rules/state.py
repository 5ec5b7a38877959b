"""A game in progress, and the actions and the kinds of event that this game numbers apart from the common ones."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import I8, I16, I32, Array, Event
from ...common.content.tables import MAX_ENEMIES
from ...common.rules.actions import BLOCKS, BY_FACE, FIRST_OWN
from ...common.rules.state import Enemy, Seat, State, Task
from ..content import CARD_FACES, MAX_EVENTS, MAX_TASKS

SUPPRESS = FIRST_OWN  # a block, by level
NUM_ACTIONS = BY_FACE + BLOCKS * CARD_FACES


class LunaEventKind(IntEnum):
    HIT = 22
    BASHED = 23
    SUPPRESSION = 27
    SUPPRESSED = 28


class LunaEnemy(Enemy):
    """Its size is its level, and its damage lasts from turn to turn."""

    lethal: I8
    bashing: I8
    attacked: bool  # this turn


class LunaSeat(Seat):
    enemies: Annotated[Array[LunaEnemy], MAX_ENEMIES]  # type: ignore[assignment]
    suppression: I16  # left to spend this turn
    suppressed: I32  # enemies, for the stats


class LunaState(State):
    tasks: Annotated[Array[Task], MAX_TASKS]
    seats: Annotated[Array[LunaSeat], 1]  # type: ignore[assignment]
    events: Annotated[Array[Event], MAX_EVENTS]
