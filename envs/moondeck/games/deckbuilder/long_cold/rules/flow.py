"""Which actions are legal, and what each does. After each, the go passes round the table."""

from moondeck.authoring import NOBODY, PASS, Moves, count, lowest, offer, rule
from ...common.rules import action_phase, actions
from ...common.rules.action_phase import act_with_card, offer_common_actions
from ...common.rules.enemies import targets
from ...common.rules.events import tell_numbers
from ...common.rules.flow import offer_answers, proceed, reply
from ...common.rules.task_kinds import CardQuestion
from ...common.rules.tasks import push, require
from ...common.rules.zones import with_face
from ..content.tables import ColdTables
from .actions import DISCARD, ENDURE, GIVE, LEAVE, RAID, SCOUT_JOINT, TRAVEL
from .copies import least_missed, second_choices
from .events import ColdEventKind
from .helping import start_giving, takers
from .missions import leave, may_leave, may_travel, raidable, retrieve_price, travel
from .state import ColdSeat, ColdState
from .task_kinds import ColdCardQuestion, ColdEnemyQuestion, ColdTaskKind
from .turn import may_pass
from .zombies import let_attack


@rule
def legal(s: ColdState, t: ColdTables, moves: Moves) -> None:
    p, mission = s.seats[s.core.player], t.missions[s.mission]
    if s.depth:
        offer_answers(s, t, p, moves)
        return
    if may_pass(s, t, p):
        offer(moves, PASS)
    if p.hand and s.joint_down:
        offer(moves, SCOUT_JOINT)
    if p.hand:
        offer(moves, DISCARD)
    if mission.giving and takers(s, t, p):
        offer(moves, GIVE)
    offer_common_actions(s, t, p, moves)
    places = targets(p, ColdEnemyQuestion.REMOVE)
    while places:
        if 0 < t.texts[p.faces[p.enemies[lowest(places)].slot]].bribe <= count(p.hand):
            offer(moves, actions.TARGET + lowest(places))
        places &= places - 1
    if may_travel(mission, p):
        offer(moves, TRAVEL)
    if may_leave(mission, p):
        offer(moves, LEAVE)
    if raidable(mission, t, p):
        offer(moves, RAID)
    if p.chilled:
        offer(moves, ENDURE)
    joint = second_choices(t, p, CardQuestion.RETRIEVE)
    while joint:
        if retrieve_price(s, t, p, lowest(joint)) <= count(p.hand):
            offer(moves, actions.card_action(t, actions.CHOOSE, p.faces[lowest(joint)]))
        joint &= joint - 1


@rule
def block_meant(t: ColdTables, action: int) -> int:
    """While no question is open nothing is chosen, so CHOOSE is free to retrieve a card's copy in the joint row."""
    block = actions.block_of(t, action)
    return actions.RETRIEVE if block == actions.CHOOSE else block


@rule
def card_in(t: ColdTables, p: ColdSeat, action: int) -> int:
    block, face = actions.block_of(t, action), actions.face_in(t, action)
    if block == actions.CHOOSE:
        return lowest(with_face(p, p.joint, face))
    if block >= actions.USE:
        return least_missed(t, p, with_face(p, p.prepared, face))
    return action_phase.card_in(t, p, action)


@rule
def apply(s: ColdState, t: ColdTables, action: int) -> None:
    if s.depth:
        reply(s, t, s.seats[s.core.player], action)
    else:
        act(s, t, s.seats[s.core.player], action)
    proceed(s, t)


@rule
def act(s: ColdState, t: ColdTables, p: ColdSeat, action: int) -> None:
    require(s, ColdTaskKind.NEXT_SEAT, NOBODY, 1)
    s.passes = s.passes + 1 if action == PASS else 0
    s.rewarded_card = False
    if action == PASS:
        if t.limits.players > 1:
            tell_numbers(s, ColdEventKind.PASSED, 0, 0)
    elif action == actions.EXPLORE or action == SCOUT_JOINT:
        require(s, ColdTaskKind.SCOUT if action == actions.EXPLORE else ColdTaskKind.SCOUT_JOINT, NOBODY, 1)
        require(s, CardQuestion.PAY, NOBODY, 1)
    elif action == DISCARD:
        require(s, CardQuestion.PAY, NOBODY, 1)
    elif action == GIVE:
        start_giving(s, t, p)
    elif actions.ATTACK <= action < actions.TARGET:
        let_attack(s, t, p, action - actions.ATTACK)
    elif actions.TARGET <= action < actions.BY_FACE:
        slot = p.enemies[action - actions.TARGET].slot
        require(s, ColdTaskKind.BRIBE, slot, 1)
        require(s, CardQuestion.PAY, slot, t.texts[p.faces[slot]].bribe)
    elif action == TRAVEL:
        travel(s, t, p)
    elif action == LEAVE:
        leave(s, p)
    elif action == RAID:
        require(s, ColdCardQuestion.RAID, NOBODY, 1)
    elif action == ENDURE:
        p.chilled = False
        tell_numbers(s, ColdEventKind.ENDURED, 0, 0)
        push(s, ColdCardQuestion.COLD, NOBODY, 1, 0)
    else:
        act_with_card(s, t, p, block_meant(t, action), card_in(t, p, action))
