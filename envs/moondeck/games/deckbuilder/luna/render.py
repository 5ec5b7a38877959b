"""The table as a picture, which of its pieces a move is about, and which the last move touched."""

from collections.abc import Sequence
from functools import lru_cache

from moondeck.authoring import NOBODY, Event, has
from moondeck.pictures import Card, Chip, Counter, Panel, Scene
from ..common.render import ENEMY_ICONS, KEY_BY_EVENT, KEY_BY_WORD, OPEN_ZONES, Layout, Tray, player_card, touched_by
from ..common.rules import flow, questions
from ..common.rules.actions import ATTACK, BY_FACE, TARGET
from ..common.rules.events import EventKind
from ..common.rules.tasks import is_common_card_question, top
from ..common.text import enemies_of
from .content import LunaCatalog, LunaTables
from .rules.state import SUPPRESS, LunaEnemy, LunaEventKind, LunaSeat, LunaState
from .text.view import Narrator, card_text, condition_of, goal_terms, question, special_rules, wounds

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
    slot = questions.answer_in(s, t, p, top(s).kind, top(s).card, action) if s.depth else flow.card_in(t, p, action)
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


@lru_cache(maxsize=1024)
def _face(catalog: LunaCatalog, name: str) -> Card:
    if name in catalog.cards:
        return player_card(catalog, name, card_text(catalog.cards[name]))
    level = catalog.enemies[name].level
    return Card(name, "", "red", ENEMY_ICONS[level - 1], badges=(Chip(f"level {level}"),))


class LunaLayout(Layout):
    ENEMY_PILE = "Dark Legion"
    s: LunaState
    t: LunaTables
    p: LunaSeat
    catalog: LunaCatalog

    def prompt(self) -> str:
        return question(self.s, self.catalog, self.p) if self.asking else "You may take an action."

    def face(self, name: str) -> Card:
        return _face(self.catalog, name)

    def enemy_tip(self, name: str) -> str:
        return f"{name}\nAn enemy of level {self.catalog.enemies[name].level}."

    def briefing(self) -> tuple[Panel, list[tuple[str, bool]], str]:
        catalog, character = self.catalog, list(self.catalog.characters)[self.p.character]
        name, mission = list(catalog.missions.items())[self.s.mission]
        named = (", " if name[-1].isalpha() else " ").join(filter(None, [name, mission.title]))
        title = Panel(f"Mission {named}", f"with the {character}")
        return title, goal_terms(self.s, Narrator(self.t, catalog), self.p), special_rules(catalog, mission)

    def own_counters(self) -> tuple[dict[str, Counter], list[str]]:
        return {"suppression": Counter("Suppression", str(self.p.suppression), "teal", "bolt")}, wounds(self.p)

    def front(self) -> list[Tray]:
        return [self.tray("explored", self.p.explored, Panel("Explored", "retrieve for their cost")), self.enemies()]

    def enemies(self) -> Tray:
        p, cards = self.p, dict[str, Card]()
        for enemy in enemies_of(p):
            key, face = enemy_key(self.catalog, p, enemy), self.face(self.catalog.names[p.faces[enemy.slot]])
            damage = {"lethal": enemy.lethal, "bashing": enemy.bashing}
            badges = (*face.badges, *(Chip(f"{amount} {kind}", "gold") for kind, amount in damage.items() if amount))
            copies = cards[key].copies + 1 if key in cards else 1
            cards[key] = face._replace(badges=badges, status="attacked" * enemy.attacked, copies=copies)
        return Tray(Panel("Enemies", tone="red" if cards else ""), list(cards.items()))

    def choices(self) -> list[Tray]:
        s, p, trays = self.s, self.p, []
        if self.asking and is_common_card_question(top(s).kind):
            choices = questions.cards_for(s, self.t, p, top(s).kind, top(s).card)
            if choices := choices & ~sum(getattr(p, zone) for zone in OPEN_ZONES):
                trays.append(self.tray("choices", choices, Panel("Choose", tone="gold")))
        return trays


def scene(s: LunaState, narrator: Narrator, seat: int | None, events: Sequence[Event]) -> Scene:
    t, catalog = narrator
    return LunaLayout(s, t, catalog, seat, touched(s, catalog, s.seats[0], events)).draw()
