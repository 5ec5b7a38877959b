"""What cards, piles and chips look like."""

import math
from collections.abc import Iterator, Sequence

from moondeck.pictures.boxes import Box
from moondeck.pictures.lettering import SMALLEST, fitted, leading, width, written
from moondeck.pictures.palette import EDGE, GREY_PAPER, HOLLOW, INK, PAPER, RED_INK, TONES, WHITE
from moondeck.pictures.scene import Card, Chip, Chips, Pile, PlayingCard, Slot
from moondeck.pictures.shapes import Icon, Rect, Shape

Shapes = Iterator[Shape]
CORNER = 8
_LINE = 18  # the height of a row of badges
_SMALLEST_ART = 26
_CHIP_GAP = 3


def centred_icon(name: str, box: Box, size: int, colour: str, shade: str) -> Icon:
    return Icon(name, box.x + (box.w - size) // 2, box.y + (box.h - size) // 2, size, colour, shade)


def _chip_size(h: int) -> int:
    return max(h * 2 // 3 + 1, SMALLEST)


def _chip_width(chip: Chip, h: int) -> int:
    words = width(chip.text, _chip_size(h)) + 2 if chip.text else 0
    return int(words) + (h - 5 if chip.icon else 0) + 8


def _row_width(row: Sequence[Chip], h: int) -> int:
    return sum(_chip_width(chip, h) + _CHIP_GAP for chip in row) - _CHIP_GAP


def _row_of(row: Sequence[Chip], box: Box, to_right: bool = False) -> Shapes:
    """A row that is too long loses the icons beside its words, and then the ends of its longest words."""
    if _row_width(row, box.h) > box.w:
        row = [chip._replace(icon="") if len(chip.text) > 2 else chip for chip in row]
    widths = [_chip_width(chip, box.h) for chip in row]
    while (excess := sum(widths) + _CHIP_GAP * (len(row) - 1) - box.w) > 0 and (widest := max(widths)) > 0:
        widths[widths.index(widest)] -= min(excess, 4, widest)
    x = box.right - sum(widths) - _CHIP_GAP * (len(row) - 1) if to_right else box.x
    for chip, w in zip(row, widths, strict=True):
        tone, indent = TONES[chip.tone], box.h - 4 if chip.icon else 0
        yield Rect(x, box.y, w, box.h, 5, tone.deep)
        if indent:
            yield Icon(chip.icon, x + 3, box.y + 3, box.h - 6, tone.pale, tone.deep)
        words = Box(x + 2 + indent, box.y, w - 4 - indent, box.h)
        yield from written(chip.text, words, _chip_size(box.h), WHITE, centred=True)
        x += w + _CHIP_GAP


def chips(thing: Chips, box: Box) -> Shapes:
    return _row_of(thing.chips, box, thing.to_right)


def card(thing: Card, box: Box) -> Shapes:
    """Its title, badges and text come first, and its art gets the room that they leave."""
    tone, badges = TONES[thing.tone], [*thing.badges, *[Chip(thing.status, "white")] * bool(thing.status)]
    yield Rect(*box, CORNER, tone.deep)
    yield Rect(*box, CORNER, tone.main, rim=1)
    spare = box.w - 8 - _copies_width(thing) - int(width(thing.title, SMALLEST, True)) - 1  # beside the title
    head = box.at(4, 0, box.w - 8, min(_LINE + 2 + leading(SMALLEST) * (spare < 0), box.h))
    body = Box(3, head.bottom, box.w - 6, box.h - head.bottom - 3)
    rows, (_, lines) = _in_rows(badges, body.w - 4), fitted(thing.text, body.w - 6, 10 * box.h, SMALLEST)
    art = body._replace(h=min(body.h - leading(SMALLEST) * len(lines) - 6, body.h * 3 // 5) if lines else body.h)
    if art.h >= max(_SMALLEST_ART, (_LINE + 2) * len(rows) + 2):
        yield from _art(thing, rows, art)
        body = body.inset(0, top=art.h + 2)
    elif badges and _row_width(badges, _LINE) + _CHIP_GAP <= spare:
        yield from _row_of(badges, head._replace(y=1, h=_LINE), to_right=True)
        head = head._replace(w=head.w - _row_width(badges, _LINE) - _CHIP_GAP)
    else:
        for row in rows if body.h >= _LINE * len(rows) else [badges] * (body.h >= _LINE - 3):
            yield from _row_of(row, body._replace(h=min(_LINE, body.h)))
            body = body.inset(0, top=_LINE + 1)
        if spare >= _LINE:
            yield Icon(thing.icon, head.x, head.centre[1] - 7, 14, tone.pale, tone.deep)
            head = head.at(_LINE, 0, head.w - _LINE, head.h)
    yield from _title(thing, head)
    if thing.text and body.h >= leading(SMALLEST):
        yield Rect(*body, 4, PAPER)
        yield from written(thing.text, Box(body.x + 3, body.y, body.w - 6, body.h), SMALLEST, INK)


def _copies(thing: Card) -> str:
    return f" ×{thing.copies}" * (thing.copies > 1)  # noqa: RUF001


def _copies_width(thing: Card) -> int:
    return math.ceil(width(_copies(thing), SMALLEST, True))


def _title(thing: Card, head: Box) -> Shapes:
    name = head._replace(w=head.w - _copies_width(thing))
    yield from written(thing.title, name, SMALLEST, WHITE, bold=True)
    count = head.at(name.w, 0, head.w - name.w, head.h)
    yield from written(_copies(thing), count, SMALLEST, TONES["gold"].pale, bold=True, centred=True)


def _in_rows(badges: list[Chip], room: int) -> list[list[Chip]]:
    rows = list[list[Chip]]()
    for badge in badges:
        if not rows or _row_width([*rows[-1], badge], _LINE) > room:
            rows.append([])
        rows[-1].append(badge)
    return rows


def _art(thing: Card, badges: list[list[Chip]], art: Box) -> Shapes:
    """The icon, with the badges over its top, and the card's kind beside them if there is room."""
    tone, halo = TONES[thing.tone], min(art.h - 6, art.w - 30, 84)
    yield Rect(*art, 4, tone.main)
    if halo > 50:
        yield centred_icon("dot", art, halo * 5 // 4, tone.deep, tone.deep)
    yield centred_icon(thing.icon, art, halo * 2 // 3 if halo > 50 else max(halo - 4, 1), tone.pale, tone.deep)
    for k, row in enumerate(badges):
        yield from _row_of(row, art.at(2, 2 + k * (_LINE + 2), art.w - 4, _LINE))
    kind, below = Chip(thing.kind, thing.tone), art.h >= (_LINE + 2) * (len(badges) + 1) + 2
    if thing.kind and _row_width([kind] if below else [*(badges or [[]])[-1], kind], _LINE) <= art.w - 4:
        yield from _row_of([kind], art.at(2, -_LINE - 2, art.w - 4, _LINE), to_right=True)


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
        yield from written(thing.status, box.at(-56, 5, 52, 20), SMALLEST, INK, centred=True)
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
    words = top.at(6, top.h // 9 if thing.size else 8, top.w - 12, 18)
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
