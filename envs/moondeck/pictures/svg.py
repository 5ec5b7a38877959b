"""A scene as SVG. It has no script, style sheet or id, so any number can stand in one page."""

import html
import re
from functools import cache, lru_cache

from moondeck.pictures.boxes import Box
from moondeck.pictures.icons import SIDE, outlines
from moondeck.pictures.lettering import FAMILY, width
from moondeck.pictures.looks import shapes_of
from moondeck.pictures.palette import SKY
from moondeck.pictures.scene import HEIGHT, WIDTH, Piece, Scene, Thing
from moondeck.pictures.shapes import Icon, Points, Polygon, Rect, Shape, Words

_WHOLE = Box(0, 0, WIDTH, HEIGHT)
_FAMILIES = f"'{FAMILY}', 'Source Sans 3', 'Segoe UI', Helvetica, Arial, sans-serif"
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def as_svg(scene: Scene, part: Box = _WHOLE) -> str:
    x, y, w, h = part
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {w} {h}" width="{w}" height="{h}" '
        f'font-family="{_FAMILIES}" '
        f'text-rendering="geometricPrecision">{_shape(Rect(*part, 0, SKY))}'
        f"{''.join(map(_piece, scene.pieces))}</svg>"
    )


def _escaped(text: str) -> str:
    return html.escape(_NOT_XML.sub("\ufffd", text))


def _piece(piece: Piece) -> str:
    x, y, w, h = piece.box
    key = f' data-key="{_escaped(piece.key)}"' if piece.key else ""
    tip = f"<title>{_escaped(piece.tip)}</title>" if piece.tip else ""
    inert = "" if key or tip else ' pointer-events="none"'  # so that a click reaches what lies under it
    return f'<g transform="translate({x} {y})"{key}{inert}>{tip}{_thing(piece.thing, w, h)}</g>'


@lru_cache(maxsize=2048, typed=True)
def _thing(thing: Thing, w: int, h: int) -> str:
    return "".join(map(_shape, shapes_of(thing, w, h)))


def _shape(shape: Shape) -> str:
    match shape:
        case Rect(x, y, w, h, radius, colour, rim):
            paint = f'fill="none" stroke="{colour}" stroke-width="{rim}"' if rim else f'fill="{colour}"'
            place = f'x="{x + rim / 2:g}" y="{y + rim / 2:g}" width="{max(w - rim, 0)}" height="{max(h - rim, 0)}"'
            return f'<rect {place} rx="{max(radius - rim / 2, 0):g}" {paint}/>'
        case Polygon(points, colour):
            return f'<path d="{_path([points])}" fill="{colour}"/>'
        case Words(x, baseline, text, size, bold, colour):
            # With its length given, it fits in whatever font the viewer has.
            fit = f'textLength="{width(text, size, bold):.1f}" lengthAdjust="spacingAndGlyphs"'
            style = f'font-size="{size}" font-weight="{700 if bold else 400}" fill="{colour}"'
            return f'<text x="{x:g}" y="{baseline}" {style} {fit}>{_escaped(text)}</text>'
        case Icon(name, x, y, size, colour, shade):
            layers = zip(_icon_paths(name), (colour, shade), strict=True)
            paths = "".join(f'<path d="{path}" fill="{fill}"/>' for path, fill in layers if path)
            return f'<g transform="translate({x} {y}) scale({size / SIDE:g})">{paths}</g>'


@cache
def _icon_paths(name: str) -> list[str]:
    return [_path(layer) for layer in outlines(name)]


def _path(polygons: list[Points]) -> str:
    return "".join(f"M{' '.join(f'{round(x, 1):g},{round(y, 1):g}' for x, y in points)}Z" for points in polygons)
