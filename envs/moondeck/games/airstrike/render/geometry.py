"""Where the town's spaces, places and doors lie in the picture, and the panels beside it."""

from typing import NamedTuple

from moondeck.authoring import NOBODY
from moondeck.pictures import GAP, TABLE, WALL, Box
from ..content.grid import SQUARES
from ..content.sizes import WIDTH
from ..rules.state import State

SIDE, RULER = 59, 17  # of a square, and of the margin that has the coordinates
TOWN = TABLE.at(RULER, RULER, WIDTH * SIDE, WIDTH * SIDE)
BESIDE = TABLE.at(734, 0, TABLE.w - 734, TABLE.h)  # the column of panels


class Site(NamedTuple):
    """A place as it lies in the picture."""

    place: int
    spaces: list[int]
    box: Box
    doors: tuple[Box, ...]


def around(*spaces: int) -> Box:
    """The smallest box that holds these spaces."""
    rows, columns = zip(*(square for space in spaces for square in SQUARES[space]), strict=True)
    top, left = min(rows), min(columns)
    return TOWN.at(left * SIDE, top * SIDE, (max(columns) + 1 - left) * SIDE, (max(rows) + 1 - top) * SIDE)


BOXES = [around(space) for space in range(len(SQUARES))]
_sites_by_boards: dict[tuple[int, ...], list[Site]] = {}


def sites(s: State) -> list[Site]:
    if (boards := tuple(s.boards)) not in _sites_by_boards:
        place_at = list(s.place_at)
        _sites_by_boards[boards] = [
            _site(s, place, [space for space, here in enumerate(place_at) if here == place])
            for place in sorted(set(place_at) - {NOBODY})
        ]
    return _sites_by_boards[boards]


def _site(s: State, place: int, spaces: list[int]) -> Site:
    box, doors = around(*spaces), list[Box]()
    squares = [SQUARES[space][0] for space in spaces]
    for row, column in squares:
        x, y = TOWN.x + column * SIDE - box.x, TOWN.y + row * SIDE - box.y
        for beyond, line, offset in ((row - 1, row, 0), (row + 1, row + 1, SIDE - WALL)):
            if 0 <= beyond < WIDTH and (beyond, column) not in squares and not s.north_walls[line] >> column & 1:
                doors.append(Box(x, y + offset, SIDE, WALL))
        for beyond, line, offset in ((column - 1, column, 0), (column + 1, column + 1, SIDE - WALL)):
            if 0 <= beyond < WIDTH and (row, beyond) not in squares and not s.west_walls[row] >> line & 1:
                doors.append(Box(x + offset, y, WALL, SIDE))
    return Site(place, spaces, box, tuple(doors))


def beneath(box: Box) -> Box:
    return box._replace(y=box.bottom + GAP, h=BESIDE.bottom - box.bottom - GAP)
