"""Rectangles in whole pixels, and ways to divide one."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

GAP = 6
_LINE = 18  # a lower cell cannot hold a line of type


class Box(NamedTuple):
    """A rectangle in pixels, from its corner `x`, `y`, of width `w` and height `h`.

    Example:
        >>> box = Box(0, 0, 100, 50).inset(10).at(5, 5, 20, 10)
        >>> box.right, box.bottom, box.centre
        (35, 25, (25, 20))
    """

    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        """The x of its far side."""
        return self.x + self.w

    @property
    def bottom(self) -> int:
        """The y of its lower side."""
        return self.y + self.h

    @property
    def centre(self) -> tuple[int, int]:
        """As x and y."""
        return self.x + self.w // 2, self.y + self.h // 2

    def inset(self, by: int, top: int = 0) -> "Box":
        """Smaller `by` so much on every side, and by `top` more at the top."""
        return Box(self.x + by, self.y + by + top, self.w - 2 * by, self.h - 2 * by - top)

    def at(self, x: int, y: int, w: int, h: int) -> "Box":
        """A box of `w` by `h`, at `x`, `y` from this one's corner. A negative x or y counts from the far side."""
        return Box((self.right if x < 0 else self.x) + x, (self.bottom if y < 0 else self.y) + y, w, h)


def side_by_side(box: Box, shares: Sequence[float], gap: int = GAP) -> list[Box]:
    """`box` cut into columns, as wide as their `shares` and `gap` pixels apart.

    Example:
        >>> wide, narrow = side_by_side(TABLE, (3, 1))
    """
    unit = (box.w - gap * (len(shares) - 1)) / sum(shares)
    lefts = accumulate((share * unit + gap for share in shares), initial=0.0)
    return [box.at(round(left), 0, int(share * unit), box.h) for left, share in zip(lefts, shares, strict=False)]


def grid(box: Box, count: int, largest: tuple[int, int], gap: int = GAP) -> list[Box]:
    """`count` equal cells in `box`, in reading order, `gap` pixels apart, and about the size `largest` at most.

    It takes as many rows as make them roomiest, and counts width for more than height, as titles need it.

    Example:
        >>> cards = grid(TABLE, 12, largest=(120, 170))
    """

    def cell(rows: int) -> tuple[int, int]:
        widest = largest[0] if rows == 1 else largest[0] * 3 // 2
        return min((box.w + gap) // math.ceil(count / rows) - gap, widest), min((box.h + gap) // rows - gap, largest[1])

    def roominess(rows: int) -> tuple[int, int]:
        w, h = cell(rows)
        return min(h, _LINE), min(w, largest[0]) ** 2 * h

    if not count:
        return []
    rows = max(range(1, count + 1), key=roominess)
    (w, h), across = cell(rows), math.ceil(count / rows)
    return [box.at(k % across * (w + gap), k // across * (h + gap), w, h) for k in range(count)]
