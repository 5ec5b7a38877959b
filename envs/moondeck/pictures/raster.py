"""A scene as pixels, by Pillow. Things are drawn once and kept, so a frame is mostly pasting."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from moondeck.pictures.icons import SIDE, outlines
from moondeck.pictures.lettering import font, width
from moondeck.pictures.looks import shapes_of
from moondeck.pictures.palette import SKY
from moondeck.pictures.scene import HEIGHT, WIDTH, Scene, Thing
from moondeck.pictures.shapes import Icon, Points, Polygon, Rect, Shape, Words

_FINE = 4  # Pillow does not smooth edges, so masks are drawn this many times as large, and reduced
_LARGE = 40_000  # pixels. Few things above this size are kept, to bound the memory.


def as_image(scene: Scene) -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), SKY)
    for thing, (x, y, w, h), _, _ in scene.pieces:
        sprite = (_large_sprite if w * h > _LARGE else _small_sprite)(thing, w, h)
        image.paste(sprite, (x, y), sprite)
    return image


def as_array(scene: Scene) -> NDArray[np.uint8]:
    return np.array(as_image(scene))


def _sprite(thing: Thing, w: int, h: int) -> Image.Image:
    return _painted(Image.new("RGBA", (w, h)), shapes_of(thing, w, h))


_large_sprite = lru_cache(maxsize=48, typed=True)(_sprite)
_small_sprite = lru_cache(maxsize=512, typed=True)(_sprite)


def _painted(image: Image.Image, shapes: Iterable[Shape]) -> Image.Image:
    for shape in shapes:
        match shape:
            case Rect():
                _paint_rect(image, shape)
            case Polygon(points, colour):
                image.paste(colour, (0, 0), _mask([points], *image.size, scale=1, fine=2))
            case Words(x, baseline, text, size, bold, colour):
                for word in text.split(" "):
                    image.paste(colour, (round(x) - 1, baseline - size), _word(word, size, bold))
                    x += width(word + " ", size, bold)
            case Icon(name, x, y, size, colour, shade):
                for mask, fill in zip(_icon(name, size), (colour, shade), strict=False):
                    image.paste(fill, (x, y), mask)
    return image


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
