"""The map: moving characters, turning up rooms, and the condition that the round's Event has brought."""

from moondeck.authoring import has, rule
from ..content.sizes import ROOMS
from ..content.tables import Condition, Tables
from . import chance
from .events import EventKind, announce, room_label
from .state import State


@rule
def put(s: State, seat: int, place: int) -> None:
    s.rooms[s.seats[seat].room].seats &= ~(1 << seat)
    s.rooms[place].seats |= 1 << seat
    s.seats[seat].room = place


@rule
def move_to(s: State, seat: int, place: int) -> None:
    put(s, seat, place)
    announce(s, EventKind.MOVES, 0, seat, room_label(s, place))


@rule
def lay_tile(s: State, t: Tables, place: int, tile: int) -> None:
    s.rooms[place].tile, s.rooms[place].searches, s.place_of[tile] = tile, t.tiles[tile].searches, place
    s.explored |= 1 << place
    s.tiles_left &= ~(1 << tile)


@rule
def turn_up(s: State, t: Tables, places: int) -> None:
    for place in range(ROOMS):
        if has(places & ~s.explored, place):
            lay_tile(s, t, place, chance.any_of(s, s.tiles_left))
            announce(s, EventKind.TURNED_UP, 0, place, room_label(s, place))


@rule
def under(s: State, t: Tables, condition: Condition) -> bool:
    return t.event_cards[s.event].condition == condition
