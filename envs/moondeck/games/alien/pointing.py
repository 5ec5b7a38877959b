"""Which pieces of the picture a move is about, and which the last move touched."""

import re
from collections.abc import Sequence

from moondeck.authoring import Event
from moondeck.games.alien.actions import Move
from moondeck.games.alien.happenings import SENTENCES, Happening
from moondeck.games.alien.naming import names
from moondeck.games.alien.rules import decoded
from moondeck.games.alien.sizes import ROOMS
from moondeck.games.alien.small_aliens import ordered_place
from moondeck.games.alien.state import Question, State
from moondeck.games.alien.tables import Tables

_HERE = {
    Move.SEARCH: "room",
    Move.WORK: "room",
    Move.USE_ROOM: "room",
    Move.CALL_LAUNCH: "room",
    Move.PICK_UP: "floor",
    Move.ATTACK_SMALL: "small",
}
_OWN = {Move.ABILITY: "character", Move.UNVEIL: "team", Move.INFECT: "team"}
_TABLES = {
    **dict.fromkeys((Move.GIVE, Move.REVEAL, Move.USE, Move.DROP), "items"),
    **dict.fromkeys((Move.PLAY, Move.DISCARD), "plots"),
    Move.POWER: "powers",
}
# An event's sentence says which of its numbers are seats and rooms.
_NAMED = {kind: re.findall(r"\{(\w+):(seat|room)\}", sentence) for kind, sentence in SENTENCES.items()}
_CEREMONY = (Happening.SEATED, Happening.DEALT, Happening.ROUND, Happening.TURN)


def clicks(s: State, t: Tables, action: int) -> tuple[str, ...]:
    move, index = decoded(s, t, action)
    if move >= Move.ATTACK:
        return (f"seat {index}",)
    if move in (Move.GO, Move.EXPLORE):
        return (f"room {index}",)
    if move in _HERE:
        here = ordered_place(s) if s.question == Question.ORDER else s.seats[s.core.player].room
        return (f"{_HERE[Move(move)]} {here}",)
    if move in _TABLES:
        return (names(_TABLES[Move(move)])[index],)
    if move == Move.OBJECTIVE:
        return (f"ballot {index}",)
    if move == Move.EXPOSURE:
        return (f"seat {s.deed.target}",)
    return (_OWN[Move(move)],) if move in _OWN else ()


def touched(s: State, news: Sequence[Event]) -> set[str]:
    keys = set()
    for event in (event for event in news if event.kind not in _CEREMONY):
        for part, kind in _NAMED[Happening(event.kind)]:
            number = getattr(event, part)
            if kind == "room":
                number = s.place_of[number] if number < ROOMS else number - ROOMS
            keys.add(f"{kind} {number}")
    return keys
