"""The table as a picture. Secrets come through `seat_facts` and `knowledge` alone."""

import re
from collections import Counter
from collections.abc import Sequence

from moondeck.authoring import NOBODY, Event, has
from moondeck.pictures import TABLE, Box, Card, Chip, Chips, Label, Panel, Scene, Slot, Track, grid, side_by_side
from ..content.catalog import catalog, names
from ..content.sizes import ROOMS, ROUNDS
from ..content.tables import Tables
from ..rules import escape, knowledge
from ..rules.events import EventKind
from ..rules.state import Question, State, is_escaping
from ..text import cards
from ..text.endings import is_decided, side_at_end
from ..text.phrases import counted, members, players
from ..text.prompts import is_asking, prompt
from ..text.seat_facts import HIDDEN, SeatFacts, facts_of
from ..text.sentences import SENTENCES
from .station import SEAT_TONES, figure_of, put_station

_STATUS, _ROUND_CARDS, _OWN = TABLE.at(0, 0, 722, 24), TABLE.at(0, 28, 722, 138), TABLE.at(0, 538, TABLE.w, 188)
_SEATS = TABLE.at(730, 0, 526, 532)
_TEAMS = {
    HIDDEN: ("slate", "card", ""),
    "Good Human": ("green", "person", "Get a Good Human and the Evidence aboard, and keep the Alien's side out."),
    "Bad Human": ("orange", "person", "Get a Bad Human aboard, with the Alien or a known Infected in quarantine."),
    "Alien": ("red", "alien", "Get yourself or an Infected aboard and free, or let no human escape."),
    "Infected": ("lime", "bug", "You are on the Alien's side, and win only if you are aboard, free and alive."),
}
_EXPOSURE = {HIDDEN: "white", "No effect": "green", "Lethal radiation": "orange", "Infected": "violet"}
_HARMFUL = ("Lethal radiation", "Infected")
_MARKS = {"the revealed Alien": "revealed", "in quarantine": "quarantine", "will miss a turn": "stunned"}
# An event's sentence says which of its numbers are seats and rooms.
_NAMED = {kind: re.findall(r"\{(\w+):(seat|room)\}", sentence) for kind, sentence in SENTENCES.items()}
_UNMARKED = (EventKind.SEATED, EventKind.DEALT, EventKind.ROUND, EventKind.TURN)


def scene(s: State, t: Tables, seat: int | None, events: Sequence[Event]) -> Scene:
    picture, marked = Scene(prompt(s, t, seat) if is_asking(s) else ""), _touched(s, events)
    known = [facts_of(s, t, seat, other) for other in range(t.limits.players)]
    _put_status(picture, s, t)
    _put_round_cards(picture, s, t, seat)
    put_station(picture, s, t, marked)
    height = (_SEATS.h + 3) // len(known)
    for other, facts in enumerate(known):
        box = _SEATS.at(0, other * height, _SEATS.w, height - 3)
        _put_seat(picture, s, t, other, facts, box, other == seat, f"seat {other}" in marked)
    owner = s.core.player if seat is None else seat
    powers = s.powers if seat is None and s.revealed_alien else knowledge.known_powers(s, owner)
    title = "Your cards" if seat == owner else f"Player {owner}'s cards"
    _put_own_cards(picture, s, owner, known[owner], powers, title)
    return picture


def _touched(s: State, events: Sequence[Event]) -> set[str]:
    keys = set()
    for event in (event for event in events if event.kind not in _UNMARKED):
        for part, kind in _NAMED[EventKind(event.kind)]:
            number = getattr(event, part)
            if kind == "room":
                number = s.place_of[number] if number < ROOMS else number - ROOMS
            keys.add(f"{kind} {number}")
    return keys


def _put_status(picture: Scene, s: State, t: Tables) -> None:
    picture.put(Label(f"Round {s.round} of {ROUNDS}", 17, bold=True), _STATUS.at(2, 0, 104, 24))
    picture.put(Track("dot", ("gold",) * s.round + ("",) * (ROUNDS - s.round)), _STATUS.at(106, 4, 136, 16))
    chips = (
        Chip(f"player {s.first} first"),
        Chip(f"Lab: {counted(s.purges_left, 'discard')} left", "slate", "flask"),
        Chip("shuttle ready", "green", "rocket") if s.ready else Chip("shuttle not ready", "slate", "rocket"),
    )
    picture.put(Chips(chips, to_right=True), _STATUS.at(246, 1, _STATUS.w - 246, 21))


def _put_round_cards(picture: Scene, s: State, t: Tables, seat: int | None) -> None:
    def objective(number: int, status: str) -> Card:
        name = names("all_objectives")[number]
        return Card(name, cards.objective_words(catalog().all_objectives[name]), "gold", "flag", status=status)

    event = names("events")[s.event]
    shown = {"event": Card(f"Event: {event}", cards.event_words(catalog().events[event]), "violet", "bolt")}
    if s.vote == Question.OBJECTIVE:
        shown |= {f"ballot {k}": objective(number, "") for k, number in enumerate(s.offered)}
    elif s.objective != NOBODY:
        shown["objective"] = objective(s.objective, f"until the end of round {s.deadline}")
    if is_escaping(s.phase):
        words = f"Crew: {players(s.crew)}." if s.crew else f"Fit to be crew: {players(escape.candidates(s, t))}."
        ballot = s.seats[s.core.player if seat is None else seat].ballot if s.vote == Question.CREW else 0
        shown["escape"] = Card("The escape", words, "blue", "rocket", status=f"named: {players(ballot)}" * bool(ballot))
    boxes = side_by_side(_ROUND_CARDS, [1] * max(len(shown), 2))
    for (key, card), box in zip(shown.items(), boxes, strict=False):
        picture.put(card, box, key)
    if len(shown) == 1:
        picture.put(Slot(label="No objective"), boxes[1])


def _put_seat(
    picture: Scene, s: State, t: Tables, seat: int, known: SeatFacts, box: Box, own: bool, marked: bool
) -> None:
    p, character, alive = s.seats[seat], catalog().characters[known.character], has(s.alive, seat)
    name = f"{'You' if own else f'Player {seat}'}, the {known.character}"
    held = [Chip(item, "brown") for item in known.revealed_items]
    held += _tallied(known.other_items, "hidden item", "slate", "crate")
    held += _tallied(known.plots, "Plot", "violet", "card")
    tip = [
        name,
        ("A Survivor.", "Of the Insertion Team.")[has(s.insertion_team, seat)],
        cards.character_words(character),
    ]
    tip += [f"Holds: {', '.join(chip.text for chip in held) or 'nothing'}"]
    tip += [f"Exposure: {', '.join(known.exposure) or 'none'}", known.record]
    to_move = is_asking(s) and s.core.player == seat
    picture.put(Panel(tone=SEAT_TONES[seat] if to_move else ""), box, f"seat {seat}", "\n".join(tip).strip(), marked)
    picture.put(figure_of(s, seat), box.at(6, 5, 34, 34))
    picture.put(Label(name, 17, SEAT_TONES[seat] if alive else "slate", bold=True), box.at(46, 1, 194, 21))
    picture.put(Chips(_team_chips(s, t, seat, known), to_right=True), box.at(240, 3, box.w - 244, 18))
    marks = [Chip("to move", "blue", "chevrons")] * to_move + [Chip(_MARKS.get(m, m), "red") for m in known.marks]
    marks += [Chip(card, _EXPOSURE[card], "trefoil") for card in known.exposure if card in _HARMFUL]
    marks = [
        *(marks if alive else [Chip("dead", "red", "skull")]),
        *[Chip("aboard", "blue", "rocket")] * has(s.crew, seat),
    ]
    picture.put(Chips(tuple(marks), to_right=True), box.at(236, 23, box.w - 240, 18))
    if not alive:
        return
    most = p.health if has(s.revealed_alien, seat) else character.health
    picture.put(Track("heart", ("red",) * p.health + ("",) * (most - p.health)), box.at(46, 24, 96, 15))
    exposure = (*(_EXPOSURE[card] for card in known.exposure), *[""] * (character.threshold - len(known.exposure)))
    picture.put(Track("trefoil", exposure), box.at(148, 23, 86, 16))
    picture.put(Chips(tuple(held)), box.at(6, 43, box.w - 10, 18))
    if box.h > 80:  # at a large table it is only in the tip
        picture.put(Label(known.record, tone="slate", from_top=True), box.at(8, 64, box.w - 16, box.h - 66))


def _team_chips(s: State, t: Tables, seat: int, known: SeatFacts) -> tuple[Chip, ...]:
    """The Team card as far as it is known. At the end: the one that was dealt, any infection, and the result."""
    if not is_decided(s):
        words = "team unknown" if known.team == HIDDEN else known.team + ", conferred since" * known.stale
        return (Chip(words, *_TEAMS[known.team][:2]),)
    teams = dict.fromkeys(names("teams")[team] for team in (s.seats[seat].role, side_at_end(s, seat)))
    result = Chip("wins", "gold", "star") if has(s.core.winners, seat) else Chip("loses")
    return *(Chip("then " * k + team, *_TEAMS[team][:2]) for k, team in enumerate(teams)), result


def _tallied(held: list[str], unknown: str, tone: str, icon: str) -> list[Chip]:
    tally = Counter(held).items()
    return [Chip((unknown if name == HIDDEN else name) + f" x{n}" * (n > 1), tone, icon) for name, n in tally]


def _put_own_cards(picture: Scene, s: State, seat: int, known: SeatFacts, powers: int, title: str) -> None:
    data, team = catalog(), names("teams")[side_at_end(s, seat)] if is_decided(s) else known.team
    (tone, icon, aim), dealt = _TEAMS[team], names("teams")[s.seats[seat].role]
    shown = [("team", Card(team, aim, tone, icon, "team", status=f"dealt {dealt}" * (dealt != team)))]
    if not has(s.revealed_alien, seat):
        words = cards.character_words(data.characters[known.character])
        shown.append(("character", Card(known.character, words, SEAT_TONES[seat], "person", "character")))
    for items, status in ((known.revealed_items, "revealed"), (known.other_items, "")):
        for name, copies in Counter(items).items():
            words, icon = cards.item_words(data.items[name]), data.items[name].icon
            shown.append((name, Card(name, words, "brown", icon, "item", status=status, copies=copies)))
    for name, copies in Counter(known.plots).items():
        words = cards.plot_words(data.plots[name])
        shown.append((name, Card(name, words, "violet", data.plots[name].icon, "Plot", copies=copies)))
    power_cards = []
    for power in members(powers):
        name, status = names("powers")[power], "" if has(s.shown_powers, power) else "face down"
        words = cards.power_words(data.powers[name])
        power_cards.append((name, Card(name, words, "red", "alien", "power", status=status)))
    zones = [(Panel(title), shown), *[(Panel("The Alien's powers", tone="red"), power_cards)] * bool(power_cards)]
    for (panel, held), box in zip(zones, side_by_side(_OWN, [len(held) + 0.3 for _, held in zones]), strict=True):
        picture.put(panel, box)
        for (key, card), cell in zip(held, grid(box.inset(4, top=18), len(held), (200, 162), gap=4), strict=True):
            picture.put(card, cell, key)
