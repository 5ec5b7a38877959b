"""The arguments of each kind of event. They are the blanks of its sentence, in order, so they can tell no more."""

from collections.abc import Callable
from typing import Any

from moondeck.authoring import blanks_of, handles
from ..content.catalog import TABLE_OF, names
from ..rules.events import Death, EventKind
from .phrases import PLACES, TAINTS, members, room_name
from .sentences import SENTENCES

_NAMES = {
    EventKind.SEATED: "seat character faction",
    EventKind.DEALT: "seat team",
    EventKind.ROUND: "round first_seat event",
    EventKind.SILENT: "seat",
    EventKind.ACCUSES: "seat target_seat",
    EventKind.VOUCHES: "seat target_seat",
    EventKind.REPORTS_CARD: "seat target_seat team",
    EventKind.REPORTS_EXPOSURE: "seat target_seat report",
    EventKind.OFFERED: "first second third",
    EventKind.VOTES_OBJECTIVE: "seat objective",
    EventKind.OBJECTIVE_SET: "objective last_round",
    EventKind.WORKS: "seat room",
    EventKind.OBJECTIVE_DONE: "seat objective",
    EventKind.OBJECTIVE_FAILS: "objective",
    EventKind.READY: "",
    EventKind.TURN: "seat",
    EventKind.TURN_LOST: "seat",
    EventKind.ENDS_TURN: "seat",
    EventKind.MOVES: "seat room",
    EventKind.WANDERS: "seat",
    EventKind.EXPLORES: "seat",
    EventKind.TURNED_UP: "place room",
    EventKind.SEARCHES: "seat room",
    EventKind.DRAWS_ITEMS: "seat amount",
    EventKind.DRAWS_PLOTS: "seat amount",
    EventKind.FINDS_ITEM: "seat item",
    EventKind.FINDS_PLOT: "seat plot",
    EventKind.GAINS: "seat item",
    EventKind.PICKS_UP: "seat item",
    EventKind.DROPS: "seat item room",
    EventKind.HANDS_OVER: "item seat target_seat",
    EventKind.OFFERS: "seat item",
    EventKind.REVEALS_ITEM: "seat item",
    EventKind.SHOWS_ITEM: "seat item",
    EventKind.USES_ITEM: "seat item",
    EventKind.USES_ABILITY: "seat character",
    EventKind.USES_ROOM: "seat room",
    EventKind.USES_POWER: "seat power",
    EventKind.PLAYS: "seat plot",
    EventKind.DISCARDS_PLOT: "seat",
    EventKind.DISCARDED: "seat plot",
    EventKind.TARGETS: "seat target_seat",
    EventKind.TARGETS_ROOM: "seat room",
    EventKind.LETS_PASS: "seat",
    EventKind.CANCELLED: "plot",
    EventKind.THWARTED: "seat",
    EventKind.CONFERS: "seat target_seat",
    EventKind.INFECTS: "seat target_seat",
    EventKind.TESTS: "seat target_seat",
    EventKind.SEES_CARD: "seat team",
    EventKind.SHOWS_CARD: "seat team",
    EventKind.SHOWS_ALL: "seat team infected_cards",
    EventKind.OPENLY_INFECTED: "seat",
    EventKind.EXPOSED: "seat total",
    EventKind.SCANS: "seat target_seat",
    EventKind.SEES_EXPOSURE: "position seat exposure",
    EventKind.SHOWS_EXPOSURE: "position seat exposure",
    EventKind.PURGED: "position seat",
    EventKind.ATTACKS: "seat target_seat",
    EventKind.ATTACKS_SMALL: "seat",
    EventKind.MISSES: "",
    EventKind.WOUNDED: "seat amount health",
    EventKind.HEALED: "seat amount health",
    EventKind.HASTENED: "seat actions",
    EventKind.DIES: "seat cause",
    EventKind.ALIEN_REVEALED: "seat health",
    EventKind.SEES_POWER: "power",
    EventKind.SHOWS_POWER: "power",
    EventKind.SPAWNED: "room",
    EventKind.SMALL_KILLED: "amount room",
    EventKind.SMALL_MOVE: "amount from to",
    EventKind.SMALL_BITES: "seat",
    EventKind.SMALL_TAINTS: "seat",
    EventKind.COMMANDS: "seat room",
    EventKind.PENALTY: "seat penalty",
    EventKind.PENALTY_CANCELLED: "",
    EventKind.STUNNED: "seat",
    EventKind.SHUNNED: "seat last_round",
    EventKind.MADDENED: "seat",
    EventKind.CALLS_QUARANTINE: "seat",
    EventKind.CALLS_LAUNCH: "seat",
    EventKind.VOTES: "seat in_favour",
    EventKind.VOTE_ENDS: "passed votes_for votes_against",
    EventKind.QUARANTINED: "seat",
    EventKind.RELEASED: "seat",
    EventKind.ESCAPE: "seats",
    EventKind.STRANDED: "reason",
    EventKind.NAMES: "seat named_seats",
    EventKind.BOARDS: "seat",
    EventKind.TAKES_NOBODY: "seat",
    EventKind.TAKES_ALONG: "seat target_seat",
    EventKind.RECKONING: "",
    EventKind.TIE: "",
}
handles(EventKind)(_NAMES)


def _named_in(table: str) -> Callable[[int], str]:
    return lambda number: names(table)[number]


# By the format of a blank.
_VALUES: dict[str, Callable[[int], Any]] = {
    **{spec: _named_in(table) for spec, table in TABLE_OF.items()},
    **dict.fromkeys(("", "seat", "cards", "actions", "aliens", "infections"), int),
    **dict.fromkeys(("answer", "outcome"), bool),
    "seats": members,
    "room": room_name,
    "place": PLACES.__getitem__,
    "faction": ("Survivor", "Insertion Team").__getitem__,
    "taint": TAINTS.__getitem__,
    "obstacle": ("not ready", "no full crew").__getitem__,
    "death": lambda cause: Death(cause).name.lower(),
}

EVENT_ARGUMENTS = {kind: blanks_of(SENTENCES[kind], _NAMES[kind], _VALUES) for kind in EventKind}
