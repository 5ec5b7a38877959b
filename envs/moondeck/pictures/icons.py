"""The icons of icons.toml, as polygons in a square of 100."""

import math
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib import resources
from itertools import pairwise

from moondeck.pictures.palette import Named
from moondeck.pictures.shapes import Points

SIDE = 100
_CURVE_STEPS = 6


@cache
def _drawings() -> dict[str, dict[str, list[str]]]:
    return Named("icon", tomllib.loads((resources.files(__package__) / "icons.toml").read_text(encoding="utf-8")))


@cache
def outlines(name: str) -> tuple[list[Points], list[Points]]:
    """Those of its body, and those of the details drawn over that. All run the same way round, so overlaps fill."""
    body, details = (
        [_clockwise(outline) for part in _drawings()[name].get(layer, []) for outline in _part(part)]
        for layer in ("body", "details")
    )
    return body, details


def _part(text: str) -> Iterator[Points]:
    kind, *words = text.split()
    if kind == "shape":
        yield _path(words)
    elif kind == "disc":
        yield _disc(*map(float, words))
    elif kind == "box":
        x, y, w, h = map(float, words)
        yield (x, y), (x + w, y), (x + w, y + h), (x, y + h)
    else:
        radius, points = float(words[0]) / 2, _path(words[1:])
        yield from (_stroke(start, end, radius) for start, end in pairwise(points))


def _path(words: list[str]) -> Points:
    points, control = list[tuple[float, float]](), None
    for word in words:
        x, y = map(float, word.lstrip("~").split(","))
        if word.startswith("~"):
            control = x, y
        elif control:
            (x0, y0), (x1, y1), control = points[-1], control, None
            for k in range(1, _CURVE_STEPS + 1):
                t, u = k / _CURVE_STEPS, 1 - k / _CURVE_STEPS
                points.append((u * u * x0 + 2 * u * t * x1 + t * t * x, u * u * y0 + 2 * u * t * y1 + t * t * y))
        else:
            points.append((x, y))
    return tuple(points)


def _arc(x: float, y: float, radius: float, start: float, turn: float) -> Points:
    steps = math.ceil(turn * math.sqrt(radius) * 0.7)
    angles = (start + turn * k / steps for k in range(steps + 1))
    return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)


def _disc(x: float, y: float, radius: float) -> Points:
    return _arc(x, y, radius, 0, math.tau)[:-1]


def _stroke(start: tuple[float, float], end: tuple[float, float], radius: float) -> Points:
    across = math.atan2(end[1] - start[1], end[0] - start[0]) + math.pi / 2
    return _arc(*start, radius, across, math.pi) + _arc(*end, radius, across + math.pi, math.pi)


def _clockwise(points: Points) -> Points:
    area = sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in pairwise((*points, points[0])))
    return points if area > 0 else points[::-1]
