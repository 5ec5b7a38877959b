"""Which pieces of the picture a move is about, and which the last move touched."""

from collections.abc import Sequence

from moondeck.authoring import Event, has, one_of
from ...common.render.clicks import KEY_BY_EVENT, KEY_BY_WORD, OPEN_ZONES, touched_by
from ...common.rules.actions import ATTACK, BY_FACE, TARGET
from ...common.rules.events import PER_SEAT, EventKind
from ...common.rules.tasks import top
from ...common.text.action_names import enemies_of, open_question
from ..content.catalog import ColdCatalog
from ..rules.actions import CHARACTER, COMPANION, DISCARD, SCOUT_JOINT, SEAT, TRAVEL, ZOMBIE
from ..rules.events import ColdEventKind
from ..rules.flow import card_in
from ..rules.questions import answer_in, face_asked
from ..rules.state import ColdSeat, ColdState, Zombie
from ..rules.task_kinds import ColdCardQuestion, in_discard
from ..text.action_names import Narrator, condition_of

_OPEN_ZONES = (*OPEN_ZONES, "joint")
_WORDS = KEY_BY_WORD | {COMPANION: "wounds", SCOUT_JOINT: "joint deck", DISCARD: "discard"}
_KEY_BY_EVENT = KEY_BY_EVENT | {
    ColdEventKind.HIT_IN_DISCARD_PILE: "legion",
    EventKind.TURN: "turn",
    ColdEventKind.SCOUTED_JOINT: "joint:{card}",
    ColdEventKind.TO_HAND: "hand:{card}",
    ColdEventKind.CALLED: "discard",
    ColdEventKind.SHUFFLED_IN: "area",
    ColdEventKind.RAIDED: "prepared:{card}",
    ColdEventKind.CARRIED: "unprepared:{card}",
}
_is_arrival = one_of(EventKind.DREW, EventKind.AMBUSHED, ColdEventKind.ENTERED)
_is_blow = one_of(ColdEventKind.FIGURES_KILLED, ColdEventKind.FIGURES_DISCARDED, ColdEventKind.REMOVED)
_is_at_zombies = one_of(_is_arrival, _is_blow, ColdEventKind.DELAYED, EventKind.ATTACKED)


def zombie_key(catalog: ColdCatalog, p: ColdSeat, zombie: Zombie) -> str:
    """Zombie cards that are alike are one choice, so they share a key."""
    return f"zombie {p.number}:{catalog.names[p.faces[zombie.slot]]} ({condition_of(zombie)})"


def card_key(s: ColdState, narrator: Narrator, p: ColdSeat, slot: int) -> str:
    """Of an answer to the open question, if there is one. What is not on the table lies in "choices"."""
    kind = open_question(s)
    zone = next((zone for zone in _OPEN_ZONES if has(getattr(p, zone), slot)), "choices")
    name = narrator.catalog.names[face_asked(s, narrator.tables, p, kind, slot)]
    return f"{'choices' if in_discard(kind) or kind == ColdCardQuestion.TAKE_BACK else zone}:{name}"


def clicks(s: ColdState, narrator: Narrator, action: int) -> tuple[str, ...]:
    (t, catalog, options), p = narrator, s.seats[s.core.player]
    if action < ATTACK or TRAVEL <= action <= SEAT or action >= CHARACTER:
        return (_WORDS[action],) if action in _WORDS else ()
    if action < BY_FACE:
        owner = s.seats[top(s).on] if s.depth else p
        place = action - (ATTACK if action < TARGET else TARGET)
        return (zombie_key(catalog, owner, owner.enemies[place]),)
    if SEAT < action < ZOMBIE:
        return (f"seat {(p.number + action - SEAT) % options.players}",)
    slot = answer_in(s, t, p, top(s).kind, top(s).card, action) if s.depth else card_in(t, p, action)
    return (card_key(s, narrator, p, slot),)


def touched(s: ColdState, catalog: ColdCatalog, p: ColdSeat, events: Sequence[Event]) -> set[str]:
    """What befell another player marks that player's panel. So does the card that an unfinished action is about."""
    keys = set()
    if s.depth and top(s).seat == p.number:
        zones = [zone for zone in _OPEN_ZONES if has(getattr(p, zone), top(s).card)]
        keys |= {f"{zone}:{catalog.names[p.faces[top(s).card]]}" for zone in zones}
    for event in events:
        seat, kind = divmod(event.kind, PER_SEAT)
        if seat != p.number and kind not in (ColdEventKind.SCOUTED_JOINT, EventKind.TURN):
            keys.add(f"seat {seat}")
        else:
            keys |= touched_by(catalog, event, _KEY_BY_EVENT)
        if _is_at_zombies(kind):
            owner = s.seats[seat]
            namesakes = [each for each in enemies_of(owner) if owner.faces[each.slot] == event.subject]
            keys |= {zombie_key(catalog, owner, each) for each in namesakes}
    return keys
