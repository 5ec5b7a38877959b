"""Bit sets of cards and the two face-down piles: shuffling them, turning up the area deck, and putting cards back."""

from moondeck.authoring import (
    NOBODY,
    Array,
    Generator,
    below,
    clear,
    count,
    deposit,
    has,
    lowest,
    matching,
    rule,
    shuffle,
)
from ..content.tables import ANY, ENEMY, Tables
from . import actions, enemies, zones
from .events import EventKind, tell, tell_more
from .state import Pile, Seat, State


@rule
def any_of(rng: Generator, members: int) -> int:
    """A random member. Even a set of one takes a number from the generator, so that what follows is dealt alike."""
    return lowest(deposit(1 << below(rng, count(members)), members))


@rule
def by_weight(rng: Generator, members: int, weights: Array[int]) -> int:
    """A random member. With equal weights it is the very one that `any_of` would draw."""
    total, rest = 0, members
    while rest:
        total += weights[lowest(rest)]
        rest &= rest - 1
    left = below(rng, total)
    while left >= weights[lowest(members)]:
        left -= weights[lowest(members)]
        members &= members - 1
    return lowest(members)


@rule
def some_of(rng: Generator, members: int, wanted: int) -> int:
    """So many members at random, or all of them if there are too few."""
    drawn = 0
    for _ in range(min(wanted, count(members))):
        drawn |= 1 << any_of(rng, members & ~drawn)
    return drawn


@rule
def contents(pile: Pile) -> int:
    """What a player finds by looking through it."""
    cards = 0
    for at in range(pile.size):
        cards |= 1 << pile.order[at]
    return cards


@rule
def stack(pile: Pile, cards: int) -> None:
    """Make the pile of these cards, in order of their slots."""
    clear(pile.order)
    pile.members, pile.doubtful, pile.placed, pile.size = cards, 0, 0, count(cards)
    for at in range(pile.size):
        pile.order[at] = lowest(cards)
        cards &= cards - 1


@rule
def shuffle_into(rng: Generator, pile: Pile, cards: int) -> None:
    stack(pile, cards)
    shuffle(rng, pile.order[: pile.size])


@rule
def shuffle_in(rng: Generator, pile: Pile, cards: int) -> None:
    """Add these and shuffle, without a look at the rest."""
    members, doubtful = pile.members, pile.doubtful
    shuffle_into(rng, pile, contents(pile) | cards)
    pile.members, pile.doubtful = members | cards, doubtful


@rule
def take_top(pile: Pile) -> int:
    pile.size -= 1
    slot = pile.order[pile.size]
    pile.order[pile.size] = 0
    pile.members &= ~(1 << slot)
    pile.doubtful &= ~(1 << slot)
    pile.placed &= ~(1 << slot)
    return slot


@rule
def insert(pile: Pile, slot: int, depth: int) -> None:
    """Put a card in, in plain sight, under `depth` cards, or under all if there are fewer."""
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
    return pile.size - 1 - lowest(matching(pile.order, slot))


@rule
def redeal(rng: Generator, pile: Pile, cards: int, first: int, stop: int) -> None:
    """Fills the unknown places in a range from a set, so the result owes nothing to where the cards really lay."""
    pool = cards & ~pile.placed
    for at in range(first, stop):
        if not has(pile.placed, pile.order[at]):
            pile.order[at] = any_of(rng, pool)
            pool &= ~(1 << pile.order[at])


@rule
def turn_up(s: State, t: Tables, p: Seat) -> int:
    """The area deck's next player card, or NOBODY. Enemies on the way enter the enemy area."""
    while p.area.size:
        slot = take_top(p.area)
        if not zones.is_a(p, slot, ENEMY):
            return slot
        tell(s, p, EventKind.AMBUSHED, slot)
        enemies.engage(t, p, slot)
    return NOBODY


@rule
def explore(s: State, t: Tables, p: Seat) -> None:
    slot = turn_up(s, t, p)
    if slot != NOBODY:
        p.explored |= 1 << slot
        p.tally.explored += 1
        tell(s, p, EventKind.EXPLORED, slot)


@rule
def retrieve_top(s: State, t: Tables, p: Seat) -> None:
    slot = turn_up(s, t, p)
    if slot != NOBODY:
        zones.arrive(s, t, p, slot)


@rule
def bury(s: State, p: Seat, slot: int, where: int) -> None:
    tell_more(s, p, EventKind.BURIED, slot, where)
    zones.leave_play(s, p, slot)
    insert(p.area, slot, 0 if where == actions.TOP else ANY)


@rule
def pick(p: Seat, slot: int) -> None:
    """Take a card out of the area deck by looking through it. The caller shuffles the rest."""
    stack(p.area, p.area.members ^ 1 << slot)
