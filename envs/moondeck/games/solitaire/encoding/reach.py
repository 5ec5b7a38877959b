"""Which cards are in reach: they could be placed at once, or after a chain of fleet cards laid one on another."""

from typing import NamedTuple

from moondeck.authoring import highest, rule
from ..content import COLUMNS, Tables
from ..rules.actions import COLONY
from ..rules.cards import BLACK, DECK, RED, children, end_of, parents, tail_from, twins, wanted_by
from ..rules.columns import Tableau, fits_empty_column, region_of
from ..rules.state import State

ODD_RANKS = int("F0" * 7, 16) & DECK


class Board(NamedTuple):
    """The visible position. Where terrain is about to turn, the column's run is 0 but it is not empty."""

    runs: tuple[int, int, int, int]
    empty: int
    fleet: int
    colonies: int


@rule
def board_of(s: State, tableau: Tableau) -> Board:
    runs = (s.columns[0].run, s.columns[1].run, s.columns[2].run, s.columns[3].run)
    return Board(runs, tableau.empty, s.fleet, s.colonies)


@rule
def _run_after(s: State, c: int, moved: int, target: int) -> int:
    run = s.columns[c].run
    uncovered = ((run == moved) & (s.columns[c].buried == 1)) << region_of(s, c)
    return run & ~moved | uncovered | moved * (c == target)


@rule
def board_after(s: State, card: int, source: int, target: int) -> Board:
    moved = tail_from(s.columns[source].run, card) if source < COLUMNS else 1 << card
    runs = (
        _run_after(s, 0, moved, target),
        _run_after(s, 1, moved, target),
        _run_after(s, 2, moved, target),
        _run_after(s, 3, moved, target),
    )
    empty = 0
    for c in range(COLUMNS):
        empty += runs[c] | s.columns[c].buried == 0
    colonies = s.colonies | moved if target == COLONY else s.colonies & ~moved
    return Board(runs, empty, s.fleet & ~moved, colonies)


@rule
def _straightened(cards: int) -> int:
    """Swap the colours of every second rank, so that `>> 4` gives a card's children. Doing it again undoes it."""
    odd = cards & ODD_RANKS
    return cards ^ odd | (odd & BLACK) << 2 | (odd & RED) >> 2


@rule
def chain_from(takes: int, fleet: int) -> int:
    """These pairs of twins, and all that could follow once fleet cards among them were laid, one on another."""
    reach, links = _straightened(takes), _straightened(fleet | twins(fleet))
    for doubling in range(4):  # of the chains' length: a loop of unknown length would cost several times as much
        reach |= (reach & links) >> (4 << doubling)
        links &= links << (4 << doubling)
    return _straightened(reach)


@rule
def leading_down_to(goals: int, fleet: int) -> int:
    """The fleet cards from which a chain of fleet cards on a column leads down to one of the goals."""
    chain = link = parents(goals) & fleet
    while link:
        link = parents(link) & fleet
        chain |= link
    return chain


@rule
def leading_up_to(goals: int, fleet: int) -> int:
    """The fleet cards from which a chain of fleet cards on a colony leads up to one of the goals."""
    chain = link = goals >> 4 & fleet
    while link:
        link = link >> 4 & fleet
        chain |= link
    return chain


@rule
def column_reach(t: Tables, board: Board) -> int:
    """The cards that could go on a column, at once or after a chain of fleet cards."""
    ends = 0
    for run in board.runs:
        ends |= end_of(run)
    return chain_from(children(ends) | (fits_empty_column(t) if board.empty else 0), board.fleet)


@rule
def colony_reach(board: Board) -> int:
    """The cards that a colony would want, at once or after others from the fleet and the ends of runs."""
    built = board.colonies
    while True:
        free = board.fleet
        for run in board.runs:
            free |= end_of(run & ~built)
        if wanted_by(built) & free == 0:
            return (built | wanted_by(built)) & ~board.colonies
        rising, links = wanted_by(built) & free, board.fleet
        for doubling in range(4):
            rising |= rising << (4 << doubling) & links
            links &= links << (4 << doubling)
        built |= rising


@rule
def heads_sent_home(board: Board, homeward: int) -> int:
    """The heads of the runs that lie wholly within `homeward`."""
    heads = 0
    for run in board.runs:
        heads |= 1 << highest(run | 1) & run if run & ~homeward == 0 else 0
    return heads
