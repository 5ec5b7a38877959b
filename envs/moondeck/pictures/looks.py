"""What each thing looks like, as shapes."""

from collections.abc import Callable
from typing import Any

from moondeck.pictures import card_looks, map_looks, scene
from moondeck.pictures.boxes import Box
from moondeck.pictures.card_looks import CORNER, Shapes, centred_icon
from moondeck.pictures.lettering import SMALLEST, width, written
from moondeck.pictures.palette import EDGE, HOLLOW, MARK, PANEL, SKY, TONES, WHITE
from moondeck.pictures.shapes import Icon, Polygon, Rect

_MUTED = TONES["slate"].pale
_PIP_PAIRS = ((1, -1), (1, 1), (1, 0), (0, 1))  # one of each pair: the other lies opposite


def _panel(thing: scene.Panel, box: Box) -> Shapes:
    yield Rect(*box, CORNER, PANEL)
    yield Rect(*box, CORNER, TONES[thing.tone].main if thing.tone else EDGE, rim=1)
    taken = min(int(width(thing.title, SMALLEST, True)) + 1, box.w - 16)
    yield from written(thing.title, box.at(8, 3, taken, 18), SMALLEST, TONES[thing.tone or "white"].pale, bold=True)
    if (left := box.w - taken - 20) > min(width(thing.note, SMALLEST), 120):
        yield from written(thing.note, box.at(taken + 15, 3, left, 18), SMALLEST, _MUTED)


def _label(thing: scene.Label, box: Box) -> Shapes:
    return written(thing.text, box, thing.size, TONES[thing.tone].pale, thing.bold, thing.centred, not thing.from_top)


def _room(thing: scene.Room, box: Box) -> Shapes:
    tone = TONES[thing.tone]
    if thing.face_down:
        yield from card_looks.slot(scene.Slot(thing.icon, thing.name), box)
        return
    yield Rect(*box, CORNER, tone.deep)
    yield Rect(*(floor := box.inset(3, top=23)), 5, HOLLOW)
    yield Rect(*box, CORNER, tone.main, rim=1)
    yield centred_icon(thing.icon, floor, floor.h * 2 // 3, tone.deep, HOLLOW)
    yield from written(thing.name, box.at(8, 2, box.w - 50, 23), 16, WHITE, bold=True)


def _corridor(thing: scene.Corridor, box: Box) -> Shapes:
    yield Rect(*box, 0, TONES[thing.tone].deep)
    yield Rect(*box, 0, TONES[thing.tone].main, rim=1)


def _figure(thing: scene.Figure, box: Box) -> Shapes:
    tone = TONES[thing.tone]
    yield Rect(*box, box.h // 2, tone.pale)
    yield Rect(*box.inset(2), box.h // 2 - 2, tone.deep if thing.icon else tone.main)
    words = box
    if thing.icon:
        yield centred_icon(thing.icon, box._replace(w=box.h), box.h * 2 // 3, tone.pale, tone.deep)
        words = box.at(box.h - 6, 0, box.w - box.h, box.h)
    yield from written(thing.label, words, box.h * 2 // 3, WHITE if thing.icon else SKY, bold=True, centred=True)


def _die(thing: scene.Die, box: Box) -> Shapes:
    tone, pip = TONES[thing.tone], max(box.w // 10, 1)
    yield Rect(*box, box.w // 5, tone.pale)
    pairs = _PIP_PAIRS[: thing.pips // 2]
    for across, down in [*pairs, *((-x, -y) for x, y in pairs), *[(0, 0)] * (thing.pips % 2)]:
        x, y = box.w // 2 + across * (box.w * 4 // 15), box.h // 2 + down * (box.h * 4 // 15)
        yield Rect(x - pip, y - pip, 2 * pip, 2 * pip, pip, SKY)


def _button(thing: scene.Button, box: Box) -> Shapes:
    yield Rect(*box, 6, TONES[thing.tone].deep)
    yield from written(thing.text, box.at(2, 0, box.w - 4, box.h), box.h * 3 // 5, WHITE, bold=True, centred=True)


def _counter(thing: scene.Counter, box: Box) -> Shapes:
    tone, middle = TONES[thing.tone], box.h // 2
    yield from _panel(scene.Panel(), box)
    yield Icon(thing.icon, 9, middle - 12, 24, tone.main, PANEL)
    yield from written(thing.label, box.at(38, middle - 22, box.w - 40, 16), SMALLEST, _MUTED)
    yield from written(thing.value, box.at(38, middle - 6, box.w - 40, 28), 22, tone.pale, bold=True)


def _track(thing: scene.Track, box: Box) -> Shapes:
    step = min(box.h + 1, (box.w - box.h) / max(len(thing.tones) - 1, 1))
    for k, tone in enumerate(thing.tones):
        yield Icon(thing.icon, int(k * step), 0, box.h, TONES[tone].main if tone else TONES["white"].deep, PANEL)


def _mark(thing: scene.Mark, box: Box) -> Shapes:
    yield Rect(*box, thing.radius, MARK, rim=3)


def _arrow(thing: scene.Arrow, box: Box) -> Shapes:
    start, end = complex(*thing.start), complex(*thing.end)
    length = abs(end - start)
    along, margin = (end - start) / length, min(length / 4, 24)
    for colour, grown in ((SKY, 1.5), (MARK, 0)):
        tail, neck, tip = margin - grown, length - margin - 18 - grown, length - margin + grown * 3
        side = [complex(tail, 2 + grown), complex(neck, 3 + grown), complex(neck, 9 + 2 * grown)]
        corners = [start + along * point for point in (*side, tip, *(each.conjugate() for each in side[::-1]))]
        yield Polygon(tuple((round(point.real, 1), round(point.imag, 1)) for point in corners), colour)


_LOOKS: dict[type, Callable[[Any, Box], Shapes]] = {
    scene.Panel: _panel,
    scene.Label: _label,
    scene.Chips: card_looks.chips,
    scene.Card: card_looks.card,
    scene.PlayingCard: card_looks.playing_card,
    scene.Pile: card_looks.pile,
    scene.Slot: card_looks.slot,
    scene.Room: _room,
    scene.Corridor: _corridor,
    scene.Figure: _figure,
    scene.Floor: map_looks.floor,
    scene.Walls: map_looks.walls,
    scene.Spot: map_looks.spot,
    scene.Token: map_looks.token,
    scene.Emblem: map_looks.emblem,
    scene.Die: _die,
    scene.Button: _button,
    scene.Counter: _counter,
    scene.Track: _track,
    scene.Mark: _mark,
    scene.Arrow: _arrow,
}


def shapes_of(thing: scene.Thing, w: int, h: int) -> Shapes:
    return _LOOKS[type(thing)](thing, Box(0, 0, w, h))
