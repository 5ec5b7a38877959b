"""Filling in the features of each legal move: what it is and does, judged only by the cards that have been seen."""

from moondeck.authoring import PASS, Array, Moves, count, has, highest, part, rule
from ..content import CARDS, COLUMNS, FLEET_SIZE, FLEET_START, Tables
from ..rules.actions import BACK, COLONY, DRAW, FIRST_MOVE, FLEET, RECYCLE, card_and_place
from ..rules.cards import DECK, KINGS, SPADES, children, end_of, parents, suit_below, tail_from, twins, wanted_by
from ..rules.columns import Tableau, place_of, region_of, tableau_of, taken_by
from ..rules.fleet import is_unplayed
from ..rules.state import NO_DISCARD, State
from . import reach
from .fields import Chain, Effect, MoveFeatures, Region, Source, Target, Waiting, Where
from .observation import share, tally

LOW_CARDS = 0xFFFF  # aces to fours


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    tableau = tableau_of(s)
    board = reach.board_of(s, tableau)
    by_colony = reach.colony_reach(board)
    in_reach = reach.column_reach(t, board) | (by_colony & ~tableau.runs) | reach.heads_sent_home(board, by_colony)
    climbing = 0  # the blockers' runs that could go to the colonies whole
    for c in range(COLUMNS):
        if s.columns[c].buried and s.columns[c].run & ~by_colony == 0:
            climbing |= s.columns[c].run
    for k in range(moves.count):
        action, f = moves.actions[k], rows[k]
        if action < FIRST_MOVE:
            describe_control(s, t, tableau, action, f)
            continue
        card, target = card_and_place(action)
        source = place_of(s, card)
        describe_move(s, tableau, card, source, target, f)
        describe_relatives(s, tableau, card, f)
        describe_chains(s, tableau, card, source, target, f)
        describe_reach(s, t, tableau, in_reach, card, source, target, f)
        f.climbs.suit, f.climbs.card = climbing & SPADES << (card & 3) != 0, has(climbing, card)


@rule
def describe_move(s: State, tableau: Tableau, card: int, source: int, target: int, f: MoveFeatures) -> None:
    f.rank[card >> 2] = 1.0  # `>> 2` gives a card's rank, and `& 3` its suit
    f.source[Source.FLEET.value], f.source[Source.COLONY.value] = source == FLEET, source == COLONY
    if source < COLUMNS:
        run, buried = s.columns[source].run, s.columns[source].buried
        left = run ^ tail_from(run, card)  # the part of the run that stays behind
        f.source[Source.PART_OF_RUN.value if left else Source.WHOLE_RUN.value] = 1.0
        f.source_column.buried, f.source_column.moved = buried / 4, share(run ^ left, 13)
        if left:
            built = s.colonies | (1 << card if target == COLONY else 0)
            f.effect[Effect.UNCOVERS_NEXT_FOR_COLONY.value] = end_of(left) & wanted_by(built) != 0
        elif buried:
            f.effect[Effect.CLEARS_REGION.value if buried == 1 else Effect.TURNS_TERRAIN.value] = 1.0
        else:
            f.effect[Effect.EMPTIES_COLUMN.value] = 1.0
    if target == COLONY:
        f.target[Target.COLONY.value] = 1.0
    else:
        run, buried = s.columns[target].run, s.columns[target].buried
        f.target[Target.RUN.value if run else Target.EMPTY_COLUMN.value] = 1.0
        f.target_column.buried, f.target_column.has_buried = buried / 4, buried > 0
        f.target_column.length = share(run, 13)
        if buried:
            region = region_of(s, target)
            f.covers.lower_in_suit, f.covers.lower_rank = has(suit_below(card), region), region >> 2 < card >> 2
        f.covers.king = run & KINGS != 0
    if f.effect[Effect.EMPTIES_COLUMN.value] or f.target[Target.EMPTY_COLUMN.value]:
        f.kings_waiting[Waiting.IN_FLEET.value] = s.fleet & KINGS != 0
        f.kings_waiting[Waiting.BLOCKER.value] = tableau.blockers & KINGS != 0


@rule
def describe_relatives(s: State, tableau: Tableau, card: int, f: MoveFeatures) -> None:
    itself = 1 << card
    locate(s, tableau, twins(itself), 1, f.twin)
    locate(s, tableau, children(itself), 2, f.children)
    locate(s, tableau, children(children(itself)), 2, f.grandchildren)
    locate(s, tableau, parents(itself), 2, f.parents)
    locate(s, tableau, itself << 4 & DECK, 1, f.successor)
    locate(s, tableau, itself << 8 & DECK, 1, f.second_successor)
    above = obstacle_above(s, card)
    locate(s, tableau, above & DECK, 1, f.obstacle)
    f.obstacle_nearness = 4 / (highest(above) - card)
    below = reach.chain_from(children(itself), s.fleet)
    for k, cards in enumerate((tableau.blockers, DECK & ~s.seen, tableau.regions)):
        f.hanging.below[k] = share(below & cards, 3)
        if not has(twins(s.fleet), card):
            f.hanging.without_twin[k] = share(below & cards, 3)
    f.colony_gap.unbuilt = share(suit_below(card) & ~s.colonies, 12)
    f.colony_gap.buried = share(suit_below(card) & (~s.seen | tableau.regions), 4)
    f.colony_gap.children_built = children(itself) & ~s.colonies == 0


@rule
def obstacle_above(s: State, card: int) -> int:
    """As a set, the first higher card of this suit that is not in the fleet. It may lie just past the king."""
    above = 1 << card + 4
    while above & s.fleet:
        above <<= 4
    return above


@rule
def locate(s: State, tableau: Tableau, cards: int, whole: int, out: Array[float]) -> None:
    out[Where.UNSEEN.value] = share(cards & ~s.seen, whole)
    out[Where.IN_FLEET.value] = share(cards & s.fleet, whole)
    out[Where.BUILT.value] = share(cards & s.colonies, whole)
    out[Where.LOCKED.value] = share(cards & tableau.regions, whole)
    out[Where.BLOCKER.value] = share(cards & tableau.blockers, whole)
    out[Where.REST_OF_RUN.value] = share(cards & tableau.runs & ~tableau.blockers, whole)


@rule
def describe_chains(s: State, tableau: Tableau, card: int, source: int, target: int, f: MoveFeatures) -> None:
    if target == COLONY:
        above = obstacle_above(s, card)
        if above & tableau.blockers:
            describe_chain(s, card, highest(above), f.colony_chain)
        return
    end = end_of(s.columns[source].run) if source < COLUMNS else 1 << card
    chain = reach.chain_from(children(end), s.fleet)
    if chain & tableau.blockers:
        describe_chain(s, highest(end), highest(chain & tableau.blockers), f.column_chain)
    f.column_chain.to_base = chain & tableau.bases != 0
    f.new_end.rank, f.new_end.reach = part(highest(end) >> 2, 12), share(chain, 24)
    f.new_end.can_go_home = suit_below(highest(end)) & ~(s.colonies | s.fleet) == 0
    f.new_end.covered_reach = share(reach.chain_from(children(end_of(s.columns[target].run)), s.fleet), 24)


@rule
def describe_chain(s: State, first: int, blocker: int, out: Chain) -> None:
    out.to_blocker, out.nearness = 1.0, 1 / abs((first >> 2) - (blocker >> 2))
    out.buried = s.columns[place_of(s, blocker)].buried / 4


@rule
def describe_reach(
    s: State, t: Tables, tableau: Tableau, before: int, card: int, source: int, target: int, f: MoveFeatures
) -> None:
    board = reach.board_after(s, card, source, target)
    by_column, by_colony = reach.column_reach(t, board), reach.colony_reach(board)
    heads_home = reach.heads_sent_home(board, by_colony)
    after = by_column | (by_colony & ~tableau.runs) | heads_home
    blockers, unseen = tableau.blockers & ~(1 << card), DECK & ~s.seen
    tally(f.reach_after.blockers, blockers, by_column, heads_home, 4)
    tally(f.reach_after.unseen, unseen, by_column, by_colony, count(unseen))
    tally(f.reach_after.regions, tableau.regions, by_column, by_colony, 4)
    for k, cards in enumerate((blockers, unseen, tableau.regions)):
        f.reach_gained[k] = share(cards & after & ~before, 2)
        f.reach_lost[k] = share(cards & before & ~after, 2)
    describe_region(s, source, after, f.source_region)
    describe_region(s, target, after, f.target_region)
    f.after.by_column, f.after.by_colony = share(by_column, 26), share(by_colony, 26)
    for run in board.runs:
        f.after.low_ends += 0.25 * (run & LOW_CARDS != 0)
    if target != COLONY and s.columns[target].run:
        head = highest(s.columns[target].run)
        f.target_column.head_in_reach_before, f.target_column.head_in_reach_after = has(before, head), has(after, head)


@rule
def describe_region(s: State, place: int, in_reach: int, out: Region) -> None:
    if place < COLUMNS and s.columns[place].buried:
        region = region_of(s, place)
        out.rank, out.is_king, out.in_reach = part(region >> 2, 12), has(KINGS, region), has(in_reach, region)


@rule
def describe_control(s: State, t: Tables, tableau: Tableau, action: int, f: MoveFeatures) -> None:
    """Look through the cards already seen in the fleet, in the order in which this control would turn them."""
    f.control[action] = 1.0
    if action == PASS:
        return
    for_columns, for_colonies = 0, wanted_by(s.colonies)
    for c in range(COLUMNS):
        for_columns |= taken_by(s, t, c, tableau.bases)
    playable = for_columns | for_colonies
    useful = for_columns & reach.leading_down_to(tableau.blockers, s.fleet)
    useful |= for_colonies & reach.leading_up_to(tableau.blockers, s.fleet)
    way = -1 if action == BACK else 1
    index, steps = (NO_DISCARD if action == RECYCLE else s.discard) + way, 0
    f.finds.undrawn = action == DRAW and s.undrawn < CARDS
    while FLEET_START <= index < s.undrawn:
        if is_unplayed(s, index):
            if not f.finds.playable and has(playable, s.deal[index]):
                f.finds.playable = 1 - steps / FLEET_SIZE
            if not f.finds.useful and has(useful, s.deal[index]):
                f.finds.useful = 1 - steps / FLEET_SIZE
            steps += 1
        index += way
