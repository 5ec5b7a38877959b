"""A score for each action that The Long Cold adds or changes."""

from moondeck.authoring import PASS, count, default_of, rule
from moondeck.games.deckbuilder.cold.goals import all_goals_are_met
from moondeck.games.deckbuilder.cold.joint import exchangeable
from moondeck.games.deckbuilder.cold.missions import RAID_FIGURES, warming
from moondeck.games.deckbuilder.cold.outlook import waiting
from moondeck.games.deckbuilder.cold.state import (
    DISCARD,
    ENDURE,
    GIVE,
    LEAVE,
    RAID,
    SCOUT_JOINT,
    TRAVEL,
    ColdSeat,
    ColdState,
)
from moondeck.games.deckbuilder.cold.tables import AMBUSH, FIRST_JOINT, ColdTables
from moondeck.games.deckbuilder.cold.turn import may_pass, passing_ends_turn
from moondeck.games.deckbuilder.enemies import health
from moondeck.games.deckbuilder.goals import still_needs
from moondeck.games.deckbuilder.outlook import damage_ready, survivable
from moondeck.games.deckbuilder.state import ATTACK, BY_FACE, TARGET
from moondeck.games.deckbuilder.tables import Measure, Task
from moondeck_agents.heuristics.deckbuilder import actions
from moondeck_agents.heuristics.deckbuilder.actions import AT_ONCE, LAST_RESORT, per_card
from moondeck_agents.heuristics.deckbuilder.cold_worth import gain_for
from moondeck_agents.heuristics.deckbuilder.weights import Weights

usual_action_score, usual_retrieve_score = default_of(actions.action_score), default_of(actions.retrieve_score)


@rule
def action_score(s: ColdState, t: ColdTables, p: ColdSeat, w: Weights, action: int) -> float:
    if action == PASS:
        return 2 * AT_ONCE if passing_ends_turn(s, t) and all_goals_are_met(s, t) else 0.0
    if action == SCOUT_JOINT:
        return w.scout_joint - w.scout_joint_per_card * count(p.joint) if exchangeable(p) else -1.0
    if action == DISCARD:
        return 2 * LAST_RESORT
    if action == GIVE or action == LEAVE:
        return AT_ONCE
    if ATTACK <= action < TARGET:
        ambushes = p.enemies[action - ATTACK].keywords & AMBUSH
        return suffering_score(s, t, p, w) + (w.end_ambush if ambushes and p.hand else 0.0)
    if TARGET <= action < BY_FACE:
        zombie = p.enemies[action - TARGET]
        return per_card(w, gain_for(s, t, p, w, Task.REMOVE, health(zombie)), t.texts[p.faces[zombie.slot]].bribe)
    if action == TRAVEL:
        return w.travel - w.travel_under_attack * waiting(p)
    if action == RAID:
        return raid_score(s, t, p, w)
    if action == ENDURE:
        return w.take_the_attack if warming(t, p) else suffering_score(s, t, p, w)
    return usual_action_score(s, t, p, w, action)


@rule
def suffering_score(s: ColdState, t: ColdTables, p: ColdSeat, w: Weights) -> float:
    """Taking a wound, for which it is better to wait while a partner might help."""
    if survivable(t, p) == 0:
        return LAST_RESORT
    if waiting(p) + p.chilled <= survivable(t, p) and all_goals_are_met(s, t):
        return AT_ONCE
    return -1.0 if may_pass(s, t, p) else w.take_the_attack


@rule
def raid_score(s: ColdState, t: ColdTables, p: ColdSeat, w: Weights) -> float:
    means = damage_ready(t, p) + survivable(t, p) + w.raid_per_card * count(p.hand) - waiting(p)
    wanted = still_needs(t.missions[s.mission], p, Measure.RAIDED) > 0
    return w.raid if wanted and means >= RAID_FIGURES + w.raid_margin else -1.0


@rule
def retrieve_score(s: ColdState, t: ColdTables, p: ColdSeat, w: Weights, slot: int) -> float:
    score = usual_retrieve_score(s, t, p, w, slot)
    if t.missions[s.mission].retrieves_to_hand:
        score *= w.to_hand_share
    return score + (w.retrieve_joint if slot >= FIRST_JOINT else 0.0)
