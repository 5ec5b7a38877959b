"""What a move can make happen. text/sentences.py has each event in words, and so what its numbers stand for."""

from enum import IntEnum

from moondeck.authoring import EVERYONE, Event, note, rule
from .state import State


class EventKind(IntEnum):
    BOARD = 0
    ENTERS = 1
    TURN = 2
    CHOICE = 3
    COUNTER = 4
    COUNTER_LOST = 5
    STRIKES_BUILDING = 6
    STRIKES_CENTRE = 7
    BLAST_ROLL = 8
    PUSHED = 9
    PIT = 10
    PIT_LOST = 11
    TAKEN_OVER = 12
    NO_EFFECT = 13
    DRAWS_UNSEEN = 14
    DRAWS = 15
    RESHUFFLE = 16
    DISCARDS = 17
    SPAWN_ROLL = 18
    APPEAR = 19
    LIFTED = 20
    WALK_ROLL = 21
    WALKS = 22
    ADVANCE = 23
    ASSIGNED = 24
    MOVE_ROLL = 25
    MOVES = 26
    STAYS = 27
    SEARCHES = 28
    LOOKS_AT = 29
    FINDS = 30
    DECK_EMPTY = 31
    TAKES_DISCARD = 32
    FETCHES = 33
    REVEALS = 34
    PLACES_FLARE = 35
    HANDS_OVER = 36
    DROPS = 37
    FIGHTS_THROUGH = 38
    FIGHT = 39
    DICE = 40
    SETS_ASIDE = 41
    DIE_CHANGED = 42
    HERO_WINS = 43
    ZOMBIE_WINS = 44
    SIX_KILLS = 45
    FIGHT_CANCELLED = 46
    WOUNDED = 47
    HEALED = 48
    HERO_DIES = 49
    RISES = 50
    ZOMBIE_DIES = 51
    PLAYS = 52
    USES = 53
    AIMS_AT_FIGURE = 54
    AIMS_AT_PLACE = 55
    ATTACK_ROLL = 56
    CHECK_ROLL = 57
    PRAYER_ROLL = 58
    CANCELLED = 59
    PREVENTED = 60
    LEAVES_PLAY = 61
    LASTS = 62
    RETURNED = 63
    MILLED = 64
    RESTS = 65
    TENDS = 66
    NO_FLARE = 67
    COUNTER_MOVES = 68
    POOL_SHORT = 69
    ADVANCE_ENDS = 70
    AIMS_AT_CARD = 71
    LEAVES_PLACE = 72
    LOSES = 73
    NO_SPAWN = 74
    NOT_REPLACED = 75
    LEAVES_FLARE = 76


@rule
def tell(s: State, kind: int, subject: int, source: int, target: int) -> None:
    """Note an event that every seat witnesses."""
    note(s.events, EVERYONE, kind, subject, source, target)


# Those that show their witnesses a card or a counter that was hidden.
_SHOWN = (EventKind.DRAWS, EventKind.FINDS, EventKind.LOOKS_AT, EventKind.MILLED, EventKind.REVEALS, EventKind.PLAYS)


def discloses(event: Event, seat: int) -> bool:
    return event.kind in _SHOWN
