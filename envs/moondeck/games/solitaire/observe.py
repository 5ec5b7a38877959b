"""What the player sees, as numbers."""

from moondeck.authoring import Array, count, has, lowest, rule
from moondeck.games.solitaire.cards import CARDS, DECK, KINGS, SPADES, share
from moondeck.games.solitaire.columns import region_of, survey
from moondeck.games.solitaire.fields import GlobalState, Observation
from moondeck.games.solitaire.fleet import still_there
from moondeck.games.solitaire.reach import board_of, colony_reach, column_reach, heads_sent_home
from moondeck.games.solitaire.state import COLUMNS, FLEET_START, NO_DISCARD, TERRAIN, State, Tables

FLEET_SIZE = CARDS - FLEET_START


@rule
def observe(s: State, t: Tables, seat: int, o: Observation) -> None:
    for c in range(COLUMNS):
        run, buried = s.columns[c].run, s.columns[c].buried
        mark(o.runs[c], run)
        o.buried[c] = buried / (TERRAIN + 1)
        o.depths[buried + 1 if run else 0] += 0.25
        if buried:
            o.regions[region_of(s, c)] = (c + 1) / COLUMNS
    observe_fleet(s, t, o)
    least = 13
    for suit in range(4):
        height = count(s.colonies & SPADES << suit)
        o.colonies[suit], least = height / 13, min(least, height)
    o.built[0], o.built[1] = least / 13, share(s.colonies, CARDS)
    o.idle = min(s.core.idle / t.limits.patience, 1.0)
    summarize(s, t, o)


@rule
def mark(by_card: Array[float], cards: int) -> None:
    while cards:
        by_card[lowest(cards)] = 1.0
        cards &= cards - 1


@rule
def observe_fleet(s: State, t: Tables, o: Observation) -> None:
    o.piles[0] = (count(s.fleet) + CARDS - s.undrawn) / FLEET_SIZE
    o.piles[2] = (CARDS - s.undrawn) / FLEET_SIZE
    if t.open_fleet:
        mark(o.fleet, s.fleet)
        return
    number = 0
    for place in range(NO_DISCARD + 1, s.undrawn):
        if still_there(s, place):
            number += 1
            o.fleet[s.deal[place]] = number / FLEET_SIZE
        if place == s.discard:
            o.piles[1] = number / FLEET_SIZE


@rule
def summarize(s: State, t: Tables, o: Observation) -> None:
    """The parts that do not depend on the order of columns or suits."""
    table, board, unseen = survey(s), board_of(s), DECK & ~s.seen
    for rank in range(13):
        o.blocker_ranks[rank] = share(table.blockers >> 4 * rank & 15, 4)
        o.buried_ranks[rank] = share((unseen | table.regions) >> 4 * rank & 15, 4)
        o.end_ranks[rank] = share(table.ends >> 4 * rank & 15, 4)
        o.fleet_ranks[rank] = share(s.fleet >> 4 * rank & 15, 4)
    by_column, by_colony = column_reach(t, board), colony_reach(board)
    o.spread[0], o.spread[1] = share(by_column, CARDS), share(by_colony, CARDS)
    o.spread[2], o.spread[3] = share(table.runs, CARDS), share(unseen | table.regions, 16)
    blockers_home = heads_sent_home(board, by_colony)
    tally(o.reach[0:3], table.blockers, by_column, blockers_home, 4)
    tally(o.reach[3:6], unseen, by_column, by_colony, count(unseen))
    tally(o.reach[6:9], table.regions, by_column, by_colony, 4)
    o.kings[0], o.kings[1] = share(s.fleet & KINGS, 4), share(table.bases & KINGS, 4)


@rule
def tally(out: Array[float], cards: int, by_column: int, by_colony: int, whole: int) -> None:
    out[0], out[1] = share(cards & by_column, whole), share(cards & by_colony, whole)
    out[2] = share(cards & (by_column | by_colony), whole)


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    observe(s, t, 0, whole.seen)
    for place in range(CARDS):
        if not has(s.seen, s.deal[place]):
            whole.unseen[s.deal[place]] = (place + 1) / CARDS
