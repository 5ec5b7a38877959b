"""The four columns: what they show, what they take, and what happens as they are cleared."""

from typing import NamedTuple

from moondeck.authoring import EVERYONE, has, highest, note, rule
from moondeck.games.solitaire.cards import CARDS, DECK, KINGS, children, end_of, tail_from
from moondeck.games.solitaire.state import (
    COLONY,
    COLUMNS,
    DEALT_PER_COLUMN,
    FIRST_MOVE,
    FLEET,
    Happening,
    State,
    Tables,
)


class Survey(NamedTuple):
    """The visible cards of all columns, as sets."""

    runs: int
    ends: int
    blockers: int  # heads of runs that lie on terrain or a locked region
    bases: int  # heads of runs that lie on nothing
    regions: int  # still locked
    empty: int  # how many columns are


@rule
def survey(s: State) -> Survey:
    runs = ends = blockers = bases = regions = empty = 0
    for c in range(COLUMNS):
        run = s.columns[c].run
        runs |= run
        ends |= end_of(run)
        if s.columns[c].buried:
            blockers |= 1 << highest(run)
            regions |= 1 << region_of(s, c)
        elif run:
            bases |= 1 << highest(run)
        else:
            empty += 1
    return Survey(runs, ends, blockers, bases, regions, empty)


@rule
def region_of(s: State, c: int) -> int:
    return s.deal[c * DEALT_PER_COLUMN]


@rule
def founders(t: Tables) -> int:
    """The cards that an empty column takes."""
    return KINGS if t.kings_only else DECK


@rule
def taken_by(s: State, t: Tables, c: int, bases: int) -> int:
    """The cards that may go on column c. A whole column is never offered an empty one."""
    run = s.columns[c].run
    return children(end_of(run)) if run else founders(t) & ~bases


@rule
def place_of(s: State, card: int) -> int:
    """Where a movable card is."""
    for c in range(COLUMNS):
        if has(s.columns[c].run, card):
            return c
    return COLONY if has(s.colonies, card) else FLEET


@rule
def card_and_place(action: int) -> tuple[int, int]:
    return (action - FIRST_MOVE) % CARDS, (action - FIRST_MOVE) // CARDS


@rule
def lift(s: State, c: int, card: int) -> int:
    """Take a card and all on it from a column, and return them."""
    column = s.columns[c]
    tail = tail_from(column.run, card)
    column.run ^= tail
    if column.run == 0 and column.buried:
        uncover(s, c)
    return tail


@rule
def uncover(s: State, c: int) -> None:
    """Terrain turns up by itself. Once the last of it has moved off, the region is a Beacon: an ordinary card."""
    column = s.columns[c]
    column.buried -= 1
    card = s.deal[c * DEALT_PER_COLUMN + column.buried]
    column.run = 1 << card
    s.seen |= 1 << card
    s.core.idle = 0
    if column.buried:
        note(s.events, EVERYONE, Happening.TURNED, card, c, 0)
    else:
        note(s.events, EVERYONE, Happening.CLEARED, card, c, 0)
