"""Cards, and sets of cards as bits. A card is 4 * rank + suit, with ranks from 0 (ace) and the black suits first."""

import numpy as np

from moondeck.authoring import count, has, rule

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "C", "H", "D")
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)

CARDS = 52
DECK = (1 << CARDS) - 1
ACES = 0xF
KINGS = ACES << 48
SPADES = DECK // 15
BLACK = SPADES | SPADES << 1
RED = BLACK << 2

_SHARES = np.array([[min(n / max(whole, 1), 1) for n in range(CARDS + 1)] for whole in range(CARDS + 1)], np.float32)


@rule
def share(cards: int, whole: int) -> float:
    """How many these are, out of `whole`, and at most 1. Looking it up is quicker than making a float of the count."""
    return _SHARES[whole, count(cards)]  # type: ignore[no-any-return]


@rule
def twins(cards: int) -> int:
    """The other card of the same rank and colour."""
    return (cards & (SPADES | SPADES << 2)) << 1 | (cards >> 1) & (SPADES | SPADES << 2)


@rule
def children(cards: int) -> int:
    """What may lie on these in a column: one rank lower, of the other colour."""
    pairs = cards | twins(cards)
    return (pairs & BLACK) >> 2 | (pairs & RED) >> 6


@rule
def parents(cards: int) -> int:
    """What these may lie on in a column."""
    pairs = cards | twins(cards)
    return ((pairs & BLACK) << 6 | (pairs & RED) << 2) & DECK


@rule
def wanted_by(colonies: int) -> int:
    """The next card of each colony."""
    return (colonies << 4 | ACES) & ~colonies & DECK


@rule
def tops_of(colonies: int) -> int:
    return colonies & ~(colonies >> 4)


@rule
def suit_below(card: int) -> int:
    """The cards that must reach this card's colony before it."""
    return SPADES << (card & 3) & ((1 << card) - 1)


# A run descends, so as a set it keeps its order: its head is the highest bit, and its uncovered end the lowest.


@rule
def end_of(run: int) -> int:
    return run & -run


@rule
def tail_from(run: int, card: int) -> int:
    """This card, and all that lie on it."""
    return run & ((2 << card) - 1)


def names_of(cards: int) -> list[str]:
    """Highest first, which for a run is from its head to its end."""
    return [NAMES[card] for card in reversed(range(CARDS)) if has(cards, card)]
