"""Which actions are legal, and what each does. After each, the go passes round the table."""

from moondeck.authoring import NOBODY, PASS, Moves, count, lowest, offer, rule
from ...common.rules import actions, enemies, events, flow, zones
from ...common.rules.tasks import CardQuestion, push, require
from ..content.tables import ColdTables
from . import copies, missions, players, turn, zombies
from .actions import DISCARD, ENDURE, GIVE, LEAVE, RAID, SCOUT_JOINT, TRAVEL
from .state import ColdEventKind, ColdSeat, ColdState
from .task_kinds import ColdCardQuestion, ColdEnemyQuestion, ColdTaskKind


@rule
def legal(s: ColdState, t: ColdTables, moves: Moves) -> None:
    p, mission = s.seats[s.core.player], t.missions[s.mission]
    if s.depth:
        flow.offer_answers(s, t, p, moves)
        return
    if turn.may_pass(s, t, p):
        offer(moves, PASS)
    if p.hand and s.joint_down:
        offer(moves, SCOUT_JOINT)
    if p.hand:
        offer(moves, DISCARD)
    if mission.giving and players.takers(s, t, p):
        offer(moves, GIVE)
    flow.offer_common_actions(s, t, p, moves)
    places = enemies.targets(p, ColdEnemyQuestion.REMOVE)
    while places:
        if 0 < t.texts[p.faces[p.enemies[lowest(places)].slot]].bribe <= count(p.hand):
            offer(moves, actions.TARGET + lowest(places))
        places &= places - 1
    if missions.may_travel(mission, p):
        offer(moves, TRAVEL)
    if missions.may_leave(mission, p):
        offer(moves, LEAVE)
    if missions.raidable(mission, t, p):
        offer(moves, RAID)
    if p.chilled:
        offer(moves, ENDURE)
    joint = copies.second_choices(t, p, CardQuestion.RETRIEVE)
    while joint:
        if missions.retrieve_price(s, t, p, lowest(joint)) <= count(p.hand):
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
        return lowest(zones.with_face(p, p.joint, face))
    if block >= actions.USE:
        return copies.least_missed(t, p, zones.with_face(p, p.prepared, face))
    return flow.card_in(t, p, action)


@rule
def apply(s: ColdState, t: ColdTables, action: int) -> None:
    if s.depth:
        flow.reply(s, t, s.seats[s.core.player], action)
    else:
        act(s, t, s.seats[s.core.player], action)
    flow.proceed(s, t)


@rule
def act(s: ColdState, t: ColdTables, p: ColdSeat, action: int) -> None:
    require(s, ColdTaskKind.NEXT_SEAT, NOBODY, 1)
    s.passes = s.passes + 1 if action == PASS else 0
    s.rewarded_card = False
    if action == PASS:
        if t.limits.players > 1:
            events.tell_numbers(s, ColdEventKind.PASSED, 0, 0)
    elif action == actions.EXPLORE or action == SCOUT_JOINT:
        require(s, ColdTaskKind.SCOUT if action == actions.EXPLORE else ColdTaskKind.SCOUT_JOINT, NOBODY, 1)
        require(s, CardQuestion.PAY, NOBODY, 1)
    elif action == DISCARD:
        require(s, CardQuestion.PAY, NOBODY, 1)
    elif action == GIVE:
        require(s, ColdTaskKind.GIVE, NOBODY, 1)
        players.ask_whom(s, players.takers(s, t, p))
    elif actions.ATTACK <= action < actions.TARGET:
        zombies.let_attack(s, t, p, action - actions.ATTACK)
    elif actions.TARGET <= action < actions.BY_FACE:
        slot = p.enemies[action - actions.TARGET].slot
        require(s, ColdTaskKind.BRIBE, slot, 1)
        require(s, CardQuestion.PAY, slot, t.texts[p.faces[slot]].bribe)
    elif action == TRAVEL:
        missions.travel(s, t, p)
    elif action == LEAVE:
        missions.leave(s, p)
    elif action == RAID:
        require(s, ColdCardQuestion.RAID, NOBODY, 1)
    elif action == ENDURE:
        p.chilled = False
        events.tell_numbers(s, ColdEventKind.ENDURED, 0, 0)
        push(s, ColdCardQuestion.COLD, NOBODY, 1, 0)
    else:
        flow.act_with_card(s, t, p, block_meant(t, action), card_in(t, p, action))
