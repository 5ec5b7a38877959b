"""Which pieces of the picture a move is about, and which the last move touched. A card's key is "zone:name"."""

from collections.abc import Sequence

from moondeck.authoring import Event, has
from moondeck.games.deckbuilder import pointing as shared
from moondeck.games.deckbuilder import state as numbers
from moondeck.games.deckbuilder.asking import answer_in
from moondeck.games.deckbuilder.cold import state
from moondeck.games.deckbuilder.cold.asking import face_asked
from moondeck.games.deckbuilder.cold.content.catalog import ColdCatalog
from moondeck.games.deckbuilder.cold.helping import in_discard
from moondeck.games.deckbuilder.cold.naming import Narrator, condition_of, zombies_of
from moondeck.games.deckbuilder.cold.state import ColdSeat, ColdState, News
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.rules import card_in
from moondeck.games.deckbuilder.state import PER_SEAT, Enemy, Happening
from moondeck.games.deckbuilder.tables import Task

OPEN_ZONES = (*shared.OPEN_ZONES, "joint")
_WORDS = shared.WORDS | {state.COMPANION: "wounds", state.SCOUT_JOINT: "joint deck", state.DISCARD: "discard"}
_KEY_BY_EVENT = shared.KEY_BY_EVENT | {
    Happening.CURED: "prepared:Cured Survivor",
    Happening.TURN: "turn",
    News.SCOUTED_JOINT: "joint:{card}",
    News.TO_HAND: "hand:{card}",
    News.CALLED: "discard",
    News.SHUFFLED_IN: "area",
    News.RAIDED: "prepared:{card}",
    News.CARRIED: "unprepared:{card}",
}
_AT_ZOMBIES = (Happening.DREW, Happening.AMBUSHED, Happening.HIT, Happening.BASHED, Happening.ATTACKED)


def zombie_key(catalog: ColdCatalog, p: ColdSeat, zombie: Enemy) -> str:
    """Zombie cards that are alike are one choice, so they share a key."""
    return f"zombie {p.number}:{catalog.names[p.faces[zombie.slot]]} ({condition_of(zombie)})"


def card_key(s: ColdState, narrator: Narrator, p: ColdSeat, slot: int) -> str:
    """Of an answer to the open question, if there is one. What is not on the table lies in "choices"."""
    task = top(s).task if s.depth else Task.PAY
    zone = next((zone for zone in OPEN_ZONES if has(getattr(p, zone), slot)), "choices")
    name = narrator.catalog.names[face_asked(s, narrator.tables, p, task, slot)]
    return f"{'choices' if in_discard(task) or task == Task.TAKE_BACK else zone}:{name}"


def clicks(s: ColdState, narrator: Narrator, action: int) -> tuple[str, ...]:
    (t, catalog, options), p = narrator, s.seats[s.core.player]
    if action < numbers.ATTACK or state.TRAVEL <= action <= state.SEAT or action >= state.CHARACTER:
        return (_WORDS[action],) if action in _WORDS else ()
    if action < numbers.BY_FACE:
        owner = s.seats[top(s).on] if s.depth else p
        place = action - (numbers.ATTACK if action < numbers.TARGET else numbers.TARGET)
        return (zombie_key(catalog, owner, owner.enemies[place]),)
    if state.SEAT < action < state.ZOMBIE:
        return (f"seat {(p.number + action - state.SEAT) % options.players}",)
    slot = answer_in(s, t, p, top(s).task, top(s).card, action) if s.depth else card_in(t, p, action)
    return (card_key(s, narrator, p, slot),)


def touched(s: ColdState, catalog: ColdCatalog, p: ColdSeat, news: Sequence[Event]) -> set[str]:
    """What befell another player marks that player's panel. So does the card that an unfinished action is about."""
    keys = set()
    if s.depth and top(s).seat == p.number:
        keys |= {
            f"{zone}:{catalog.names[p.faces[top(s).card]]}" for zone in OPEN_ZONES if has(getattr(p, zone), top(s).card)
        }
    for event in news:
        seat, kind = divmod(event.kind, PER_SEAT)
        if seat != p.number and kind not in (News.SCOUTED_JOINT, Happening.TURN):
            keys.add(f"seat {seat}")
        elif kind == Happening.RETRIEVED and event.source:
            keys.add("discard")
        elif kind in _KEY_BY_EVENT:
            keys.add(
                _KEY_BY_EVENT[kind].format(card=catalog.names[event.subject], other=catalog.names.get(event.source))
            )
        if kind in (*_AT_ZOMBIES, News.REMOVED, News.DELAYED, News.ENTERED):
            owner = s.seats[seat]
            keys |= {
                zombie_key(catalog, owner, each)
                for each in zombies_of(owner)
                if owner.faces[each.slot] == event.subject
            }
    return keys
