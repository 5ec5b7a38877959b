"""A solitaire position with every card known and the fleet open, and the moves that change it."""

from typing import Annotated

from moondeck.authoring import I8, I16, I64, Array, Record, count, has, highest, lowest, rule
from moondeck.games.solitaire.content import CARDS, COLUMNS, DEALT_PER_COLUMN
from moondeck.games.solitaire.rules.actions import COLONY, FIRST_MOVE
from moondeck.games.solitaire.rules.cards import DECK, SPADES, children, end_of, suit_below, tail_from, wanted_by

MAX_LINE = 2000
LONGEST_PLAY = 128  # single moves in one `play` with its `settle`: a chain of 12, a run, and every card sent home


class Puzzle(Record):
    """What all positions of one search share."""

    deal: Annotated[Array[I8], CARDS]
    kings_only: bool
    colony_return: bool
    line: Annotated[Array[I16], MAX_LINE + LONGEST_PLAY]  # the game's actions that led to the position in hand


class Position(Record):
    runs: Annotated[Array[I64], COLUMNS]
    fleet: I64
    colonies: I64
    buried: Annotated[Array[I8], COLUMNS]
    length: I16  # of its line


@rule
def copy_position(p: Position, into: Position) -> None:
    for c in range(COLUMNS):
        into.runs[c], into.buried[c] = p.runs[c], p.buried[c]
    into.fleet, into.colonies, into.length = p.fleet, p.colonies, p.length


@rule
def ends_of(p: Position) -> int:
    return end_of(p.runs[0]) | end_of(p.runs[1]) | end_of(p.runs[2]) | end_of(p.runs[3])


@rule
def shift(p: Position, puzzle: Puzzle, card: int, target: int) -> None:
    """One of the game's own moves."""
    puzzle.line[p.length] = FIRST_MOVE + CARDS * target + card
    p.length += 1
    moved = 1 << card
    p.fleet &= ~moved
    p.colonies &= ~moved
    for c in range(COLUMNS):
        if has(p.runs[c], card):
            moved = tail_from(p.runs[c], card)
            p.runs[c] ^= moved
            if p.runs[c] == 0 and p.buried[c]:
                p.buried[c] -= 1
                p.runs[c] = 1 << puzzle.deal[c * DEALT_PER_COLUMN + p.buried[c]]
    if target == COLONY:
        p.colonies |= moved
    else:
        p.runs[target] |= moved


@rule
def can_climb(p: Position, card: int) -> bool:
    """The fleet has every lower card of its suit that the colony lacks."""
    return suit_below(card) & ~(p.colonies | p.fleet) == 0


@rule
def climb(p: Position, puzzle: Puzzle, card: int) -> None:
    cards = (suit_below(card) | 1 << card) & ~p.colonies
    while cards:
        shift(p, puzzle, lowest(cards), COLONY)
        cards &= cards - 1


@rule
def lay(p: Position, puzzle: Puzzle, chain: int, target: int) -> None:
    while chain:
        shift(p, puzzle, highest(chain), target)
        chain ^= 1 << highest(chain)


@rule
def is_spare(p: Position, puzzle: Puzzle, card: int) -> bool:
    """No win needs this card in a column: all that could come to lie on it has a place in the colonies instead."""
    homeless = DECK & ~p.colonies
    if not puzzle.colony_return:
        homeless &= ~wanted_by(p.colonies)
    below = children(1 << card)
    return (below | children(below)) & homeless == 0


@rule
def settle(p: Position, puzzle: Puzzle) -> None:
    """Send the spare cards home. With nothing buried, the lowest card is always one, so this wins the game."""
    tried = 0
    while True:
        cards = wanted_by(p.colonies) & (p.fleet | ends_of(p)) & ~tried
        if cards == 0:
            return
        if is_spare(p, puzzle, lowest(cards)):
            shift(p, puzzle, lowest(cards), COLONY)
            tried = 0
        else:
            tried |= 1 << lowest(cards)


@rule
def _column_code(p: Position, c: int) -> int:
    """22 bits: the buried cards, the run's head, and which of the two possible suits each card after it has."""
    run = p.runs[c]
    if run == 0:
        return 0
    head, suits = highest(run), 1
    run ^= 1 << head
    while run:
        suits = suits << 1 | lowest(run) & 1
        run &= run - 1
    return (suits << 6 | head) << 3 | p.buried[c]


@rule
def _in_order(first: int, second: int) -> tuple[int, int]:
    """Columns with nothing buried are interchangeable."""
    if (first | second) & 7 == 0 and first > second:
        return second, first
    return first, second


@rule
def key_of(p: Position) -> tuple[int, int]:
    """The whole position, not a hash, so that no collision can hide a win. The second word is never 0."""
    a, b, c, d = _column_code(p, 0), _column_code(p, 1), _column_code(p, 2), _column_code(p, 3)
    a, b = _in_order(a, b)
    a, c = _in_order(a, c)
    a, d = _in_order(a, d)
    b, c = _in_order(b, c)
    b, d = _in_order(b, d)
    c, d = _in_order(c, d)
    heights = 1
    for suit in range(4):
        heights = heights << 4 | count(p.colonies & SPADES << suit)
    return a << 22 | b, (heights << 22 | c) << 22 | d
