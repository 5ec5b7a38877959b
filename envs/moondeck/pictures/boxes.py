"""Rectangles in whole pixels, and ways to divide one."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

GAP = 6


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.w // 2, self.y + self.h // 2

    def inset(self, by: int, top: int = 0) -> "Box":
        """`top` takes that much more from the top."""
        return Box(self.x + by, self.y + by + top, self.w - 2 * by, self.h - 2 * by - top)

    def at(self, x: int, y: int, w: int, h: int) -> "Box":
        """A box placed from this one's corner. A negative x or y counts from the far side."""
        return Box((self.right if x < 0 else self.x) + x, (self.bottom if y < 0 else self.y) + y, w, h)


def side_by_side(box: Box, shares: Sequence[float], gap: int = GAP) -> list[Box]:
    unit = (box.w - gap * (len(shares) - 1)) / sum(shares)
    lefts = accumulate((share * unit + gap for share in shares), initial=0.0)
    return [box.at(round(left), 0, int(share * unit), box.h) for left, share in zip(lefts, shares, strict=False)]


def grid(box: Box, count: int, largest: tuple[int, int], gap: int = GAP) -> list[Box]:
    """Equal cells in reading order, in as many rows as make them roomiest. Titles need width more than height."""

    def cell(rows: int) -> tuple[int, int]:
        widest = largest[0] if rows == 1 else largest[0] * 3 // 2
        return min((box.w + gap) // math.ceil(count / rows) - gap, widest), min((box.h + gap) // rows - gap, largest[1])

    if not count:
        return []
    rows = max(range(1, count + 1), key=lambda rows: min(cell(rows)[0], largest[0]) ** 2 * cell(rows)[1])
    (w, h), across = cell(rows), math.ceil(count / rows)
    return [box.at(k % across * (w + gap), k // across * (h + gap), w, h) for k in range(count)]
