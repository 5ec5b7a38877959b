"""Names of things, of actions and of events."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from moondeck.authoring import NOBODY, Event
from moondeck.games.alien.actions import ACTIONS, Move
from moondeck.games.alien.content import content
from moondeck.games.alien.happenings import SENTENCES, Happening
from moondeck.games.alien.sizes import MAX_SEATS, ROOMS
from moondeck.games.alien.state import Question, State
from moondeck.games.alien.table import label
from moondeck.games.alien.tables import Tables

PLACES = "ABCDEFGHIJKL"
FACTIONS = ("a Survivor", "of the Insertion Team")


@cache
def names(table: str) -> list[str]:
    return list(getattr(content(), table))


def player(seat: int) -> str:
    return f"player {seat}"


def players(seats: int) -> str:
    return ", ".join(player(seat) for seat in range(MAX_SEATS) if seats >> seat & 1) or "nobody"


def room_name(tile_or_place: int) -> str:
    """Of a number from `table.label`."""
    return names("rooms")[tile_or_place] if tile_or_place < ROOMS else f"room {PLACES[tile_or_place - ROOMS]}"


def counted(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'s' * (amount != 1)}"


def _from(table: str) -> Callable[[int], str]:
    return lambda number: names(table)[number]


_FORMATS: dict[str, Callable[[int], str]] = {
    "": str,
    "seat": player,
    "seats": players,
    "room": lambda number: f"the {room_name(number)}" if number < ROOMS else room_name(number),
    "place": PLACES.__getitem__,
    "faction": FACTIONS.__getitem__,
    "cards": lambda amount: counted(amount, "card"),
    "actions": lambda amount: counted(amount, "action"),
    "aliens": lambda amount: counted(amount, "small alien"),
    "infections": lambda amount: " under Infected" * amount,
    "taint": ("", "clean", "tainted").__getitem__,
    "answer": ("no", "yes").__getitem__,
    "outcome": ("fails", "passes").__getitem__,
    "obstacle": ("it is not ready", "it has no full crew").__getitem__,
    "death": ("of wounds", "of too much Exposure", "Dramatically", "of radiation").__getitem__,
    "objective": _from("tasks"),
    "exposure": _from("exposure"),
    "penalty": _from("penalties"),
    **{kind: _from(f"{kind}s") for kind in ("character", "team", "power", "item", "plot", "event")},
}


class _Number(NamedTuple):
    value: int

    def __format__(self, kind: str) -> str:
        return _FORMATS[kind](self.value)


def sentence(t: Tables, event: Event) -> str:
    return _sentence(event.kind, event.subject, event.source, event.target)


@lru_cache(maxsize=2**14)
def _sentence(kind: int, subject: int, source: int, target: int) -> str:
    text = SENTENCES[Happening(kind)].format(subject=_Number(subject), source=_Number(source), target=_Number(target))
    return text[0].upper() + text[1:].replace("!.", "!")


_PLAIN = {
    Move.PASS: "pass",
    Move.SEARCH: "search",
    Move.WORK: "work",
    Move.CONFER: "confer",
    Move.INFECT: "infect",
    Move.ABILITY: "use ability",
    Move.CALL_QUARANTINE: "call quarantine",
    Move.CALL_LAUNCH: "call launch",
    Move.UNVEIL: "reveal Team card",
    Move.ATTACK_SMALL: "attack small alien",
    Move.COMMAND: "command",
    Move.YES: "vote yes",
    Move.NO: "vote no",
}
_OF_CARDS = {
    Move.PICK_UP: ("pick up", "items"),
    Move.GIVE: ("give", "items"),
    Move.REVEAL: ("reveal", "items"),
    Move.USE: ("use", "items"),
    Move.DROP: ("drop", "items"),
    Move.PLAY: ("play", "plots"),
    Move.DISCARD: ("discard", "plots"),
    Move.POWER: ("use", "powers"),
}
_OF_SEATS = {
    Move.ATTACK: "attack {}",
    Move.TAINT: "infect {}",
    Move.CHOOSE: "choose {}",
    Move.ACCUSE: "accuse {}",
    Move.VOUCH: "vouch for {}",
    Move.REPORT_GOOD: "report {} Good",
    Move.REPORT_BAD: "report {} Bad",
    Move.REPORT_ALIEN: "report {} Alien",
    Move.REPORT_INFECTED: "report {} Infected",
    Move.REPORT_CLEAN: "report {} clean",
    Move.REPORT_TAINTED: "report {} tainted",
}


def action_name(s: State, t: Tables, action: int) -> str:
    move, index = ACTIONS[action]
    if move in _PLAIN:
        return _PLAIN[move]
    if move in _OF_CARDS:
        verb, table = _OF_CARDS[move]
        return f"{verb} {names(table)[index]}"
    if move in _OF_SEATS:
        seated = index < t.limits.players
        return _OF_SEATS[move].format(player((s.core.player + index) % t.limits.players) if seated else "nobody")
    if move == Move.GO:
        verb = "choose" if s.question in (Question.ROOM, Question.PACK) else "move to"
        return f"{verb} {room_name(label(s, index))}"
    if move == Move.EXPLORE:
        return f"explore {PLACES[index]}"
    if move == Move.OBJECTIVE:
        return f"vote for {names('tasks')[s.offered[index]]}"
    if move == Move.EXPOSURE:
        return f"discard Exposure card {index + 1}"
    tile = s.rooms[s.seats[s.core.player].room].tile
    uses = [] if tile == NOBODY else content().rooms[names("rooms")[tile]].uses
    return f"use room: {uses[index].does.replace('_', ' ') if index < len(uses) else index + 1}"
