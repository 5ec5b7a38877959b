"""Lunar solitaire by rules of thumb: dig toward the buried cards, and spend fleet cards only for a reason."""

from enum import IntEnum

from moondeck.engine.chance import Generator
from moondeck.engine.compiler import rule
from moondeck.engine.core import Moves, is_offered
from moondeck.engine.intrinsics import count, highest, lowest
from moondeck.games.solitaire.cards import CARDS, KINGS, children, end_of, has, tail_from, wanted_by
from moondeck.games.solitaire.columns import Survey, place_of, survey, taken_by
from moondeck.games.solitaire.reach import (
    board_after,
    board_of,
    buried_under,
    chain_from,
    colony_reach,
    heads_sent_home,
    leading_down_to,
)
from moondeck.games.solitaire.state import BACK, COLONY, COLUMNS, DRAW, FIRST_MOVE, FLEET, FLEET_START, State, Tables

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
            score = to_colony(s, table, card) if target == COLONY else to_column(s, t, table, card, target)
            if score > best_score:
                best, best_card, best_score = FIRST_MOVE + CARDS * target + card, card, score
    if is_offered(moves, best):
        return best
    for place in range(FLEET_START, s.discard):
        if s.deal[place] == best_card:
            return BACK
    return DRAW


@rule
def to_colony(s: State, table: Survey, card: int) -> int:
    low_first = 12 - (card >> 2)
    if children(1 << card) & ~(s.colonies | wanted_by(s.colonies)) == 0:
        return Priority.SAFE * TIE_BREAKS + low_first
    if has(table.blockers, card):
        return Priority.DIG * TIE_BREAKS + buried_under(s, card)
    board = board_of(s)
    for c in range(COLUMNS):
        if s.columns[c].buried and has(heads_sent_home(board, colony_reach(board)), highest(s.columns[c].run)):
            if on_the_way(s.columns[c].run, card):
                return Priority.CLIMB * TIE_BREAKS + low_first
    return Priority.BUILD * TIE_BREAKS + low_first


@rule
def on_the_way(run: int, card: int) -> bool:
    """Whether this card must be built before the whole run can be."""
    while card < CARDS:
        if has(run, card):
            return True
        card += 4
    return False


@rule
def to_column(s: State, t: Tables, table: Survey, card: int, target: int) -> int:
    source = place_of(s, card)
    if has(table.blockers, card):
        return Priority.DIG * TIE_BREAKS + buried_under(s, card)
    if source == FLEET:
        chain = chain_from(children(1 << card), s.fleet)
        if chain & table.blockers:
            return Priority.CHAIN * TIE_BREAKS + 13 - ((card >> 2) - (highest(chain & table.blockers) >> 2))
        if chain & table.bases and wants_room(s, t, table):
            return Priority.MAKE_ROOM * TIE_BREAKS
        return Priority.SPEND * TIE_BREAKS + (card >> 2)
    if has(table.bases, card):
        return (Priority.MAKE_ROOM if wants_room(s, t, table) else Priority.SPEND) * TIE_BREAKS + 1
    run = s.columns[source].run
    if end_of(run ^ tail_from(run, card)) & wanted_by(s.colonies):
        return Priority.UNCOVER * TIE_BREAKS
    return Priority.AIMLESS * TIE_BREAKS


@rule
def wants_room(s: State, t: Tables, table: Survey) -> bool:
    """Whether a column emptied now would let a blocker move."""
    useful = table.blockers | leading_down_to(table.blockers, s.fleet)
    return table.empty == 0 and useful & (KINGS if t.kings_only else useful) != 0
