"""What a player works out at a glance about figures. Heuristics use it too."""

from moondeck.authoring import rule
from ...common.content.sorts import IN_TERM
from ...common.content.tables import Measure
from ...common.encoding.estimates import Outcome, lacking_of_common_effect, levels_in
from ...common.rules.goals import still_needs
from ...common.rules.task_kinds import CardQuestion, EnemyQuestion, TaskKind, WordQuestion
from ..content.sizes import MAX_FIGURES
from ..content.tables import ColdMeasure, ColdMission, ColdTables
from ..rules import task_kinds
from ..rules.missions import asks_for
from ..rules.state import ColdSeat, ColdState
from ..rules.task_kinds import ColdCardQuestion, ColdEnemyQuestion, ColdTaskKind, by_figure, in_discard
from ..rules.zombies import binds, bite, figures_in, health, is_open_to, reaching


@rule
def wounds_to_come(p: ColdSeat) -> int:
    total = 0
    for place in range(p.enemy_count):
        zombie = p.enemies[place]
        total += 0 if zombie.delayed else health(zombie) * bite(zombie)
    return total


@rule
def outcome_of(p: ColdSeat, effect: int, amount: int) -> Outcome:
    return outcome_in_play(p, effect, amount, True)


@rule
def outcome_in_play(p: ColdSeat, effect: int, amount: int, bound: bool) -> Outcome:
    """On the zombies in play: those that are not delayed first, and of whole cards the largest first."""
    kind = reaching(EnemyQuestion.KILL_ENEMY.value if effect == TaskKind.KILL_ALL else effect, bound)
    deadly = (
        effect != ColdEnemyQuestion.DISCARD
        and effect != EnemyQuestion.DISCARD_ENEMY
        and effect != ColdEnemyQuestion.DELAY
    )
    stopped, killed, done = 0, 0, 0
    left = p.enemy_count if effect == TaskKind.KILL_ALL else amount
    while left > 0:
        best, rank = 0, 0
        for place in range(p.enemy_count):
            zombie = p.enemies[place]
            own = health(zombie) + (0 if zombie.delayed else MAX_FIGURES * bite(zombie))
            if not done >> place & 1 and own > rank and is_open_to(p, zombie, kind):
                best, rank = place, own
        if not rank:
            break
        zombie, done = p.enemies[best], done | 1 << best
        figures = min(health(zombie), left) if by_figure(effect) else health(zombie)
        stopped += 0 if zombie.delayed else figures * bite(zombie)
        killed, left = killed + (figures if deadly else 0), left - (figures if by_figure(effect) else 1)
    for place in range(p.enemy_count if effect == EnemyQuestion.RAM else 0):
        zombie = p.enemies[place]
        if (
            not done >> place & 1
            and not zombie.delayed
            and is_open_to(p, zombie, reaching(EnemyQuestion.DISCARD_ENEMY, bound))
        ):
            stopped += health(zombie) * bite(zombie)
    if effect == TaskKind.KILL_ALL:
        return Outcome(stopped, killed + levels_in(p, p.discard), 0)
    return Outcome(stopped, killed, left)


@rule
def outcome_on(t: ColdTables, actor: int, owner: ColdSeat, effect: int, amount: int) -> Outcome:
    """The most that one seat's effect that helps could do for the owner."""
    if in_discard(effect):
        killed = min(amount, figures_in(t, owner, owner.discard))
        return Outcome(0, killed, amount - killed)
    if task_kinds.is_enemy_question(effect) or effect == TaskKind.KILL_ALL:
        return outcome_in_play(owner, effect, amount, binds(t, actor, owner))
    return Outcome(0, 0, 0)


@rule
def wanted_later(s: ColdState, t: ColdTables, face: int) -> bool:
    """A later mission's goal names this card, or its type."""
    sorts = 0
    for stage in range(s.stage + 1, s.route.length):
        sorts |= t.missions[s.route.missions[stage]].sorts[face]
    return sorts >> IN_TERM != 0


@rule
def lacking(mission: ColdMission, p: ColdSeat, effect: int) -> int:
    if effect == CardQuestion.SAVE and asks_for(mission, ColdMeasure.STASHED):
        return still_needs(mission, p, ColdMeasure.STASHED)
    if effect == ColdEnemyQuestion.DISCARD or effect == EnemyQuestion.DISCARD_ENEMY:
        return still_needs(mission, p, ColdMeasure.PROGRESS)
    if effect == ColdEnemyQuestion.KILL or effect == ColdCardQuestion.KILL_DISCARDED:
        return still_needs(mission, p, Measure.KILLED)
    return lacking_of_common_effect(
        mission, p, WordQuestion.EXPLORE.value if effect == ColdTaskKind.TAKE_TOP else effect
    )
