"""What this game's own tasks do, and the answers to its questions."""

from moondeck.authoring import NOBODY, count, default_of, handles, lowest, rule
from ...common.rules import flow
from ...common.rules.actions import TAKE_TOP
from ...common.rules.area_deck import explore, pick, retrieve_top
from ...common.rules.enemies import take_from_enemy_pile
from ...common.rules.events import tell, tell_numbers
from ...common.rules.piles import shuffle_in
from ...common.rules.task_kinds import WordQuestion
from ...common.rules.tasks import pop, push, require, top
from ...common.rules.turn import draw
from ...common.rules.wounds import threaten
from ...common.rules.zones import card_at
from ..content.entries import EQUIPMENT
from ..content.tables import ColdTables
from .actions import SCOUT_JOINT
from .campaign import carry_over, fail_mission, open_mission, start_attempt
from .events import ColdEventKind
from .helping import aim_at, give
from .joint_deck import add_special_zombie, arrive, exchange, replace_zombie, scout_joint, swap_back
from .missions import blow_away, lose_prepared, lose_to_area, raid, rouse
from .setup import gather, lay_out, look_through_area, take_character
from .state import ColdSeat, ColdState
from .task_kinds import ColdCardQuestion, ColdTaskKind, PlayerQuestion
from .turn import draw_for, next_seat, start_turn
from .zombies import engage, hit_discarded, pay_off

usual_close, usual_resolve = default_of(flow.close), default_of(flow.resolve)


@rule
def close(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    """The cold wounds a player who gives it nothing, and an effect that is for nobody lapses."""
    kind, unanswered = top(s).kind, top(s).left > 0
    usual_close(s, t, p)
    if kind == ColdCardQuestion.COLD and unanswered:
        threaten(s, p)
    elif kind == PlayerQuestion.WHOM and unanswered:
        pop(s)


@rule
@handles(ColdTaskKind)
def carry_out(s: ColdState, t: ColdTables, p: ColdSeat, on: ColdSeat, kind: int, card: int, amount: int) -> None:
    match kind:
        case ColdTaskKind.NEXT_SEAT:
            next_seat(s, t)
        case ColdTaskKind.DRAW:
            draw(s, t, p, amount)
        case ColdTaskKind.TAKE_TOP:
            for _ in range(amount):
                retrieve_top(s, t, p)
        case ColdTaskKind.SEARCH:
            look_through_area(p)
            tell_numbers(s, ColdEventKind.SEARCHED, 0, 0)
            require(s, ColdTaskKind.SHUFFLE_AREA, NOBODY, 1)
            push(s, ColdCardQuestion.FETCH, card, amount, 0)
        case ColdTaskKind.CALL:
            for _ in range(min(amount, count(p.enemy_pile))):
                called = take_from_enemy_pile(p, 1)
                p.discard |= called
                tell(s, p, ColdEventKind.CALLED, lowest(called))
        case ColdTaskKind.SCOUT:
            explore(s, t, p)
        case ColdTaskKind.SCOUT_JOINT:
            scout_joint(s, t, p)
        case ColdTaskKind.SHUFFLE_AREA:
            shuffle_in(s.core.rng, p.area, 0)
        case ColdTaskKind.BLOW_AWAY:
            blow_away(s, p)
        case ColdTaskKind.BRIBE:
            pay_off(s, p, card)
        case ColdTaskKind.THREATEN:
            threaten(s, p)
        case ColdTaskKind.GIVE:
            give(s, t.missions[s.mission], p, on)
        case ColdTaskKind.DRAW_HAND:
            draw_for(s, t, p)
        case ColdTaskKind.NEW_TURN:
            start_turn(s, t)
        case ColdTaskKind.NEW_MISSION:
            open_mission(s, t)
        case ColdTaskKind.NEW_ZOMBIE:
            add_special_zombie(s, t, p)
        case ColdTaskKind.SET_UP:
            start_attempt(s, t)
        case ColdTaskKind.LAY_OUT:
            lay_out(s, t, p)
        case ColdTaskKind.FAIL:
            fail_mission(s, t)


@rule
@handles(ColdCardQuestion, PlayerQuestion)
def resolve(s: ColdState, t: ColdTables, p: ColdSeat, kind: int, source: int, chosen: int) -> None:
    match kind:
        case ColdCardQuestion.KILL_DISCARDED | ColdCardQuestion.REMOVE_DISCARDED:
            hit_discarded(s, t, p, s.seats[top(s).on], kind, chosen)
        case ColdCardQuestion.RECALL:
            p.discard, p.hand = p.discard ^ 1 << chosen, p.hand | 1 << chosen
            tell(s, p, ColdEventKind.TO_HAND, chosen)
        case ColdCardQuestion.FETCH:
            pick(p, chosen)
            arrive(s, t, p, chosen)
        case ColdCardQuestion.EXCHANGE:
            exchange(s, t, p, source, chosen)
        case ColdCardQuestion.LOSE | ColdCardQuestion.COLD:
            lose_prepared(
                s, t, p, chosen, kind == ColdCardQuestion.COLD and not card_at(t, p, chosen).types & EQUIPMENT
            )
        case ColdCardQuestion.SCATTER | ColdCardQuestion.BLIZZARD:
            lose_to_area(s, t, p, chosen)
        case ColdCardQuestion.WAKE:
            p.discard ^= 1 << chosen
            tell(s, p, ColdEventKind.ENTERED, chosen)
            engage(t, p, chosen)
        case ColdCardQuestion.RAID:
            raid(s, p, chosen)
        case ColdCardQuestion.ROUSE:
            rouse(s, t, p, chosen)
        case ColdCardQuestion.CARRY | ColdCardQuestion.CARRY_PREPARED:
            tell(s, p, ColdEventKind.CARRIED, chosen)
            carry_over(p, 1 << chosen, kind == ColdCardQuestion.CARRY_PREPARED)
            gather(s, t, p)
        case ColdCardQuestion.TAKE_BACK:
            require(s, ColdCardQuestion.GIVE_UP, chosen, 1)
        case ColdCardQuestion.GIVE_UP:
            swap_back(s, t, p, source, chosen)
            gather(s, t, p)
        case ColdCardQuestion.DISMISS:
            replace_zombie(s, t, p, chosen, s.new_zombie)
        case PlayerQuestion.WHOM:
            aim_at(s, p, chosen)
        case PlayerQuestion.RECRUIT:
            take_character(s, t, p, chosen)
            gather(s, t, p)
        case WordQuestion.EXPLORE if chosen == SCOUT_JOINT:
            scout_joint(s, t, p)
        case _:
            s.rewarded_card |= (
                kind == WordQuestion.REWARD and chosen == TAKE_TOP and t.missions[s.mission].one_card_per_save
            )
            usual_resolve(s, t, p, kind, source, chosen)
