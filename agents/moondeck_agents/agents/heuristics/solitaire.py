"""Lunar solitaire by rules of thumb: dig toward the buried cards, and spend fleet cards only for a reason.

A blocker is the head of a run that lies on terrain or on a locked region.
"""

from enum import IntEnum

from moondeck.authoring import Generator, Moves, below, count, has, highest, lowest, rule
from moondeck.games.solitaire.content import CARDS, COLUMNS, FLEET_START, Tables
from moondeck.games.solitaire.encoding import reach
from moondeck.games.solitaire.rules.actions import BACK, COLONY, DRAW, FIRST_MOVE, TARGETS, card_and_place
from moondeck.games.solitaire.rules.cards import (
    KINGS,
    SPADES,
    children,
    end_of,
    suit_below,
    tail_from,
    tops_of,
    twins,
    wanted_by,
)
from moondeck.games.solitaire.rules.columns import Tableau, place_of, tableau_of, taken_by
from moondeck.games.solitaire.rules.fleet import playable_fleet
from moondeck.games.solitaire.rules.state import State


class Priority(IntEnum):
    """The gaps leave room for the preferences that order moves of one kind."""

    AIMLESS = 0
    SPEND = 1000  # lay a card for want of anything better, the highest first
    UNCOVER = 2000  # shift part of a run off a card that a colony wants
    BUILD = 3000  # any card to its colony, the lowest first
    MAKE_ROOM = 4000  # empty a column, if that lets a blocker move
    CHAIN = 5000  # lay fleet cards down to a blocker
    CLIMB = 6000  # build the colonies up to a blocker
    DIG = 7000  # move a blocker
    SAFE = 8000  # to its colony, a card that no other can need


@rule
def choose(s: State, t: Tables, moves: Moves, rng: Generator) -> int:
    """With `draw`, it looks through the whole fleet first, and then turns to each card that it wants."""
    if s.undrawn < CARDS:
        return DRAW
    tableau = tableau_of(s)
    movable = s.fleet | tableau.runs | (tops_of(s.colonies) if t.colony_return else 0)
    best, best_score, stalled = moves.actions[0], -1, s.core.idle >= t.limits.patience
    for target in range(TARGETS):
        if target == COLONY:
            cards = wanted_by(s.colonies) & (s.fleet | tableau.ends)
        else:
            cards = taken_by(s, t, target, tableau.bases) & movable
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            score = to_colony(s, t, tableau, card) if target == COLONY else to_column(s, t, tableau, card, target)
            if stalled and not has(s.fleet | tableau.blockers, card):
                score = below(rng, Priority.SPEND - 1)  # its own order has led in a circle, so it shuffles at random
            if score > best_score:
                best, best_score = FIRST_MOVE + CARDS * target + card, score
    return toward(s, t, best)


@rule
def toward(s: State, t: Tables, action: int) -> int:
    """The action, or if it plays a fleet card that is not at hand, the control that turns toward that card."""
    card, _ = card_and_place(action)
    if action < FIRST_MOVE or not has(s.fleet & ~playable_fleet(s, t), card):
        return action
    for place in range(FLEET_START, s.discard):
        if s.deal[place] == card:
            return BACK
    return DRAW


@rule
def to_colony(s: State, t: Tables, tableau: Tableau, card: int) -> int:
    rank = card >> 2
    if children(1 << card) & ~(s.colonies | wanted_by(s.colonies)) == 0:
        return Priority.SAFE - rank
    if has(tableau.blockers, card):
        return dig(s, t, tableau, card, COLONY)
    homeward = reach.colony_reach(reach.board_of(s, tableau))
    for c in range(COLUMNS):
        run = s.columns[c].run
        if s.columns[c].buried and run & ~homeward == 0 and run & SPADES << (card & 3):
            return Priority.CLIMB - rank
    if count(s.colonies) < s.most_built and has(tableau.ends, card) and children(1 << card) & s.fleet:
        return Priority.SPEND - 1  # it was taken back to be built on
    return Priority.BUILD - rank


@rule
def to_column(s: State, t: Tables, tableau: Tableau, card: int, target: int) -> int:
    if has(tableau.blockers, card):
        return dig(s, t, tableau, card, target)
    if has(tableau.bases, card):
        return (Priority.MAKE_ROOM if wants_room(s, t, tableau) else Priority.SPEND) + 1
    if has(tableau.runs, card):
        run = s.columns[place_of(s, card)].run
        uncovered = end_of(run ^ tail_from(run, card))
        return Priority.UNCOVER if uncovered & wanted_by(s.colonies) else Priority.AIMLESS
    chain = reach.chain_from(children(1 << card), s.fleet)
    if chain & tableau.blockers:
        length = (card >> 2) - (highest(chain & tableau.blockers) >> 2)
        stuck_anyway = count(suit_below(card) & (~s.seen | tableau.regions))  # its colony is far off
        spare = has(twins(s.fleet), card)
        options = count(reach_after(s, t, card, target) & ~s.seen)
        return Priority.CHAIN + 2 * (stuck_anyway + spare + options) - length
    if has(s.colonies, card):
        return Priority.AIMLESS + (children(1 << card) & s.fleet != 0)
    if chain & tableau.bases and wants_room(s, t, tableau):
        return Priority.MAKE_ROOM
    return Priority.SPEND + (card >> 2)


@rule
def dig(s: State, t: Tables, tableau: Tableau, card: int, target: int) -> int:
    """Best where the other blockers keep somewhere to go, and then in the deepest column."""
    others = tableau.blockers & ~(1 << card)
    return Priority.DIG + 10 * count(reach_after(s, t, card, target) & others) + s.columns[place_of(s, card)].buried


@rule
def reach_after(s: State, t: Tables, card: int, target: int) -> int:
    board = reach.board_after(s, card, place_of(s, card), target)
    return reach.column_reach(t, board) | reach.colony_reach(board)


@rule
def wants_room(s: State, t: Tables, tableau: Tableau) -> bool:
    useful = tableau.blockers | reach.leading_down_to(tableau.blockers, s.fleet)
    return tableau.empty == 0 and useful & (KINGS if t.kings_only else useful) != 0
