"""Random choices, from the game's own generator."""

from moondeck.authoring import below, count, lowest, rule
from .state import State


@rule
def any_of(s: State, members: int) -> int:
    """A random member of a set that is not empty."""
    for _ in range(below(s.core.rng, count(members))):
        members &= members - 1
    return lowest(members)


@rule
def some_of(s: State, members: int, amount: int) -> int:
    chosen = 0
    for _ in range(amount):
        chosen |= 1 << any_of(s, members & ~chosen)
    return chosen


@rule
def one_in(s: State, n: int) -> bool:
    return below(s.core.rng, n) == 0
