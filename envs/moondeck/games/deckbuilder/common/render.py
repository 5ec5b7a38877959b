"""A seat's table as a picture, which each game completes, and the keys of the pieces that both games have.

A card's key is "zone:name", and a pile's is its name.
"""

from abc import ABC, abstractmethod
from collections import Counter as Tally
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from moondeck.authoring import RUNNING, Event, has, pictures
from moondeck.pictures import TABLE, Box, Card, Chip, Chips, Counter, Label, Panel, Pile, Scene, Thing
from .content.catalog import Catalog
from .content.tables import Tables
from .rules import actions, zones
from .rules.events import PER_SEAT, EventKind
from .rules.state import State
from .text import from_the_top, known_places, names_in, prepare_text, slots_in, tallied

LOOKS = {
    "instant": ("blue", "chevrons"),
    "person": ("green", "person"),
    "animal": ("green", "paw"),
    "melee": ("orange", "blade"),
    "thrown": ("orange", "grenade"),
    "firearm": ("orange", "gun"),
    "supply": ("gold", "bullets"),
    "trap": ("brown", "spikes"),
    "vehicle": ("teal", "rover"),
    "facility": ("teal", "dome"),
    "training": ("violet", "star"),
    "medical": ("pink", "cross"),
    "equipment": ("gold", "battery"),
    "armor": ("slate", "shield"),
}
ENEMY_ICONS = ("hood", "skull", "fangs", "horns")


def player_card(catalog: Catalog, name: str, text: str) -> Card:
    """The first badge is the cost of retrieving it, and the second that of preparing it."""
    card = catalog.cards[name]
    prepare = prepare_text(catalog, card).replace("ammunition", "ammo")
    badges = (Chip(str(card.retrieve), "slate", "fetch"), *[Chip(prepare, "slate", "wrench")] * bool(prepare))
    return Card(name, text, *LOOKS["instant" if card.is_instant else card.type], kind=card.type, badges=badges)


OPEN_ZONES = ("hand", "explored", "unprepared", "prepared")  # cards asked for from elsewhere lie in "choices"
KEY_BY_WORD = dict.fromkeys((actions.EXPLORE, actions.TAKE_TOP, actions.TOP, actions.BOTTOM), "area")
KEY_BY_WORD |= {actions.ARM: "wounds", actions.LEG: "wounds", actions.COUNT_SAVED: "saved"}
_TOUCHED = {
    "hand:{card}": (EventKind.DREW,),
    "explored:{card}": (EventKind.EXPLORED,),
    "unprepared:{card}": (EventKind.DEPLOYED, EventKind.RETRIEVED),
    "prepared:{card}": (EventKind.PREPARED, EventKind.USED, EventKind.REACTED),
    "prepared:{other}": (EventKind.LOADED, EventKind.SPENT_AMMO),
    "prepared:{cured}": (EventKind.CURED,),
    "discard": (EventKind.PLAYED, EventKind.PAID, EventKind.DISCARDED, EventKind.DRIVEN_OFF, EventKind.RECOVERED),
    "destroyed": (EventKind.DESTROYED,),
    "legion": (EventKind.KILLED,),
    "area": (EventKind.BURIED,),
    "wounds": (EventKind.WOUNDED, EventKind.HEALED, EventKind.PREVENTED),
    "saved": (EventKind.SAVED, EventKind.COUNTED),
    "wave": (EventKind.WAVE,),
}
KEY_BY_EVENT: dict[int, str] = {kind: key for key, kinds in _TOUCHED.items() for kind in kinds}


def touched_by(catalog: Catalog, event: Event, keys: Mapping[int, str]) -> set[str]:
    """The piece that an event marks, if `keys` has one for its kind."""
    kind = event.kind % PER_SEAT
    if kind == EventKind.RETRIEVED and event.source:
        return {"discard"}
    names = {"card": catalog.names[event.subject], "other": catalog.names.get(event.source), "cured": catalog.CURED}
    return {keys[kind].format(**names)} if kind in keys else set()


_CARD, _NARROW_CARD = (168, 184), 134
_HEAD, _MIDDLE, _HAND = (TABLE.at(0, y, TABLE.w, h) for y, h in ((0, 82), (88, 428), (522, 204)))
_PILE_WIDTH = 116
_ABREAST = 8  # cards that a row holds at about full size


class Tray(NamedTuple):
    """A panel with the cards that lie on it."""

    panel: Panel
    cards: list[tuple[str, Card]]  # each with its key


class Layout(ABC):
    """A game's subclass gives what is its own: its cards' faces, its words, and its enemies."""

    ENEMY_PILE: ClassVar[str]  # its title
    rows = _HEAD, _MIDDLE, _HAND

    def __init__(self, s: State, t: Tables, catalog: Catalog, seat: int | None, marked: set[str]) -> None:
        self.s, self.t, self.catalog, self.everything, self.marked = s, t, catalog, seat is None, marked
        self.p = s.seats[s.core.player if seat is None else seat]
        self.asking = s.depth and s.core.end_reason == RUNNING
        self.scene = Scene(self.prompt())

    @abstractmethod
    def prompt(self) -> str: ...
    @abstractmethod
    def face(self, name: str) -> Card: ...
    @abstractmethod
    def enemy_tip(self, name: str) -> str: ...
    @abstractmethod
    def briefing(self) -> tuple[Panel, list[tuple[str, bool]], str]:
        """The mission's title, its terms with whether each is met, and its special rules."""

    @abstractmethod
    def front(self) -> list[Tray]:
        """The row between the area deck and the enemy pile."""

    @abstractmethod
    def choices(self) -> list[Tray]:
        """The answers to the open question that are not on the table."""

    def draw(self) -> Scene:
        self.head()
        self.middle()
        self.hand_and_piles()
        return self.scene

    def put(self, thing: Thing, box: Box, key: str = "", tip: str = "") -> None:
        self.scene.put(thing, box, key, tip, marked=key in self.marked)

    def tip(self, name: str) -> str:
        if not (card := self.catalog.cards.get(name)):
            return self.enemy_tip(name)
        prepare = f", prepare: {cost}" if (cost := prepare_text(self.catalog, card)) else ""
        return f"{name}\n{card.type.capitalize()}. Retrieve: {card.retrieve}{prepare}.\n{self.face(name).text}"

    def names(self, cards: int) -> list[str]:
        return names_in(self.catalog, self.p, cards)

    @abstractmethod
    def own_counters(self) -> tuple[dict[str, Counter], list[str]]:
        """The one counter that is the game's own, by its key, and the names of the wounds."""

    def counters(self) -> dict[str, Counter]:
        p, (own, wounds) = self.p, self.own_counters()
        blocked = f"Blocks {p.shield}" if p.shield else ""
        return {
            "turn": Counter("Turn", str(self.s.turn), "blue", "clock"),
            "wave": Counter("Wave", f"{p.wave} of {self.t.missions[self.s.mission].last_wave}", "orange", "skull"),
            "saved": Counter("Saved", str(p.saved), "green", "person"),
            **own,
            "wounds": Counter(blocked or "Wounds", " + ".join(wounds) or "none", "red", "drop"),
        }

    def head(self) -> None:
        box, *small = pictures.side_by_side(self.rows[0], (15.6, 1.8, 2.6, 1.9, 2.8, 3.1))
        title, terms, rules = self.briefing()
        goals = [Chip(words, "green", "tick") if met else Chip(words, "slate", "flag") for words, met in terms]
        self.put(title, box, tip="\n".join(["Goal", *(goal.text for goal in goals), rules]))
        self.put(Chips(tuple(goals)), box.at(8, 23, box.w - 16, 21))
        self.put(Label(rules, tone="slate", from_top=True), box.at(8, 47, box.w - 16, 33))
        for (key, counter), place in zip(self.counters().items(), small, strict=True):
            self.put(counter, place, key)

    def notes(self, key: str, slot: int) -> list[str]:
        ammo = zones.ammo_under(self.p, slot).bit_count()
        return [f"{ammo} ammo"] * bool(ammo) + ["used"] * (key == "prepared" and has(self.p.used, slot))

    def tray(self, key: str, cards: int, panel: Panel) -> Tray:
        """Copies share one card, unless they are in play with something to tell them apart."""
        p, found = self.p, Tally[tuple[str, str]]()
        for slot in sorted(slots_in(cards), key=p.faces.__getitem__):
            found[self.catalog.names[p.faces[slot]], ", ".join(self.notes(key, slot))] += 1
        shown = []
        for (name, status), copies in found.items():
            face = self.face(name)
            costs = {"hand": face.badges[1:], "unprepared": face.badges[1:], "prepared": ()}.get(key, face.badges)
            card = face._replace(status=status, badges=costs, copies=1 if key == "hand" else copies)
            shown += [(f"{key}:{name}", card)] * (copies if key == "hand" else 1)
        return Tray(panel, shown)

    def trays(self, row: Box, trays: list[Tray]) -> None:
        """Each has room for one card, and the rest of the row goes by need."""
        needs, one = [max(len(tray.cards) - 1, 0) for tray in trays], _NARROW_CARD + 6
        rest = (row.w - len(trays) * (one + 12)) / one
        shares = [need * min(rest / max(sum(needs), 1), 1) + max(rest - sum(needs), 0) / len(trays) for need in needs]
        for tray, box in zip(trays, pictures.side_by_side(row, [1.05 + share for share in shares]), strict=True):
            self.put(tray.panel, box)
            cells = pictures.grid(box.inset(6, top=18), len(tray.cards), _CARD)
            for (key, card), cell in zip(tray.cards, cells, strict=True):
                self.put(card, cell, key, f"{self.tip(card.title)}\n{card.status}".strip())

    def middle(self) -> None:
        """Two rows, of which a crowded one takes height from a sparse one."""
        front, back, middle = self.front(), [*self.in_play(), *self.choices()], self.rows[1]
        above, below = (sum(len(tray.cards) for tray in row) for row in (front, back))
        crowding = (above > _ABREAST + 2 and below <= _ABREAST) - (below > 2 * _ABREAST > 2 * above)
        height = (middle.h - 6) // 2 + middle.h * 86 // _MIDDLE.h * crowding
        row = middle._replace(h=height)
        self.decks(row)
        self.trays(row.at(_PILE_WIDTH + 6, 0, row.w - 2 * _PILE_WIDTH - 12, height), front)
        self.trays(middle.inset(0, top=height + 6), back)

    def decks(self, row: Box) -> None:
        p, catalog = self.p, self.catalog
        known = [f"Card {place} is {name}." for place, name in known_places(catalog, p).items()]
        area = ["Area deck, in unknown order", tallied(self.names(p.area.members)), *known]
        if self.everything and (order := from_the_top(catalog, p, p.area)):
            known, area = [f"Next: {', '.join(order[:3])}"], ["Area deck, from the top", ", ".join(order)]
        lurking = tallied(self.names(p.enemy_pile)).split(", ") if p.enemy_pile else []
        decks = (
            (0, "area", Pile("blue", "moon", "Area deck", p.area.size), area, known),
            (-_PILE_WIDTH, "legion", Pile("red", "horns", self.ENEMY_PILE, p.enemy_pile.bit_count()), lurking, lurking),
        )
        for x, key, pile, tip, notes in decks:
            self.put(pile, box := row.at(x, 0, _PILE_WIDTH, min(row.h, 124)), key, "\n".join(tip))
            if notes and row.h > box.h + 16 * min(len(notes), 4):  # or else only its tip has them
                label = Label(("\n" if len(notes) <= 5 else ", ").join(notes), tone="slate", from_top=True)
                self.put(label, box.at(2, box.h + 3, box.w - 2, row.h - box.h - 3))

    def in_play(self) -> list[Tray]:
        return [
            self.tray("prepared", self.p.prepared, Panel("Prepared", "ready to use", "green")),
            self.tray("unprepared", self.p.unprepared, Panel("Unprepared", "prepare for their cost")),
        ]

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
        hand, *boxes = pictures.side_by_side(self.rows[2], (650, 222, 222, 144))
        rows = (hand.h - 29) // 16  # of text
        self.trays(hand, [self.tray("hand", self.p.hand, Panel("Hand", tone="blue"))])
        for (key, (title, names, order)), box in zip(self.piles().items(), boxes, strict=True):
            lines = names if key == "deck" and self.everything else tallied(names).split(", ") if names else []
            self.put(Panel(title, f"{len(names)}{order}"), box, key, f"{title}\n{', '.join(lines) or 'empty'}")
            self.put(Label(("\n" if len(lines) <= rows else ", ").join(lines), from_top=True), box.inset(6, top=17))
