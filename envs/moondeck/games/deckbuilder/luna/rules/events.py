"""This game's own kinds of event, numbered apart from the common ones."""

from enum import IntEnum


class LunaEventKind(IntEnum):
    HIT = 22
    BASHED = 23
    SUPPRESSION = 27
    SUPPRESSED = 28
