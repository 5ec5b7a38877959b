"""Filling in what the player sees, and the global state, which adds the hidden cards."""

from moondeck.authoring import ALL_FIELDS, Array, count, fields_of, has, part, rule, write_flags, write_overlaps
from ..content import CARDS, COLUMNS, FLEET_SIZE, FLEET_START, TERRAIN, Tables
from ..rules.cards import ACES, DECK, KINGS, SPADES
from ..rules.columns import region_of, tableau_of
from ..rules.fleet import is_unplayed
from ..rules.state import State
from .fields import GlobalState, Observation, Pile
from .reach import board_of, colony_reach, column_reach, heads_sent_home

RANKS, SUITS = tuple(ACES << 4 * rank for rank in range(13)), tuple(SPADES << suit for suit in range(4))
_DEPTHS = RANKS[: TERRAIN + 3]  # four bits for each, as there are four columns
_BY_CARD = fields_of(Observation, "runs", "regions", "fleet")


@rule
def observe(s: State, t: Tables, seat: int, o: Observation, wanted: int) -> None:
    if wanted & _BY_CARD:
        observe_cards(s, t, o)
    observe_fleet(s, t, o)
    depths, least = 0, 13
    for c in range(COLUMNS):
        run, buried = s.columns[c].run, s.columns[c].buried
        o.buried[c] = part(buried, 4)
        depths |= 1 << c + 4 * (buried + (run != 0))
        least = min(least, count(s.colonies & SPADES << c))
    write_overlaps(o.depths, depths, _DEPTHS, 4)
    write_overlaps(o.colonies, s.colonies, SUITS, 13)
    o.built.lowest, o.built.total = part(least, 13), part(count(s.colonies), CARDS)
    o.idle = min(s.core.idle / t.limits.patience, 1.0)
    # The rest does not depend on the order of columns or suits.
    tableau, unseen = tableau_of(s), DECK & ~s.seen
    write_overlaps(o.blocker_ranks, tableau.blockers, RANKS, 4)
    write_overlaps(o.buried_ranks, unseen | tableau.regions, RANKS, 4)
    write_overlaps(o.end_ranks, tableau.ends, RANKS, 4)
    write_overlaps(o.fleet_ranks, s.fleet, RANKS, 4)
    board = board_of(s, tableau)
    by_column, by_colony = column_reach(t, board), colony_reach(board)
    o.spread.by_column, o.spread.by_colony = part(count(by_column), CARDS), part(count(by_colony), CARDS)
    o.spread.in_runs, o.spread.buried = part(count(tableau.runs), CARDS), part(count(unseen | tableau.regions), 16)
    tally(o.reach.blockers, tableau.blockers, by_column, heads_sent_home(board, by_colony), 4)
    tally(o.reach.unseen, unseen, by_column, by_colony, count(unseen))
    tally(o.reach.regions, tableau.regions, by_column, by_colony, 4)
    write_overlaps(o.kings, KINGS, (s.fleet, tableau.bases), 4)


@rule
def observe_cards(s: State, t: Tables, o: Observation) -> None:
    for c in range(COLUMNS):
        write_flags(o.runs[c], s.columns[c].run)
        o.regions[region_of(s, c)] += (c + 1) / COLUMNS if s.columns[c].buried else 0.0
    if t.open_fleet:
        write_flags(o.fleet, s.fleet)


@rule
def observe_fleet(s: State, t: Tables, o: Observation) -> None:
    o.piles[Pile.FLEET_OR_DISCARDS.value] = part(count(s.fleet) + CARDS - s.undrawn, FLEET_SIZE)
    o.piles[Pile.NEVER_DRAWN.value] = part(CARDS - s.undrawn, FLEET_SIZE)
    if t.open_fleet:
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
    write_overlaps(out, cards, (by_column, by_colony, by_column | by_colony), whole)


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    observe(s, t, 0, whole.seen, ALL_FIELDS)
    for index in range(CARDS):
        if not has(s.seen, s.deal[index]):
            whole.unseen[s.deal[index]] = (index + 1) / CARDS
