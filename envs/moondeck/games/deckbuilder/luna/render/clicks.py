"""Which pieces of the picture a move is about, and which the last move touched."""

from collections.abc import Sequence

from moondeck.authoring import NOBODY, Event, has
from ...common.render.clicks import KEY_BY_EVENT, KEY_BY_WORD, OPEN_ZONES, touched_by
from ...common.rules.action_phase import card_in
from ...common.rules.actions import ATTACK, BY_FACE, TARGET
from ...common.rules.events import EventKind
from ...common.rules.questions import answer_in
from ...common.rules.tasks import top
from ...common.text.action_names import enemies_of
from ..content.catalog import LunaCatalog
from ..rules.actions import SUPPRESS
from ..rules.events import LunaEventKind
from ..rules.state import LunaEnemy, LunaSeat, LunaState
from ..text.action_names import condition_of
from ..text.view import Narrator

_KEY_BY_EVENT = KEY_BY_EVENT | {LunaEventKind.SUPPRESSED: "legion", LunaEventKind.SUPPRESSION: "suppression"}


def enemy_key(catalog: LunaCatalog, p: LunaSeat, enemy: LunaEnemy) -> str:
    """Enemies that are alike are one choice, so they share a key."""
    return f"enemy:{catalog.names[p.faces[enemy.slot]]} ({condition_of(enemy)})"


def clicks(s: LunaState, narrator: Narrator, action: int) -> tuple[str, ...]:
    (t, catalog), p = narrator, s.seats[s.core.player]
    if action < SUPPRESS:
        return (KEY_BY_WORD[action],) if action in KEY_BY_WORD else ()
    if action < ATTACK:
        return ("discard",)
    if action < BY_FACE:
        return (enemy_key(catalog, p, p.enemies[action - (ATTACK if action < TARGET else TARGET)]),)
    slot = answer_in(s, t, p, top(s).kind, top(s).card, action) if s.depth else card_in(t, p, action)
    return (_card_key(catalog, p, slot),)


def _card_key(catalog: LunaCatalog, p: LunaSeat, slot: int) -> str:
    zone = next((zone for zone in OPEN_ZONES if has(getattr(p, zone), slot)), "choices")
    return f"{zone}:{catalog.names[p.faces[slot]]}"


def touched(s: LunaState, catalog: LunaCatalog, p: LunaSeat, events: Sequence[Event]) -> set[str]:
    """What the last move touched, and the card that an unfinished action is about, of which no event has told."""
    keys = set()
    if s.depth and top(s).card != NOBODY:
        keys.add(_card_key(catalog, p, top(s).card))
    for event in events:
        keys |= touched_by(catalog, event, _KEY_BY_EVENT)
        keys |= {enemy_key(catalog, p, enemy) for enemy in enemies_of(p) if _left_so(event, p, enemy)}
    return keys


def _left_so(event: Event, p: LunaSeat, enemy: LunaEnemy) -> bool:
    """An event names only a face, so namesakes are told apart by what it would have done to them."""
    fresh = not condition_of(enemy)
    signs: dict[int, int] = {
        EventKind.DREW: fresh,
        EventKind.AMBUSHED: fresh,
        LunaEventKind.HIT: enemy.lethal,
        LunaEventKind.BASHED: enemy.bashing,
        EventKind.ATTACKED: enemy.attacked,
    }
    return p.faces[enemy.slot] == event.subject and bool(signs.get(event.kind))
