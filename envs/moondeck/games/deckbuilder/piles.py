"""Bit sets of cards, and the two face-down piles."""

from moondeck.engine.chance import Generator, below, shuffle
from moondeck.engine.compiler import rule
from moondeck.engine.intrinsics import count, lowest
from moondeck.games.deckbuilder.state import Pile


@rule
def has(cards: int, slot: int) -> bool:
    return cards >> slot & 1 != 0


@rule
def any_of(rng: Generator, members: int) -> int:
    """Draws one number even from a set of one, so a seed deals alike whatever it could have drawn."""
    for _ in range(below(rng, count(members))):
        members &= members - 1
    return lowest(members)


@rule
def stack(pile: Pile, cards: int) -> None:
    """Make the pile of these cards, in order of their slots."""
    for at in range(len(pile.order)):
        pile.order[at] = 0
    pile.members, pile.placed, pile.size = cards, 0, count(cards)
    for at in range(pile.size):
        pile.order[at] = lowest(cards)
        cards &= cards - 1


@rule
def shuffle_into(rng: Generator, pile: Pile, cards: int) -> None:
    stack(pile, cards)
    shuffle(rng, pile.order[: pile.size])


@rule
def take_top(pile: Pile) -> int:
    pile.size -= 1
    slot = pile.order[pile.size]
    pile.order[pile.size] = 0
    pile.members &= ~(1 << slot)
    pile.placed &= ~(1 << slot)
    return slot


@rule
def insert(pile: Pile, slot: int, depth: int) -> None:
    """In plain sight, under `depth` cards, or under all if there are fewer."""
    at = max(pile.size - depth, 0)
    for above in range(pile.size, at, -1):
        pile.order[above] = pile.order[above - 1]
    pile.order[at] = slot
    pile.size += 1
    pile.members |= 1 << slot
    pile.placed |= 1 << slot


@rule
def depth_of(pile: Pile, slot: int) -> int:
    """How many cards lie on one of `pile.placed`."""
    at = 0
    while pile.order[at] != slot:
        at += 1
    return pile.size - 1 - at


@rule
def redeal(rng: Generator, pile: Pile) -> None:
    """Draws from the set of cards whose place is unknown, so the result owes nothing to where they really lay."""
    pool = pile.members & ~pile.placed
    for at in range(pile.size):
        if not has(pile.placed, pile.order[at]):
            pile.order[at] = any_of(rng, pool)
            pool &= ~(1 << pile.order[at])
