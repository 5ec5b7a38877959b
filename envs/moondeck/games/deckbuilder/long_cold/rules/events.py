"""This game's own kinds of event, numbered apart from the common ones."""

from enum import IntEnum


class ColdEventKind(IntEnum):
    CHARACTER = 64
    NEW_ZOMBIE = 65
    SCOUTED_JOINT = 66
    EXCHANGED = 67
    TO_HAND = 68
    REMOVED = 69
    DELAYED = 70
    REVEALED = 71
    CALLED = 72
    ENTERED = 73
    SEARCHED = 74
    SHUFFLED_IN = 75
    BLIZZARD = 76
    STASHED = 77
    TRAVELLED = 78
    LEFT = 79
    RAIDED = 80
    ENDURED = 81
    PROGRESS = 82
    GAVE = 83
    HELPED = 84
    PASSED = 85
    FELL = 86
    WON = 87
    FAILED = 88
    CARRIED = 89
    CARRIED_ALL = 90
    TOOK_BACK = 91
    RELAPSED = 92
    INHERITED = 93
    BLOWN_AWAY = 94
    KILLED_ALL = 95
    FIGURES_KILLED = 96
    FIGURES_DISCARDED = 97
    HIT_IN_DISCARD_PILE = 98
