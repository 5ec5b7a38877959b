"""A seat's table as a picture, with the other players in a strip above it."""

from collections.abc import Sequence
from functools import lru_cache

from moondeck.authoring import RUNNING, Event, has
from moondeck.pictures import TABLE, Card, Chip, Counter, Label, Panel, Scene, side_by_side
from ...common.render.card_faces import ENEMY_ICONS, player_card, player_tip
from ...common.render.scene import Layout, Tray
from ...common.rules.tasks import top
from ...common.text.action_names import enemies_of
from ...common.text.cards import counted, that_hold
from ...common.text.view import in_play, names_in, slots_in, tallied
from ..content.catalog import ColdCatalog
from ..rules.campaign import retries_left
from ..rules.questions import answers
from ..rules.state import ColdSeat, ColdState
from ..rules.task_kinds import is_card_question, is_enemy_question
from ..text import view
from ..text.action_names import Narrator, condition_of
from ..text.cards import card_text, zombie_text
from .clicks import card_key, touched, zombie_key

_STRIP = TABLE.at(0, 84, TABLE.w, 92)
_ROWS_UNDER_A_STRIP = TABLE.at(0, 182, TABLE.w, 366), TABLE.at(0, 554, TABLE.w, 172)


@lru_cache(maxsize=1024)
def _face(catalog: ColdCatalog, name: str) -> Card:
    if name in catalog.cards:
        return player_card(catalog, name, card_text(catalog.cards[name]))
    enemy = catalog.enemies[name]
    badges = (Chip(f"level {enemy.level}"), Chip(str(enemy.size), "slate", "person"))
    return Card(name, zombie_text(enemy), "red", ENEMY_ICONS[enemy.level - 1], badges=badges)


class ColdLayout(Layout):
    ENEMY_PILE = "Zombie pile"
    s: ColdState
    p: ColdSeat
    catalog: ColdCatalog

    def __init__(self, s: ColdState, narrator: Narrator, seat: int | None, events: Sequence[Event]) -> None:
        self.narrator, self.players = narrator, narrator.options.players
        marked = touched(s, narrator.catalog, s.seats[s.core.player if seat is None else seat], events)
        super().__init__(s, narrator.tables, narrator.catalog, seat, marked)
        self.others = [s.seats[(self.p.number + k) % self.players] for k in range(1, self.players)]
        if self.others:
            self.rows = self.rows[0], *_ROWS_UNDER_A_STRIP

    def prompt(self) -> str:
        asked = view.question(self.s, self.narrator) if self.asking else "Take an action."
        return f"Player {self.s.core.player}. " * (self.players > 1) + asked

    def face(self, name: str) -> Card:
        return _face(self.catalog, name)

    def tip(self, name: str) -> str:
        if name in self.catalog.cards:
            return player_tip(self.catalog, name, self.face(name).text)
        enemy = self.catalog.enemies[name]
        return f"{name}\nLevel {enemy.level}, with {counted(enemy.size, 'figure')}.\n{self.face(name).text}".strip()

    def notes(self, key: str, slot: int) -> list[str]:
        return super().notes(key, slot) + ["raided"] * has(self.p.raided, slot)

    def who(self, p: ColdSeat) -> str:
        return f"Player {p.number}, " * (self.players > 1) + list(self.catalog.characters)[p.character]

    def briefing(self) -> tuple[Panel, list[tuple[str, bool]], str]:
        s, (t, catalog, options) = self.s, self.narrator
        name, mission = list(catalog.missions.items())[s.mission]
        facts = {
            self.who(self.p): True,
            f"{min(s.stage + 1, s.route.length)} of {s.route.length}": s.route.length > 1,
            f"retries left: {retries_left(s, t)}": options.retries or options.hardcore,
            "lost": s.doom,
        }
        heading = f"{'Next:' if s.between else 'Mission'} {name} {mission.title}".strip()
        terms = view.goal_terms(s, self.narrator, self.p) + [("endure the cold", False)] * self.p.chilled
        return Panel(heading, "; ".join(that_hold(facts))), terms, view.mission_rules(s, catalog)

    def own_counters(self) -> tuple[dict[str, Counter], list[str]]:
        joint_deck = Counter("Joint deck", str(self.s.joint_down.bit_count()), "teal", "star")
        return {"joint deck": joint_deck}, view.wounds(self.p)

    def head(self) -> None:
        super().head()
        boxes = side_by_side(_STRIP, [1] * len(self.others)) if self.others else []
        for p, box in zip(self.others, boxes, strict=True):
            catalog, to_move = self.catalog, self.s.core.player == p.number and self.s.core.end_reason == RUNNING
            facts = [f"wave {p.wave}", f"wounds: {tallied(view.wounds(p))}"]
            facts += ["dead" if p.dead else "has left"] * p.gone
            lines = [
                f"Zombies: {view.zombies_text(catalog, p)}",
                f"Hand: {tallied(names_in(catalog, p, p.hand))}",
                f"Prepared: {in_play(catalog, p, p.prepared)}",
                f"Goal: {'; '.join(words for words, _ in view.goal_terms(self.s, self.narrator, p))}",
            ]
            more = [
                f"Unprepared: {in_play(catalog, p, p.unprepared)}",
                f"Discard pile: {tallied(view.discard_pile(catalog, p))}",
            ]
            panel = Panel(self.who(p), "; ".join(facts), "gold" if to_move else "red" if p.enemy_count else "")
            self.put(panel, box, f"seat {p.number}", "\n".join([self.who(p), *lines, *more]))
            self.put(Label("\n".join(lines), 13, from_top=True), box.inset(6, top=17))

    def front(self) -> list[Tray]:
        p, surcharge = self.p, self.narrator.tables.missions[self.s.mission].retrieve_surcharge
        trays = [self.tray("explored", p.explored, Panel("Scouted", f"cost {surcharge} more" if surcharge else ""))]
        if p.joint:
            trays.append(self.tray("joint", p.joint, Panel("Joint row", tone="teal")))
        trays.append(self.zombies(p, "Zombies"))
        if self.asking and is_enemy_question(top(self.s).kind) and top(self.s).on != p.number:
            trays.append(self.zombies(self.s.seats[top(self.s).on], f"Player {top(self.s).on}'s"))
        return trays

    def zombies(self, p: ColdSeat, title: str) -> Tray:
        cards = dict[str, Card]()
        for zombie in enemies_of(p):
            key, face = zombie_key(self.catalog, p, zombie), self.face(self.catalog.names[p.faces[zombie.slot]])
            cards[key] = face._replace(status=condition_of(zombie), copies=cards[key].copies + 1 if key in cards else 1)
        return Tray(Panel(title, tone="red" if cards else ""), list(cards.items()))

    def choices(self) -> list[Tray]:
        s, p = self.s, self.p
        if not self.asking or top(s).seat != p.number or not is_card_question(top(s).kind):
            return []
        slots = slots_in(answers(s, self.narrator.tables, p, top(s).kind, top(s).card))
        keys = [key for slot in slots if (key := card_key(s, self.narrator, p, slot)).startswith("choices:")]
        cards = [(key, self.face(key.removeprefix("choices:"))) for key in keys]
        return [Tray(Panel("Choose", tone="gold"), cards)] if cards else []

    def piles(self) -> dict[str, tuple[str, list[str], str]]:
        usual, p = super().piles(), self.p
        title, names, order = usual["deck"]
        unseen = ["an unseen area card"] * (0 if self.everything else p.deck.size - len(names))
        aside = [f"{name} (stashed)" for name in self.names(view.stash_aside(self.s, self.narrator, p))]
        aside += [f"{name} (trashed)" for name in view.trash_pile(self.narrator, p) if name in self.catalog.cards]
        return {
            "deck": (title, names + unseen, order),
            "discard": ("Discard pile", view.discard_pile(self.catalog, p), ""),
            "destroyed": ("Out of play", [f"{name} (destroyed)" for name in self.names(p.destroyed)] + aside, ""),
        }


def scene(s: ColdState, narrator: Narrator, seat: int | None, events: Sequence[Event]) -> Scene:
    return ColdLayout(s, narrator, seat, events).draw()
