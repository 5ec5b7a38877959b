"""A score for each action."""

from moondeck.authoring import PASS, count, default_of, rule
from moondeck.games.deckbuilder.common.encoding.estimates import damage_ready, survivable
from moondeck.games.deckbuilder.common.rules.actions import ATTACK, BY_FACE, EXPLORE, TARGET
from moondeck.games.deckbuilder.common.rules.goals import still_needs
from moondeck.games.deckbuilder.long_cold.content.tables import AMBUSH, FIRST_JOINT, ColdMeasure, ColdTables
from moondeck.games.deckbuilder.long_cold.encoding.features import wounds_to_come
from moondeck.games.deckbuilder.long_cold.rules.actions import DISCARD, ENDURE, GIVE, LEAVE, RAID, SCOUT_JOINT, TRAVEL
from moondeck.games.deckbuilder.long_cold.rules.flow import block_meant, card_in
from moondeck.games.deckbuilder.long_cold.rules.goals import all_goals_are_met
from moondeck.games.deckbuilder.long_cold.rules.joint_deck import exchangeable
from moondeck.games.deckbuilder.long_cold.rules.missions import RAID_FIGURES, warming
from moondeck.games.deckbuilder.long_cold.rules.state import ColdSeat, ColdState
from moondeck.games.deckbuilder.long_cold.rules.task_kinds import ColdEnemyQuestion
from moondeck.games.deckbuilder.long_cold.rules.turn import may_pass, passing_ends_turn
from moondeck.games.deckbuilder.long_cold.rules.zombies import health
from ..deckbuilder import actions
from ..deckbuilder.actions import AT_ONCE, LAST_RESORT, card_action_score, exploring_score, per_card
from .weights import ColdWeights
from .worth import gain_for

usual_retrieve_score = default_of(actions.retrieve_score)


@rule
def action_score(s: ColdState, t: ColdTables, p: ColdSeat, w: ColdWeights, action: int) -> float:
    if action == PASS:
        return 2 * AT_ONCE if passing_ends_turn(s, t) and all_goals_are_met(s, t) else 0.0
    if action == EXPLORE:
        return exploring_score(t.missions[s.mission], p, w)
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
        return per_card(
            w, gain_for(s, t, p, w, ColdEnemyQuestion.REMOVE, health(zombie)), t.texts[p.faces[zombie.slot]].bribe
        )
    if action == TRAVEL:
        return w.travel - w.travel_under_attack * wounds_to_come(p)
    if action == RAID:
        return raid_score(s, t, p, w)
    if action == ENDURE:
        return w.take_the_attack if warming(t, p) else suffering_score(s, t, p, w)
    return card_action_score(s, t, p, w, block_meant(t, action), card_in(t, p, action))


@rule
def suffering_score(s: ColdState, t: ColdTables, p: ColdSeat, w: ColdWeights) -> float:
    """Taking a wound, for which it is better to wait while a partner might help."""
    if survivable(t, p) == 0:
        return LAST_RESORT
    if wounds_to_come(p) + p.chilled <= survivable(t, p) and all_goals_are_met(s, t):
        return AT_ONCE
    return -1.0 if may_pass(s, t, p) else w.take_the_attack


@rule
def raid_score(s: ColdState, t: ColdTables, p: ColdSeat, w: ColdWeights) -> float:
    means = damage_ready(t, p) + survivable(t, p) + w.raid_per_card * count(p.hand) - wounds_to_come(p)
    wanted = still_needs(t.missions[s.mission], p, ColdMeasure.RAIDED) > 0
    return w.raid if wanted and means >= RAID_FIGURES + w.raid_margin else -1.0


@rule
def retrieve_score(s: ColdState, t: ColdTables, p: ColdSeat, w: ColdWeights, slot: int) -> float:
    score = usual_retrieve_score(s, t, p, w, slot)
    if t.missions[s.mission].retrieves_to_hand:
        score *= w.to_hand_share
    return score + (w.retrieve_joint if slot >= FIRST_JOINT else 0.0)
