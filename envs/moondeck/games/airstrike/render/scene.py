"""The table as a picture. The secrets are the hands, the counters' numbers and the cards of a thorough search."""

import math
from collections.abc import Sequence

from moondeck.authoring import NOBODY, RUNNING, Event
from moondeck.pictures import Box, Button, Card, Chip, Chips, Emblem, Label, Panel, Scene, Track, grid, side_by_side
from ..content.catalog import catalog
from ..content.grid import SPACE_NAMES
from ..content.sizes import CORNERS, DEATHS_TO_LOSE, HEROES, MAX_ITEMS, POOL, SIDES, TEAM, TURNS, ZOMBIES
from ..content.tables import Does, Tables, is_free
from ..rules import airstrikes, figures, lasting, sides
from ..rules.actions import Move
from ..rules.state import State, TaskKind, members
from ..text.cards import hero_words
from ..text.names import counted, hero_name, lasting_name, names, seat_name, site_name
from ..text.prompts import is_asking, prompt
from .card_faces import SIDE_TONES, face, faces_of, tallied
from .clicks import key_of
from .geometry import BESIDE, beneath
from .last_move import touched
from .question_panel import put_question
from .town_map import HERO_TONES, hero_token, put_town

_STATUS, _TEAM = BESIDE.at(0, 0, BESIDE.w, 88), BESIDE.at(0, 94, BESIDE.w, 178)
_HERO_BOXES = grid(_TEAM, TEAM, (258, 86))
_TURN_BOXES = side_by_side(_STATUS.at(0, 26, _STATUS.w, 22), [1] * TURNS, gap=3)
_ROW = 23  # of small cards, and of another seat's hand
_LOWEST_HAND = 66
_SITED = {Does.TAKE_OVER: "Taken Over", Does.DARKEN: "Lights Out", Does.NEW_PIT: "New pit"}
_ZOMBIE_HERO = "A Zombie Hero moves 1 to 3 spaces, and has the hero's health."


def scene(s: State, t: Tables, seat: int | None, events: Sequence[Event]) -> Scene:
    picture, marked = Scene(_headline(s, t, seat)), touched(events)
    put_town(picture, s, t, seat, events, marked)
    _put_sun_track(picture, s, t, "sun" in marked)
    _put_score(picture, s)
    for hero, box in enumerate(_HERO_BOXES):
        _put_hero(picture, s, t, hero, box, marked)
    taken = put_question(picture, s, t, seat, beneath(_TEAM), marked)
    taken = _put_lasting(picture, s, t, beneath(taken), marked)
    taken = _put_decks(picture, s, t, beneath(taken), marked)
    _put_hands(picture, s, t, seat, beneath(taken))
    return picture


def _headline(s: State, t: Tables, seat: int | None) -> str:
    if not is_asking(s):
        return ""
    who = "you" if seat == s.core.player else seat_name(t, s.core.player)
    return f"{who.capitalize()} {'may' if s.may_pass else 'must'} {prompt(s, t)}."


def _put_sun_track(picture: Scene, s: State, t: Tables, marked: bool) -> None:
    now = s.turn or (TURNS + 1 if s.asking else 0)
    heading = f"Turn {s.turn}: the {SIDES[s.side]}" if s.turn else "Set-up" if s.asking else "Turn 0"
    picture.put(Emblem("sun", "gold"), _STATUS.at(0, 1, 20, 20))
    picture.put(Label(heading, 18, SIDE_TONES[s.side] if s.turn else "white", bold=True), _STATUS.at(26, 0, 220, 22))
    if s.core.end_reason == RUNNING:
        strikes = Chip(f"{counted(airstrikes.strikes_left(s, t), 'airstrike')} to come", "red", "bomb")
        picture.put(Chips((strikes,), to_right=True), _STATUS.at(250, 1, _STATUS.w - 250, 20))
    for turn, box in zip(range(TURNS, 0, -1), _TURN_BOXES, strict=True):
        strike = turn <= t.airstrikes
        tip = f"Turn {turn}" + "\nIt begins with an airstrike." * strike
        if turn > now:
            picture.put(Label(str(turn), tone="slate", centred=True), box, tip=tip)
        else:
            tone = "gold" if turn == now else "red" if strike else "slate"
            picture.put(Button(str(turn), tone), box, tip=tip, marked=marked and turn == now)


def _put_score(picture: Scene, s: State) -> None:
    flares, deaths, rest = side_by_side(_STATUS.at(0, -32, _STATUS.w, 32), (4, 3.3, 6.5))
    tracks = (
        (flares, "Flares", "flare", "orange", s.flares.bit_count(), len(CORNERS)),
        (deaths, "Dead", "skull", "red", s.deaths, DEATHS_TO_LOSE),
    )
    for box, title, icon, tone, count, most in tracks:
        picture.put(Panel(), box, tip=f"{title}: {count} of {most}")
        picture.put(Label(title, tone="slate", bold=True), box.at(6, 0, 44, box.h))
        picture.put(Track(icon, (tone,) * count + ("",) * (most - count)), box.at(50, 6, box.w - 56, 20))
    shown = " ".join(sorted(str(s.counter_number[counter]) for counter in members(s.counters_shown)))
    pool = figures.in_pool(s)
    chips = [Chip(f"{pool} in the pool", "lime", "zombie"), *[Chip(f"revealed: {shown}", "gold")] * bool(shown)]
    tip = f"Zombies in the pool: {pool}\nCounters revealed: {shown or 'none'}"
    picture.put(Chips(tuple(chips), to_right=True), rest.at(0, 6, rest.w, 20), tip=tip)


def _put_hero(picture: Scene, s: State, t: Tables, hero: int, box: Box, marked: set[str]) -> None:
    h, name, tone = s.heroes[hero], hero_name(s, hero), HERO_TONES[hero]
    entry, acting = catalog().heroes[name], is_asking(s) and s.task.hero == hero
    tip, is_marked = f"{name}\n{hero_words(entry)}", f"figure {figures.AS_HERO + h.character}" in marked
    picture.put(Panel(tone=tone * acting), box, key_of(Move.HERO, hero), tip, is_marked)
    picture.put(hero_token(s, hero)._replace(dimmed=h.space == NOBODY), box.at(6, 5, 32, 32))
    picture.put(Label(name, 16, tone, bold=True), box.at(44, 2, 140, 20))
    hearts = ("red",) * (entry.health - h.wounds) + ("",) * h.wounds
    picture.put(Track("heart", hearts), box.at(-6 - 17 * entry.health, 5, 17 * entry.health, 16))
    absent = "dead" if h.wounds == entry.health else "not placed yet"
    notes = {
        Chip(absent if h.space == NOBODY else SPACE_NAMES[h.space]): True,
        Chip(f"player {sides.owner(t, hero)}"): t.hero_players > 1,
        Chip("to act", "blue"): is_asking(s) and s.to_act >> hero & 1,
        Chip("Faith", "gold"): h.faith != NOBODY,
        Chip(f"+{h.extra_dice} {'die' if h.extra_dice == 1 else 'dice'}", "green"): h.extra_dice,
        Chip(f"{h.foes.bit_count()} to fight", "red"): h.foes,
    }
    picture.put(Chips(tuple(chip for chip, applies in notes.items() if applies)), box.at(42, 21, box.w - 46, 18))
    _put_items(picture, faces_of(t, HEROES, h.items), _role_of_items(s, t, hero), box.at(3, 42, box.w - 6, 41))


def _put_items(picture: Scene, items: list[Card], role: str, box: Box) -> None:
    """Two by two, or as plain tiles when flares or an exchange make them more."""
    few = len(items) <= MAX_ITEMS
    cells = grid(box, len(items), (box.w if len(items) <= 2 else 125 if few else 60, 20), gap=1)
    for card, cell in zip(items, cells, strict=False):
        look = card if few else Button(tallied(card), card.tone)
        picture.put(look, cell, f"{role} {card.title}" * bool(role), f"{tallied(card)}\n{card.text}")


def _role_of_items(s: State, t: Tables, hero: int) -> str:
    """How the keys of a hero's items begin. They have none if the question cannot concern them."""
    concerned = s.task.hero
    if s.task.kind == TaskKind.EXCHANGE and hero != concerned:
        return "offer" * (s.heroes[hero].space == s.heroes[concerned].space)
    return "item" * (hero == concerned or (is_free(s.moment) and sides.owner(t, hero) == s.core.player))


def _put_lasting(picture: Scene, s: State, t: Tables, room: Box, marked: set[str]) -> Box:
    cards = [_lasting_card(s, t, slot, marked) for slot in members(lasting.slots(s))]
    cards += [(face("Cornered"), "", "", False)] * s.cornered
    for zombie in (POOL + k for k in members(s.walking >> POOL)):
        title = f"{names('heroes')[s.zombies[zombie].character]}: health {figures.zombie_health_left(s, t, zombie)}"
        cards.append((Card(title, "", "red", "zombie"), "", f"Zombie {title}\n{_ZOMBIE_HERO}", False))
    box = room._replace(h=26 + min(math.ceil(len(cards) / 2), 3) * _ROW)
    picture.put(Panel("In play", "no lasting cards" * (not cards)), box)
    cells = grid(box.at(6, 23, box.w - 12, box.h - 28), len(cards), (254, _ROW - 2), gap=2)
    for (card, key, tip, is_marked), cell in zip(cards, cells, strict=True):
        picture.put(card, cell, key, tip, is_marked)
    return box


def _lasting_card(s: State, t: Tables, slot: int, marked: set[str]) -> tuple[Card, str, str, bool]:
    lasting = s.lasting[slot]
    card = face(names("cards")[t.kind_of[ZOMBIES][lasting.card]])
    title = card.title
    if lasting.does in _SITED:
        title = f"{_SITED[lasting.does]}: {site_name(lasting)}"
    tip = f"{lasting_name(s, t, slot)}\n{card.text}"
    return card._replace(title=title), key_of(Move.LASTING, slot), tip, card.title in marked


def _put_decks(picture: Scene, s: State, t: Tables, room: Box, marked: set[str]) -> Box:
    box = room._replace(h=22)
    cells = iter(side_by_side(box, (1, 1, 1, 1)))
    for side, name in ((HEROES, "Hero"), (ZOMBIES, "Zombie")):
        deck = s.decks[side]
        pile = Button(f"{name} deck: {deck.pile.bit_count()}", SIDE_TONES[side])
        picture.put(pile, next(cells), marked=f"deck {side}" in marked)
        tip = f"{name} discards\n{', '.join(map(tallied, faces_of(t, side, deck.discards))) or 'None'}"
        discards = Button(f"discards: {deck.discards.bit_count()}")
        picture.put(discards, next(cells), tip=tip, marked=f"discards {side}" in marked)
    return box


def _put_hands(picture: Scene, s: State, t: Tables, seat: int | None, room: Box) -> None:
    holder = s.core.player if seat is None else seat
    others = [other for other in range(t.limits.players) if other != holder]
    columns = side_by_side(room, [1] * (1 if room.h - len(others) * _ROW >= _LOWEST_HAND else 2))
    for k, other in enumerate(others):
        row, column = divmod(k, len(columns))
        is_open = seat is None or sides.side_of(t, other) == sides.side_of(t, seat)
        _put_other_hand(picture, s, t, other, is_open, columns[column].at(0, row * _ROW, columns[0].w, _ROW - 3))
    box, side = room.inset(0, top=math.ceil(len(others) / len(columns)) * _ROW + 2), sides.side_of(t, holder)
    cards = faces_of(t, side, s.hands[holder])
    title = "Your hand" if seat == holder else f"Hand of {seat_name(t, holder)}"
    known = ", ".join(map(tallied, faces_of(t, side, s.hands[holder] & s.decks[side].known)))
    picture.put(Panel(title, f"the other side knows of {known}" if known else "empty" * (not cards)), box)
    for card, cell in zip(cards, grid(box.inset(5, top=18), len(cards), (170, 190), gap=4), strict=True):
        picture.put(card, cell, f"card {card.title}")


def _put_other_hand(picture: Scene, s: State, t: Tables, seat: int, is_open: bool, box: Box) -> None:
    side, hand = sides.side_of(t, seat), s.hands[seat]
    seen = hand if is_open else hand & s.decks[side].known
    cards, unseen = faces_of(t, side, seen), hand.bit_count() - seen.bit_count()
    title = f"Hand of {seat_name(t, seat)}"
    tip = [f"{title}: {counted(hand.bit_count(), 'card')}", *(f"{tallied(card)}. {card.text}" for card in cards)]
    picture.put(Panel(), box, tip="\n".join(tip))
    picture.put(Label(f"{title}: {hand.bit_count()}", tone=SIDE_TONES[side]), box.at(6, 0, 162, box.h))
    rest = box.at(170, 1, box.w - 172, 18)
    backs = min(unseen * 17, rest.w // 3 if cards else rest.w)
    if unseen:
        picture.put(Track("card", (SIDE_TONES[side],) * unseen), rest._replace(w=backs))
    chips, most = [Chip(tallied(card), card.tone) for card in cards], max((rest.w - backs) // 100, 1)
    if len(chips) > most:
        chips[most - 1 :] = [Chip(f"+{sum(card.copies for card in cards[most - 1 :])}")]
    if chips:
        picture.put(Chips(tuple(chips)), rest.at(backs, 0, rest.w - backs, rest.h))
