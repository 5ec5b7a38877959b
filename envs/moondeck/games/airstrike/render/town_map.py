"""The map in a picture: the ground, the buildings, and who and what is where."""

import math
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from moondeck.authoring import NOBODY, Event
from moondeck.pictures import Box, Chip, Chips, Emblem, Floor, Label, Mark, Piece, Scene, Spot, Token, Walls
from ..content.areas import spaces_in, stored
from ..content.catalog import catalog
from ..content.grid import SPACE_NAMES
from ..content.sizes import BUILDINGS, CORNERS, FIRST_CENTRAL, POOL, SPACES, WIDTH
from ..content.tables import Tables
from ..rules import figures
from ..rules.actions import Move
from ..rules.questions import space_in_question
from ..rules.state import State, TaskKind, members
from ..text.names import counted, hero_name, names, zombie_name
from ..text.prompts import is_asking
from .clicks import key_of
from .geometry import BOXES, RULER, SIDE, TOWN, Site, around, sites
from .last_move import journeys

HERO_TONES = ("blue", "pink", "orange", "violet")
_CENTRE = around(*range(FIRST_CENTRAL, SPACES))
_OUTDOORS = {
    "Graveyard": ("teal", "grave"),
    "Cornfield": ("green", "sprout"),
    "Road Out of Town": ("slate", "signpost"),
}
_LETTER = 7  # the mean width of one on a sign
_SHORTER = {"Taken Over": "Taken", "Lights Out": "Dark"}
_TAKEN = "Taken Over: heroes cannot enter it or search it."
_DARK = "Lights Out: stepping into any of its spaces ends a hero's move."
_PIT = "Spawning pit\nNew zombies are spread evenly over the pits."


class _Standing(NamedTuple):
    token: Token
    key: str
    tip: str
    marked: bool = False


def hero_token(s: State, hero: int) -> Token:
    return Token(HERO_TONES[hero], hero_name(s, hero)[:2])


def put_town(scene: Scene, s: State, t: Tables, seat: int | None, events: Sequence[Event], marked: set[str]) -> None:
    """Only the kind of piece that is asked for has keys, so that a click on any other reaches what lies under it."""
    wanted, places = s.move if is_asking(s) else Move.PASS, sites(s)
    scene.pieces += _ground()
    _put_centre(scene, s)
    for site in places:
        _put_place(scene, s, site, wanted == Move.BUILDING)
    for space in spaces_in(stored(s.pits)):
        scene.put(Emblem("pit", "red"), BOXES[space].inset(5), tip=_PIT)
    if is_asking(s) and (space := space_in_question(s, t)) != NOBODY:
        just_chosen = s.task.kind == TaskKind.WALK and not events  # picking a zombie makes no event
        scene.put(Mark(7) if just_chosen else Spot("white", 2), BOXES[space].inset(2))
    for space in spaces_in(stored(s.answers)) if wanted == Move.SPACE else ():
        scene.put(Spot("blue"), BOXES[space].inset(5), key_of(Move.SPACE, space), _space_tip(s, space))
    _put_marks(scene, places, marked)
    for site in places:
        _put_signs(scene, s, site)
    _put_counters(scene, s, places, seat)
    for start, end in journeys(events):
        scene.point(BOXES[start], BOXES[end])
    for space, crowd in sorted(_crowds(s, t, marked).items()):
        for (token, key, tip, is_marked), box in zip(crowd, _huddle(space, len(crowd)), strict=True):
            scene.put(token, box, key * (wanted not in (Move.SPACE, Move.BUILDING)), tip, is_marked)


@cache
def _ground() -> list[Piece]:
    scene = Scene()
    scene.put(Floor("", WIDTH, WIDTH), TOWN)
    for k in range(WIDTH):
        letter, number = (
            Label(text, tone="slate", bold=True, centred=True) for text in (chr(ord("A") + k), str(k + 1))
        )
        scene.put(letter, Box(TOWN.x + k * SIDE, TOWN.y - RULER, SIDE, RULER))
        scene.put(number, Box(TOWN.x - RULER - 2, TOWN.y + k * SIDE, RULER + 1, SIDE))
    return scene.pieces


def _put_centre(scene: Scene, s: State) -> None:
    for space in range(FIRST_CENTRAL, SPACES):
        box, name = BOXES[space], SPACE_NAMES[space]
        lit = space in CORNERS and bool(s.flares >> CORNERS.index(space) & 1)
        note = ("\nA flare burns here." if lit else "\nThis corner needs an Emergency Flare.") * (space in CORNERS)
        scene.put(Floor("orange" if lit else "slate"), box, tip=name + note)
        label = Label(name, tone="orange" if lit else "slate", centred=True)
        scene.put(label, box.at(0, 7 if box.bottom == _CENTRE.bottom else -23, box.w, 16))
        if space in CORNERS:
            x, y = (8 if near else -40 for near in (box.x == _CENTRE.x, box.y == _CENTRE.y))
            scene.put(Token("gold" if lit else "white", icon="flare", dimmed=not lit), box.at(x, y, 32, 32))


def _put_place(scene: Scene, s: State, site: Site, keyed: bool) -> None:
    place, box, name = site.place, site.box, names("places")[site.place]
    if place >= BUILDINGS:
        tone, icon = _OUTDOORS[name]
        for space in site.spaces:
            scene.put(Floor(tone, icon=icon), BOXES[space], tip=f"{name}\nOutdoors.")
        return
    columns, rows = box.w // SIDE, box.h // SIDE
    if s.destroyed >> place & 1:
        tip = f"{name}\nDestroyed: nobody can enter the ruins."
        scene.put(Floor("red", columns, rows, "rubble", dark=True), box, tip=tip)
        scene.put(Spot("red"), box.inset(1))
        return
    taken, dark, pick_up = s.taken >> place & 1, s.dark >> place & 1, catalog().places[name].pick_up
    notes = [f"In place of a search, a hero may take a {pick_up} from the discards."] * bool(pick_up)
    tip = "\n".join([_signboard(name), *notes, *[_TAKEN] * taken, *[_DARK] * dark])
    tone = "lime" if taken else "violet" if dark else "brown"
    scene.put(Floor(tone, columns, rows, dark=bool(dark)), box, tip=tip)
    scene.put(Walls(tone, site.doors), box)
    if keyed and s.answers.low >> place & 1:
        scene.put(Spot("blue"), box.inset(4), key_of(Move.BUILDING, place), tip)


@cache
def _signboard(name: str) -> str:
    """The place's name, with the numbers that stand for it in the roll for a Random Building."""
    numbers = catalog().places[name].numbers
    return f"{name} {'-'.join(map(str, sorted({*numbers[:1], *numbers[-1:]})))}".strip()


def _put_signs(scene: Scene, s: State, site: Site) -> None:
    place, box, name = site.place, site.box, names("places")[site.place]
    if s.destroyed >> place & 1:
        scene.put(Label(f"{name} ruins", tone="red", from_top=True), box.at(6, 3, box.w - 9, 33))
        return
    if place >= BUILDINGS:
        box = _widest_row(site)
    for k, line in enumerate(textwrap.wrap(_signboard(name), box.w // _LETTER, break_long_words=False)):
        scene.put(Chips((Chip(line),)), box.inset(-2).at(0, 5 + 17 * k, box.w + 4, 17))
    states = ((Chip("Taken Over", "green"), s.taken), (Chip("Lights Out", "violet"), s.dark))
    if chips := tuple(chip for chip, buildings in states if buildings >> place & 1):
        if box.w < (len(chips) + 1) * SIDE:
            chips = tuple(chip._replace(text=_SHORTER[chip.text]) for chip in chips)
        scene.put(Chips(chips), box.at(4, -21, box.w - 8, 17))


def _widest_row(site: Site) -> Box:
    rows = Counter(BOXES[space].y for space in site.spaces)
    [(y, _)] = rows.most_common(1)
    return around(*(space for space in site.spaces if BOXES[space].y == y))


def _put_counters(scene: Scene, s: State, places: list[Site], seat: int | None) -> None:
    counter_in = {place: counter for counter, place in enumerate(s.counter_at)}
    tip = "A face-down counter\nA hero here may reveal it as a Move Action. A roll above its number finds a flare."
    for site in (site for site in places if site.place in counter_in):
        label = str(s.counter_number[counter_in[site.place]]) if seat is None else "?"
        x, y = SIDE if site.box.w > SIDE else SIDE // 2, SIDE if site.box.h > SIDE else SIDE * 2 // 3
        scene.put(Token("gold", label), site.box.at(x - 12, y - 12, 24, 24), tip=tip)


def _space_tip(s: State, space: int) -> str:
    place = s.place_at[space]
    return SPACE_NAMES[space] + ("" if place == NOBODY else f", {names('places')[place]}")


def _put_marks(scene: Scene, places: list[Site], marked: set[str]) -> None:
    boxes = [site.box for site in places if f"place {site.place}" in marked] + [_CENTRE] * ("centre" in marked)
    boxes += [BOXES[int(mark.split()[1])].inset(2) for mark in sorted(marked) if mark.startswith("space ")]
    for box in boxes:
        scene.put(Mark(7), box)


def _crowds(s: State, t: Tables, marked: set[str]) -> dict[int, list[_Standing]]:
    crowds = defaultdict(list)
    for hero in members(s.standing):
        h, tip = s.heroes[hero], f"{hero_name(s, hero)}\nHealth {figures.health_left(s, t, hero)}."
        is_marked = f"figure {figures.AS_HERO + h.character}" in marked
        crowds[h.space].append(_Standing(hero_token(s, hero), key_of(Move.HERO, hero), tip, is_marked))
    for space, standing in _zombies(s, t, marked):
        crowds[space].append(standing)
    return crowds


def _zombies(s: State, t: Tables, marked: set[str]) -> Iterator[tuple[int, _Standing]]:
    """While they move, those that have moved or cannot are dimmed."""
    to_move = s.unmoved | (1 << s.task.what if is_asking(s) and s.task.kind == TaskKind.WALK else 0)
    lively = to_move or s.walking & ~s.held
    notes = ("Cannot move now.", "Still to move." * bool(to_move))
    horde = Counter((s.zombies[zombie].space, lively >> zombie & 1) for zombie in members(s.walking) if zombie < POOL)
    for (space, awake), count in sorted(horde.items()):
        token = Token("lime", icon="zombie", badge=str(count) * (count > 1), dimmed=not awake)
        key = key_of(Move.ZOMBIE, space) if awake or not to_move else ""
        tip = f"{counted(count, 'zombie')} at {SPACE_NAMES[space]}\n{notes[awake]}"
        yield space, _Standing(token, key, tip.strip())
    for zombie in (POOL + k for k in members(s.walking >> POOL)):
        z, awake = s.zombies[zombie], lively >> zombie & 1
        token = Token("red", icon="zombie", badge=names("heroes")[z.character][:2], dimmed=not awake)
        tip = f"{zombie_name(s, zombie)}\nHealth {figures.zombie_health_left(s, t, zombie)}. {notes[awake]}"
        is_marked = f"figure {figures.zombie_label(s, zombie)}" in marked
        yield z.space, _Standing(token, key_of(Move.ZOMBIE, SPACES + zombie - POOL), tip.strip(), is_marked)


@cache
def _huddle(space: int, count: int) -> list[Box]:
    """Centred rows of tokens, as large as fit. A few stand low, clear of a building's sign."""
    box, across = BOXES[space], math.ceil(math.sqrt(count))
    if count == 2 and space < FIRST_CENTRAL:  # they are larger on a diagonal
        return [box.at(-35, 2, 33, 33), box.at(2, -35, 33, 33)]
    rows, size = math.ceil(count / across), min((box.w - 2) // across, 36 if space < FIRST_CENTRAL else 42)
    top = min(box.centre[1] - rows * size // 2 + 6 * (space < FIRST_CENTRAL), box.bottom - 1 - rows * size)
    boxes = []
    for row in range(rows):
        in_row = min(across, count - row * across)
        left = box.centre[0] - in_row * size // 2
        boxes += [Box(left + k * size, top + row * size, size, size) for k in range(in_row)]
    return boxes
