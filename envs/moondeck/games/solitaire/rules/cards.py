"""Sets of cards, as the bits of an int. A card's bit is 4 * rank + suit, so `<< 4` raises a set by one rank."""

from moondeck.authoring import has, rule
from ..content import CARDS, NAMES

DECK = (1 << CARDS) - 1
ACES = 0xF
KINGS = ACES << 48
SPADES = DECK // 15  # every fourth bit; `SPADES << suit` is any suit
BLACK = SPADES | SPADES << 1
RED = BLACK << 2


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


@rule
def end_of(run: int) -> int:
    """A run's uncovered card. A run descends, so this is its lowest bit, and its head is the highest."""
    return run & -run


@rule
def tail_from(run: int, card: int) -> int:
    """This card, and all that lie on it."""
    return run & ((2 << card) - 1)


def names_of(cards: int) -> list[str]:
    """Highest first, which for a run is from its head to its end."""
    return [NAMES[card] for card in reversed(range(CARDS)) if has(cards, card)]
