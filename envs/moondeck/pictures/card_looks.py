"""What cards, piles and chips look like."""

from collections.abc import Iterator, Sequence

from moondeck.pictures.boxes import Box
from moondeck.pictures.lettering import fitted, leading, width, written
from moondeck.pictures.palette import EDGE, GREY_PAPER, HOLLOW, INK, PAPER, RED_INK, SKY, TONES, WHITE
from moondeck.pictures.scene import Card, Chip, Chips, Pile, PlayingCard, Slot
from moondeck.pictures.shapes import Icon, Rect, Shape

Shapes = Iterator[Shape]
CORNER = 8
_TALL = 128  # from this height on, a card has its art
_LINE = 17  # of badges, or of the status


def centred_icon(name: str, box: Box, size: int, colour: str, shade: str) -> Icon:
    return Icon(name, box.x + (box.w - size) // 2, box.y + (box.h - size) // 2, size, colour, shade)


def _chip_width(chip: Chip, h: int) -> int:
    words = width(chip.text, h * 2 // 3 + 1, True) + 3 if chip.text else 0
    return int(words) + (h - 5 if chip.icon else 0) + 9


def _row_of(row: Sequence[Chip], box: Box, to_right: bool = False) -> Shapes:
    gap, widths = 3, [_chip_width(chip, box.h) for chip in row]
    squeeze = min((box.w - gap * (len(row) - 1)) / max(sum(widths), 1), 1)
    x = box.right - sum(int(w * squeeze) + gap for w in widths) + gap if to_right else box.x
    for chip, full in zip(row, widths, strict=True):
        tone, w = TONES[chip.tone], int(full * squeeze)
        indent = box.h - 3 if chip.icon and (squeeze > 0.85 or not chip.text) else 0
        yield Rect(x, box.y, w, box.h, 5, tone.deep)
        if indent:
            yield Icon(chip.icon, x + 4, box.y + 3, box.h - 6, tone.pale, tone.deep)
        words = Box(x + 3 + indent, box.y, w - 6 - indent, box.h)
        yield from written(chip.text, words, box.h * 2 // 3 + 1, WHITE, bold=True, centred=True)
        x += w + gap


def chips(thing: Chips, box: Box) -> Shapes:
    return _row_of(thing.chips, box, thing.to_right)


def card(thing: Card, box: Box) -> Shapes:
    tone, tall = TONES[thing.tone], box.h >= (_TALL if thing.text else _TALL * 3 // 4)
    yield Rect(*box, CORNER, tone.deep)
    yield Rect(*box, CORNER, tone.main, rim=1)
    head, indent = box.at(6, 2, box.w - 12, min(24 if tall else 20, box.h - 4)), 0
    if not tall and box.w > 90:
        yield Icon(thing.icon, head.x, head.centre[1] - 7, 14, tone.pale, tone.deep)
        indent = 18
    if thing.copies > 1:
        yield from written(f"×{thing.copies}", head.at(-20, 0, 22, head.h), 14, TONES["gold"].pale, True, True)  # noqa: RUF001
    title = head.at(indent, 0, head.w - indent - 22 * (thing.copies > 1), head.h)
    yield from written(thing.title, title, 15 if tall else 14, WHITE, bold=True)
    body = Box(4, head.bottom + 1, box.w - 8, box.h - head.bottom - 5)
    if not tall:
        yield from _badges_and_text(thing, body)
        return
    if thing.status:
        yield Rect(*(strip := body.at(0, -_LINE, body.w, _LINE)), 4, SKY)
        yield from written(thing.status, strip.inset(1), 13, TONES["gold"].pale, bold=True, centred=True)
        body = body._replace(h=body.h - _LINE - 2)
    yield from _art_and_text(thing, body)


def _art_and_text(thing: Card, body: Box) -> Shapes:
    tone = TONES[thing.tone]
    size, lines = fitted(thing.text, body.w - 8, body.h - _LINE * max(len(thing.badges), 1) - 16, 13)
    if lines and lines[-1].endswith("…") and not thing.badges:  # the text matters more than the art
        yield from _paper(thing.text, body, size)
        return
    below = max(leading(size) * len(lines) + 8, body.h * 2 // 5) if lines else 0
    art = body._replace(h=body.h - below - 2 * bool(lines))
    yield Rect(*art, 4, tone.main)
    halo = min(art.h - 6, art.w - 30, 84)
    if halo > 50:
        yield centred_icon("dot", art, halo * 5 // 4, tone.deep, tone.deep)
    yield centred_icon(thing.icon, art, halo * 2 // 3 if halo > 50 else max(halo - 4, 1), tone.pale, tone.deep)
    yield from _row_of(thing.badges[:1], art.at(2, 2, art.w - 4, _LINE))
    yield from _row_of(thing.badges[1:], art.at(2, -_LINE - 2, art.w - 4, _LINE))
    if thing.kind and halo > 50 and sum(_chip_width(chip, _LINE) for chip in thing.badges[:1]) < art.w / 2:
        yield from _row_of([Chip(thing.kind, thing.tone)], art.at(30, 2, art.w - 32, 14), to_right=True)
    if lines:
        yield from _paper(thing.text, body.at(0, -below, body.w, below), size)


def _badges_and_text(thing: Card, body: Box) -> Shapes:
    badges = [*thing.badges, *[Chip(thing.status, "white")] * bool(thing.status)]
    if badges and body.h >= _LINE - 4:
        yield from _row_of(badges, body._replace(h=min(_LINE, body.h)))
        body = body.inset(0, top=_LINE + 2)
    if thing.text and body.h >= 14:
        yield from _paper(thing.text, body, 15 if body.w > 240 else 13)


def _paper(text: str, box: Box, size: int) -> Shapes:
    yield Rect(*box, 4, PAPER)
    yield from written(text, Box(box.x + 4, box.y + 2, box.w - 8, box.h - 4), size, INK)


def playing_card(thing: PlayingCard, box: Box) -> Shapes:
    """The top 26 pixels say all, for where cards overlap."""
    ink = RED_INK if thing.suit in ("heart", "diamond") else INK
    paper, large = GREY_PAPER if thing.status else PAPER, box.w > 80
    yield Rect(*box, CORNER if large else 6, paper)
    yield Rect(*box, CORNER if large else 6, TONES["slate"].main, rim=1)
    size = 23 if large else 21
    yield from written(thing.rank, box.at(6, 2, 32, 27), size, ink, bold=True)
    yield Icon(thing.suit, 9 + int(width(thing.rank, size, True)), 8, 15 if large else 13, ink, ink)
    if large:
        yield from written(thing.status, box.at(-54, 5, 50, 20), 13, INK, centred=True)
    yield centred_icon(thing.suit, box.inset(0, top=box.h // 4), box.w // 2, ink, ink)


def pile(thing: Pile, box: Box) -> Shapes:
    tone = TONES[thing.tone]
    if thing.size == 0:
        yield from slot(Slot(thing.icon, thing.label), box)
        return
    layers = min(thing.size or 1, 3)
    top = box._replace(w=box.w - 3 * (layers - 1), h=box.h - 3 * (layers - 1))
    for layer in reversed(range(layers)):
        yield Rect(3 * layer, 3 * layer, top.w, top.h, CORNER if box.w > 80 else 6, tone.deep)
        yield Rect(3 * layer, 3 * layer, top.w, top.h, CORNER if box.w > 80 else 6, tone.main, rim=1)
    yield Rect(*top.inset(5), 4, tone.main, rim=1)
    yield centred_icon(thing.icon, top, min(top.w * 2 // 5, top.h // 3), tone.main, tone.deep)
    words = top.at(8, top.h // 9 if thing.size else 8, top.w - 16, 18)
    yield from written(thing.label, words, 15, tone.pale, bold=True, centred=True)
    if thing.size:
        yield from written(str(thing.size), top.at(0, -42, top.w, 32), 26, WHITE, bold=True, centred=True)


def slot(thing: Slot, box: Box) -> Shapes:
    yield Rect(*box, CORNER, HOLLOW)
    yield Rect(*box, CORNER, EDGE, rim=1)
    if thing.icon:
        yield centred_icon(thing.icon, box, min(box.w, box.h) * 2 // 5, EDGE, HOLLOW)
    words = box.at(4, 8, box.w - 8, 36) if thing.icon else box.inset(4)
    yield from written(thing.label, words, 15, TONES["slate"].main, bold=True, centred=True)
