"""A seat's table as a picture."""

from collections import Counter as Tally
from collections.abc import Sequence
from typing import NamedTuple

from moondeck.engine.core import RUNNING, Event
from moondeck.games.deckbuilder import describe
from moondeck.games.deckbuilder.asking import cards_for
from moondeck.games.deckbuilder.card_faces import face_of, tip_of
from moondeck.games.deckbuilder.describe import Narrator, from_the_top, listed, names_in
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.piles import has
from moondeck.games.deckbuilder.pointing import OPEN_ZONES, enemy_key, touched
from moondeck.games.deckbuilder.state import State
from moondeck.games.deckbuilder.tables import ASKS_CARD, ASKS_WORD, SLOTS, Task
from moondeck.games.deckbuilder.wording import special_rules
from moondeck.games.deckbuilder.zones import ammo_under
from moondeck.pictures.boxes import Box, grid, side_by_side
from moondeck.pictures.scene import TABLE, Card, Chip, Chips, Counter, Label, Panel, Pile, Scene, Thing

_CARD = 134, 180
_HEAD, _MIDDLE, _HAND = (TABLE.at(0, y, TABLE.w, h) for y, h in ((0, 78), (84, 426), (516, 210)))
_PILE_WIDTH = 116
_ABREAST = 8  # cards that a row holds at about full size


class _Zone(NamedTuple):
    panel: Panel
    cards: list[tuple[str, Card]]  # each with its key


class _Layout:
    def __init__(self, s: State, narrator: Narrator, seat: int | None, news: Sequence[Event]) -> None:
        self.s, (self.t, self.catalog), self.everything = s, narrator, seat is None
        self.p = s.seats[s.core.player if seat is None else seat]
        self.marked = touched(s, self.catalog, self.p, news)
        self.asking = s.depth and s.core.end_reason == RUNNING
        self.scene = Scene(describe.question(s, self.catalog, self.p) if self.asking else "Take an action.")

    def put(self, thing: Thing, box: Box, key: str = "", tip: str = "") -> None:
        self.scene.put(thing, box, key, tip, marked=key in self.marked)

    def names(self, cards: int) -> list[str]:
        return names_in(self.catalog, self.p, cards)

    def head(self) -> None:
        s, p, catalog = self.s, self.p, self.catalog
        name, mission = list(catalog.missions.items())[s.mission]
        box, *small = side_by_side(_HEAD, (14, 2, 2.6, 2, 2.7, 3))
        terms = describe.goal_terms(s, Narrator(self.t, catalog), p)
        goals = [Chip(words, "green", "tick") if met else Chip(words, "slate", "flag") for words, met in terms]
        rules = special_rules(catalog, mission)
        title = Panel(f"Mission {name} {mission.title}".strip(), f"with the {list(catalog.characters)[p.character]}")
        self.put(title, box, tip="\n".join(["Goal", *(goal.text for goal in goals), rules]))
        self.put(Chips(tuple(goals)), box.at(8, 24, box.w - 16, 22))
        self.put(Label(rules, 13, "slate", from_top=True), box.at(8, 48, box.w - 16, 28))
        wounds = " + ".join(describe.wounds(p)) or "none"
        counters = {
            "turn": Counter("Turn", str(s.turn), "blue", "clock"),
            "wave": Counter("Wave", f"{p.wave} of {mission.last_wave}", "orange", "skull"),
            "saved": Counter("Saved", str(p.saved), "green", "person"),
            "suppression": Counter("Suppression", str(p.suppression), "teal", "bolt"),
            "wounds": Counter(f"Wounds, {p.shield} blocked" if p.shield else "Wounds", wounds, "red", "drop"),
        }
        for (key, counter), place in zip(counters.items(), small, strict=True):
            self.put(counter, place, key)

    def zone(self, key: str, cards: int, panel: Panel) -> _Zone:
        """Copies share one card, unless they are in play with something to tell them apart."""
        p, found = self.p, Tally[tuple[str, str]]()
        for slot in sorted((slot for slot in range(SLOTS) if has(cards, slot)), key=p.faces.__getitem__):
            ammo = ammo_under(p, slot).bit_count()
            notes = [f"{ammo} ammo"] * bool(ammo) + ["used"] * (key == "prepared" and has(p.used, slot))
            found[self.catalog.names[p.faces[slot]], ", ".join(notes)] += 1
        shown = []
        for (name, status), copies in found.items():
            face = face_of(self.catalog, name)
            costs = {"explored": face.badges, "choices": face.badges, "prepared": ()}.get(key, face.badges[1:])
            card = face._replace(status=status, badges=costs, copies=1 if key == "hand" else copies)
            shown += [(f"{key}:{name}", card)] * (copies if key == "hand" else 1)
        return _Zone(panel, shown)

    def zones(self, row: Box, zones: list[_Zone]) -> None:
        """Each has room for one card, and the rest of the row goes by need."""
        needs, one = [max(len(zone.cards) - 1, 0) for zone in zones], _CARD[0] + 6
        rest = (row.w - len(zones) * (one + 12)) / one
        shares = [need * min(rest / max(sum(needs), 1), 1) + max(rest - sum(needs), 0) / len(zones) for need in needs]
        for zone, box in zip(zones, side_by_side(row, [1.05 + share for share in shares]), strict=True):
            self.put(zone.panel, box)
            cells = grid(box.inset(6, top=18), len(zone.cards), _CARD)
            for (key, card), cell in zip(zone.cards, cells, strict=True):
                self.put(card, cell, key, f"{tip_of(self.catalog, card.title)}\n{card.status}".strip())

    def middle(self) -> None:
        """Two rows, of which a crowded one takes height from a sparse one."""
        front = [self.zone("explored", self.p.explored, Panel("Explored", "retrieve for their cost")), self.enemies()]
        back = self.in_play()
        above, below = (sum(len(zone.cards) for zone in row) for row in (front, back))
        height = 210 + 86 * (above > _ABREAST + 2 and below <= _ABREAST) - 86 * (below > 2 * _ABREAST > 2 * above)
        row = _MIDDLE._replace(h=height)
        self.decks(row)
        self.zones(row.at(_PILE_WIDTH + 6, 0, row.w - 2 * _PILE_WIDTH - 12, height), front)
        self.zones(_MIDDLE.inset(0, top=height + 6), back)

    def decks(self, row: Box) -> None:
        p, catalog = self.p, self.catalog
        known = [f"Card {place} is {name}." for place, name in describe.known_places(catalog, p).items()]
        area = ["Area deck, in unknown order", listed(self.names(p.area.members)), *known]
        if self.everything and (order := from_the_top(catalog, p, p.area)):
            known, area = [f"Next: {', '.join(order[:3])}"], ["Area deck, from the top", ", ".join(order)]
        lurking = listed(self.names(p.legion)).split(", ") if p.legion else []
        decks = (
            (0, "area", Pile("blue", "moon", "Area deck", p.area.size), area, known),
            (-_PILE_WIDTH, "legion", Pile("red", "horns", "Dark Legion", p.legion.bit_count()), lurking, lurking),
        )
        for x, key, pile, tip, notes in decks:
            self.put(pile, box := row.at(x, 0, _PILE_WIDTH, min(row.h, 150)), key, "\n".join(tip))
            if row.h > box.h:
                self.put(
                    Label(("\n" if len(notes) <= 4 else ", ").join(notes), 12, "slate", from_top=True),
                    box.at(4, 153, box.w - 6, 57),
                )

    def enemies(self) -> _Zone:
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
        return _Zone(Panel("Enemies", tone="red" if cards else ""), list(cards.items()))

    def in_play(self) -> list[_Zone]:
        s, p = self.s, self.p
        zones = [
            self.zone("prepared", p.prepared, Panel("Prepared", "ready to use", "green")),
            self.zone("unprepared", p.unprepared, Panel("Unprepared", "prepare for their cost")),
        ]
        if self.asking and ASKS_CARD <= top(s).task < ASKS_WORD:
            choices = cards_for(s, self.t, p, Task(top(s).task), top(s).card)
            if choices := choices & ~sum(getattr(p, zone) for zone in OPEN_ZONES):
                zones.append(self.zone("choices", choices, Panel("Choose", tone="gold")))
        return zones

    def hand_and_piles(self) -> None:
        p = self.p
        hand, *boxes = side_by_side(_HAND, (706, 190, 190, 152))
        self.zones(hand, [self.zone("hand", p.hand, Panel("Hand", tone="blue"))])
        deck = from_the_top(self.catalog, p, p.deck) if self.everything else self.names(p.deck.members)
        piles = {
            "deck": ("Draw deck", deck, ", from the top" if self.everything else ", in any order"),
            "discard": ("Discard pile", self.names(p.discard), ""),
            "destroyed": ("Destroyed", self.names(p.destroyed), ""),
        }
        for (key, (title, names, order)), box in zip(piles.items(), boxes, strict=True):
            lines = names if key == "deck" and self.everything else listed(names).split(", ") if names else []
            self.put(Panel(title, f"{len(names)}{order}"), box, key, f"{title}\n{', '.join(lines) or 'empty'}")
            self.put(Label(("\n" if len(lines) <= 12 else ", ").join(lines), 14, from_top=True), box.inset(8, top=17))


def scene(s: State, narrator: Narrator, seat: int | None, news: Sequence[Event]) -> Scene:
    layout = _Layout(s, narrator, seat, news)
    layout.head()
    layout.middle()
    layout.hand_and_piles()
    return layout.scene
