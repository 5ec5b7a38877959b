"""The map in an observation: a plane of squares for each kind of thing."""

from moondeck.authoring import NOBODY, deposit, lowest, rule, write_flags
from ..content import sizes
from ..content.areas import CENTRE, HALF, Area, first, overlap, rest, some, stored
from ..content.grid import SPACE_AT
from ..content.tables import Tables
from ..rules import town
from ..rules.questions import space_in_question
from ..rules.state import State, has
from .fields import Plane, PublicView

BAND = 4  # rows, whose squares fit one bit set


def _outer_squares(band: int) -> int:
    squares = (square for square, space in SPACE_AT.items() if space < sizes.FIRST_CENTRAL)
    return sum(1 << (row % BAND) * sizes.WIDTH + column for row, column in squares if row // BAND == band)


# The outer spaces are numbered in reading order, so those of a band follow one another.
_NORTH, _MIDDLE, _SOUTH = map(_outer_squares, range(sizes.WIDTH // BAND))
_FIRST_MIDDLE, _FIRST_SOUTH = _NORTH.bit_count(), _NORTH.bit_count() + _MIDDLE.bit_count()


@rule
def _paint_space(t: Tables, o: PublicView, plane: Plane, space: int, amount: float) -> None:
    grid, row, column = o.planes[plane], t.row[space], t.column[space]
    value = grid[row][column] = min(grid[row][column] + amount, 1.0)
    if space >= sizes.FIRST_CENTRAL:
        grid[row][column + 1] = grid[row + 1][column] = grid[row + 1][column + 1] = value


@rule
def _paint_each(t: Tables, o: PublicView, plane: Plane, area: Area) -> None:
    while some(area):
        _paint_space(t, o, plane, first(area), 1.0)
        area = rest(area)


@rule
def _paint(t: Tables, o: PublicView, plane: Plane, area: Area) -> None:
    if not some(area):
        return
    grid, middle = (
        o.planes[plane],
        area.low >> _FIRST_MIDDLE | (area.high & (1 << _FIRST_SOUTH - HALF) - 1) << HALF - _FIRST_MIDDLE,
    )
    write_flags(grid[:BAND], deposit(area.low, _NORTH))
    write_flags(grid[BAND : 2 * BAND], deposit(middle, _MIDDLE))
    write_flags(grid[2 * BAND :], deposit(area.high >> _FIRST_SOUTH - HALF, _SOUTH))
    _paint_each(t, o, plane, overlap(area, CENTRE))


@rule
def _paint_walls(s: State, o: PublicView) -> None:
    for top in range(0, sizes.WIDTH, BAND):
        north = west = 0
        for row in range(BAND):
            north |= s.north_walls[top + row] << sizes.WIDTH * row
            west |= s.west_walls[top + row] << sizes.WIDTH * row
        write_flags(o.planes[Plane.NORTH_WALL.value][top : top + BAND], north)
        write_flags(o.planes[Plane.WEST_WALL.value][top : top + BAND], west)


@rule
def show_planes(s: State, t: Tables, o: PublicView) -> None:
    _paint_walls(s, o)
    _paint(t, o, Plane.INDOORS, stored(s.indoors))
    _paint(t, o, Plane.DESTROYED, stored(s.ruins))
    _paint(t, o, Plane.TAKEN_OVER, town.inside(s, t, s.taken))
    _paint(t, o, Plane.LIGHTS_OUT, town.inside(s, t, s.dark))
    _paint(t, o, Plane.COUNTER, town.inside(s, t, town.with_counters(s)))
    _paint_each(t, o, Plane.PIT, stored(s.pits))
    for corner in range(len(sizes.CORNERS)):
        _paint_space(t, o, Plane.CORNER, sizes.CORNERS[corner], 1.0 if has(s.flares, corner) else 0.5)
    for hero in range(sizes.TEAM):
        if has(s.standing, hero):
            _paint_space(t, o, Plane.HEROES, s.heroes[hero].space, 1 / sizes.TEAM)
    zombies = s.walking + 0
    while zombies:
        _paint_space(t, o, Plane.ZOMBIES, s.zombies[lowest(zombies)].space, 1 / 8)
        zombies &= zombies - 1
    if s.asking and space_in_question(s, t) != NOBODY:
        _paint_space(t, o, Plane.IN_QUESTION, space_in_question(s, t), 1.0)
