"""The typeface, and fitting text to a space. Both renderers use these measures, so their lines break alike."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import resources

from PIL import ImageFont

from moondeck.pictures.boxes import Box
from moondeck.pictures.shapes import Words

FAMILY = "Source Sans Pro"
SMALLEST = 15  # the page shows a picture at three quarters of its size, where this is 11 pixels
_EM = 1000
_SPACE = 0.25  # of an em. The font's own is lost where words start on whole pixels.


def font_file(bold: bool) -> str:
    return str(resources.files("font_source_sans_pro") / "files" / f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf")


@cache
def font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _advance(letter: str, bold: bool) -> float:
    return _SPACE if letter == " " else font(_EM, bold).getlength(letter) / _EM


@lru_cache(maxsize=2**14)
def _ems(text: str, bold: bool) -> float:
    return sum(_advance(letter, bold) for letter in text)


def width(text: str, size: int, bold: bool = False) -> float:
    return size * _ems(text, bold)


def leading(size: int) -> int:
    return round(size * 1.1)


def _cut(text: str, size: int, bold: bool, room: float) -> str:
    if width(text, size, bold) <= room:
        return text
    room -= width("…", size, bold)
    for count, letter in enumerate(text):
        if (room := room - size * _advance(letter, bold)) < 0:
            return text[:count].rstrip() + "…"
    return text


def _wrapped(text: str, size: int, bold: bool, room: float) -> list[str]:
    lines, space = list[str](), width(" ", size, bold)
    for paragraph in text.splitlines():
        left = -1.0
        for word in paragraph.split():
            if (needed := width(word, size, bold)) + space <= left:
                lines[-1], left = f"{lines[-1]} {word}", left - needed - space
            else:
                lines.append(word)
                left = room - needed
    return lines


def fitted(text: str, w: int, h: int, size: int, bold: bool = False) -> tuple[int, list[str]]:
    """The largest type, up to `size`, in which the text fits, and its lines. No type is under `SMALLEST`."""
    size = max(size, SMALLEST)
    while True:
        lines, most = _wrapped(text, size, bold, w), max(h // leading(size), 1)
        if len(lines) <= most and all(width(line, size, bold) <= w for line in lines):
            return size, lines
        if size <= SMALLEST:
            lines[most - 1 :] = [" ".join(lines[most - 1 : most + 1])] * (len(lines) >= most)
            return size, [_cut(line, size, bold, w) for line in lines]
        size -= 1


def written(
    text: str, box: Box, size: int, colour: str, bold: bool = False, centred: bool = False, middle: bool = True
) -> Iterator[Words]:
    """In the middle of the box's height, or else from its top."""
    size, lines = fitted(text, box.w, box.h, size, bold)
    step = leading(size)
    top = box.y + ((box.h - step * len(lines)) / 2 if middle else 0)
    for k, line in enumerate(lines):
        x = box.x + ((box.w - width(line, size, bold)) / 2 if centred else 0)
        yield Words(round(x, 1), round(top + step * (k + 0.5) + size * 0.32), line, size, bold, colour)
