"""A rule of thumb, for trained agents to be measured against and for `search` to play games out with."""

from moondeck.authoring import PASS, Generator, Moves, below, rule
from .content import CRATES, DIVES, GOAL, Tables
from .rules import OPEN, State


@rule
def choose(s: State, t: Tables, moves: Moves, rng: Generator) -> int:
    """Surface with this dive's share of what is missing, give or take a part."""
    share = (GOAL - s.home + below(rng, DIVES - s.dives)) // (DIVES - s.dives)
    return PASS if s.carried >= max(share, 1) or s.opened == CRATES else OPEN
