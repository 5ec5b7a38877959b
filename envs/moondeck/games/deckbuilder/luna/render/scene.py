"""The table as a picture."""

from collections.abc import Sequence
from functools import lru_cache

from moondeck.authoring import Event
from moondeck.pictures import Card, Chip, Counter, Panel, Scene
from ...common.render.card_faces import ENEMY_ICONS, player_card, player_tip
from ...common.render.clicks import OPEN_ZONES
from ...common.render.scene import Layout, Tray
from ...common.rules.questions import cards_for
from ...common.rules.task_kinds import is_common_card_question
from ...common.rules.tasks import top
from ...common.text.action_names import enemies_of
from ..content.catalog import LunaCatalog
from ..content.tables import LunaTables
from ..rules.state import LunaSeat, LunaState
from ..text.cards import card_text, special_rules
from ..text.view import Narrator, goal_terms, question, wounds
from .clicks import enemy_key, touched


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
        return question(self.s, self.catalog, self.p) if self.asking else "Take an action."

    def face(self, name: str) -> Card:
        return _face(self.catalog, name)

    def tip(self, name: str) -> str:
        if name in self.catalog.cards:
            return player_tip(self.catalog, name, self.face(name).text)
        return f"{name}\nAn enemy of level {self.catalog.enemies[name].level}."

    def briefing(self) -> tuple[Panel, list[tuple[str, bool]], str]:
        catalog, character = self.catalog, list(self.catalog.characters)[self.p.character]
        name, mission = list(catalog.missions.items())[self.s.mission]
        title = Panel(f"Mission {name} {mission.title}".strip(), f"with the {character}")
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
            choices = cards_for(s, self.t, p, top(s).kind, top(s).card)
            if choices := choices & ~sum(getattr(p, zone) for zone in OPEN_ZONES):
                trays.append(self.tray("choices", choices, Panel("Choose", tone="gold")))
        return trays


def scene(s: LunaState, narrator: Narrator, seat: int | None, events: Sequence[Event]) -> Scene:
    t, catalog = narrator
    return LunaLayout(s, t, catalog, seat, touched(s, catalog, s.seats[0], events)).draw()
