"""What each legal move is and does, from the cards that the player has seen."""

from moondeck.authoring import PASS, Array, Moves, count, has, highest, part, rule
from moondeck.games.solitaire.cards import (
    CARDS,
    DECK,
    KINGS,
    SPADES,
    children,
    end_of,
    parents,
    share,
    suit_below,
    tail_from,
    twins,
    wanted_by,
)
from moondeck.games.solitaire.columns import Survey, card_and_place, place_of, region_of, survey, taken_by
from moondeck.games.solitaire.fields import MoveFeatures
from moondeck.games.solitaire.fleet import still_there
from moondeck.games.solitaire.observe import FLEET_SIZE, tally
from moondeck.games.solitaire.reach import (
    board_after,
    board_of,
    buried_under,
    chain_from,
    colony_reach,
    column_reach,
    heads_sent_home,
    leading_down_to,
    leading_up_to,
)
from moondeck.games.solitaire.state import (
    BACK,
    COLONY,
    COLUMNS,
    DRAW,
    FIRST_MOVE,
    FLEET,
    FLEET_START,
    NO_DISCARD,
    RECYCLE,
    State,
    Tables,
)

LOW_CARDS = 0xFFFF  # aces to fours


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    table, board = survey(s), board_of(s)
    by_colony = colony_reach(board)
    in_reach = column_reach(t, board) | (by_colony & ~table.runs) | heads_sent_home(board, by_colony)
    climbing = 0
    for c in range(COLUMNS):
        if s.columns[c].buried and s.columns[c].run & ~by_colony == 0:
            climbing |= s.columns[c].run
    for k in range(moves.count):
        action, f = moves.actions[k], rows[k]
        if action < FIRST_MOVE:
            describe_control(s, t, table, action, f)
            continue
        card, target = card_and_place(action)
        source = place_of(s, card)
        describe_move(s, table, card, source, target, f)
        describe_relatives(s, table, card, f)
        describe_chains(s, table, card, source, target, f)
        describe_reach(s, t, table, in_reach, card, source, target, f)
        f.climbs[0], f.climbs[1] = climbing & SPADES << (card & 3) != 0, has(climbing, card)


@rule
def describe_move(s: State, table: Survey, card: int, source: int, target: int, f: MoveFeatures) -> None:
    f.rank[card >> 2] = 1.0
    if source >= COLUMNS:
        f.source[0 if source == FLEET else 1] = 1.0
    else:
        run, buried = s.columns[source].run, s.columns[source].buried
        left = run ^ tail_from(run, card)
        f.source[3 if left else 2] = 1.0
        f.source_column[0], f.source_column[1] = buried / 4, share(run ^ left, 13)
        if left:
            f.effect[3] = end_of(left) & wanted_by(s.colonies | (1 << card if target == COLONY else 0)) != 0
        else:
            f.effect[2 - min(buried, 2)] = 1.0
    if target == COLONY:
        f.target[0] = 1.0
    else:
        run, buried = s.columns[target].run, s.columns[target].buried
        f.target[2 if run else 1] = 1.0
        f.target_column[0], f.target_column[1], f.target_column[2] = buried / 4, buried > 0, share(run, 13)
        if buried:
            region = region_of(s, target)
            f.covers[0], f.covers[1] = has(suit_below(card), region), region >> 2 < card >> 2
        f.covers[2] = run & KINGS != 0
    if f.effect[2] or f.target[1]:
        f.kings_waiting[0], f.kings_waiting[1] = s.fleet & KINGS != 0, table.blockers & KINGS != 0


@rule
def describe_relatives(s: State, table: Survey, card: int, f: MoveFeatures) -> None:
    itself = 1 << card
    locate(s, table, twins(itself), 1, f.twin)
    locate(s, table, children(itself), 2, f.children)
    locate(s, table, children(children(itself)), 2, f.grandchildren)
    locate(s, table, parents(itself), 2, f.parents)
    locate(s, table, itself << 4 & DECK, 1, f.successor)
    locate(s, table, itself << 8 & DECK, 1, f.second_successor)
    above = obstacle_above(s, card)
    locate(s, table, above & DECK, 1, f.obstacle)
    f.obstacle_nearness = 4 / (highest(above) - card)
    below = chain_from(children(itself), s.fleet)
    for k, cards in enumerate((table.blockers, DECK & ~s.seen, table.regions)):
        f.hanging[k] = share(below & cards, 3)
        if not has(twins(s.fleet), card):
            f.hanging[k + 3] = share(below & cards, 3)
    f.colony_gap[0] = share(suit_below(card) & ~s.colonies, 12)
    f.colony_gap[1] = share(suit_below(card) & (~s.seen | table.regions), 4)
    f.colony_gap[2] = children(itself) & ~s.colonies == 0


@rule
def obstacle_above(s: State, card: int) -> int:
    """As a set, the first higher card of this suit that is not in the fleet. It may lie just past the king."""
    above = 1 << card + 4
    while above & s.fleet:
        above <<= 4
    return above


@rule
def locate(s: State, table: Survey, cards: int, whole: int, out: Array[float]) -> None:
    out[0] = share(cards & ~s.seen, whole)
    out[1] = share(cards & s.fleet, whole)
    out[2] = share(cards & s.colonies, whole)
    out[3] = share(cards & table.regions, whole)
    out[4] = share(cards & table.blockers, whole)
    out[5] = share(cards & table.runs & ~table.blockers, whole)


@rule
def describe_chains(s: State, table: Survey, card: int, source: int, target: int, f: MoveFeatures) -> None:
    if target == COLONY:
        above = obstacle_above(s, card)
        if above & table.blockers:
            describe_chain(s, card, highest(above), f.colony_chain)
        return
    end = end_of(s.columns[source].run) if source < COLUMNS else 1 << card
    chain = chain_from(children(end), s.fleet)
    if chain & table.blockers:
        describe_chain(s, highest(end), highest(chain & table.blockers), f.column_chain)
    f.column_chain[3] = chain & table.bases != 0
    f.new_end[0], f.new_end[1] = part(highest(end) >> 2, 12), share(chain, 24)
    f.new_end[2] = suit_below(highest(end)) & ~(s.colonies | s.fleet) == 0
    f.new_end[3] = share(chain_from(children(end_of(s.columns[target].run)), s.fleet), 24)


@rule
def describe_chain(s: State, first: int, blocker: int, out: Array[float]) -> None:
    out[0], out[1], out[2] = 1.0, 1 / abs((first >> 2) - (blocker >> 2)), buried_under(s, blocker) / 4


@rule
def describe_reach(
    s: State, t: Tables, table: Survey, before: int, card: int, source: int, target: int, f: MoveFeatures
) -> None:
    board = board_after(s, card, source, target)
    by_column, by_colony = column_reach(t, board), colony_reach(board)
    heads_home = heads_sent_home(board, by_colony)
    after = by_column | (by_colony & ~table.runs) | heads_home
    blockers, unseen = table.blockers & ~(1 << card), DECK & ~s.seen
    tally(f.reach_after[0:3], blockers, by_column, heads_home, 4)
    tally(f.reach_after[3:6], unseen, by_column, by_colony, count(unseen))
    tally(f.reach_after[6:9], table.regions, by_column, by_colony, 4)
    for k, cards in enumerate((blockers, unseen, table.regions)):
        f.reach_gained[k] = share(cards & after & ~before, 2)
        f.reach_lost[k] = share(cards & before & ~after, 2)
    describe_region(s, source, after, f.source_region)
    describe_region(s, target, after, f.target_region)
    f.after[0], f.after[1] = share(by_column, 26), share(by_colony, 26)
    for run in board.runs:
        f.after[2] += 0.25 * (run & LOW_CARDS != 0)
    if target != COLONY and s.columns[target].run:
        head = highest(s.columns[target].run)
        f.target_column[3], f.target_column[4] = has(before, head), has(after, head)


@rule
def describe_region(s: State, place: int, in_reach: int, out: Array[float]) -> None:
    if place < COLUMNS and s.columns[place].buried:
        region = region_of(s, place)
        out[0], out[1], out[2] = part(region >> 2, 12), has(KINGS, region), has(in_reach, region)


@rule
def describe_control(s: State, t: Tables, table: Survey, action: int, f: MoveFeatures) -> None:
    """Walks the remembered fleet in the control's direction, one discard at a time."""
    f.control[action] = 1.0
    if action == PASS:
        return
    for_columns, for_colonies = 0, wanted_by(s.colonies)
    for c in range(COLUMNS):
        for_columns |= taken_by(s, t, c, table.bases)
    playable = for_columns | for_colonies
    useful = for_columns & leading_down_to(table.blockers, s.fleet)
    useful |= for_colonies & leading_up_to(table.blockers, s.fleet)
    way = -1 if action == BACK else 1
    place, steps = (NO_DISCARD if action == RECYCLE else s.discard) + way, 0
    f.finds[0] = action == DRAW and s.undrawn < CARDS
    while FLEET_START <= place < s.undrawn:
        if still_there(s, place):
            if not f.finds[1] and has(playable, s.deal[place]):
                f.finds[1] = 1 - steps / FLEET_SIZE
            if not f.finds[2] and has(useful, s.deal[place]):
                f.finds[2] = 1 - steps / FLEET_SIZE
            steps += 1
        place += way
