"""The four columns: what they show, what they take, and what happens as they are cleared."""

from typing import NamedTuple

from moondeck.authoring import EVERYONE, has, highest, note, rule
from ..content import COLUMNS, DEALT_PER_COLUMN, Tables
from .actions import COLONY, FLEET
from .cards import DECK, KINGS, children, end_of, tail_from
from .events import EventKind
from .state import State


class Tableau(NamedTuple):
    """The visible cards of all columns, as sets."""

    runs: int  # all that can be moved
    ends: int  # the uncovered card of each run
    blockers: int  # heads of runs that lie on terrain or a locked region
    bases: int  # heads of runs that lie on nothing
    regions: int  # still locked
    empty: int  # not a set: the number of empty columns


@rule
def tableau_of(s: State) -> Tableau:
    runs = ends = blockers = bases = regions = empty = 0
    for c in range(COLUMNS):
        run, covers = s.columns[c].run, s.columns[c].buried != 0
        head = 1 << highest(run | 1) & run
        runs, ends, empty = runs | run, ends | end_of(run), empty + (run == 0)
        blockers, bases = blockers | head * covers, bases | head * (not covers)
        regions |= covers << region_of(s, c)
    return Tableau(runs, ends, blockers, bases, regions, empty)


@rule
def region_of(s: State, c: int) -> int:
    return s.deal[c * DEALT_PER_COLUMN]


@rule
def fits_empty_column(t: Tables) -> int:
    return KINGS if t.kings_only else DECK


@rule
def taken_by(s: State, t: Tables, c: int, bases: int) -> int:
    """The cards that may go on column c. A whole column is never offered an empty one."""
    run = s.columns[c].run
    return children(end_of(run)) if run else fits_empty_column(t) & ~bases


@rule
def place_of(s: State, card: int) -> int:
    """Where a movable card is."""
    place = COLONY if has(s.colonies, card) else FLEET
    for c in range(COLUMNS):
        place = c if has(s.columns[c].run, card) else place
    return place


@rule
def lift(s: State, c: int, card: int) -> int:
    """Take a card and all on it from a column, and return them. A buried card that this uncovers becomes the run."""
    column = s.columns[c]
    tail = tail_from(column.run, card)
    column.run ^= tail
    if column.run == 0 and column.buried:
        column.buried -= 1
        uncovered = s.deal[c * DEALT_PER_COLUMN + column.buried]  # terrain, or last of all the region, now a Beacon
        column.run = 1 << uncovered
        s.seen |= column.run
        s.core.idle = 0
        note(s.events, EVERYONE, EventKind.TURNED if column.buried else EventKind.CLEARED, uncovered, c, 0)
    return tail
