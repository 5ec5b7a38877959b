"""What each legal move is and does."""

from moondeck.authoring import PASS, Array, Moves, count, handles, part, rule
from ...common.encoding import features as common
from ...common.encoding.fields import Verb
from ...common.rules.action_phase import card_in
from ...common.rules.actions import ATTACK, BY_FACE, EXPLORE, TARGET, block_of
from ...common.rules.goals import goal_is_met
from ...common.rules.task_kinds import EnemyQuestion
from ...common.rules.tasks import top
from ..content.tables import LunaTables
from ..rules.actions import SUPPRESS
from ..rules.combat import health
from ..rules.state import LunaEnemy, LunaSeat, LunaState
from ..rules.task_kinds import LunaEnemyQuestion, is_enemy_question
from .fields import LunaTarget, LunaVerb, MoveFeatures


@rule
def features(s: LunaState, t: LunaTables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    p = s.seats[s.core.player]
    for k in range(moves.count):
        common.spend(p, 0, rows[k])
        if s.depth:
            describe_answer(s, t, p, moves.actions[k], rows[k])
        else:
            describe_action(s, t, p, moves.actions[k], rows[k])


@rule
def describe_action(s: LunaState, t: LunaTables, p: LunaSeat, action: int, f: MoveFeatures) -> None:
    if action == PASS:
        common.set_verb(f, Verb.END_TURN)
        f.goal.wins = goal_is_met(s, t, p)
        common.spend(p, count(p.hand), f)
    elif action == EXPLORE:
        common.describe_exploring(t.missions[s.mission], p, f)
        common.spend(p, 1, f)
    elif action < ATTACK:
        level = action - SUPPRESS + 1
        common.set_verb(f, LunaVerb.SUPPRESS)
        f.enemy.size[level - 1], f.effect.killed, f.effect.spare = 1.0, level / 6, part(p.suppression - level, 4)
    elif action < BY_FACE:
        common.set_verb(f, Verb.LET_ATTACK)
        describe_enemy(p.enemies[action - ATTACK], LunaEnemyQuestion.LETHAL, 1, f.enemy)
        common.describe_harm(t, p, f)
    else:
        common.describe_card_action(s, t, p, block_of(t, action), card_in(t, p, action), f)


@rule
def describe_answer(s: LunaState, t: LunaTables, p: LunaSeat, action: int, f: MoveFeatures) -> None:
    if action != PASS and is_enemy_question(top(s).kind):
        common.set_verb(f, Verb.TARGET)
        describe_enemy(p.enemies[action - TARGET], top(s).kind, top(s).left, f.enemy)
    else:
        common.describe_common_answer(s, t, p, action, f)


@rule
@handles(is_enemy_question)
def describe_enemy(enemy: LunaEnemy, kind: int, points: int, out: LunaTarget) -> None:
    out.size[enemy.size - 1] = 1.0
    out.health, out.bashed, out.attacked = part(health(enemy), 4), enemy.bashing > 0, enemy.attacked
    match kind:
        case LunaEnemyQuestion.LETHAL | LunaEnemyQuestion.BASHING:
            kills = kind == LunaEnemyQuestion.LETHAL and enemy.lethal + 1 >= enemy.size
            out.kills, out.drives_off, out.can_finish = kills, not kills and health(enemy) == 1, health(enemy) <= points
        case EnemyQuestion.DISCARD_ENEMY:
            out.drives_off = out.can_finish = 1.0
        case EnemyQuestion.KILL_ENEMY | EnemyQuestion.RAM | EnemyQuestion.CURE:
            out.kills = out.can_finish = 1.0
