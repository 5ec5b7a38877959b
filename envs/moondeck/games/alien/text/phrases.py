"""The words for seats, rooms, cards and amounts, which all other text shares."""

from collections.abc import Callable
from typing import NamedTuple

from moondeck.authoring import Array, handles
from ..content.catalog import TABLE_OF, names
from ..content.sizes import ROOMS
from ..rules.events import Death

PLACES = "ABCDEFGHIJKL"
FACTIONS = ("a Survivor", "of the Insertion Team")
TAINTS = ("", "clean", "tainted")  # by `Dealings.exposure_report`


def members(bits: int) -> list[int]:
    return [k for k in range(bits.bit_length()) if bits >> k & 1]


def card_names(table: str, kind_of: Array[int], cards: int) -> list[str]:
    return [names(table)[kind_of[card]] for card in members(cards)]


def player(seat: int) -> str:
    return f"player {seat}"


def players(seats: int) -> str:
    return ", ".join(player(seat) for seat in members(seats)) or "nobody"


def room_name(tile_or_place: int) -> str:
    """The name for a number from `events.room_label`."""
    return names("rooms")[tile_or_place] if tile_or_place < ROOMS else f"room {PLACES[tile_or_place - ROOMS]}"


def counted(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'s' * (amount != 1)}"


_DEATHS = {
    Death.WOUNDS: "of wounds",
    Death.EXPOSURE: "of too much Exposure",
    Death.DRAMATIC: "Dramatically",
    Death.RADIATION: "of radiation",
}
handles(Death)(_DEATHS)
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
    "taint": TAINTS.__getitem__,
    "answer": ("no", "yes").__getitem__,
    "outcome": ("fails", "passes").__getitem__,
    "obstacle": ("it is not ready", "it has no full crew").__getitem__,
    "death": lambda cause: _DEATHS[Death(cause)],
}


class Number(NamedTuple):
    """A number that is worded by its format: `{:seat}` gives "player 2", and `{:item}` the name of that item."""

    value: int

    def __format__(self, kind: str) -> str:
        return _FORMATS[kind](self.value) if kind in _FORMATS else names(TABLE_OF[kind])[self.value]
