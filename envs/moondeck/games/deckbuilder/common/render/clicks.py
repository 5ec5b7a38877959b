"""The keys of the picture's pieces that both games have. A card's key is "zone:name", and a pile's is its name."""

from collections.abc import Mapping

from moondeck.authoring import Event
from ..content.catalog import Catalog
from ..rules.actions import ARM, BOTTOM, COUNT_SAVED, EXPLORE, LEG, TAKE_TOP, TOP
from ..rules.events import PER_SEAT, EventKind

OPEN_ZONES = ("hand", "explored", "unprepared", "prepared")  # cards asked for from elsewhere lie in "choices"
KEY_BY_WORD = dict.fromkeys((EXPLORE, TAKE_TOP, TOP, BOTTOM), "area")
KEY_BY_WORD |= {ARM: "wounds", LEG: "wounds", COUNT_SAVED: "saved"}
_TOUCHED = {
    "hand:{card}": (EventKind.DREW,),
    "explored:{card}": (EventKind.EXPLORED,),
    "unprepared:{card}": (EventKind.DEPLOYED, EventKind.RETRIEVED),
    "prepared:{card}": (EventKind.PREPARED, EventKind.USED, EventKind.REACTED),
    "prepared:{other}": (EventKind.LOADED, EventKind.SPENT_AMMO),
    "prepared:{cured}": (EventKind.CURED,),
    "discard": (EventKind.PLAYED, EventKind.PAID, EventKind.DISCARDED, EventKind.DRIVEN_OFF, EventKind.RECOVERED),
    "destroyed": (EventKind.DESTROYED,),
    "legion": (EventKind.KILLED,),
    "area": (EventKind.BURIED,),
    "wounds": (EventKind.WOUNDED, EventKind.HEALED, EventKind.PREVENTED),
    "saved": (EventKind.SAVED, EventKind.COUNTED),
    "wave": (EventKind.WAVE,),
}
KEY_BY_EVENT: dict[int, str] = {kind: key for key, kinds in _TOUCHED.items() for kind in kinds}


def touched_by(catalog: Catalog, event: Event, keys: Mapping[int, str]) -> set[str]:
    """The piece that an event marks, if `keys` has one for its kind."""
    kind = event.kind % PER_SEAT
    if kind == EventKind.RETRIEVED and event.source:
        return {"discard"}
    names = {"card": catalog.names[event.subject], "other": catalog.names.get(event.source), "cured": catalog.CURED}
    return {keys[kind].format(**names)} if kind in keys else set()
