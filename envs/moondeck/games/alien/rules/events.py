"""The kinds of event, and telling them to their witnesses. `text/sentences.py` says what each one's numbers mean."""

from enum import IntEnum

from moondeck.authoring import EVERYONE, Event, has, note, rule
from ..content.sizes import ROOMS
from .state import State


class EventKind(IntEnum):
    SEATED = 0
    DEALT = 1
    ROUND = 2
    SILENT = 3
    ACCUSES = 4
    VOUCHES = 5
    REPORTS_CARD = 6
    REPORTS_EXPOSURE = 7
    OFFERED = 8
    VOTES_OBJECTIVE = 9
    OBJECTIVE_SET = 10
    WORKS = 11
    OBJECTIVE_DONE = 12
    OBJECTIVE_FAILS = 13
    READY = 14
    TURN = 15
    TURN_LOST = 16
    ENDS_TURN = 17
    MOVES = 18
    WANDERS = 19
    EXPLORES = 20
    TURNED_UP = 21
    SEARCHES = 22
    DRAWS_ITEMS = 23
    DRAWS_PLOTS = 24
    FINDS_ITEM = 25
    FINDS_PLOT = 26
    GAINS = 27
    PICKS_UP = 28
    DROPS = 29
    HANDS_OVER = 30
    OFFERS = 31
    REVEALS_ITEM = 32
    SHOWS_ITEM = 33
    USES_ITEM = 34
    USES_ABILITY = 35
    USES_ROOM = 36
    USES_POWER = 37
    PLAYS = 38
    DISCARDS_PLOT = 39
    DISCARDED = 40
    TARGETS = 41
    TARGETS_ROOM = 42
    LETS_PASS = 43
    CANCELLED = 44
    THWARTED = 45
    CONFERS = 46
    INFECTS = 47
    TESTS = 48
    SEES_CARD = 49
    SHOWS_CARD = 50
    SHOWS_ALL = 51
    OPENLY_INFECTED = 52
    EXPOSED = 53
    SCANS = 54
    SEES_EXPOSURE = 55
    SHOWS_EXPOSURE = 56
    PURGED = 57
    ATTACKS = 58
    ATTACKS_SMALL = 59
    MISSES = 60
    WOUNDED = 61
    HEALED = 62
    HASTENED = 63
    DIES = 64
    ALIEN_REVEALED = 65
    SEES_POWER = 66
    SHOWS_POWER = 67
    SPAWNED = 68
    SMALL_KILLED = 69
    SMALL_MOVE = 70
    SMALL_BITES = 71
    SMALL_TAINTS = 72
    COMMANDS = 73
    PENALTY = 74
    PENALTY_CANCELLED = 75
    STUNNED = 76
    SHUNNED = 77
    MADDENED = 78
    CALLS_QUARANTINE = 79
    CALLS_LAUNCH = 80
    VOTES = 81
    VOTE_ENDS = 82
    QUARANTINED = 83
    RELEASED = 84
    ESCAPE = 85
    STRANDED = 86
    NAMES = 87
    BOARDS = 88
    TAKES_NOBODY = 89
    TAKES_ALONG = 90
    RECKONING = 91
    TIE = 92


class Death(IntEnum):
    WOUNDS = 0
    EXPOSURE = 1
    DRAMATIC = 2
    RADIATION = 3


@rule
def announce(s: State, kind: EventKind, subject: int, source: int, target: int) -> None:
    note(s.events, EVERYONE, kind, subject, source, target)


@rule
def whisper(s: State, seats: int, kind: EventKind, subject: int, source: int, target: int) -> None:
    note(s.events, seats, kind, subject, source, target)


@rule
def room_label(s: State, place: int) -> int:
    """How an event names a room: its tile, or ROOMS + its place while it is face down."""
    return s.rooms[place].tile if has(s.explored, place) else ROOMS + place


def discloses(event: Event, seat: int) -> bool:
    """Whether the rules show this seat a secret by this event."""
    match event.kind:
        case EventKind.FINDS_ITEM | EventKind.FINDS_PLOT | EventKind.SEES_CARD:
            return event.source == seat
        case EventKind.INFECTS:
            return seat in (event.source, event.target)
        case EventKind.SHOWS_CARD | EventKind.SHOWS_ALL | EventKind.SHOWS_EXPOSURE | EventKind.SHOWS_POWER:
            return True
        case EventKind.SEES_EXPOSURE | EventKind.SEES_POWER | EventKind.ALIEN_REVEALED | EventKind.HANDS_OVER:
            return True
        case EventKind.PURGED:  # everyone sees which face-down card leaves the row
            return True
    return event.kind in (EventKind.DROPS, EventKind.VOTES, EventKind.VOTES_OBJECTIVE, EventKind.NAMES)
