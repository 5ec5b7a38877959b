"""What a move can tell the player. An event's subject is a card, and its source and target are places."""

from enum import IntEnum


class EventKind(IntEnum):
    DEALT = 0  # the subject is a column's scout, and the source is its region card
    MOVED = 1
    TURNED = 2  # a terrain card
    CLEARED = 3  # a region
    DREW = 4
    RECYCLED = 5  # has no subject
    PUT_BACK = 6
