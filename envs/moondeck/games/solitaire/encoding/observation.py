"""Filling in what the player sees, and the global state, which adds the hidden cards."""

import numpy as np

from moondeck.authoring import Array, count, has, lowest, rule
from ..content import CARDS, COLUMNS, FLEET_SIZE, FLEET_START, TERRAIN, Tables
from ..rules.cards import DECK, KINGS, SPADES
from ..rules.columns import region_of, tableau_of
from ..rules.fleet import is_unplayed
from ..rules.state import State
from .fields import GlobalState, King, Observation, Pile, Way
from .reach import board_of, colony_reach, column_reach, heads_sent_home

_SHARES = np.array([[min(n / max(whole, 1), 1) for n in range(CARDS + 1)] for whole in range(CARDS + 1)], np.float32)


@rule
def share(cards: int, whole: int) -> float:
    """How many these are, out of `whole`, and at most 1. Looking it up is quicker than making a float of the count."""
    return _SHARES[whole, count(cards)]  # type: ignore[no-any-return]


@rule
def observe(s: State, t: Tables, seat: int, o: Observation) -> None:
    for c in range(COLUMNS):
        run, buried = s.columns[c].run, s.columns[c].buried
        mark(o.runs[c], run)
        o.buried[c] = buried / (TERRAIN + 1)
        o.depths.empty += 0.25 * (run == 0)
        o.depths.buried[buried] += 0.25 * (run != 0)
        if buried:
            o.regions[region_of(s, c)] = (c + 1) / COLUMNS
    observe_fleet(s, t, o)
    least = 13
    for suit in range(4):
        height = count(s.colonies & SPADES << suit)
        o.colonies[suit], least = height / 13, min(least, height)
    o.built.lowest, o.built.total = least / 13, share(s.colonies, CARDS)
    o.idle = min(s.core.idle / t.limits.patience, 1.0)
    # The rest does not depend on the order of columns or suits.
    tableau, unseen = tableau_of(s), DECK & ~s.seen
    for rank in range(13):
        o.blocker_ranks[rank] = share(tableau.blockers >> 4 * rank & 15, 4)
        o.buried_ranks[rank] = share((unseen | tableau.regions) >> 4 * rank & 15, 4)
        o.end_ranks[rank] = share(tableau.ends >> 4 * rank & 15, 4)
        o.fleet_ranks[rank] = share(s.fleet >> 4 * rank & 15, 4)
    board = board_of(s, tableau)
    by_column, by_colony = column_reach(t, board), colony_reach(board)
    o.spread.by_column, o.spread.by_colony = share(by_column, CARDS), share(by_colony, CARDS)
    o.spread.in_runs, o.spread.buried = share(tableau.runs, CARDS), share(unseen | tableau.regions, 16)
    tally(o.reach.blockers, tableau.blockers, by_column, heads_sent_home(board, by_colony), 4)
    tally(o.reach.unseen, unseen, by_column, by_colony, count(unseen))
    tally(o.reach.regions, tableau.regions, by_column, by_colony, 4)
    o.kings[King.IN_FLEET.value], o.kings[King.BASE.value] = share(s.fleet & KINGS, 4), share(tableau.bases & KINGS, 4)


@rule
def mark(by_card: Array[float], cards: int) -> None:
    while cards:
        by_card[lowest(cards)] = 1.0
        cards &= cards - 1


@rule
def observe_fleet(s: State, t: Tables, o: Observation) -> None:
    o.piles[Pile.FLEET_OR_DISCARDS.value] = (count(s.fleet) + CARDS - s.undrawn) / FLEET_SIZE
    o.piles[Pile.NEVER_DRAWN.value] = (CARDS - s.undrawn) / FLEET_SIZE
    if t.open_fleet:
        mark(o.fleet, s.fleet)
        return
    number = 0
    for index in range(FLEET_START, s.undrawn):
        if is_unplayed(s, index):
            number += 1
            o.fleet[s.deal[index]] = number / FLEET_SIZE
        if index == s.discard:
            o.piles[Pile.DISCARDS.value] = number / FLEET_SIZE


@rule
def tally(out: Array[float], cards: int, by_column: int, by_colony: int, whole: int) -> None:
    out[Way.COLUMN.value], out[Way.COLONY.value] = share(cards & by_column, whole), share(cards & by_colony, whole)
    out[Way.EITHER.value] = share(cards & (by_column | by_colony), whole)


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    observe(s, t, 0, whole.seen)
    for index in range(CARDS):
        if not has(s.seen, s.deal[index]):
            whole.unseen[s.deal[index]] = (index + 1) / CARDS
