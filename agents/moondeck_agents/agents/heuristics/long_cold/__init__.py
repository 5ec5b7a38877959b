"""The Long Cold's heuristic: the common rules of thumb, with those for figures, partners and campaigns."""

from moondeck.authoring import Generator, Moves, rule
from moondeck.games.deckbuilder.long_cold.content.tables import ColdMission, ColdTables
from moondeck.games.deckbuilder.long_cold.rules.state import ColdSeat, ColdState
from ..deckbuilder.actions import best_move
from ..deckbuilder.hooks import hooks
from . import actions, answers, worth
from .weights import SINGLE_PASS, TUNED

hooks.supply(
    *(ColdState, ColdSeat, ColdMission),
    action_score=actions.action_score,
    answer_score=answers.answer_score,
    gain=worth.gain,
    own_fighting_worth=worth.own_fighting_worth,
    retrieve_score=actions.retrieve_score,
    gear_worth=worth.gear_worth,
    goal_worth=worth.goal_worth,
    one_save_gain=worth.one_save_gain,
    is_pressed=worth.is_pressed,
)


@rule
def choose(s: ColdState, t: ColdTables, moves: Moves, rng: Generator) -> int:
    return best_move(s, t, moves, SINGLE_PASS if t.missions[s.mission].single_pass else TUNED)
