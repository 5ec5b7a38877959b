"""The start and the end of a turn, and of the game."""

from moondeck.authoring import finish, rule
from ...common.rules.goals import goal_is_met
from ...common.rules.setup import shuffle_area
from ...common.rules.state import WON
from ...common.rules.turn import count_turn, discard_hand, draw_hand
from ..content.tables import LunaTables
from .state import LunaSeat, LunaState


@rule
def begin(s: LunaState, t: LunaTables, p: LunaSeat) -> None:
    shuffle_area(s, t, p)
    start_turn(s, t, p)


@rule
def start_turn(s: LunaState, t: LunaTables, p: LunaSeat) -> None:
    count_turn(s)
    draw_hand(s, t, p)


@rule
def end_turn(s: LunaState, t: LunaTables, p: LunaSeat) -> None:
    discard_hand(s, p)
    if goal_is_met(s, t, p):
        finish(s.core, WON, 1 << s.core.player)
        return
    p.suppression, p.shield, p.used = 0, 0, 0
    for place in range(p.enemy_count):
        p.enemies[place].attacked = False
    start_turn(s, t, p)


@rule
def lose(s: LunaState, t: LunaTables, p: LunaSeat, reason: int) -> None:
    finish(s.core, reason, 0)
