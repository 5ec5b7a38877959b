"""The game as a picture, and the pieces in it that a player clicks to make a move. A card's key is its name."""

from collections.abc import Sequence

from moondeck.authoring import Event, has
from moondeck.pictures import TABLE, Box, Counter, Label, Panel, Pile, PlayingCard, Scene, Slot, side_by_side
from .content import CARDS, COLUMNS, DEALT_PER_COLUMN, FLEET_START, NAMES, RANKS, SUITS, Tables
from .rules.actions import COLONY, DRAW, FIRST_MOVE, FLEET, RECYCLE, card_and_place
from .rules.cards import SPADES, names_of
from .rules.events import EventKind
from .rules.fleet import is_unplayed
from .rules.state import State

_SUIT_ICONS = ("spade", "club", "heart", "diamond")
_W, _H = 108, 150  # of a card
_COLUMNS = side_by_side(TABLE._replace(w=514), [1] * COLUMNS)
_COLONIES, _COUNTERS = TABLE.at(520, 0, 514, 190), TABLE.at(1040, 0, 216, 190)
_FLEET = TABLE.at(520, 196, 736, 530)


class _Layout:
    def __init__(self, s: State, everything: bool, events: Sequence[Event]) -> None:
        self.s, self.everything, self.scene = (
            s,
            everything,
            Scene("You may move a card. Build each colony from its ace up."),
        )
        self.marked = {event.subject for event in events if event.kind not in (EventKind.DEALT, EventKind.RECYCLED)}
        self.boxes: dict[int, Box] = {}  # of the cards
        self.origins: dict[int, Box] = {COLONY: _COLONIES, FLEET: _FLEET}  # of the last move's arrow, by place

    def card(self, card: int, box: Box, status: str = "") -> None:
        thing = PlayingCard(RANKS[card // 4], _SUIT_ICONS[card % 4], status)
        self.scene.put(thing, box, NAMES[card], marked=card in self.marked)
        self.boxes[card] = box

    def column(self, c: int) -> None:
        column, panel = self.s.columns[c], _COLUMNS[c]
        self.scene.put(Panel(f"Column {c + 1}"), panel, f"column {c + 1}")
        buried = [self.s.deal[c * DEALT_PER_COLUMN + k] for k in range(column.buried)]
        run = [card for card in reversed(range(CARDS)) if has(column.run, card)]
        box = panel.at(8, 28, _W, _H)
        if not buried and not run:
            self.scene.put(Slot(), box)
        for k, card in enumerate(buried + run):
            box = panel.at(8, 28 + 33 * k, _W, _H)
            if k >= len(buried):
                self.card(card, box)
            elif k == 0 or self.everything:
                self.card(card, box, "hidden" if k else "region")
            else:
                self.scene.put(Pile("blue", "moon", "terrain"), box)
        self.origins[c] = box

    def colonies(self) -> None:
        self.scene.put(Panel("Colonies"), _COLONIES, "colonies")
        for suit, icon in enumerate(_SUIT_ICONS):
            box, built = _COLONIES.at(12 + 127 * suit, 28, _W, _H), self.s.colonies & SPADES << suit
            if built:
                self.card(built.bit_length() - 1, box)
            else:
                self.scene.put(Slot(icon), box, f"colony {SUITS[suit]}")
        buried = sum(self.s.columns[c].buried for c in range(COLUMNS))
        counters = (
            Counter("In the colonies", f"{self.s.colonies.bit_count()} of {CARDS}", "green", "dome"),
            Counter("Still buried", str(buried), "blue", "moon"),
            Counter("Moves", str(self.s.core.steps), "gold", "clock"),
        )
        for k, counter in enumerate(counters):
            self.scene.put(counter, _COUNTERS.at(0, 65 * k, _COUNTERS.w, 60))

    def open_fleet(self, moved: int | None) -> None:
        self.scene.put(Panel("Fleet", "any card may be played"), _FLEET)
        for card in range(CARDS):
            box = _FLEET.at(7 + 56 * (card // 4), 44 + 120 * (card % 4), 51, 96)
            if has(self.s.fleet, card):
                self.card(card, box)
            else:
                self.scene.put(Slot(label=RANKS[card // 4]), box)
            if card == moved:
                self.origins[FLEET] = box

    def drawn_fleet(self) -> None:
        s = self.s
        discards = [index for index in range(s.discard, FLEET_START - 1, -1) if is_unplayed(s, index)]
        fleet = [index for index in range(s.discard + 1, CARDS) if is_unplayed(s, index)]
        self.scene.put(Panel("Fleet", "only the top discard may be played"), _FLEET)
        self.scene.put(Pile("blue", "rocket", "Fleet", len(fleet)), _FLEET.at(12, 28, _W, _H), "fleet")
        self.origins[FLEET] = top = _FLEET.at(139, 28, _W, _H)
        if discards:
            self.card(s.deal[discards[0]], top)
        else:
            self.scene.put(Slot(label="Discards"), top)
        y = 186
        for title, pile in (("The other discards, top first", discards[1:]), ("The fleet, top first", fleet)):
            self.scene.put(Label(title if pile else "", tone="slate"), _FLEET.at(10, y, 400, 18))
            for k, index in enumerate(pile):
                box = _FLEET.at(7 + 56 * (k % 13), y + 21 + 73 * (k // 13), 51, 68)
                if index < s.undrawn or self.everything:
                    self.card(s.deal[index], box, "out of reach")
                else:
                    self.scene.put(Pile("blue", "rocket"), box)
            y += 23 * bool(pile) + 73 * -(-len(pile) // 13)


def scene(s: State, t: Tables, seat: int | None, events: Sequence[Event]) -> Scene:
    layout, move = _Layout(s, seat is None, events), next((e for e in events if e.kind == EventKind.MOVED), None)
    for c in range(COLUMNS):
        layout.column(c)
    layout.colonies()
    if t.open_fleet:
        layout.open_fleet(move.subject if move else None)
    else:
        layout.drawn_fleet()
        layout.scene.prompt = "You may move a card, draw from the fleet, or put the top discard back."
    if move:
        layout.scene.point(layout.origins[move.source], layout.boxes[move.subject])
    return layout.scene


def clicks(s: State, t: Tables, action: int) -> tuple[str, ...]:
    if action < FIRST_MOVE:
        return ("fleet",) if action in (DRAW, RECYCLE) else ()
    card, place = card_and_place(action)
    if place == COLONY:
        return NAMES[card], NAMES[card - 4] if card >= 4 else f"colony {SUITS[card]}", "colonies"
    return NAMES[card], f"column {place + 1}", *names_of(s.columns[place].run)[-1:]
