"""Filling in the features of each legal move: what it is and does, judged only by the cards that have been seen."""

import numpy as np

from moondeck.authoring import PASS, Array, Moves, count, has, highest, part, rule, write_overlaps
from ..content import CARDS, COLUMNS, FLEET_SIZE, FLEET_START, Tables
from ..rules.actions import BACK, COLONY, DRAW, FIRST_MOVE, FLEET, RECYCLE, card_and_place
from ..rules.cards import DECK, KINGS, SPADES, children, end_of, parents, suit_below, tail_from, twins, wanted_by
from ..rules.columns import Tableau, place_of, region_of, tableau_of, taken_by
from ..rules.fleet import is_unplayed
from ..rules.state import NO_DISCARD, State
from . import reach
from .fields import Chain, Effect, MoveFeatures, Region, Source, Target, Waiting
from .observation import tally

LOW_CARDS = 0xFFFF  # aces to fours


def _relatives(card: int) -> tuple[int, ...]:
    return twins(card), children(card), children(children(card)), parents(card), card << 4 & DECK, card << 8 & DECK


_RELATIVES = np.array([_relatives(1 << card) for card in range(CARDS)])
_TWIN, _CHILDREN, _GRANDCHILDREN, _PARENTS, _SUCCESSOR, _SECOND_SUCCESSOR = range(6)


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
        below = reach.chain_from(int(_RELATIVES[card][_CHILDREN]), s.fleet)  # what could come to lie on the card
        describe_relatives(s, tableau, card, below, f)
        describe_chains(s, tableau, card, below, source, target, f)
        describe_reach(s, t, tableau, in_reach, by_colony, card, source, target, f)
        f.climbs.suit, f.climbs.card = climbing & SPADES << (card & 3) != 0, has(climbing, card)


@rule
def describe_move(s: State, tableau: Tableau, card: int, source: int, target: int, f: MoveFeatures) -> None:
    f.rank[card >> 2] = 1.0  # `>> 2` gives a card's rank, and `& 3` its suit
    f.source[Source.FLEET.value], f.source[Source.COLONY.value] = source == FLEET, source == COLONY
    if source < COLUMNS:
        run, buried = s.columns[source].run, s.columns[source].buried
        left = run ^ tail_from(run, card)  # the part of the run that stays behind
        f.source[Source.PART_OF_RUN.value if left else Source.WHOLE_RUN.value] = 1.0
        f.source_column.buried, f.source_column.moved = part(buried, 4), part(count(run ^ left), 13)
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
        f.target_column.buried, f.target_column.has_buried = part(buried, 4), buried > 0
        f.target_column.length = part(count(run), 13)
        if buried:
            region = region_of(s, target)
            f.covers.lower_in_suit, f.covers.lower_rank = has(suit_below(card), region), region >> 2 < card >> 2
        f.covers.king = run & KINGS != 0
    if f.effect[Effect.EMPTIES_COLUMN.value] or f.target[Target.EMPTY_COLUMN.value]:
        f.kings_waiting[Waiting.IN_FLEET.value] = s.fleet & KINGS != 0
        f.kings_waiting[Waiting.BLOCKER.value] = tableau.blockers & KINGS != 0


@rule
def describe_relatives(s: State, tableau: Tableau, card: int, below: int, f: MoveFeatures) -> None:
    relatives, unseen, above = _RELATIVES[card], DECK & ~s.seen, obstacle_above(s, card)
    places = unseen, s.fleet, s.colonies, tableau.regions, tableau.blockers, tableau.runs & ~tableau.blockers
    write_overlaps(f.twin, relatives[_TWIN], places, 1)
    write_overlaps(f.children, relatives[_CHILDREN], places, 2)
    write_overlaps(f.grandchildren, relatives[_GRANDCHILDREN], places, 2)
    write_overlaps(f.parents, relatives[_PARENTS], places, 2)
    write_overlaps(f.successor, relatives[_SUCCESSOR], places, 1)
    write_overlaps(f.second_successor, relatives[_SECOND_SUCCESSOR], places, 1)
    write_overlaps(f.obstacle, above, places, 1)
    f.obstacle_nearness = 4 / (highest(above) - card)
    goals = tableau.blockers, unseen, tableau.regions
    write_overlaps(f.hanging.below, below, goals, 3)
    write_overlaps(f.hanging.without_twin, 0 if relatives[_TWIN] & s.fleet else below, goals, 3)
    f.colony_gap.unbuilt = part(count(suit_below(card) & ~s.colonies), 12)
    f.colony_gap.buried = part(count(suit_below(card) & (unseen | tableau.regions)), 4)
    f.colony_gap.children_built = relatives[_CHILDREN] & ~s.colonies == 0


@rule
def obstacle_above(s: State, card: int) -> int:
    """As a set, the first higher card of this suit that is not in the fleet. It may lie just past the king."""
    return end_of((SPADES | 1 << CARDS) << (card & 3) & ~s.fleet & -2 << card)


@rule
def describe_chains(
    s: State, tableau: Tableau, card: int, below: int, source: int, target: int, f: MoveFeatures
) -> None:
    if target == COLONY:
        above = obstacle_above(s, card)
        if above & tableau.blockers:
            describe_chain(s, card, highest(above), f.colony_chain)
        return
    end = end_of(s.columns[source].run) if source < COLUMNS else 1 << card
    chain = below if end == 1 << card else reach.chain_from(children(end), s.fleet)
    if chain & tableau.blockers:
        describe_chain(s, highest(end), highest(chain & tableau.blockers), f.column_chain)
    f.column_chain.to_base = chain & tableau.bases != 0
    f.new_end.rank, f.new_end.reach = part(highest(end) >> 2, 12), part(count(chain), 24)
    f.new_end.can_go_home = suit_below(highest(end)) & ~(s.colonies | s.fleet) == 0
    pair = children(end_of(s.columns[target].run))  # the card and its twin, unless the column is empty
    f.new_end.covered_reach = part(count(pair | below if pair & s.fleet else pair), 24)


@rule
def describe_chain(s: State, first: int, blocker: int, out: Chain) -> None:
    out.to_blocker, out.nearness = 1.0, 1 / abs((first >> 2) - (blocker >> 2))
    out.buried = part(s.columns[place_of(s, blocker)].buried, 4)


@rule
def describe_reach(
    s: State,
    t: Tables,
    tableau: Tableau,
    before: int,
    homeward: int,
    card: int,
    source: int,
    target: int,
    f: MoveFeatures,
) -> None:
    board = reach.board_after(s, card, source, target)
    by_column, by_colony = reach.column_reach(t, board), homeward & ~board.colonies
    # Building a card that was in reach leaves the others so, as does a move among cards that are out of reach.
    touched = (board.fleet ^ s.fleet) | end_of(s.columns[min(target, COLUMNS - 1)].run)
    if source != FLEET or (target != COLONY and touched & homeward):
        by_colony = reach.colony_reach(board)
    heads_home = reach.heads_sent_home(board, by_colony)
    after = by_column | (by_colony & ~tableau.runs) | heads_home
    blockers, unseen = tableau.blockers & ~(1 << card), DECK & ~s.seen
    tally(f.reach_after.blockers, blockers, by_column, heads_home, 4)
    tally(f.reach_after.unseen, unseen, by_column, by_colony, count(unseen))
    tally(f.reach_after.regions, tableau.regions, by_column, by_colony, 4)
    write_overlaps(f.reach_gained, after & ~before, (blockers, unseen, tableau.regions), 2)
    write_overlaps(f.reach_lost, before & ~after, (blockers, unseen, tableau.regions), 2)
    describe_region(s, source, after, f.source_region)
    describe_region(s, target, after, f.target_region)
    f.after.by_column, f.after.by_colony = part(count(by_column), 26), part(count(by_colony), 26)
    low_ends = 0
    for run in board.runs:
        low_ends += run & LOW_CARDS != 0
    f.after.low_ends = part(low_ends, 4)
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
