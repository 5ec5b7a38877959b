"""Which pieces of the picture a move is about, and which the last move touched. A card's key is "zone:name"."""

from collections.abc import Sequence

from moondeck.authoring import NOBODY, Event, has
from moondeck.games.deckbuilder import state
from moondeck.games.deckbuilder.asking import answer_in
from moondeck.games.deckbuilder.content.catalog import Catalog
from moondeck.games.deckbuilder.describe import Narrator
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.naming import condition_of
from moondeck.games.deckbuilder.rules import card_in
from moondeck.games.deckbuilder.state import Enemy, Happening, Seat, State

OPEN_ZONES = ("hand", "explored", "unprepared", "prepared")  # cards asked for from elsewhere lie in "choices"
WORDS = {
    state.EXPLORE: "area",
    state.TAKE_TOP: "area",
    state.TOP: "area",
    state.BOTTOM: "area",
    state.ARM: "wounds",
    state.LEG: "wounds",
    state.COUNT_SAVED: "saved",
}
_TOUCHED = {
    "hand:{card}": (Happening.DREW,),
    "explored:{card}": (Happening.EXPLORED,),
    "unprepared:{card}": (Happening.DEPLOYED, Happening.RETRIEVED),
    "prepared:{card}": (Happening.PREPARED, Happening.USED, Happening.REACTED),
    "prepared:{other}": (Happening.LOADED, Happening.SPENT_AMMO),
    "prepared:Cured Civilian": (Happening.CURED,),
    "discard": (Happening.PLAYED, Happening.PAID, Happening.DISCARDED, Happening.DRIVEN_OFF, Happening.RECOVERED),
    "destroyed": (Happening.DESTROYED,),
    "legion": (Happening.KILLED, Happening.SUPPRESSED),
    "area": (Happening.BURIED,),
    "wounds": (Happening.WOUNDED, Happening.HEALED, Happening.PREVENTED),
    "saved": (Happening.SAVED, Happening.COUNTED),
    "suppression": (Happening.SUPPRESSION,),
    "wave": (Happening.WAVE,),
}
KEY_BY_EVENT: dict[int, str] = {kind: key for key, kinds in _TOUCHED.items() for kind in kinds}


def enemy_key(catalog: Catalog, p: Seat, enemy: Enemy) -> str:
    """Enemies that are alike are one choice, so they share a key."""
    return f"enemy:{catalog.names[p.faces[enemy.slot]]} ({condition_of(enemy)})"


def clicks(s: State, narrator: Narrator, action: int) -> tuple[str, ...]:
    (t, catalog), p = narrator, s.seats[s.core.player]
    if action < state.SUPPRESS:
        return (WORDS[action],) if action in WORDS else ()
    if action < state.ATTACK:
        return ("discard",)
    if action < state.BY_FACE:
        return (enemy_key(catalog, p, p.enemies[action - (state.ATTACK if action < state.TARGET else state.TARGET)]),)
    slot = answer_in(s, t, p, top(s).task, top(s).card, action) if s.depth else card_in(t, p, action)
    return (_card_key(catalog, p, slot),)


def _card_key(catalog: Catalog, p: Seat, slot: int) -> str:
    zone = next((zone for zone in OPEN_ZONES if has(getattr(p, zone), slot)), "choices")
    return f"{zone}:{catalog.names[p.faces[slot]]}"


def touched(s: State, catalog: Catalog, p: Seat, news: Sequence[Event]) -> set[str]:
    """Also the card that an unfinished action is about, of which no event has told yet."""
    keys, enemies = set(), [p.enemies[place] for place in range(p.enemy_count)]
    if s.depth and top(s).card != NOBODY:
        keys.add(_card_key(catalog, p, top(s).card))
    for event in news:
        if event.kind == Happening.RETRIEVED and event.source:
            keys.add("discard")
        elif event.kind in KEY_BY_EVENT:
            names = {"card": catalog.names[event.subject], "other": catalog.names.get(event.source)}
            keys.add(KEY_BY_EVENT[event.kind].format(**names))
        keys |= {enemy_key(catalog, p, enemy) for enemy in enemies if _left_so(event, p, enemy)}
    return keys


def _left_so(event: Event, p: Seat, enemy: Enemy) -> bool:
    """An event names only a face, so namesakes are told apart by what it would have done to them."""
    fresh = not condition_of(enemy)
    signs: dict[int, int] = {
        Happening.DREW: fresh,
        Happening.AMBUSHED: fresh,
        Happening.HIT: enemy.lethal,
        Happening.BASHED: enemy.bashing,
        Happening.ATTACKED: enemy.held,
    }
    return p.faces[enemy.slot] == event.subject and bool(signs.get(event.kind))
