"""Several players: who is still at the table, effects that may be aimed at any one, and counts that may be given."""

from moondeck.authoring import NOBODY, handles, has, one_of, rule
from ...common.content.tables import Ability, Measure, Needs
from ...common.rules import enemies, events, goals
from ...common.rules.tasks import EnemyQuestion, TaskKind, WordQuestion, require, top
from ..content.tables import ColdMeasure, ColdMission, ColdTables
from .revisions import DECLINED_REACTION
from .state import ColdEventKind, ColdSeat, ColdState
from .task_kinds import ColdCardQuestion, ColdTaskKind, PlayerQuestion, helps, is_any_question, is_enemy_question
from .zombies import binds, discarded_targets, reaching


@rule
def present(s: ColdState, t: ColdTables) -> int:
    seats = 0
    for seat in range(t.limits.players):
        seats |= 0 if s.seats[seat].gone else 1 << seat
    return seats


@rule
def for_each_seat(s: ColdState, t: ColdTables, kind: int) -> None:
    """Push a task for each seat, the first seat's on top."""
    for seat in range(t.limits.players - 1, -1, -1):
        s.core.player = seat
        require(s, kind, NOBODY, 1)


can_be_given = one_of(ColdMeasure.PROGRESS, Measure.KILLED, Measure.MEDICAL_USES)


@rule
def open_on(t: ColdTables, actor: int, owner: ColdSeat, effect: int) -> int:
    """What an effect that helps could be applied to: places, slots or wounds."""
    bound = binds(t, actor, owner)
    if is_enemy_question(effect):
        return enemies.targets(owner, reaching(effect, bound))
    if effect == WordQuestion.HEAL:
        return owner.wounds
    if effect == TaskKind.KILL_ALL:
        discarded = discarded_targets(t, owner, reaching(ColdCardQuestion.KILL_DISCARDED, bound))
        return enemies.targets(owner, reaching(EnemyQuestion.KILL_ENEMY, bound)) | discarded
    return discarded_targets(t, owner, reaching(effect, bound))


@rule
def reach(s: ColdState, t: ColdTables, actor: int, ability: Ability) -> int:
    """The seats for which it would do something. Delayed zombies do not stop healing."""
    seats = 0
    for seat in range(t.limits.players):
        owner = s.seats[seat]
        barred = owner.gone or (ability.needs == Needs.NO_ENEMIES and enemies.attackers(owner) != 0)
        if not barred and open_on(t, actor, owner, ability.effect):
            seats |= 1 << seat
    return seats


@rule
def ask_whom(s: ColdState, seats: int) -> None:
    require(s, PlayerQuestion.WHOM, top(s).card, 1)
    s.whom = seats


@rule
def direct(s: ColdState, t: ColdTables, ability: Ability) -> None:
    """A reaction whose effect asks nothing is declined here, by naming no player."""
    aimed = t.limits.players > 1 and helps(ability.effect)
    optional = top(s).reacting and not is_any_question(ability.effect) and t.limits.revision >= DECLINED_REACTION
    if aimed or optional:
        ask_whom(s, reach(s, t, s.core.player, ability) if aimed else 1 << s.core.player)
        top(s).least = 0 if optional else 1


@rule
def only_asks_consent(s: ColdState) -> bool:
    """The open question is whether to take a reaction that no other player could be given."""
    if s.depth < 2 or top(s).kind != PlayerQuestion.WHOM:
        return False
    return s.tasks[s.depth - 2].reacting and not helps(s.tasks[s.depth - 2].kind)


@rule
def aim_at(s: ColdState, p: ColdSeat, seat: int) -> None:
    effect = s.tasks[s.depth - 2]
    effect.on = seat
    if seat != p.number and effect.kind != ColdTaskKind.GIVE:
        p.cold_tally.helps += 1
        events.tell_numbers(s, ColdEventKind.HELPED, seat, 0)


@rule
def gift(mission: ColdMission, p: ColdSeat, taker: ColdSeat, k: int) -> int:
    """What the one has to spare of term k, and the other lacks."""
    if not can_be_given(mission.terms[k].measure):
        return 0
    return max(min(-goals.missing(mission, p, k), goals.missing(mission, taker, k)), 0)


@rule
def takers(s: ColdState, t: ColdTables, p: ColdSeat) -> int:
    seats, mission, others = 0, t.missions[s.mission], present(s, t) & ~(1 << p.number)
    for seat in range(t.limits.players):
        for k in range(mission.term_count if has(others, seat) else 0):
            seats |= 1 << seat if gift(mission, p, s.seats[seat], k) else 0
    return seats


@rule
@handles(can_be_given)
def give(s: ColdState, mission: ColdMission, p: ColdSeat, taker: ColdSeat) -> None:
    for k in range(mission.term_count):
        amount, measure = gift(mission, p, taker, k), mission.terms[k].measure
        if not amount:
            continue
        match measure:
            case ColdMeasure.PROGRESS:
                p.progress, taker.progress = p.progress - amount, taker.progress + amount
            case Measure.KILLED:
                p.killed, taker.killed = p.killed - amount, taker.killed + amount
            case Measure.MEDICAL_USES:
                p.medical_uses, taker.medical_uses = p.medical_uses - amount, taker.medical_uses + amount
        events.tell_numbers(s, ColdEventKind.GAVE, amount, taker.number + len(s.seats) * measure)
