"""Which actions are legal, what each does, and how far the game has come."""

from moondeck.authoring import NOBODY, PASS, Moves, offer, rule
from ...common.content.sizes import LEVELS
from ...common.rules.action_phase import act_with_card, card_in, offer_common_actions
from ...common.rules.actions import ATTACK, BY_FACE, EXPLORE, block_of
from ...common.rules.enemies import attackers
from ...common.rules.flow import offer_answers, proceed, reply
from ...common.rules.goals import PAID_TURNS, nearness, points
from ...common.rules.task_kinds import CardQuestion, WordQuestion
from ...common.rules.tasks import require
from ..content.tables import LunaTables
from .actions import SUPPRESS
from .combat import let_attack, suppress, suppressible
from .state import LunaState
from .task_kinds import is_any_question, is_enemy_question
from .turn import end_turn


@rule
def is_question(s: LunaState, kind: int) -> bool:
    return is_any_question(kind)


@rule
def asks_for_enemy(s: LunaState, kind: int) -> bool:
    return is_enemy_question(kind)


@rule
def legal(s: LunaState, t: LunaTables, moves: Moves) -> None:
    p = s.seats[s.core.player]
    if s.depth:
        offer_answers(s, t, p, moves)
        return
    if not attackers(p):
        offer(moves, PASS)
    for level in range(1, LEVELS + 1):
        if suppressible(p, level):
            offer(moves, SUPPRESS + level - 1)
    offer_common_actions(s, t, p, moves)


@rule
def apply(s: LunaState, t: LunaTables, action: int) -> None:
    p = s.seats[s.core.player]
    if s.depth:
        reply(s, t, p, action)
    elif action == PASS:
        end_turn(s, t, p)
    elif action == EXPLORE:
        require(s, WordQuestion.EXPLORE, NOBODY, 1)
        require(s, CardQuestion.PAY, NOBODY, 1)
    elif action < ATTACK:
        suppress(s, p, action - SUPPRESS + 1)
    elif action < BY_FACE:
        let_attack(s, t, p, action - ATTACK)
    else:
        act_with_card(s, t, p, block_of(t, action), card_in(t, p, action))
    proceed(s, t)


@rule
def progress(s: LunaState, t: LunaTables, seat: int) -> int:
    """A win is paid for the turns that it did not need, so putting it off gains nothing."""
    return points(nearness(t.missions[s.mission], s.seats[seat]), PAID_TURNS if s.core.winners else s.turn)
