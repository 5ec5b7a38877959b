"""What the player sees, as numbers, and the global state, which adds the order of the two face-down decks."""

from moondeck.authoring import handles, part, rule
from ...common.content.sizes import LEVELS
from ...common.content.tables import Measure
from ...common.encoding.estimates import damage_ready
from ...common.encoding.fields import as_tuple
from ...common.encoding.observation import GOAL_SCALES, is_asked, observe_common, reveal_order
from ...common.rules.tasks import top
from ..content.tables import LunaTables
from ..rules.state import LunaState
from .fields import OBSERVED_QUESTIONS, GlobalState, Observation

_GOAL_SCALES = as_tuple(handles(Measure)(GOAL_SCALES))
_QUESTION_PLACES = as_tuple({kind: place for place, kind in enumerate(OBSERVED_QUESTIONS)})
_NO_QUESTION = len(OBSERVED_QUESTIONS)


@rule
def observe(s: LunaState, t: LunaTables, seat: int, o: Observation) -> None:
    p = s.seats[seat]
    observe_common(s, t, p, LEVELS, _GOAL_SCALES, o)
    o.question[_QUESTION_PLACES[top(s).kind] if is_asked(s, p) else _NO_QUESTION] = 1.0
    for place in range(p.enemy_count):
        enemy, shown = p.enemies[place], o.enemies[place]
        shown.level, shown.attacked = enemy.size / LEVELS, enemy.attacked
        shown.lethal, shown.bashing = enemy.lethal / LEVELS, enemy.bashing / LEVELS
    o.arms.suppression, o.arms.damage_ready = part(p.suppression, 6), part(damage_ready(t, p), 10)


@rule
def reveal(s: LunaState, t: LunaTables, whole: GlobalState) -> None:
    observe(s, t, 0, whole.seen)
    reveal_order(s.seats[0], s.seats[0].deck, whole.deck_order, 64)
    reveal_order(s.seats[0], s.seats[0].area, whole.area_order, 64)
