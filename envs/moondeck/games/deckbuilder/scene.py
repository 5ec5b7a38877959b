"""A seat's table as a picture."""

from collections import Counter as Tally
from collections.abc import Sequence
from typing import NamedTuple

from moondeck.authoring import RUNNING, Event, has
from moondeck.games.deckbuilder import describe
from moondeck.games.deckbuilder.asking import cards_for
from moondeck.games.deckbuilder.card_faces import face_of, tip_of
from moondeck.games.deckbuilder.describe import Narrator, from_the_top, listed, names_in
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.pointing import OPEN_ZONES, enemy_key, touched
from moondeck.games.deckbuilder.state import State
from moondeck.games.deckbuilder.tables import ASKS_CARD, ASKS_WORD, SLOTS, Task
from moondeck.games.deckbuilder.wording import special_rules
from moondeck.games.deckbuilder.zones import ammo_under
from moondeck.pictures import (
    TABLE,
    Box,
    Card,
    Chip,
    Chips,
    Counter,
    Label,
    Panel,
    Pile,
    Scene,
    Thing,
    grid,
    side_by_side,
)

_CARD = 134, 180
_HEAD, _MIDDLE, _HAND = (TABLE.at(0, y, TABLE.w, h) for y, h in ((0, 78), (84, 426), (516, 210)))
_PILE_WIDTH = 116
_ABREAST = 8  # cards that a row holds at about full size


class Zone(NamedTuple):
    panel: Panel
    cards: list[tuple[str, Card]]  # each with its key


class Layout:
    """Assault on Luna's. The Long Cold's changes the parts that are its own."""

    ENEMY_PILE = "Dark Legion"
    rows = _HEAD, _MIDDLE, _HAND

    def __init__(self, s: State, narrator: Narrator, seat: int | None, news: Sequence[Event]) -> None:
        self.s, (self.t, self.catalog), self.everything = s, narrator, seat is None
        self.p = s.seats[s.core.player if seat is None else seat]
        self.asking = s.depth and s.core.end_reason == RUNNING
        self.marked, self.scene = self.touched(news), Scene(self.prompt())

    def touched(self, news: Sequence[Event]) -> set[str]:
        return touched(self.s, self.catalog, self.p, news)

    def prompt(self) -> str:
        return describe.question(self.s, self.catalog, self.p) if self.asking else "Take an action."

    def face(self, name: str) -> Card:
        return face_of(self.catalog, name)

    def tip(self, name: str) -> str:
        return tip_of(self.catalog, name)

    def draw(self) -> Scene:
        self.head()
        self.middle()
        self.hand_and_piles()
        return self.scene

    def put(self, thing: Thing, box: Box, key: str = "", tip: str = "") -> None:
        self.scene.put(thing, box, key, tip, marked=key in self.marked)

    def names(self, cards: int) -> list[str]:
        return names_in(self.catalog, self.p, cards)

    def briefing(self) -> tuple[Panel, list[tuple[str, bool]], str]:
        """The mission's title, its terms and its special rules."""
        catalog = self.catalog
        name, mission = list(catalog.missions.items())[self.s.mission]
        title = Panel(
            f"Mission {name} {mission.title}".strip(), f"with the {list(catalog.characters)[self.p.character]}"
        )
        return title, describe.goal_terms(self.s, Narrator(self.t, catalog), self.p), special_rules(catalog, mission)

    def counters(self) -> dict[str, Counter]:
        p, wounds = self.p, " + ".join(describe.wounds(self.p)) or "none"
        return {
            "turn": Counter("Turn", str(self.s.turn), "blue", "clock"),
            "wave": Counter("Wave", f"{p.wave} of {self.t.missions[self.s.mission].last_wave}", "orange", "skull"),
            "saved": Counter("Saved", str(p.saved), "green", "person"),
            "suppression": Counter("Suppression", str(p.suppression), "teal", "bolt"),
            "wounds": Counter(f"Wounds, {p.shield} blocked" if p.shield else "Wounds", wounds, "red", "drop"),
        }

    def head(self) -> None:
        box, *small = side_by_side(self.rows[0], (14, 2, 2.6, 2, 2.7, 3))
        title, terms, rules = self.briefing()
        goals = [Chip(words, "green", "tick") if met else Chip(words, "slate", "flag") for words, met in terms]
        self.put(title, box, tip="\n".join(["Goal", *(goal.text for goal in goals), rules]))
        self.put(Chips(tuple(goals)), box.at(8, 24, box.w - 16, 22))
        self.put(Label(rules, 13, "slate", from_top=True), box.at(8, 48, box.w - 16, 28))
        for (key, counter), place in zip(self.counters().items(), small, strict=True):
            self.put(counter, place, key)

    def notes(self, key: str, slot: int) -> list[str]:
        ammo = ammo_under(self.p, slot).bit_count()
        return [f"{ammo} ammo"] * bool(ammo) + ["used"] * (key == "prepared" and has(self.p.used, slot))

    def zone(self, key: str, cards: int, panel: Panel) -> Zone:
        """Copies share one card, unless they are in play with something to tell them apart."""
        p, found = self.p, Tally[tuple[str, str]]()
        for slot in sorted((slot for slot in range(SLOTS) if has(cards, slot)), key=p.faces.__getitem__):
            found[self.catalog.names[p.faces[slot]], ", ".join(self.notes(key, slot))] += 1
        shown = []
        for (name, status), copies in found.items():
            face = self.face(name)
            costs = {"hand": face.badges[1:], "unprepared": face.badges[1:], "prepared": ()}.get(key, face.badges)
            card = face._replace(status=status, badges=costs, copies=1 if key == "hand" else copies)
            shown += [(f"{key}:{name}", card)] * (copies if key == "hand" else 1)
        return Zone(panel, shown)

    def zones(self, row: Box, zones: list[Zone]) -> None:
        """Each has room for one card, and the rest of the row goes by need."""
        needs, one = [max(len(zone.cards) - 1, 0) for zone in zones], _CARD[0] + 6
        rest = (row.w - len(zones) * (one + 12)) / one
        shares = [need * min(rest / max(sum(needs), 1), 1) + max(rest - sum(needs), 0) / len(zones) for need in needs]
        for zone, box in zip(zones, side_by_side(row, [1.05 + share for share in shares]), strict=True):
            self.put(zone.panel, box)
            cells = grid(box.inset(6, top=18), len(zone.cards), _CARD)
            for (key, card), cell in zip(zone.cards, cells, strict=True):
                self.put(card, cell, key, f"{self.tip(card.title)}\n{card.status}".strip())

    def middle(self) -> None:
        """Two rows, of which a crowded one takes height from a sparse one."""
        front, back, middle = self.front(), [*self.in_play(), *self.choices()], self.rows[1]
        above, below = (sum(len(zone.cards) for zone in row) for row in (front, back))
        crowding = (above > _ABREAST + 2 and below <= _ABREAST) - (below > 2 * _ABREAST > 2 * above)
        height = (middle.h - 6) // 2 + middle.h * 86 // _MIDDLE.h * crowding
        row = middle._replace(h=height)
        self.decks(row)
        self.zones(row.at(_PILE_WIDTH + 6, 0, row.w - 2 * _PILE_WIDTH - 12, height), front)
        self.zones(middle.inset(0, top=height + 6), back)

    def front(self) -> list[Zone]:
        return [self.zone("explored", self.p.explored, Panel("Explored", "retrieve for their cost")), self.enemies()]

    def decks(self, row: Box) -> None:
        p, catalog = self.p, self.catalog
        known = [f"Card {place} is {name}." for place, name in describe.known_places(catalog, p).items()]
        area = ["Area deck, in unknown order", listed(self.names(p.area.members)), *known]
        if self.everything and (order := from_the_top(catalog, p, p.area)):
            known, area = [f"Next: {', '.join(order[:3])}"], ["Area deck, from the top", ", ".join(order)]
        lurking = listed(self.names(p.legion)).split(", ") if p.legion else []
        decks = (
            (0, "area", Pile("blue", "moon", "Area deck", p.area.size), area, known),
            (-_PILE_WIDTH, "legion", Pile("red", "horns", self.ENEMY_PILE, p.legion.bit_count()), lurking, lurking),
        )
        for x, key, pile, tip, notes in decks:
            self.put(pile, box := row.at(x, 0, _PILE_WIDTH, min(row.h, 150)), key, "\n".join(tip))
            if row.h > box.h + 16:
                self.put(
                    Label(("\n" if len(notes) <= 4 else ", ").join(notes), 12, "slate", from_top=True),
                    box.at(4, 153, box.w - 6, min(row.h - 153, 57)),
                )

    def enemies(self) -> Zone:
        p, cards = self.p, dict[str, Card]()
        for enemy in (p.enemies[place] for place in range(p.enemy_count)):
            key, face = (
                enemy_key(self.catalog, p, enemy),
                face_of(self.catalog, self.catalog.names[p.faces[enemy.slot]]),
            )
            damage = {"lethal": enemy.lethal, "bashing": enemy.bashing}
            badges = (*face.badges, *(Chip(f"{amount} {kind}", "gold") for kind, amount in damage.items() if amount))
            copies = cards[key].copies + 1 if key in cards else 1
            cards[key] = face._replace(badges=badges, status="attacked" * enemy.held, copies=copies)
        return Zone(Panel("Enemies", tone="red" if cards else ""), list(cards.items()))

    def in_play(self) -> list[Zone]:
        return [
            self.zone("prepared", self.p.prepared, Panel("Prepared", "ready to use", "green")),
            self.zone("unprepared", self.p.unprepared, Panel("Unprepared", "prepare for their cost")),
        ]

    def choices(self) -> list[Zone]:
        s, p, zones = self.s, self.p, []
        if self.asking and ASKS_CARD <= top(s).task < ASKS_WORD:
            choices = cards_for(s, self.t, p, Task(top(s).task), top(s).card)
            if choices := choices & ~sum(getattr(p, zone) for zone in OPEN_ZONES):
                zones.append(self.zone("choices", choices, Panel("Choose", tone="gold")))
        return zones

    def piles(self) -> dict[str, tuple[str, list[str], str]]:
        """Each with its title, its cards, and a note on their order."""
        p = self.p
        deck = from_the_top(self.catalog, p, p.deck) if self.everything else self.names(p.deck.members)
        return {
            "deck": ("Draw deck", deck, ", from the top" if self.everything else ", in any order"),
            "discard": ("Discard pile", self.names(p.discard), ""),
            "destroyed": ("Destroyed", self.names(p.destroyed), ""),
        }

    def hand_and_piles(self) -> None:
        hand, *boxes = side_by_side(self.rows[2], (706, 190, 190, 152))
        self.zones(hand, [self.zone("hand", self.p.hand, Panel("Hand", tone="blue"))])
        for (key, (title, names, order)), box in zip(self.piles().items(), boxes, strict=True):
            lines = names if key == "deck" and self.everything else listed(names).split(", ") if names else []
            self.put(Panel(title, f"{len(names)}{order}"), box, key, f"{title}\n{', '.join(lines) or 'empty'}")
            self.put(Label(("\n" if len(lines) <= 12 else ", ").join(lines), 14, from_top=True), box.inset(8, top=17))


def scene(s: State, narrator: Narrator, seat: int | None, news: Sequence[Event]) -> Scene:
    return Layout(s, narrator, seat, news).draw()
