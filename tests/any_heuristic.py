"""The test games that have no heuristic, with one: the last legal move, or now and then any."""

from dataclasses import replace
from typing import Any

from moondeck.authoring import Generator, Moves, below, rule
from tests import duel, trio


@rule
def choose(s: Any, t: Any, moves: Moves, rng: Generator) -> int:
    return moves.actions[min(below(rng, 2 * moves.count), moves.count - 1)]


DUEL, TRIO = (replace(game.SPEC, heuristic=choose) for game in (duel, trio))
