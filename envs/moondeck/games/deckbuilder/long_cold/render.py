"""A seat's table as a picture, with the other players in a strip above it.

Keys say which of its pieces a move is about, and which the last move touched.
"""

from collections.abc import Sequence
from functools import lru_cache

from moondeck.authoring import RUNNING, Event, has, one_of
from moondeck.pictures import TABLE, Card, Chip, Counter, Label, Panel, Scene, side_by_side
from ..common.render import ENEMY_ICONS, KEY_BY_EVENT, KEY_BY_WORD, OPEN_ZONES, Layout, Tray, player_card, touched_by
from ..common.rules.actions import ATTACK, BY_FACE, TARGET
from ..common.rules.events import PER_SEAT, EventKind
from ..common.rules.tasks import top
from ..common.text import counted, enemies_of, in_play, names_in, open_question, slots_in, tallied, that_hold
from .content.catalog import ColdCatalog
from .rules import actions, campaign, flow, questions
from .rules.state import ColdEventKind, ColdSeat, ColdState, Zombie
from .rules.task_kinds import ColdCardQuestion, in_discard, is_card_question, is_enemy_question
from .text import view
from .text.action_names import Narrator, condition_of
from .text.cards import card_text, zombie_text

_OPEN_ZONES = (*OPEN_ZONES, "joint")
_WORDS = KEY_BY_WORD | {actions.COMPANION: "wounds", actions.SCOUT_JOINT: "joint deck", actions.DISCARD: "discard"}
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
    name = narrator.catalog.names[questions.face_asked(s, narrator.tables, p, kind, slot)]
    return f"{'choices' if in_discard(kind) or kind == ColdCardQuestion.TAKE_BACK else zone}:{name}"


def clicks(s: ColdState, narrator: Narrator, action: int) -> tuple[str, ...]:
    (t, catalog, options), p = narrator, s.seats[s.core.player]
    if action < ATTACK or actions.TRAVEL <= action <= actions.SEAT or action >= actions.CHARACTER:
        return (_WORDS[action],) if action in _WORDS else ()
    if action < BY_FACE:
        owner = s.seats[top(s).on] if s.depth else p
        place = action - (ATTACK if action < TARGET else TARGET)
        return (zombie_key(catalog, owner, owner.enemies[place]),)
    if actions.SEAT < action < actions.ZOMBIE:
        return (f"seat {(p.number + action - actions.SEAT) % options.players}",)
    slot = questions.answer_in(s, t, p, top(s).kind, top(s).card, action) if s.depth else flow.card_in(t, p, action)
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


_STRIP = TABLE.at(0, 88, TABLE.w, 92)
_ROWS_UNDER_A_STRIP = TABLE.at(0, 186, TABLE.w, 366), TABLE.at(0, 558, TABLE.w, 168)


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
        self.narrator, self.players, self.viewer = narrator, narrator.options.players, seat
        marked = touched(s, narrator.catalog, s.seats[s.core.player if seat is None else seat], events)
        super().__init__(s, narrator.tables, narrator.catalog, seat, marked)
        self.others = [s.seats[(self.p.number + k) % self.players] for k in range(1, self.players)]
        if self.others:
            self.rows = self.rows[0], *_ROWS_UNDER_A_STRIP

    def prompt(self) -> str:
        if self.asking:
            return view.question(self.s, self.narrator, self.viewer)
        return f"{view.mover_name(self.s, self.narrator, self.viewer).capitalize()} may take an action."

    def face(self, name: str) -> Card:
        return _face(self.catalog, name)

    def enemy_tip(self, name: str) -> str:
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
            f"retries left: {campaign.retries_left(s, t)}": options.retries or options.hardcore,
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
            unprepared, discard = in_play(catalog, p, p.unprepared), tallied(view.discard_pile(catalog, p))
            more = [f"Unprepared: {unprepared}", f"Discard pile: {discard}"]
            panel = Panel(self.who(p), "; ".join(facts), "gold" if to_move else "red" if p.enemy_count else "")
            self.put(panel, box, f"seat {p.number}", "\n".join([self.who(p), *lines, *more]))
            self.put(Label("\n".join(lines), from_top=True), box.inset(5, top=17))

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
        slots = slots_in(questions.answers(s, self.narrator.tables, p, top(s).kind, top(s).card))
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
