"""Scores for what only Assault on Luna has: enemies that keep their damage, and suppression."""

from moondeck.authoring import PASS, count, rule
from moondeck.games.deckbuilder.common.content.tables import Ability, Measure
from moondeck.games.deckbuilder.common.encoding.estimates import fights, levels_in, survivable, wounds_to_come
from moondeck.games.deckbuilder.common.rules.abilities import strength
from moondeck.games.deckbuilder.common.rules.actions import ATTACK, BY_FACE, EXPLORE, block_of
from moondeck.games.deckbuilder.common.rules.flow import card_in
from moondeck.games.deckbuilder.common.rules.goals import goal_is_met, nearness, still_needs
from moondeck.games.deckbuilder.common.rules.questions import answer_in
from moondeck.games.deckbuilder.common.rules.state import Task
from moondeck.games.deckbuilder.common.rules.tasks import TaskKind, WordQuestion, is_common_card_question, top
from moondeck.games.deckbuilder.luna.content import LunaMission, LunaTables
from moondeck.games.deckbuilder.luna.encoding import outcome_of
from moondeck.games.deckbuilder.luna.rules.combat import health
from moondeck.games.deckbuilder.luna.rules.state import SUPPRESS, LunaEnemy, LunaSeat, LunaState
from moondeck.games.deckbuilder.luna.rules.task_kinds import (
    LunaEnemyQuestion,
    LunaTaskKind,
    is_damage,
    is_enemy_question,
)
from ..deckbuilder.actions import AT_ONCE, LAST_RESORT, card_action_score, exploring_score
from ..deckbuilder.answers import card_score, word_score
from ..deckbuilder.effects import danger, support_gain
from ..deckbuilder.worth import damage_worth
from .weights import LunaWeights


@rule
def action_score(s: LunaState, t: LunaTables, p: LunaSeat, w: LunaWeights, action: int) -> float:
    if action == PASS:
        return 2 * AT_ONCE if goal_is_met(s, t, p) else 0.0
    if action == EXPLORE:
        return exploring_score(t.missions[s.mission], p, w)
    if action < ATTACK:
        return AT_ONCE + action - SUPPRESS
    if action < BY_FACE:
        return attack_score(s, t, p, w, action - ATTACK)
    return card_action_score(s, t, p, w, block_of(t, action), card_in(t, p, action))


@rule
def attack_score(s: LunaState, t: LunaTables, p: LunaSeat, w: LunaWeights, place: int) -> float:
    """First an enemy that the blow back gets rid of."""
    if survivable(t, p) == 0:
        return LAST_RESORT
    if wounds_to_come(p) <= survivable(t, p) and goal_is_met(s, t, p):
        return AT_ONCE
    return w.take_the_attack + (0.01 if health(p.enemies[place]) == 1 else 0.0)


@rule
def answer_score(s: LunaState, t: LunaTables, p: LunaSeat, w: LunaWeights, action: int) -> float:
    if action == PASS:
        return 0.0
    task = top(s)
    chosen = answer_in(s, t, p, task.kind, task.card, action)
    if is_enemy_question(task.kind):
        return target_score(p.enemies[chosen], task)
    if is_common_card_question(task.kind):
        return card_score(s, t, p, w, task, chosen)
    return word_score(s, t, p, w, task, chosen)


@rule
def target_score(enemy: LunaEnemy, task: Task) -> float:
    """Stop as many attacks as can be, then finish off, then wear down."""
    score = 20.0 if enemy.attacked else 40.0
    if not is_damage(task.kind):
        return score + health(enemy)
    if health(enemy) <= 0:
        return 1.0  # more lethal damage would kill it outright
    return score - health(enemy) + (10.0 if health(enemy) <= task.left else 0.0)


@rule
def gain(s: LunaState, t: LunaTables, p: LunaSeat, w: LunaWeights, slot: int, ability: Ability) -> float:
    mission, effect, amount = t.missions[s.mission], ability.effect, strength(t, p, slot, ability)
    if fights(s, effect):
        return fighting_gain(mission, t, p, w, effect, amount)
    if effect == LunaTaskKind.SUPPRESSION:
        return w.suppress_level * min(amount, max(levels_in(p, p.discard) - p.suppression, 0))
    if effect == WordQuestion.HEAL:
        return w.healing * min(amount, count(p.wounds))
    return support_gain(s, t, p, w, slot, effect, amount)


@rule
def fighting_gain(mission: LunaMission, t: LunaTables, p: LunaSeat, w: LunaWeights, effect: int, amount: int) -> float:
    if not p.enemy_count and effect != TaskKind.KILL_ALL:
        return 0.0
    outcome = outcome_of(p, effect, amount)
    per_level = w.level_killed * (1 - w.endgame * nearness(mission, p))  # a kill pays off in the waves to come
    if still_needs(mission, p, Measure.KILLED):
        per_level = w.level_killed + w.level_killed_for_goal
    value = outcome.stopped * danger(t, p, w) + outcome.killed * per_level
    if effect != LunaEnemyQuestion.LETHAL and effect != TaskKind.KILL_ALL and outcome.stopped:
        value += w.driven_off
    if is_damage(effect):
        chipped = max(amount - outcome.spare - outcome.killed, 0)
        desperate = wounds_to_come(p) > survivable(t, p)
        value += chipped * (w.second_wound if desperate else w.damage_point)
    return value


@rule
def own_fighting_worth(p: LunaSeat, w: LunaWeights, ability: Ability, amount: int) -> float:
    match ability.effect:
        case LunaEnemyQuestion.LETHAL:
            return damage_worth(w, ability, amount)
        case LunaEnemyQuestion.BASHING:
            return damage_worth(w, ability, amount) * w.bashing_share
        case LunaTaskKind.SUPPRESSION:
            return w.suppression * amount
    return 0.0
