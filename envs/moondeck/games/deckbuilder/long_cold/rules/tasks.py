"""What this game's own tasks do, and the answers to its questions."""

from moondeck.authoring import NOBODY, count, default_of, handles, lowest, rule
from ...common.rules import actions, enemies, events, flow, piles, turn, wounds, zones
from ...common.rules.tasks import WordQuestion, pop, push, require, top
from ..content.entries import EQUIPMENT
from ..content.tables import ColdTables
from . import campaign, joint_deck, missions, players, setup, zombies
from .actions import SCOUT_JOINT
from .state import ColdEventKind, ColdSeat, ColdState
from .task_kinds import ColdCardQuestion, ColdTaskKind, PlayerQuestion
from .turn import draw_for, next_seat, start_turn

usual_close, usual_resolve = default_of(flow.close), default_of(flow.resolve)


@rule
def close(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    """The cold wounds a player who gives it nothing, and an effect that is for nobody lapses."""
    kind, unanswered = top(s).kind, top(s).left > 0
    usual_close(s, t, p)
    if kind == ColdCardQuestion.COLD and unanswered:
        wounds.threaten(s, p)
    elif kind == PlayerQuestion.WHOM and unanswered:
        pop(s)


@rule
@handles(ColdTaskKind)
def carry_out(s: ColdState, t: ColdTables, p: ColdSeat, on: ColdSeat, kind: int, card: int, amount: int) -> None:
    match kind:
        case ColdTaskKind.NEXT_SEAT:
            next_seat(s, t)
        case ColdTaskKind.DRAW:
            turn.draw(s, t, p, amount)
        case ColdTaskKind.TAKE_TOP:
            for _ in range(amount):
                piles.retrieve_top(s, t, p)
        case ColdTaskKind.SEARCH:
            setup.look_through_area(p)
            events.tell_numbers(s, ColdEventKind.SEARCHED, 0, 0)
            require(s, ColdTaskKind.SHUFFLE_AREA, NOBODY, 1)
            push(s, ColdCardQuestion.FETCH, card, amount, 0)
        case ColdTaskKind.CALL:
            for _ in range(min(amount, count(p.enemy_pile))):
                called = enemies.take_from_enemy_pile(p, 1)
                p.discard |= called
                events.tell(s, p, ColdEventKind.CALLED, lowest(called))
        case ColdTaskKind.SCOUT:
            piles.explore(s, t, p)
        case ColdTaskKind.SCOUT_JOINT:
            joint_deck.scout_joint(s, t, p)
        case ColdTaskKind.SHUFFLE_AREA:
            piles.shuffle_in(s.core.rng, p.area, 0)
        case ColdTaskKind.BLOW_AWAY:
            missions.blow_away(s, p)
        case ColdTaskKind.BRIBE:
            zombies.pay_off(s, p, card)
        case ColdTaskKind.THREATEN:
            wounds.threaten(s, p)
        case ColdTaskKind.GIVE:
            players.give(s, t.missions[s.mission], p, on)
        case ColdTaskKind.DRAW_HAND:
            draw_for(s, t, p)
        case ColdTaskKind.NEW_TURN:
            start_turn(s, t)
        case ColdTaskKind.NEW_MISSION:
            campaign.open_mission(s, t)
        case ColdTaskKind.NEW_ZOMBIE:
            joint_deck.add_special_zombie(s, t, p)
        case ColdTaskKind.SET_UP:
            campaign.start_attempt(s, t)
        case ColdTaskKind.LAY_OUT:
            setup.lay_out(s, t, p)
        case ColdTaskKind.FAIL:
            campaign.fail_mission(s, t)


@rule
@handles(ColdCardQuestion, PlayerQuestion)
def resolve(s: ColdState, t: ColdTables, p: ColdSeat, kind: int, source: int, chosen: int) -> None:
    match kind:
        case ColdCardQuestion.KILL_DISCARDED | ColdCardQuestion.REMOVE_DISCARDED:
            zombies.hit_discarded(s, t, p, s.seats[top(s).on], kind, chosen)
        case ColdCardQuestion.RECALL:
            p.discard, p.hand = p.discard ^ 1 << chosen, p.hand | 1 << chosen
            events.tell(s, p, ColdEventKind.TO_HAND, chosen)
        case ColdCardQuestion.FETCH:
            piles.pick(p, chosen)
            joint_deck.arrive(s, t, p, chosen)
        case ColdCardQuestion.EXCHANGE:
            joint_deck.exchange(s, t, p, source, chosen)
        case ColdCardQuestion.LOSE | ColdCardQuestion.COLD:
            for_good = kind == ColdCardQuestion.COLD and not zones.card_at(t, p, chosen).types & EQUIPMENT
            missions.lose_prepared(s, t, p, chosen, for_good)
        case ColdCardQuestion.SCATTER | ColdCardQuestion.BLIZZARD:
            missions.lose_to_area(s, t, p, chosen)
        case ColdCardQuestion.WAKE:
            p.discard ^= 1 << chosen
            events.tell(s, p, ColdEventKind.ENTERED, chosen)
            zombies.engage(t, p, chosen)
        case ColdCardQuestion.RAID:
            missions.raid(s, p, chosen)
        case ColdCardQuestion.ROUSE:
            missions.rouse(s, t, p, chosen)
        case ColdCardQuestion.CARRY | ColdCardQuestion.CARRY_PREPARED:
            events.tell(s, p, ColdEventKind.CARRIED, chosen)
            campaign.carry_over(p, 1 << chosen, kind == ColdCardQuestion.CARRY_PREPARED)
            setup.gather(s, t, p)
        case ColdCardQuestion.TAKE_BACK:
            require(s, ColdCardQuestion.GIVE_UP, chosen, 1)
        case ColdCardQuestion.GIVE_UP:
            joint_deck.swap_back(s, t, p, source, chosen)
            setup.gather(s, t, p)
        case ColdCardQuestion.DISMISS:
            joint_deck.replace_zombie(s, t, p, chosen, s.new_zombie)
        case PlayerQuestion.WHOM:
            players.aim_at(s, p, chosen)
        case PlayerQuestion.RECRUIT:
            setup.take_character(s, t, p, chosen)
            setup.gather(s, t, p)
        case WordQuestion.EXPLORE if chosen == SCOUT_JOINT:
            joint_deck.scout_joint(s, t, p)
        case _:
            if kind == WordQuestion.REWARD and chosen == actions.TAKE_TOP and t.missions[s.mission].one_card_per_save:
                s.rewarded_card = True
            usual_resolve(s, t, p, kind, source, chosen)
