"""What a player works out at a glance about damage. Heuristics use it too."""

from moondeck.authoring import has, rule
from ...common.content.sizes import LEVELS
from ...common.content.tables import Measure
from ...common.encoding.estimates import Outcome, lacking_of_common_effect, levels_in
from ...common.rules.goals import still_needs
from ...common.rules.task_kinds import EnemyQuestion, TaskKind
from ..content.tables import LunaMission
from ..rules.combat import health
from ..rules.state import LunaSeat
from ..rules.task_kinds import LunaEnemyQuestion, is_damage


@rule
def wounds_to_come(p: LunaSeat) -> int:
    total = 0
    for place in range(p.enemy_count):
        total += not p.enemies[place].attacked
    return total


@rule
def outcome_of(p: LunaSeat, effect: int, amount: int) -> Outcome:
    if is_damage(effect):
        return outcome_of_damage(p, effect, amount)
    stopped = killed = done = 0
    rams, kills_all = effect == EnemyQuestion.RAM, effect == TaskKind.KILL_ALL
    for level in range(LEVELS, 0, -1):  # whole enemies go, so the strongest first
        for place in range(p.enemy_count):
            enemy = p.enemies[place]
            if enemy.size != level or (effect == EnemyQuestion.CURE and level > 1):
                continue
            reached = kills_all or (done < amount and (rams or not enemy.attacked))
            stopped += not enemy.attacked and (reached or rams)
            killed += level if reached and effect != EnemyQuestion.DISCARD_ENEMY else 0
            done += reached
    return Outcome(stopped, killed + (levels_in(p, p.discard) if kills_all else 0), 0)


@rule
def outcome_of_damage(p: LunaSeat, effect: int, amount: int) -> Outcome:
    """The enemies that have yet to attack are finished off, the weakest first."""
    stopped = killed = finished = 0
    left = amount
    for size in range(1, LEVELS + 1):
        for place in range(p.enemy_count):
            enemy = p.enemies[place]
            if not enemy.attacked and health(enemy) == size and size <= left:
                stopped, left, finished = stopped + 1, left - size, finished | 1 << place
                killed += enemy.size if effect == LunaEnemyQuestion.LETHAL and not enemy.bashing else 0
    for place in range(p.enemy_count):
        if not has(finished, place):
            left -= max(health(p.enemies[place]), 0)
    return Outcome(stopped, killed, max(left, 0))


@rule
def lacking(mission: LunaMission, p: LunaSeat, effect: int) -> int:
    if effect == LunaEnemyQuestion.LETHAL:
        return still_needs(mission, p, Measure.KILLED)
    return lacking_of_common_effect(mission, p, effect)
