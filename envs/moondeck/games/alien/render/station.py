"""The map in a picture: rooms, corridors, and who and what is where."""

from moondeck.authoring import NOBODY, has
from moondeck.pictures import TABLE, Box, Chip, Chips, Corridor, Figure, Room, Scene
from ..content.catalog import catalog, names
from ..content.sizes import COLUMNS, ROOMS
from ..content.tables import Tables
from ..rules.state import State
from ..text.cards import item_words, room_words
from ..text.phrases import PLACES, card_names, counted, members

SEAT_TONES = ("blue", "orange", "green", "pink", "gold", "teal", "violet", "white")
_W, _H, _APART = 173, 113, 10
_BOXES = [TABLE.at(k % COLUMNS * (_W + _APART), 173 + k // COLUMNS * (_H + _APART), _W, _H) for k in range(ROOMS)]


def figure_of(s: State, seat: int) -> Figure:
    return Figure("red", icon="alien") if has(s.revealed_alien, seat) else Figure(SEAT_TONES[seat], str(seat))


def put_station(scene: Scene, s: State, t: Tables, marked: set[str]) -> None:
    for place, box in enumerate(_BOXES):
        if place % COLUMNS < COLUMNS - 1:
            scene.put(Corridor(), box.at(_W - 1, _H // 2 - 12, _APART + 2, 24))
        if place + COLUMNS < ROOMS:
            scene.put(Corridor(), box.at(_W // 2 - 14, _H - 1, 28, _APART + 2))
    for place, box in enumerate(_BOXES):
        _put_room(scene, s, place, box, marked)
        _put_contents(scene, s, t, place, box, marked)


def _put_room(scene: Scene, s: State, place: int, box: Box, marked: set[str]) -> None:
    room, key = s.rooms[place], f"room {place}"
    if not has(s.explored, place):
        scene.put(Room(PLACES[place], "slate", "lens", face_down=True), box, key, "Unexplored", key in marked)
        return
    name = names("rooms")[room.tile]
    entry = catalog().rooms[name]
    tip = f"{name}\n{room_words(entry)}\nSearches left: {room.searches}."
    scene.put(Room(name, entry.tone, entry.icon), box, key, tip, key in marked)
    scene.put(Chips((Chip(str(room.searches), "slate", "lens"),), to_right=True), box.at(-44, 4, 40, 18))


def _put_contents(scene: Scene, s: State, t: Tables, place: int, box: Box, marked: set[str]) -> None:
    room = s.rooms[place]
    for k, seat in enumerate(members(room.seats & s.alive)):
        where, key = box.at(6 + k % 5 * 32, 28 + k // 5 * 31, 30, 30), f"seat {seat}"
        scene.put(figure_of(s, seat), where, key, f"Player {seat}", key in marked)
        if has(s.quarantined | s.specimen, seat):
            scene.put(Figure("slate", icon="lock"), where.at(14, 14, 19, 19))
    if room.small:
        tip = counted(room.small, "small alien")
        scene.put(Figure("lime", str(room.small), "bug"), box.at(-60, 59, 54, 30), f"small {place}", tip)
    x = 6
    if s.objective != NOBODY and has(s.explored, place):
        objective = t.objectives[s.objective]
        for site in (site for site in range(objective.sites) if objective.tiles[site] == room.tile):
            chip = Chip("done", "green", "tick") if has(s.worked, site) else Chip("work", "gold", "flag")
            scene.put(Chips((chip,)), box.at(x, -23, 58, 19))
            x += 60
    if items := card_names("items", t.item_kind, room.floor):
        tip = "\n".join(["On the floor", *(f"{name}: {item_words(catalog().items[name])}" for name in items)])
        chip = Chip(items[0] if len(items) == 1 else counted(len(items), "item"), "brown", "crate")
        scene.put(Chips((chip,)), box.at(x, -23, _W - x - 6, 19), f"floor {place}", tip)
