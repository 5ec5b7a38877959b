"""What a map of squares looks like, and the pieces on it."""

from moondeck.pictures.boxes import Box
from moondeck.pictures.card_looks import Shapes, centred_icon
from moondeck.pictures.lettering import SMALLEST, width, written
from moondeck.pictures.palette import EDGE, PANEL, SKY, TONES, WHITE
from moondeck.pictures.scene import WALL, Emblem, Floor, Spot, Token, Walls
from moondeck.pictures.shapes import Icon, Rect

_JAMB = 11  # of wall, on either side of a doorway
_SMALL_TOKEN = 30


def floor(thing: Floor, box: Box) -> Shapes:
    ground, lines = (TONES[thing.tone].deep, PANEL) if thing.tone else (PANEL, EDGE)
    if thing.dark:
        ground, lines = SKY, ground
    w, h = box.w // thing.columns, box.h // thing.rows
    yield Rect(*box, 0, ground)
    yield Rect(*box, 0, lines, rim=1)
    yield from (Rect(column * w, 0, 1, box.h, 0, lines) for column in range(1, thing.columns))
    yield from (Rect(0, row * h, box.w, 1, 0, lines) for row in range(1, thing.rows))
    for k in range(thing.columns * thing.rows if thing.icon else 0):
        square = box.at(k % thing.columns * w, k // thing.columns * h, w, h)
        yield centred_icon(thing.icon, square, w * 2 // 5, lines, ground)


def walls(thing: Walls, box: Box) -> Shapes:
    colour = TONES[thing.tone].pale
    for y in (0, box.h - WALL):
        gaps = [(door.x, door.right) for door in thing.doors if door.y == y and door.w > door.h]
        yield from (Rect(start, y, end - start, WALL, 0, colour) for start, end in _between(gaps, box.w))
    for x in (0, box.w - WALL):
        gaps = [(door.y, door.bottom) for door in thing.doors if door.x == x and door.h > door.w]
        yield from (Rect(x, start, WALL, end - start, 0, colour) for start, end in _between(gaps, box.h))


def _between(gaps: list[tuple[int, int]], length: int) -> list[tuple[int, int]]:
    ends = [0, *(end for start, stop in sorted(gaps) for end in (start + _JAMB, stop - _JAMB)), length]
    return list(zip(ends[::2], ends[1::2], strict=True))


def spot(thing: Spot, box: Box) -> Shapes:
    yield Rect(*box, 7, TONES[thing.tone].pale if thing.rim > 1 else TONES[thing.tone].main, rim=thing.rim)


def token(thing: Token, box: Box) -> Shapes:
    tone, radius, small = TONES[thing.tone], box.h // 2, box.h < _SMALL_TOKEN
    rim, face, ink = (tone.main, tone.deep, tone.pale) if thing.dimmed else (WHITE, tone.main, SKY)
    yield Rect(*box, radius, rim)
    yield Rect(*box.inset(edge := 1 if small else 2), radius - edge, face)
    if label := thing.label or thing.badge * small:
        yield from written(label, box, box.h * 5 // 9, ink, bold=True, centred=True)
    elif thing.icon:
        yield centred_icon(thing.icon, box, box.h * 2 // 3, tone.main if thing.dimmed else ink, face)
    if thing.badge and not small:
        badge = box.at(-(w := int(width(thing.badge, SMALLEST, True)) + 7), -16, w, 16)
        yield Rect(*badge, 7, WHITE)
        yield from written(thing.badge, badge, SMALLEST, SKY, bold=True, centred=True)


def emblem(thing: Emblem, box: Box) -> Shapes:
    yield Icon(thing.icon, 0, 0, box.h, TONES[thing.tone].main, SKY)
