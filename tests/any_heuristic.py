"""A heuristic for the test games: the last legal move, or now and then any."""

from typing import Any

from moondeck.engine.chance import Generator, below
from moondeck.engine.core import Moves
from moondeck.engine.jit.compiler import rule


@rule
def choose(s: Any, t: Any, moves: Moves, rng: Generator) -> int:
    return moves.actions[min(below(rng, 2 * moves.count), moves.count - 1)]
