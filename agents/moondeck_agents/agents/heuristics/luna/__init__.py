"""Assault on Luna's heuristic: the deck-builders' common rules of thumb, with those for damage and suppression."""

from moondeck.authoring import Generator, Moves, rule
from moondeck.games.deckbuilder.luna.content import LunaTables
from moondeck.games.deckbuilder.luna.rules.state import LunaSeat, LunaState
from ..deckbuilder.actions import best_move
from ..deckbuilder.hooks import hooks
from . import scores
from .weights import TUNED

hooks.supply(
    *(LunaState, LunaSeat),
    action_score=scores.action_score,
    answer_score=scores.answer_score,
    gain=scores.gain,
    own_fighting_worth=scores.own_fighting_worth,
)


@rule
def choose(s: LunaState, t: LunaTables, moves: Moves, rng: Generator) -> int:
    return best_move(s, t, moves, TUNED)
