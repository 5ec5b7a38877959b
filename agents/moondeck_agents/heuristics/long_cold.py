"""The Long Cold's heuristic is the deck-builder's, with the rules of thumb and the weights of `deckbuilder.cold`."""

from moondeck.games.deckbuilder.cold.state import ColdSeat, ColdState
from moondeck.games.deckbuilder.cold.tables import ColdMission, ColdTables
from moondeck_agents.heuristics.deckbuilder import cold_actions as own_cold_actions
from moondeck_agents.heuristics.deckbuilder import cold_answers as own_cold_answers
from moondeck_agents.heuristics.deckbuilder import cold_worth as own_cold_worth
from moondeck_agents.heuristics.deckbuilder.cold_choice import choose
from moondeck_agents.heuristics.deckbuilder.hooks import hooks

__all__ = ["choose"]
hooks.supply(
    ColdState,
    ColdSeat,
    ColdTables,
    ColdMission,
    action_score=own_cold_actions.action_score,
    retrieve_score=own_cold_actions.retrieve_score,
    answer_score=own_cold_answers.answer_score,
    gear_worth=own_cold_worth.cold_gear_worth,
    goal_worth=own_cold_worth.goal_worth,
    one_save_gain=own_cold_worth.one_save_gain,
    is_pressed=own_cold_worth.is_pressed,
    gain=own_cold_worth.gain,
)
