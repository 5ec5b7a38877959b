"""Areas: sets of spaces, as bits. There are too many spaces for one word, so an area is two."""

from typing import NamedTuple

import numpy as np

from moondeck.authoring import I64, NOBODY, Record, count, lowest, rule
from .sizes import FIRST_CENTRAL, SPACES

HALF = 60


class Area(NamedTuple):
    low: int
    high: int


class StoredArea(Record):
    """An area as a field of a record, which `stored` reads and `store` writes."""

    low: I64
    high: I64


def area_of(*spaces: int) -> Area:
    high, low = divmod(sum(1 << space for space in set(spaces)), 1 << HALF)
    return Area(low, high)


def spaces_in(area: Area) -> list[int]:
    bits = area.low | area.high << HALF
    return [space for space in range(bits.bit_length()) if bits >> space & 1]


NOWHERE, EVERYWHERE, CENTRE = area_of(), area_of(*range(SPACES)), area_of(*range(FIRST_CENTRAL, SPACES))
_ALONE = np.array([area_of(space) if space < 2 * HALF else NOWHERE for space in range(NOBODY + 1)])


@rule
def stored(field: StoredArea) -> Area:
    return Area(field.low, field.high)


@rule
def store(field: StoredArea, area: Area) -> None:
    field.low, field.high = area.low, area.high


@rule
def only(space: int) -> Area:
    """NOWHERE for NOBODY. A table has no branch to mispredict."""
    return Area(int(_ALONE[space][0]), int(_ALONE[space][1]))


@rule
def holds(area: Area, space: int) -> bool:
    return some(overlap(area, only(space)))


@rule
def union(a: Area, b: Area) -> Area:
    return Area(a.low | b.low, a.high | b.high)


@rule
def overlap(a: Area, b: Area) -> Area:
    return Area(a.low & b.low, a.high & b.high)


@rule
def without(a: Area, b: Area) -> Area:
    return Area(a.low & ~b.low, a.high & ~b.high)


@rule
def some(area: Area) -> bool:
    return area.low | area.high != 0


@rule
def size(area: Area) -> int:
    return count(area.low) + count(area.high)


@rule
def first(area: Area) -> int:
    return lowest(area.low) if area.low else HALF + lowest(area.high)


@rule
def rest(area: Area) -> Area:
    """All but the first. Rules loop over an area with `some`, `first` and `rest`."""
    return Area(area.low & area.low - 1, area.high) if area.low else Area(0, area.high & area.high - 1)
