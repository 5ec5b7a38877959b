"""Lunar solitaire by rules of thumb: dig toward the buried cards, and spend fleet cards only for a reason."""

from enum import IntEnum

from moondeck.engine.chance import Generator
from moondeck.engine.compiler import rule
from moondeck.engine.core import Moves, is_offered
from moondeck.engine.intrinsics import count, lowest
from moondeck.games.solitaire.cards import CARDS, KINGS, SPADES, children, end_of, has, tail_from, wanted_by
from moondeck.games.solitaire.columns import Survey, place_of, survey, taken_by
from moondeck.games.solitaire.reach import (
    board_after,
    board_of,
    chain_from,
    colony_reach,
    column_reach,
    leading_down_to,
)
from moondeck.games.solitaire.state import BACK, COLONY, COLUMNS, DRAW, FIRST_MOVE, FLEET_START, State, Tables

TIE_BREAKS = 100  # what one priority is worth, in the units that order moves within it


class Priority(IntEnum):
    AIMLESS = 0
    SPEND = 1  # lay a fleet card, for want of anything better
    BUILD = 2  # any card to its colony, the lowest first
    UNCOVER = 3  # shift part of a run off a card that a colony wants
    MAKE_ROOM = 4  # empty a column for a card that can use it
    CLIMB = 5  # build a colony up to a blocker
    CHAIN = 6  # lay fleet cards down to a blocker
    DIG = 7  # move a blocker
    SAFE = 8  # to its colony, a card that nothing can need


@rule
def choose(s: State, t: Tables, moves: Moves, rng: Generator) -> int:
    """With `draw`, it looks through the whole fleet first, and then turns to each card that it wants."""
    if s.undrawn < CARDS:
        return DRAW
    table = survey(s)
    best, best_card, best_score = moves.actions[0], CARDS, -1
    for target in range(COLUMNS + 1):
        if target == COLONY:
            cards = wanted_by(s.colonies) & (s.fleet | table.ends)
        else:
            cards = taken_by(s, t, target, table.bases) & (s.fleet | table.runs)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            score = to_colony(s, t, table, card) if target == COLONY else to_column(s, t, table, card, target)
            if score > best_score:
                best, best_card, best_score = FIRST_MOVE + CARDS * target + card, card, score
    if is_offered(moves, best):
        return best
    for place in range(FLEET_START, s.discard):
        if s.deal[place] == best_card:
            return BACK
    return DRAW


@rule
def to_colony(s: State, t: Tables, table: Survey, card: int) -> int:
    low_first = 12 - (card >> 2)
    if children(1 << card) & ~(s.colonies | wanted_by(s.colonies)) == 0:
        return Priority.SAFE * TIE_BREAKS + low_first
    if has(table.blockers, card):
        return Priority.DIG * TIE_BREAKS + prospects(s, t, table, card, COLONY)
    homeward = colony_reach(board_of(s))
    for c in range(COLUMNS):
        run = s.columns[c].run
        if s.columns[c].buried and run & ~homeward == 0 and run & SPADES << (card & 3):
            return Priority.CLIMB * TIE_BREAKS + low_first
    return Priority.BUILD * TIE_BREAKS + low_first


@rule
def to_column(s: State, t: Tables, table: Survey, card: int, target: int) -> int:
    if has(table.blockers, card):
        return Priority.DIG * TIE_BREAKS + prospects(s, t, table, card, target)
    if has(s.fleet, card):
        chain = chain_from(children(1 << card), s.fleet)
        if chain & table.blockers:
            return Priority.CHAIN * TIE_BREAKS + prospects(s, t, table, card, target)
        if chain & table.bases and wants_room(s, t, table):
            return Priority.MAKE_ROOM * TIE_BREAKS
        return Priority.SPEND * TIE_BREAKS + (card >> 2)
    if has(table.bases, card):
        return (Priority.MAKE_ROOM if wants_room(s, t, table) else Priority.SPEND) * TIE_BREAKS + 1
    run = s.columns[place_of(s, card)].run
    if end_of(run ^ tail_from(run, card)) & wanted_by(s.colonies):
        return Priority.UNCOVER * TIE_BREAKS
    return Priority.AIMLESS * TIE_BREAKS


@rule
def prospects(s: State, t: Tables, table: Survey, card: int, target: int) -> int:
    """Keep the options open: how many of the cards in the way would still have somewhere to go."""
    board = board_after(s, card, place_of(s, card), target)
    reach = column_reach(t, board) | colony_reach(board)
    return 4 * count(reach & table.blockers & ~(1 << card)) + count(reach & (~s.seen | table.regions))


@rule
def wants_room(s: State, t: Tables, table: Survey) -> bool:
    """Whether a column emptied now would let a blocker move."""
    useful = table.blockers | leading_down_to(table.blockers, s.fleet)
    return table.empty == 0 and useful & (KINGS if t.kings_only else useful) != 0
