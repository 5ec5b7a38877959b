"""When a card's effect would do something, and what the effects do that are this game's own and ask nothing."""

from moondeck.authoring import handles, has, rule
from ...common.content.tables import ENEMY, Ability, Needs
from ...common.rules import enemies, events, questions
from ...common.rules.actions import LEG
from ...common.rules.tasks import TaskKind
from ..content import LunaTables
from .state import LunaEventKind, LunaSeat, LunaState
from .task_kinds import LunaTaskKind


@rule
@handles(LunaTaskKind)
def has_effect(s: LunaState, t: LunaTables, p: LunaSeat, slot: int, ability: Ability) -> bool:
    if (ability.needs == Needs.LEG and has(p.wounds, LEG)) or (ability.needs == Needs.NO_ENEMIES and p.enemy_count):
        return False
    match ability.effect:
        case LunaTaskKind.SUPPRESSION:
            return p.discard & p.sorts[ENEMY] != 0
        case TaskKind.KILL_ALL:
            return p.enemy_count > 0 or p.discard & p.sorts[ENEMY] != 0
    return questions.answers(s, t, p, ability.effect, slot) != 0


@rule
@handles(LunaTaskKind)
def carry_out(s: LunaState, t: LunaTables, p: LunaSeat, on: LunaSeat, kind: int, card: int, amount: int) -> None:
    match kind:
        case LunaTaskKind.SUPPRESSION:
            p.suppression = min(p.suppression + amount, enemies.MAX_TALLY)
            events.tell_numbers(s, LunaEventKind.SUPPRESSION, amount, p.suppression)
