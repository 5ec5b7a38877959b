"""Small aliens: left alone, and under the revealed Alien's command."""

from moondeck.authoring import NOBODY, Moves, count, has, rule
from ..content.sizes import ROOMS, SMALL_ALIENS
from ..content.tables import Condition, Tables
from . import chance, exposure, harm, station
from .actions import Move
from .events import EventKind, announce, room_label
from .questions import allow, allow_each, allow_seats
from .seats import at_large, humans_in
from .state import State


@rule
def spawn(s: State, place: int, amount: int) -> None:
    in_the_box = SMALL_ALIENS
    for other in range(ROOMS):
        in_the_box -= s.rooms[other].small
    for _ in range(min(amount, in_the_box)):
        s.rooms[place].small += 1
        announce(s, EventKind.SPAWNED, 0, 0, room_label(s, place))


@rule
def _choose_prey(s: State, t: Tables, place: int) -> int:
    """The nearest human, then the weakest, then the loneliest, then one at random."""
    tied, best = 0, 1 << 30
    for seat in range(t.limits.players):
        if has(at_large(s), seat):
            p = s.seats[seat]
            rank = t.distance[place][p.room] << 16 | p.health << 8 | count(humans_in(s, p.room))
            if rank < best:
                tied, best = 0, rank
            tied |= (rank == best) << seat
    return chance.any_of(s, tied)


@rule
def _move_pack(s: State, origin: int, place: int, amount: int) -> None:
    s.rooms[origin].small -= amount
    s.rooms[place].small += amount
    if s.rooms[origin].small == 0:
        s.rooms[origin].prey = NOBODY
    announce(s, EventKind.SMALL_MOVE, amount, room_label(s, origin), room_label(s, place))


@rule
def _strike(s: State, t: Tables, seat: int, infecting: bool) -> None:
    announce(s, EventKind.SMALL_TAINTS if infecting else EventKind.SMALL_BITES, 0, 0, seat)
    if chance.one_in(s, 3 if station.under(s, t, Condition.FRENZY) else 2):
        announce(s, EventKind.MISSES, 0, 0, 0)
    elif infecting:
        exposure.expose(s, t, seat, True)
    else:
        harm.lose_health(s, t, seat, 1)


@rule
def swarm(s: State, t: Tables) -> None:
    """The small aliens without orders move one room, together, unless a human is with them. Then they attack."""
    free = 0  # four bits a room: how many began there without orders
    for place in range(ROOMS):
        free |= s.rooms[place].small - s.rooms[place].commanded << 4 * place
    for place in range(ROOMS):
        pack = free >> 4 * place & 15
        if pack and at_large(s) and not humans_in(s, place):
            goal, steps = s.seats[_choose_prey(s, t, place)].room, 0
            for step in range(ROOMS):
                steps |= (t.distance[step][goal] < t.distance[place][goal]) << step
            _move_pack(s, place, chance.any_of(s, steps & t.neighbours[place]), pack)
    for place in range(ROOMS):
        room = s.rooms[place]
        for _ in range(room.small - room.commanded):
            if humans_in(s, place):
                if room.prey == NOBODY or not has(humans_in(s, place), room.prey):
                    room.prey = _choose_prey(s, t, place)
                _strike(s, t, room.prey, False)
        room.commanded = 0


@rule
def commandable(s: State) -> int:
    """The places that have small aliens."""
    places = 0
    for place in range(ROOMS):
        places |= (s.rooms[place].small > 0) << place
    return places


@rule
def command(s: State, seat: int, place: int) -> None:
    s.orders_left, s.ordered_from, s.ordered_to = s.rooms[place].small, place, NOBODY
    announce(s, EventKind.COMMANDS, 0, seat, room_label(s, place))


@rule
def ordered_place(s: State) -> int:
    return s.ordered_from if s.ordered_to == NOBODY else s.ordered_to


@rule
def legal_orders(s: State, t: Tables, moves: Moves) -> None:
    """The orders for one small alien: it may move one room, and then attack or infect."""
    allow(t, moves, Move.PASS, 0)
    if s.ordered_to == NOBODY:
        allow_each(t, moves, Move.GO, t.neighbours[s.ordered_from])
    allow_seats(s, t, moves, Move.ATTACK, humans_in(s, ordered_place(s)))
    allow_seats(s, t, moves, Move.TAINT, humans_in(s, ordered_place(s)))


@rule
def give_order(s: State, t: Tables, move: Move, index: int) -> None:
    if move == Move.GO:
        s.ordered_to = index
        _move_pack(s, s.ordered_from, index, 1)
        if humans_in(s, index):
            return
    elif move != Move.PASS:
        _strike(s, t, index, move == Move.TAINT)
    s.rooms[ordered_place(s)].commanded += 1
    s.orders_left, s.ordered_to = s.orders_left - 1, NOBODY
