"""Telling what happens. An event's kind is an EventKind, or one of the game's own, plus PER_SEAT times its seat."""

from enum import IntEnum

from moondeck.authoring import EVERYONE, note, rule
from .state import Seat, State

PER_SEAT = 256


class EventKind(IntEnum):
    """An event's subject is a face, where it has one. The numbers that are skipped are left to the games."""

    STARTED = 0
    TURN = 1
    DREW = 2
    WAVE = 3
    SHORT_PILE = 4
    SHUFFLED = 5
    PLAYED = 6
    DEPLOYED = 7
    PAID = 8
    EXPLORED = 9
    AMBUSHED = 10
    RETRIEVED = 11
    PREPARED = 12
    LOADED = 13
    USED = 14
    REACTED = 15
    SPENT_AMMO = 16
    UNLOADED = 17
    DISCARDED = 18
    DESTROYED = 19
    BURIED = 20
    RECOVERED = 21
    KILLED = 24
    DRIVEN_OFF = 25
    CURED = 26
    ATTACKED = 29
    PREVENTED = 30
    WOUNDED = 31
    HEALED = 32
    SAVED = 33
    COUNTED = 34
    ENDED_TURN = 35


@rule
def tell(s: State, p: Seat, what: int, slot: int) -> None:
    """Tell everyone what happens to a card, which is never a secret."""
    tell_more(s, p, what, slot, 0)


@rule
def tell_more(s: State, p: Seat, what: int, slot: int, detail: int) -> None:
    note(s.events, EVERYONE, what + PER_SEAT * p.number, p.faces[slot], detail, 0)


@rule
def tell_numbers(s: State, what: int, first: int, second: int) -> None:
    note(s.events, EVERYONE, what + PER_SEAT * s.core.player, 0, first, second)
