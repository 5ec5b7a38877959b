"""Naming the numbers of the events that both games have. A game's narrator has its `catalog`."""

from collections.abc import Callable
from typing import Any

from moondeck.authoring import Event, handles
from .rules.actions import ARM, LEG, TOP
from .rules.events import PER_SEAT, EventKind

Arguments = dict[str, Callable[[Any, Event], Any]]


def kind_of(event: Event) -> int:
    return event.kind % PER_SEAT


def first(narrator: Any, event: Event) -> int:
    return event.source


def second(narrator: Any, event: Event) -> int:
    return event.target


def is_set(narrator: Any, event: Event) -> bool:
    return bool(event.source)


def card(narrator: Any, event: Event) -> str:
    return str(narrator.catalog.names[event.subject])


def other_card(narrator: Any, event: Event) -> str:
    return str(narrator.catalog.names[event.source])


def mission(narrator: Any, event: Event) -> str:
    return str(list(narrator.catalog.missions)[event.source])


def _body_part(narrator: Any, event: Event) -> str:
    return {ARM: "arm", LEG: "leg"}[event.source]


CARD: Arguments = {"card": card}
COMMON_ARGUMENTS: dict[int, Arguments] = {
    EventKind.STARTED: {"mission": mission},
    EventKind.TURN: {"turn": first},
    EventKind.DREW: CARD,
    EventKind.WAVE: {"wave": first, "enemies_added": second},
    EventKind.SHORT_PILE: {},
    EventKind.SHUFFLED: {"deck_size": first},
    EventKind.PLAYED: CARD,
    EventKind.DEPLOYED: CARD,
    EventKind.PAID: CARD,
    EventKind.EXPLORED: CARD,
    EventKind.AMBUSHED: CARD,
    EventKind.RETRIEVED: CARD | {"to": lambda narrator, event: "discard pile" if event.source else "play"},
    EventKind.PREPARED: CARD,
    EventKind.LOADED: CARD | {"weapon": other_card},
    EventKind.USED: CARD,
    EventKind.REACTED: CARD,
    EventKind.SPENT_AMMO: CARD | {"weapon": other_card},
    EventKind.UNLOADED: {"weapon": card, "amount": first},
    EventKind.DISCARDED: CARD,
    EventKind.DESTROYED: CARD,
    EventKind.BURIED: CARD | {"where": lambda narrator, event: "top" if event.source == TOP else "bottom"},
    EventKind.RECOVERED: CARD,
    EventKind.KILLED: CARD,
    EventKind.DRIVEN_OFF: CARD,
    EventKind.CURED: CARD,
    EventKind.ATTACKED: CARD,
    EventKind.PREVENTED: {},
    EventKind.WOUNDED: {"part": _body_part},
    EventKind.HEALED: {"part": _body_part},
    EventKind.SAVED: CARD | {"was_cured": is_set},
    EventKind.COUNTED: {"amount": first, "total": second},
    EventKind.ENDED_TURN: {"cards_discarded": first},
}
handles(EventKind)(COMMON_ARGUMENTS)
