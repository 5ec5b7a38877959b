"""The town's layout: the spaces of each place, and the walls, doors and pits."""

from moondeck.authoring import NOBODY, clear, count, deposit, lowest, rule
from ..content import areas
from ..content.sizes import BUILDINGS, CORNERS, COUNTERS, PLACES, QUARTERS, SPACES, WIDTH
from ..content.tables import Board, Tables
from .state import State, has


@rule
def squares(s: State, t: Tables, place: int) -> areas.Area:
    return areas.stored(t.places[place].spaces[s.quarter[t.places[place].board]])


@rule
def surroundings(s: State, t: Tables, place: int) -> areas.Area:
    return areas.stored(t.places[place].around[s.quarter[t.places[place].board]])


@rule
def inside(s: State, t: Tables, buildings: int) -> areas.Area:
    area = areas.NOWHERE
    while buildings:
        area = areas.union(area, squares(s, t, lowest(buildings)))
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
    """The buildings that have a counter."""
    buildings = 0
    for counter in range(COUNTERS):
        if s.counter_at[counter] != NOBODY:
            buildings |= 1 << s.counter_at[counter]
    return buildings


@rule
def open_corners(s: State) -> areas.Area:
    """The corners of the centre board that have no flare."""
    area = areas.NOWHERE
    for corner in range(len(CORNERS)):
        if not has(s.flares, corner):
            area = areas.union(area, areas.only(CORNERS[corner]))
    return area


@rule
def lay_out(s: State, t: Tables) -> None:
    """Work out the places, ways, pits and walls that follow from `s.boards` and `s.quarter`."""
    indoors = areas.NOWHERE
    clear(s.survey)
    for space in range(SPACES):
        s.place_at[space] = NOBODY
    for place in range(PLACES):
        area = squares(s, t, place) if is_on_table(s, t, place) else areas.NOWHERE
        if place < BUILDINGS and areas.some(area):
            s.buildings |= 1 << place
            indoors = areas.union(indoors, area)
        while areas.some(area):
            s.place_at[areas.first(area)] = place
            area = areas.rest(area)
    areas.store(s.indoors, indoors)
    for space in range(SPACES):
        building = building_at(s, space)
        room = areas.without(areas.EVERYWHERE, indoors) if building == NOBODY else squares(s, t, building)
        clear(s.ways[space])
        _open_ways(s, t, space, room)
    for quarter in range(QUARTERS):
        _add_doors_and_pit(s, t, t.boards[s.boards[quarter]], quarter)
    for row in range(WIDTH):
        for column in range(WIDTH):
            here = t.space_at[row][column]
            s.north_walls[row] |= int(row > 0 and is_walled(s, t, here, t.space_at[row - 1][column])) << column
            s.west_walls[row] |= int(column > 0 and is_walled(s, t, here, t.space_at[row][column - 1])) << column


@rule
def _add_doors_and_pit(s: State, t: Tables, board: Board, quarter: int) -> None:
    areas.store(s.pits, areas.union(areas.stored(s.pits), areas.only(board.pit[quarter])))
    for door in range(board.door_count):
        a, b = board.doors[door].inside[quarter], board.doors[door].outside[quarter]
        _open_ways(s, t, a, areas.only(b))
        _open_ways(s, t, b, areas.only(a))


@rule
def _open_ways(s: State, t: Tables, space: int, to: areas.Area) -> None:
    s.ways[space].low |= _places(to.low, t.adjacent[space].low)
    s.ways[space].high |= _places(to.high, t.adjacent[space].high)


@rule
def _places(some: int, among: int) -> int:
    """The inverse of `deposit`."""
    places, some = 0, some & among
    while some:
        places, some = places | 1 << count(among & (some & -some) - 1), some & some - 1
    return places


@rule
def ways_from(s: State, t: Tables, space: int) -> areas.Area:
    """The adjacent spaces that no wall cuts off."""
    ways, adjacent = s.ways[space], t.adjacent[space]
    return areas.Area(deposit(ways.low, adjacent.low), deposit(ways.high, adjacent.high))


@rule
def is_walled(s: State, t: Tables, space: int, neighbour: int) -> bool:
    return space != neighbour and not areas.holds(ways_from(s, t, space), neighbour)
