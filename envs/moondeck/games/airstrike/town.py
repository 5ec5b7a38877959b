"""The layout, and the buildings on it."""

from moondeck.authoring import NOBODY, lowest, rule
from moondeck.games.airstrike.agenda import has
from moondeck.games.airstrike.areas import (
    EVERYWHERE,
    NOWHERE,
    Area,
    both,
    either,
    first,
    holds,
    keep,
    kept,
    only,
    rest,
    some,
    without,
)
from moondeck.games.airstrike.sizes import BUILDINGS, CORNERS, COUNTERS, PLACES, QUARTERS, SPACES, WIDTH
from moondeck.games.airstrike.state import State
from moondeck.games.airstrike.tables import Board, Tables


@rule
def squares(s: State, t: Tables, place: int) -> Area:
    return kept(t.places[place].spaces[s.quarter[t.places[place].board]])


@rule
def surroundings(s: State, t: Tables, place: int) -> Area:
    return kept(t.places[place].around[s.quarter[t.places[place].board]])


@rule
def inside(s: State, t: Tables, buildings: int) -> Area:
    area = NOWHERE
    while buildings:
        area = either(area, squares(s, t, lowest(buildings)))
        buildings &= buildings - 1
    return area


@rule
def building_at(s: State, space: int) -> int:
    return s.place_at[space] if s.place_at[space] < BUILDINGS else NOBODY


@rule
def is_on_table(s: State, t: Tables, place: int) -> bool:
    return s.quarter[t.places[place].board] != NOBODY


@rule
def with_counters(s: State) -> int:
    buildings = 0
    for counter in range(COUNTERS):
        if s.counter_at[counter] != NOBODY:
            buildings |= 1 << s.counter_at[counter]
    return buildings


@rule
def open_corners(s: State) -> Area:
    """Those without a flare."""
    area = NOWHERE
    for corner in range(len(CORNERS)):
        if not has(s.flares, corner):
            area = either(area, only(CORNERS[corner]))
    return area


@rule
def lay_out(s: State, t: Tables) -> None:
    """Work out all that follows from `s.boards` and `s.quarter`."""
    indoors = NOWHERE
    for space in range(SPACES):
        s.place_at[space] = NOBODY
    for place in range(PLACES):
        area = squares(s, t, place) if is_on_table(s, t, place) else NOWHERE
        if place < BUILDINGS and some(area):
            s.buildings |= 1 << place
            indoors = either(indoors, area)
        while some(area):
            s.place_at[first(area)] = place
            area = rest(area)
    keep(s.indoors, indoors)
    for space in range(SPACES):
        building = building_at(s, space)
        room = without(EVERYWHERE, indoors) if building == NOBODY else squares(s, t, building)
        keep(s.ways[space], both(kept(t.adjacent[space]), room))
    for quarter in range(QUARTERS):
        _add_doors_and_pit(s, t.boards[s.boards[quarter]], quarter)
    for row in range(WIDTH):
        for column in range(WIDTH):
            here = t.space_at[row][column]
            s.north_walls[row] |= int(row > 0 and is_walled(s, here, t.space_at[row - 1][column])) << column
            s.west_walls[row] |= int(column > 0 and is_walled(s, here, t.space_at[row][column - 1])) << column


@rule
def _add_doors_and_pit(s: State, board: Board, quarter: int) -> None:
    keep(s.pits, either(kept(s.pits), only(board.pit[quarter])))
    for door in range(board.door_count):
        a, b = board.doors[door].inside[quarter], board.doors[door].outside[quarter]
        keep(s.ways[a], either(kept(s.ways[a]), only(b)))
        keep(s.ways[b], either(kept(s.ways[b]), only(a)))


@rule
def is_walled(s: State, space: int, neighbour: int) -> bool:
    return space != neighbour and not holds(kept(s.ways[space]), neighbour)
