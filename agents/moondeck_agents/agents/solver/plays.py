"""The plays that the solver tries. docs/solitaire.md argues why leaving out all others never loses a win.

A play moves one card that is not in the fleet, after just the fleet cards that it needs.
"""

from typing import Annotated

from moondeck.authoring import I8, I16, I64, Array, Record, count, highest, lowest, rule
from moondeck.games.solitaire.content import COLUMNS
from moondeck.games.solitaire.rules.actions import COLONY
from moondeck.games.solitaire.rules.cards import KINGS, SPADES, end_of, parents, tops_of, twins
from moondeck_agents.agents.solver.position import Position, Puzzle, can_climb, climb, is_spare, lay, settle, shift

NO_CARD = NO_CHAIN = -1
MAX_PLAYS = 4 + 12 * COLUMNS  # four ends go home. Four heads, four tails and four colony cards go to any column.
FIRST_TWINS = SPADES | SPADES << 2
DIG, HOME, SPLIT, CLEAR, TAKE_BACK = 400, 300, 250, 200, 0  # the order of trying; each fleet card spent lowers it


class Play(Record):
    links: I64  # the fleet cards that could lead down to it: one or both twins of each rank between
    card: I8
    target: I8
    freed: I8  # the card that it uncovers, which then goes home
    promise: I16


class Plays(Record):
    """The most promising last."""

    count: I16
    items: Annotated[Array[Play], MAX_PLAYS]


@rule
def _add(plays: Plays, card: int, target: int, links: int, freed: int, promise: int) -> None:
    at = plays.count
    while at > 0 and plays.items[at - 1].promise > promise:
        old, new = plays.items[at - 1], plays.items[at]
        new.links, new.card, new.target = old.links, old.card, old.target
        new.freed, new.promise = old.freed, old.promise
        at -= 1
    new = plays.items[at]
    new.links, new.card, new.target, new.freed, new.promise = links, card, target, freed, promise
    plays.count += 1


@rule
def _links_to(p: Position, puzzle: Puzzle, card: int, target: int) -> int:
    end, links, step = end_of(p.runs[target]), 0, 1 << card
    if end == 0 and not puzzle.kings_only:
        return 0
    while not (parents(step) & end if end else step & KINGS):
        step = parents(step) & p.fleet
        if step == 0:
            return NO_CHAIN
        links |= step
    return links


@rule
def _add_moves(p: Position, puzzle: Puzzle, plays: Plays, card: int, freed: int, promise: int, to_empty: bool) -> None:
    for target in range(COLUMNS):
        if p.runs[target] == 0:
            if not to_empty:
                continue
            to_empty = False  # one empty column is as good as another
        links = _links_to(p, puzzle, card, target)
        if links != NO_CHAIN:
            _add(plays, card, target, links, freed, promise - count((links | twins(links)) & FIRST_TWINS))


@rule
def _spent_on(p: Position, card: int) -> int:
    return (card >> 2) - count(p.colonies & SPADES << (card & 3))


@rule
def list_plays(p: Position, puzzle: Puzzle, plays: Plays) -> None:
    plays.count = 0
    for c in range(COLUMNS):
        run, buried = p.runs[c], p.buried[c]
        if run == 0:
            continue
        _add_moves(p, puzzle, plays, highest(run), NO_CARD, DIG + buried if buried else CLEAR, buried > 0)
        card = lowest(run)
        if can_climb(p, card):
            digs = buried > 0 and count(run) == 1
            _add(plays, card, COLONY, 0, NO_CARD, (DIG + buried if digs else HOME) - _spent_on(p, card))
        run &= run - 1
        while run:
            if can_climb(p, lowest(run)):
                _add_moves(p, puzzle, plays, card, lowest(run), SPLIT - _spent_on(p, lowest(run)), True)
            card = lowest(run)
            run &= run - 1
    tops = tops_of(p.colonies) if puzzle.colony_return else 0
    while tops:
        if not is_spare(p, puzzle, lowest(tops)):
            _add_moves(p, puzzle, plays, lowest(tops), NO_CARD, TAKE_BACK, True)
        tops &= tops - 1


@rule
def open_choices(play: Play) -> int:
    """The first twin of each link for which the fleet has both. Each subset of these is one way to make the play."""
    return play.links & twins(play.links) & FIRST_TWINS


@rule
def make(p: Position, puzzle: Puzzle, play: Play, chosen: int) -> None:
    if play.target == COLONY:
        climb(p, puzzle, play.card)
    else:
        choices = open_choices(play)
        lay(p, puzzle, play.links & ~(choices & ~chosen) & ~twins(chosen), play.target)
        shift(p, puzzle, play.card, play.target)
        if play.freed != NO_CARD:
            climb(p, puzzle, play.freed)
    settle(p, puzzle)
