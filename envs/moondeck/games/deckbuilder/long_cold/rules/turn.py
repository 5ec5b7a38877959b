"""The turn of up to three players: all draw, act one action at a time round the table, and end it together."""

from moondeck.authoring import NOBODY, clear, count, rule
from ...common.content.sizes import HAND
from ...common.rules.enemies import MAX_TALLY, targets
from ...common.rules.events import tell_numbers
from ...common.rules.tasks import require
from ...common.rules.turn import count_turn, discard_hand, draw, draw_hand
from ..content.tables import ColdMeasure, ColdTables
from .abilities import wound_spaces
from .campaign import fail_mission, win_mission
from .events import ColdEventKind
from .goals import all_goals_are_met
from .missions import asks_for
from .seating import anyone_owes, for_each_seat, owes, present
from .setup import look_through_area
from .state import ColdSeat, ColdState
from .task_kinds import ColdCardQuestion, ColdEnemyQuestion, ColdTaskKind
from .zombies import figures_in


@rule
def start_turn(s: ColdState, t: ColdTables) -> None:
    mission = t.missions[s.mission]
    count_turn(s)
    s.active, s.passes = t.limits.players - 1, 0
    require(s, ColdTaskKind.NEXT_SEAT, NOBODY, 1)
    for_each_seat(s, t, ColdTaskKind.DRAW_HAND)
    for seat in range(t.limits.players - 1, -1, -1):
        p, s.core.player = s.seats[seat], seat
        p.chilled = mission.biting_cold and not p.gone
        if mission.blizzard and will_reshuffle(s, t, p) and p.wave < mission.last_wave:
            tell_numbers(s, ColdEventKind.BLIZZARD, 0, 0)
            require(s, ColdTaskKind.BLOW_AWAY, NOBODY, 1)
            require(s, ColdCardQuestion.BLIZZARD, NOBODY, 1)


@rule
def will_reshuffle(s: ColdState, t: ColdTables, p: ColdSeat) -> bool:
    return p.deck.size < HAND and not p.gone and not t.missions[s.mission].single_pass


@rule
def draw_for(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    if not will_reshuffle(s, t, p):
        draw(s, t, p, 0 if p.gone else HAND)
        return
    if asks_for(t.missions[s.mission], ColdMeasure.PROGRESS):
        lured = figures_in(t, p, p.discard)
        p.progress = min(p.progress + lured, MAX_TALLY)
        tell_numbers(s, ColdEventKind.PROGRESS, lured, p.progress)
    draw_hand(s, t, p)


@rule
def may_pass(s: ColdState, t: ColdTables, p: ColdSeat) -> bool:
    """A player who owes something may wait for help, until all the others have passed."""
    return not owes(p) or s.passes < count(present(s, t)) - 1


@rule
def passing_ends_turn(s: ColdState, t: ColdTables) -> bool:
    return s.passes + 1 >= count(present(s, t)) and not anyone_owes(s, t)


@rule
def next_seat(s: ColdState, t: ColdTables) -> None:
    """Pass the go on, after the draw and after each action. Zombies that have just been revealed come first."""
    for seat in range(t.limits.players):
        p = s.seats[seat]
        p.wounds &= wound_spaces(t, p)  # a companion who leaves play takes its wound along
        if p.area.doubtful and not p.area.size:
            look_through_area(p)
        if targets(p, ColdEnemyQuestion.REVEAL):
            s.core.player = seat
            require(s, ColdTaskKind.NEXT_SEAT, NOBODY, 1)
            require(s, ColdEnemyQuestion.REVEAL, NOBODY, 1)
            return
    if s.passes >= count(present(s, t)) and not anyone_owes(s, t):
        end_turn(s, t)
        return
    s.active = (s.active + 1) % t.limits.players
    while s.seats[s.active].gone:
        s.active = (s.active + 1) % t.limits.players
    s.core.player = s.active


@rule
def end_turn(s: ColdState, t: ColdTables) -> None:
    for seat in range(t.limits.players):
        p, s.core.player = s.seats[seat], seat
        if not p.gone:
            discard_hand(s, p)
        p.shield, p.used = 0, 0
        clear(p.fallen)
        for place in range(p.enemy_count):
            p.enemies[place].down, p.enemies[place].discarded, p.enemies[place].delayed = 0, 0, False
    if s.doom:
        fail_mission(s, t)
    elif all_goals_are_met(s, t):
        win_mission(s, t)
    else:
        require(s, ColdTaskKind.NEW_TURN, NOBODY, 1)
