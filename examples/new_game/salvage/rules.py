"""A game in progress, and what each move does to it."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import (
    EVERYONE,
    FIRST_ENDING,
    I8,
    PASS,
    Array,
    Core,
    Event,
    Moves,
    Record,
    finish,
    note,
    offer,
    rule,
    shuffle,
)
from .content import CRATES, DIVES, GOAL, KINDS, LEAK, Tables

OPEN = 1  # an action; 0 is always PASS
REPAIRED, STRANDED = FIRST_ENDING, FIRST_ENDING + 1


class EventKind(IntEnum):
    OPENED = 0
    SURFACED = 1


class State(Record):
    core: Core
    crates: Annotated[Array[I8], CRATES]  # the parts in each; the player has seen the first `opened`
    opened: I8
    dives: I8  # that are over
    carried: I8
    home: I8
    events: Annotated[Array[Event], 1]


@rule
def setup(s: State, t: Tables) -> None:
    for k in range(CRATES):
        s.crates[k] = k % KINDS
    shuffle(s.core.rng, s.crates)


@rule
def legal(s: State, t: Tables, moves: Moves) -> None:
    if s.carried:
        offer(moves, PASS)
    if s.opened < CRATES:
        offer(moves, OPEN)


@rule
def apply(s: State, t: Tables, action: int) -> None:
    if action == PASS:
        note(s.events, EVERYONE, EventKind.SURFACED, s.carried, 0, 0)
        s.home += s.carried
        end_dive(s)
        return
    parts = s.crates[s.opened]
    note(s.events, EVERYONE, EventKind.OPENED, parts, 0, 0)
    s.opened, s.carried = s.opened + 1, s.carried + parts
    if parts == LEAK:
        end_dive(s)


@rule
def end_dive(s: State) -> None:
    s.dives, s.carried = s.dives + 1, 0
    if s.home >= GOAL:
        finish(s.core, REPAIRED, 1 << 0)
    elif s.dives == DIVES or s.opened == CRATES:
        finish(s.core, STRANDED, 0)


@rule
def sealed(s: State, kind: int) -> int:
    """How many crates of this kind are still shut. It is counted from the open ones, so that it cannot leak."""
    left = CRATES // KINDS
    for k in range(s.opened):
        left -= s.crates[k] == kind
    return left


@rule
def resample(s: State, t: Tables, seat: int) -> None:
    """The shut crates are laid out afresh before the shuffle, so that the result owes nothing to their true order."""
    place = s.opened + 0
    for kind in range(KINDS):
        for _ in range(sealed(s, kind)):
            s.crates[place], place = kind, place + 1
    shuffle(s.core.rng, s.crates[s.opened :])


@rule
def progress(s: State, t: Tables, seat: int) -> int:
    return s.home
