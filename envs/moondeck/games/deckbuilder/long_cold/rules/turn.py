"""The turn of up to three players: all draw, act one action at a time round the table, and end it together."""

from moondeck.authoring import NOBODY, clear, count, rule
from ...common.content.tables import HAND
from ...common.rules import enemies, events, turn
from ...common.rules.tasks import require
from ..content.tables import ColdMeasure, ColdTables
from . import abilities, campaign, goals, missions, players, setup, zombies
from .state import ColdEventKind, ColdSeat, ColdState
from .task_kinds import ColdCardQuestion, ColdEnemyQuestion, ColdTaskKind


@rule
def start_turn(s: ColdState, t: ColdTables) -> None:
    mission = t.missions[s.mission]
    turn.count_turn(s)
    s.turns_played += 1
    s.active, s.passes = t.limits.players - 1, 0
    require(s, ColdTaskKind.NEXT_SEAT, NOBODY, 1)
    players.for_each_seat(s, t, ColdTaskKind.DRAW_HAND)
    for seat in range(t.limits.players - 1, -1, -1):
        p, s.core.player = s.seats[seat], seat
        p.chilled = mission.biting_cold and not p.gone
        if mission.blizzard and will_reshuffle(s, t, p) and p.wave < mission.last_wave:
            events.tell_numbers(s, ColdEventKind.BLIZZARD, 0, 0)
            require(s, ColdTaskKind.BLOW_AWAY, NOBODY, 1)
            require(s, ColdCardQuestion.BLIZZARD, NOBODY, 1)


@rule
def will_reshuffle(s: ColdState, t: ColdTables, p: ColdSeat) -> bool:
    return p.deck.size < HAND and not p.gone and not t.missions[s.mission].single_pass


@rule
def draw_for(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    if not will_reshuffle(s, t, p):
        turn.draw(s, t, p, 0 if p.gone else HAND)
        return
    if missions.asks_for(t.missions[s.mission], ColdMeasure.PROGRESS):
        lured = zombies.figures_in(t, p, p.discard)
        p.progress = min(p.progress + lured, enemies.MAX_TALLY)
        events.tell_numbers(s, ColdEventKind.PROGRESS, lured, p.progress)
    turn.draw_hand(s, t, p)


@rule
def owes(p: ColdSeat) -> bool:
    """It has zombies attacking, or the cold to endure."""
    owing = p.chilled
    for place in range(p.enemy_count):
        owing |= not p.enemies[place].delayed
    return owing


@rule
def anyone_owes(s: ColdState, t: ColdTables) -> bool:
    owing = False
    for seat in range(t.limits.players):
        owing |= owes(s.seats[seat])
    return owing


@rule
def may_pass(s: ColdState, t: ColdTables, p: ColdSeat) -> bool:
    """A player who owes something may wait for help, until all the others have passed."""
    return not owes(p) or s.passes < count(players.present(s, t)) - 1


@rule
def passing_ends_turn(s: ColdState, t: ColdTables) -> bool:
    return s.passes + 1 >= count(players.present(s, t)) and not anyone_owes(s, t)


@rule
def next_seat(s: ColdState, t: ColdTables) -> None:
    """Pass the go on, after the draw and after each action. Zombies that have just been revealed come first."""
    for seat in range(t.limits.players):
        p = s.seats[seat]
        p.wounds &= abilities.wound_spaces(t, p)  # a companion who leaves play takes its wound along
        if p.area.doubtful and not p.area.size:
            setup.look_through_area(p)
        if enemies.targets(p, ColdEnemyQuestion.REVEAL):
            s.core.player = seat
            require(s, ColdTaskKind.NEXT_SEAT, NOBODY, 1)
            require(s, ColdEnemyQuestion.REVEAL, NOBODY, 1)
            return
    if s.passes >= count(players.present(s, t)) and not anyone_owes(s, t):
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
            turn.discard_hand(s, p)
        p.shield, p.used = 0, 0
        clear(p.fallen)
        for place in range(p.enemy_count):
            p.enemies[place].down, p.enemies[place].discarded, p.enemies[place].delayed = 0, 0, False
    if s.doom:
        campaign.fail_mission(s, t)
    elif goals.all_goals_are_met(s, t):
        campaign.win_mission(s, t)
    else:
        require(s, ColdTaskKind.NEW_TURN, NOBODY, 1)
