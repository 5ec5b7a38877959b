"""The action phase: passing round the table, and the actions that the shared rules lack.

Importing this module puts all of the game's replacements in force.
"""

from moondeck.authoring import NOBODY, PASS, Moves, count, default_of, lowest, offer, rule
from moondeck.games.deckbuilder import rules
from moondeck.games.deckbuilder.abilities import retrieve_price
from moondeck.games.deckbuilder.cold import asking, resolving  # noqa: F401
from moondeck.games.deckbuilder.cold.campaign import start_campaign
from moondeck.games.deckbuilder.cold.copies import least_missed, second_choices
from moondeck.games.deckbuilder.cold.helping import start_giving, takers
from moondeck.games.deckbuilder.cold.missions import leave, may_leave, may_travel, raidable, travel
from moondeck.games.deckbuilder.cold.state import (
    DISCARD,
    ENDURE,
    GIVE,
    LEAVE,
    RAID,
    SCOUT_JOINT,
    TRAVEL,
    ColdSeat,
    ColdState,
    News,
)
from moondeck.games.deckbuilder.cold.tables import ColdTables
from moondeck.games.deckbuilder.cold.turn import may_pass
from moondeck.games.deckbuilder.enemies import targets
from moondeck.games.deckbuilder.frames import push, require
from moondeck.games.deckbuilder.numbering import block_of, card_action, face_in
from moondeck.games.deckbuilder.resolving import carry_on
from moondeck.games.deckbuilder.state import BY_FACE, CHOOSE, EXPLORE, TARGET, USE
from moondeck.games.deckbuilder.tables import Task
from moondeck.games.deckbuilder.zones import tell_numbers, with_face

usual_act, usual_card_in = default_of(rules.act), default_of(rules.card_in)


@rule
def setup(s: ColdState, t: ColdTables) -> None:
    start_campaign(s, t)
    carry_on(s, t)


@rule
def offer_others(s: ColdState, t: ColdTables, p: ColdSeat, moves: Moves) -> None:
    mission = t.missions[s.mission]
    if may_pass(s, t, p):
        offer(moves, PASS)
    if p.hand and s.joint_down:
        offer(moves, SCOUT_JOINT)
    if p.hand:
        offer(moves, DISCARD)
    if mission.giving and takers(s, t, p):
        offer(moves, GIVE)
    places = targets(p, Task.REMOVE)
    while places:
        if 0 < t.texts[p.faces[p.enemies[lowest(places)].slot]].bribe <= count(p.hand):
            offer(moves, TARGET + lowest(places))
        places &= places - 1
    if may_travel(mission, p):
        offer(moves, TRAVEL)
    if may_leave(mission, p):
        offer(moves, LEAVE)
    if raidable(mission, t, p):
        offer(moves, RAID)
    if p.chilled:
        offer(moves, ENDURE)
    joint = second_choices(t, p, Task.RETRIEVE)
    while joint:
        if retrieve_price(s, t, p, lowest(joint)) <= count(p.hand):
            offer(moves, card_action(t, CHOOSE, p.faces[lowest(joint)]))
        joint &= joint - 1


@rule
def card_in(t: ColdTables, p: ColdSeat, action: int) -> int:
    block, face = block_of(t, action), face_in(t, action)
    if block == CHOOSE:
        return lowest(with_face(p, p.joint, face))
    return least_missed(t, p, with_face(p, p.prepared, face)) if block >= USE else usual_card_in(t, p, action)


@rule
def act(s: ColdState, t: ColdTables, p: ColdSeat, action: int) -> None:
    require(s, Task.NEXT_SEAT, NOBODY, 1)
    s.passes = s.passes + 1 if action == PASS else 0
    if action == PASS:
        if t.limits.players > 1:
            tell_numbers(s, News.PASSED, 0, 0)
    elif action == EXPLORE or action == SCOUT_JOINT:
        push(s, Task.SCOUT, NOBODY, action, 0)
        require(s, Task.PAY, NOBODY, 1)
    elif action == DISCARD:
        require(s, Task.PAY, NOBODY, 1)
    elif action == GIVE:
        start_giving(s, t, p)
    elif TARGET <= action < BY_FACE:
        slot = p.enemies[action - TARGET].slot
        push(s, Task.BRIBE, slot, action - TARGET, 0)
        require(s, Task.PAY, slot, t.texts[p.faces[slot]].bribe)
    elif action == TRAVEL:
        travel(s, t, p)
    elif action == LEAVE:
        leave(s, p)
    elif action == RAID:
        require(s, Task.RAID, NOBODY, 1)
    elif action == ENDURE:
        p.chilled = False
        tell_numbers(s, News.ENDURED, 0, 0)
        push(s, Task.COLD, NOBODY, 1, 0)
    else:
        usual_act(s, t, p, action)
