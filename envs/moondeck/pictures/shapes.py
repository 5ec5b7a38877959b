"""The few shapes that both renderers draw, in pixels from the corner of a thing's box."""

from typing import NamedTuple

Points = tuple[tuple[float, float], ...]


class Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int
    radius: int
    colour: str
    rim: int = 0  # if set, only a rim of this width is drawn


class Polygon(NamedTuple):
    points: Points
    colour: str


class Words(NamedTuple):
    x: float
    baseline: int
    text: str
    size: int
    bold: bool
    colour: str


class Icon(NamedTuple):
    name: str
    x: int
    y: int
    size: int
    colour: str
    shade: str  # of its details


Shape = Rect | Polygon | Words | Icon
