"""A scene as pixels, by Pillow. Small things are drawn once and kept, so a frame is mostly pasting."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from moondeck.pictures.boxes import Box
from moondeck.pictures.icons import SIDE, outlines
from moondeck.pictures.lettering import font, width
from moondeck.pictures.looks import shapes_of
from moondeck.pictures.palette import SKY
from moondeck.pictures.scene import HEIGHT, WIDTH, Scene, Thing
from moondeck.pictures.shapes import Icon, Points, Polygon, Rect, Shape, Words

_FINE = 4  # Pillow does not smooth edges, so masks are drawn this many times as large, and reduced
_LARGE = 30_000  # pixels. A larger thing is mostly plain or empty, so painting it anew is quicker than pasting it.
_STRIP = 16

_shapes = lru_cache(maxsize=256, typed=True)(lambda thing, w, h: list(shapes_of(thing, w, h)))


def as_image(scene: Scene) -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), SKY)
    for thing, box, _, _ in scene.pieces:
        if box.w * box.h > _LARGE:
            _paint(image, _shapes(thing, box.w, box.h), box)
        else:
            image.paste(sprite := _sprite(thing, box.w, box.h), (box.x, box.y), sprite)
    return image


def as_array(scene: Scene) -> NDArray[np.uint8]:
    """In strips: converting the whole would make two more copies of it, and fresh memory is slow."""
    image, pixels = as_image(scene), np.empty((HEIGHT, WIDTH, 3), np.uint8)
    for y in range(0, HEIGHT, _STRIP):
        pixels[y : y + _STRIP] = np.asarray(image.crop((0, y, WIDTH, y + _STRIP)))
    return pixels


@lru_cache(maxsize=512, typed=True)
def _sprite(thing: Thing, w: int, h: int) -> Image.Image:
    _paint(sprite := Image.new("RGBA", (w, h)), shapes_of(thing, w, h), Box(0, 0, w, h))
    return sprite


def _paint(image: Image.Image, shapes: Iterable[Shape], box: Box) -> None:
    for shape in shapes:
        match shape:
            case Rect(x, y):
                _paint_rect(image, shape._replace(x=box.x + x, y=box.y + y))
            case Polygon(points, colour):
                image.paste(colour, (box.x, box.y), _mask([points], box.w, box.h, scale=1, fine=2))
            case Words(x, baseline, text, size, bold, colour):
                for word in text.split(" "):
                    image.paste(colour, (box.x + round(x) - 1, box.y + baseline - size), _word(word, size, bold))
                    x += width(word + " ", size, bold)
            case Icon(name, x, y, size, colour, shade):
                for mask, fill in zip(_icon(name, size), (colour, shade), strict=False):
                    image.paste(fill, (box.x + x, box.y + y), mask)


def _paint_rect(image: Image.Image, rect: Rect) -> None:
    """Four smooth corners, and plain fills between them."""
    x, y, w, h, radius, colour, rim = rect
    if w <= 0 or h <= 0:
        return
    r, right, bottom = min(radius, w // 2, h // 2), x + w, y + h
    if rim:
        across = [(x + r, y, right - r, y + rim), (x + r, bottom - rim, right - r, bottom)]
        fills = [*across, (x, y + r, x + rim, bottom - r), (right - rim, y + r, right, bottom - r)]
    else:
        fills = [(x + r, y, right - r, y + r), (x, y + r, right, bottom - r), (x + r, bottom - r, right - r, bottom)]
    for fill in fills:
        image.paste(colour, fill)
    if r:
        places = ((x, y), (right - r, y), (x, bottom - r), (right - r, bottom - r))
        for place, corner in zip(places, _corners(r, rim), strict=True):
            image.paste(colour, place, corner)


@cache
def _corners(r: int, rim: int) -> list[Image.Image]:
    side = 2 * r * _FINE
    disc = Image.new("L", (side, side))
    ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), None if rim else 255, 255, rim * _FINE)
    disc = disc.reduce(_FINE)
    return [disc.crop((x, y, x + r, y + r)) for y in (0, r) for x in (0, r)]


def _mask(polygons: Iterable[Points], w: int, h: int, scale: float, fine: int = _FINE) -> Image.Image:
    mask = Image.new("L", (w * fine, h * fine))
    draw = ImageDraw.Draw(mask)
    for points in polygons:
        draw.polygon([(x * scale * fine, y * scale * fine) for x, y in points], 255)
    return mask.reduce(fine)


@lru_cache(maxsize=1024)
def _icon(name: str, size: int) -> list[Image.Image]:
    return [_mask(layer, size, size, size / SIDE) for layer in outlines(name) if layer]


@lru_cache(maxsize=8192)
def _word(word: str, size: int, bold: bool) -> Image.Image:
    """With a pixel to spare on the left, and its baseline `size` from the top."""
    mask = Image.new("L", ((math.ceil(width(word, size, bold)) + 3) * _FINE, size * 4 // 3 * _FINE))
    ImageDraw.Draw(mask).text((_FINE, size * _FINE), word, 255, font(size * _FINE, bold), anchor="ls")
    return mask.reduce(_FINE)
