"""Which actions are legal and what each does, the start and the end of a turn, and how far the game has come."""

from moondeck.authoring import NOBODY, PASS, Moves, finish, offer, rule
from ...common.content.tables import LEVELS
from ...common.rules import actions, enemies, flow, state, turn
from ...common.rules.goals import PAID_TURNS, goal_is_met, nearness, points
from ...common.rules.tasks import CardQuestion, WordQuestion, require
from ..content import LunaTables
from . import combat, task_kinds
from .state import SUPPRESS, LunaSeat, LunaState


@rule
def is_question(s: LunaState, kind: int) -> bool:
    return task_kinds.is_any_question(kind)


@rule
def asks_for_enemy(s: LunaState, kind: int) -> bool:
    return task_kinds.is_enemy_question(kind)


@rule
def legal(s: LunaState, t: LunaTables, moves: Moves) -> None:
    p = s.seats[s.core.player]
    if s.depth:
        flow.offer_answers(s, t, p, moves)
        return
    if not enemies.attackers(p):
        offer(moves, PASS)
    for level in range(1, LEVELS + 1):
        if combat.suppressible(p, level):
            offer(moves, SUPPRESS + level - 1)
    flow.offer_common_actions(s, t, p, moves)


@rule
def apply(s: LunaState, t: LunaTables, action: int) -> None:
    p = s.seats[s.core.player]
    if s.depth:
        flow.reply(s, t, p, action)
    elif action == PASS:
        end_turn(s, t, p)
    elif action == actions.EXPLORE:
        require(s, WordQuestion.EXPLORE, NOBODY, 1)
        require(s, CardQuestion.PAY, NOBODY, 1)
    elif action < actions.ATTACK:
        combat.suppress(s, p, action - SUPPRESS + 1)
    elif action < actions.BY_FACE:
        combat.let_attack(s, t, p, action - actions.ATTACK)
    else:
        flow.act_with_card(s, t, p, actions.block_of(t, action), flow.card_in(t, p, action))
    flow.proceed(s, t)


@rule
def progress(s: LunaState, t: LunaTables, seat: int) -> int:
    """A win is paid for the turns that it did not need, so putting it off gains nothing."""
    return points(nearness(t.missions[s.mission], s.seats[seat]), PAID_TURNS if s.core.winners else s.turn)


@rule
def start_turn(s: LunaState, t: LunaTables, p: LunaSeat) -> None:
    turn.count_turn(s)
    turn.draw_hand(s, t, p)


@rule
def end_turn(s: LunaState, t: LunaTables, p: LunaSeat) -> None:
    turn.discard_hand(s, p)
    if goal_is_met(s, t, p):
        finish(s.core, state.WON, 1 << s.core.player)
        return
    p.suppression, p.shield, p.used = 0, 0, 0
    for place in range(p.enemy_count):
        p.enemies[place].attacked = False
    start_turn(s, t, p)


@rule
def lose(s: LunaState, t: LunaTables, p: LunaSeat, reason: int) -> None:
    finish(s.core, reason, 0)
