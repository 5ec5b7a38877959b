"""Enemies that keep their damage, attack once a turn, and can be suppressed."""

from moondeck.authoring import handles, lowest, rule
from ...common.content.tables import ENEMY, LEVELS, OF_LEVEL
from ...common.rules import enemies, wounds, zones
from ...common.rules.events import EventKind, tell, tell_more
from ...common.rules.tasks import EnemyQuestion
from ..content import LunaTables
from .state import LunaEnemy, LunaEventKind, LunaSeat, LunaState
from .task_kinds import LunaEnemyQuestion, is_enemy_question


@rule
def layer(p: LunaSeat, depth: int) -> int:
    return p.sorts[OF_LEVEL + depth] if depth < LEVELS else 0


@rule
def health(enemy: LunaEnemy) -> int:
    """The damage, of either kind, that would get rid of it."""
    return enemy.size - enemy.lethal - enemy.bashing


@rule
def will_attack(enemy: LunaEnemy) -> bool:
    return not enemy.attacked


@rule
def is_alike(enemy: LunaEnemy, other: LunaEnemy) -> bool:
    return other.lethal == enemy.lethal and other.bashing == enemy.bashing and other.attacked == enemy.attacked


@rule
def copy_condition(enemy: LunaEnemy, to: LunaEnemy) -> None:
    to.lethal, to.bashing, to.attacked = enemy.lethal, enemy.bashing, enemy.attacked


@rule
@handles(is_enemy_question)
def is_open_to(p: LunaSeat, enemy: LunaEnemy, kind: int) -> bool:
    match kind:
        case LunaEnemyQuestion.LETHAL:
            return enemy.lethal < enemy.size
        case LunaEnemyQuestion.BASHING:
            return health(enemy) > 0
        case EnemyQuestion.CURE:
            return enemy.size == 1
        case EnemyQuestion.DISCARD_ENEMY | EnemyQuestion.KILL_ENEMY | EnemyQuestion.RAM:
            return True
    return False


@rule
def kill(s: LunaState, t: LunaTables, p: LunaSeat, slot: int) -> None:
    p.enemy_pile |= 1 << slot
    p.killed = min(p.killed + zones.card_at(t, p, slot).level, enemies.MAX_TALLY)
    p.tally.killed += 1
    tell(s, p, EventKind.KILLED, slot)


@rule
def settle_enemies(s: LunaState, t: LunaTables, p: LunaSeat) -> None:
    """Only lethal damage alone sends an enemy home; any mix just drives it off."""
    place = 0
    while place < p.enemy_count:
        enemy = p.enemies[place]
        if enemy.lethal >= enemy.size:
            kill(s, t, p, enemies.disengage(p, place))
        elif health(enemy) <= 0:
            enemies.drive_off(s, p, enemies.disengage(p, place))
        else:
            place += 1


@rule
@handles(is_enemy_question)
def affect(s: LunaState, t: LunaTables, p: LunaSeat, kind: int, place: int) -> None:
    """Damage is settled once all of it is assigned."""
    enemy = p.enemies[place]
    match kind:
        case LunaEnemyQuestion.LETHAL:
            enemy.lethal += 1
            tell(s, p, LunaEventKind.HIT, enemy.slot)
        case LunaEnemyQuestion.BASHING:
            enemy.bashing += 1
            tell(s, p, LunaEventKind.BASHED, enemy.slot)
        case EnemyQuestion.DISCARD_ENEMY:
            enemies.drive_off(s, p, enemies.disengage(p, place))
        case EnemyQuestion.CURE:
            enemies.cure(s, t, p, p, enemies.disengage(p, place))
        case EnemyQuestion.KILL_ENEMY | EnemyQuestion.RAM:
            kill(s, t, p, enemies.disengage(p, place))


@rule
def conclude(s: LunaState, t: LunaTables, p: LunaSeat, kind: int) -> None:
    settle_enemies(s, t, p)
    while kind == EnemyQuestion.RAM and p.enemy_count:
        enemies.drive_off(s, p, enemies.disengage(p, 0))


@rule
def kill_all(s: LunaState, t: LunaTables, p: LunaSeat, on: LunaSeat) -> None:
    while on.enemy_count:
        kill(s, t, on, enemies.disengage(on, 0))
    while on.discard & on.sorts[ENEMY]:
        slot = lowest(on.discard & on.sorts[ENEMY])
        on.discard ^= 1 << slot
        kill(s, t, on, slot)


@rule
def let_attack(s: LunaState, t: LunaTables, p: LunaSeat, place: int) -> None:
    enemy = p.enemies[place]
    enemy.attacked = True
    p.tally.attacks += 1
    enemy.lethal += 1
    tell(s, p, EventKind.ATTACKED, enemy.slot)
    settle_enemies(s, t, p)
    wounds.threaten(s, p)


@rule
def suppressible(p: LunaSeat, level: int) -> int:
    return p.discard & p.sorts[OF_LEVEL + level - 1] if p.suppression >= level else 0


@rule
def suppress(s: LunaState, p: LunaSeat, level: int) -> None:
    slot = lowest(suppressible(p, level))
    p.suppression -= level
    p.suppressed += 1
    p.discard ^= 1 << slot
    p.enemy_pile |= 1 << slot
    tell_more(s, p, LunaEventKind.SUPPRESSED, slot, p.suppression)
