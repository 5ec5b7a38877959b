"""A seat's table as a picture, with the other players in a strip above it."""

from collections.abc import Sequence
from functools import lru_cache

from moondeck.authoring import RUNNING, Event, has
from moondeck.games.deckbuilder import describe as shared
from moondeck.games.deckbuilder.asking import answers
from moondeck.games.deckbuilder.card_faces import ENEMY_ICONS, LOOKS, player_card, player_tip
from moondeck.games.deckbuilder.cold import describe
from moondeck.games.deckbuilder.cold.campaign import retries_left
from moondeck.games.deckbuilder.cold.content.catalog import ColdCatalog
from moondeck.games.deckbuilder.cold.naming import Narrator, condition_of, zombies_of
from moondeck.games.deckbuilder.cold.pointing import card_key, touched, zombie_key
from moondeck.games.deckbuilder.cold.state import ColdSeat, ColdState
from moondeck.games.deckbuilder.cold.wording import aftermath_text, card_text, set_up_text, special_rules, zombie_text
from moondeck.games.deckbuilder.describe import in_play, listed, names_in
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.scene import Layout, Zone
from moondeck.games.deckbuilder.tables import ASKS_CARD, ASKS_WORD
from moondeck.games.deckbuilder.wording import counted
from moondeck.pictures import TABLE, Card, Chip, Counter, Label, Panel, Scene, side_by_side

_STRIP = TABLE.at(0, 84, TABLE.w, 92)
_ROWS_UNDER_A_STRIP = TABLE.at(0, 182, TABLE.w, 366), TABLE.at(0, 554, TABLE.w, 172)


@lru_cache(maxsize=1024)
def _face(catalog: ColdCatalog, name: str) -> Card:
    if name in catalog.cards:
        card = catalog.cards[name]
        return player_card(catalog, name, card_text(card), LOOKS.get(card.type, LOOKS["maneuver"]))
    enemy = catalog.enemies[name]
    badges = (Chip(f"level {enemy.level}"), Chip(str(enemy.size), "slate", "person"))
    return Card(name, zombie_text(enemy), "red", ENEMY_ICONS[enemy.level - 1], badges=badges)


class ColdLayout(Layout):
    ENEMY_PILE = "Zombie pile"
    s: ColdState
    p: ColdSeat
    catalog: ColdCatalog

    def __init__(self, s: ColdState, narrator: Narrator, seat: int | None, news: Sequence[Event]) -> None:
        self.narrator, self.players = narrator, narrator.options.players
        super().__init__(s, shared.Narrator(narrator.tables, narrator.catalog), seat, news)
        self.others = [s.seats[(self.p.number + k) % self.players] for k in range(1, self.players)]
        if self.others:
            self.rows = self.rows[0], *_ROWS_UNDER_A_STRIP

    def touched(self, news: Sequence[Event]) -> set[str]:
        return touched(self.s, self.catalog, self.p, news)

    def prompt(self) -> str:
        asked = describe.question(self.s, self.narrator) if self.asking else "Take an action."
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
        title = Panel(
            f"{'Next:' if s.between else 'Mission'} {name} {mission.title}".strip(), "; ".join(filter(facts.get, facts))
        )
        rules = [set_up_text(catalog, mission) * s.between, special_rules(catalog, mission)]
        rules.append(aftermath_text(mission) * (s.stage + 1 < s.route.length))
        terms = describe.goal_terms(s, self.narrator, self.p) + [("endure the cold", False)] * self.p.chilled
        return title, terms, " ".join(filter(None, rules))

    def counters(self) -> dict[str, Counter]:
        usual, s = super().counters(), self.s
        return {
            **{key: usual[key] for key in ("turn", "wave", "saved")},
            "joint deck": Counter("Joint deck", str(s.joint_down.bit_count()), "teal", "star"),
            "wounds": usual["wounds"]._replace(value=" + ".join(describe.wounds(self.p)) or "none"),
        }

    def head(self) -> None:
        super().head()
        for p, box in zip(
            self.others, side_by_side(_STRIP, [1] * len(self.others)) if self.others else [], strict=True
        ):
            catalog, to_move = self.catalog, self.s.core.player == p.number and self.s.core.end_reason == RUNNING
            facts = [
                f"wave {p.wave}",
                f"wounds: {listed(describe.wounds(p))}",
                *["dead" if p.dead else "has left"] * p.gone,
            ]
            lines = [
                f"Zombies: {describe.zombies_text(catalog, p)}",
                f"Hand: {listed(names_in(catalog, p, p.hand))}",
                f"Prepared: {in_play(catalog, p, p.prepared)}",
                f"Goal: {'; '.join(words for words, _ in describe.goal_terms(self.s, self.narrator, p))}",
            ]
            more = [
                f"Unprepared: {in_play(catalog, p, p.unprepared)}",
                f"Discard pile: {listed(describe.discard_pile(catalog, p))}",
            ]
            panel = Panel(self.who(p), "; ".join(facts), "gold" if to_move else "red" if p.enemy_count else "")
            self.put(panel, box, f"seat {p.number}", "\n".join([self.who(p), *lines, *more]))
            self.put(Label("\n".join(lines), 13, from_top=True), box.inset(6, top=17))

    def front(self) -> list[Zone]:
        p, surcharge = self.p, self.narrator.tables.missions[self.s.mission].retrieve_surcharge
        zones = [self.zone("explored", p.explored, Panel("Scouted", f"cost {surcharge} more" if surcharge else ""))]
        if p.joint:
            zones.append(self.zone("joint", p.joint, Panel("Joint row", tone="teal")))
        zones.append(self.zombies(p, "Zombies"))
        if self.asking and top(self.s).task < ASKS_CARD and top(self.s).on != p.number:
            zones.append(self.zombies(self.s.seats[top(self.s).on], f"Player {top(self.s).on}'s"))
        return zones

    def zombies(self, p: ColdSeat, title: str) -> Zone:
        cards = dict[str, Card]()
        for zombie in zombies_of(p):
            key, face = zombie_key(self.catalog, p, zombie), self.face(self.catalog.names[p.faces[zombie.slot]])
            cards[key] = face._replace(status=condition_of(zombie), copies=cards[key].copies + 1 if key in cards else 1)
        return Zone(Panel(title, tone="red" if cards else ""), list(cards.items()))

    def choices(self) -> list[Zone]:
        s, p = self.s, self.p
        if not self.asking or top(s).seat != p.number or not ASKS_CARD <= top(s).task < ASKS_WORD:
            return []
        slots = describe.slots_in(answers(s, self.t, p, top(s).task, top(s).card))
        keys = [key for slot in slots if (key := card_key(s, self.narrator, p, slot)).startswith("choices:")]
        cards = [(key, self.face(key.removeprefix("choices:"))) for key in keys]
        return [Zone(Panel("Choose", tone="gold"), cards)] if cards else []

    def piles(self) -> dict[str, tuple[str, list[str], str]]:
        usual, p = super().piles(), self.p
        title, names, order = usual["deck"]
        unseen = ["an unseen area card"] * (0 if self.everything else p.deck.size - len(names))
        aside = [f"{name} (stashed)" for name in self.names(describe.stash_aside(self.s, self.narrator, p))]
        aside += [f"{name} (trashed)" for name in describe.trash_pile(self.narrator, p) if name in self.catalog.cards]
        return {
            "deck": (title, names + unseen, order),
            "discard": ("Discard pile", describe.discard_pile(self.catalog, p), ""),
            "destroyed": ("Out of play", [f"{name} (destroyed)" for name in self.names(p.destroyed)] + aside, ""),
        }


def scene(s: ColdState, narrator: Narrator, seat: int | None, news: Sequence[Event]) -> Scene:
    return ColdLayout(s, narrator, seat, news).draw()
