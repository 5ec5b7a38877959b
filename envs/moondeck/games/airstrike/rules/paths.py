"""Where figures can go, and what a hero can see."""

from moondeck.authoring import lowest, rule
from ..content.areas import HALF, NOWHERE, Area, holds, only, overlap, stored, union, without
from ..content.sizes import FIRST_CENTRAL
from ..content.tables import Tables
from . import figures, town
from .state import State, has


@rule
def next_to(t: Tables, area: Area) -> Area:
    """The spaces one step from the area, through walls too."""
    reached, low, high = NOWHERE, area.low, area.high
    while low:
        reached, low = union(reached, stored(t.adjacent[lowest(low)])), low & low - 1
    while high:
        reached, high = union(reached, stored(t.adjacent[HALF + lowest(high)])), high & high - 1
    return reached


@rule
def walked_to(s: State, t: Tables, area: Area) -> Area:
    """Those that no wall cuts off."""
    reached, low, high = NOWHERE, area.low, area.high
    while low:
        reached, low = union(reached, town.ways_from(s, t, lowest(low))), low & low - 1
    while high:
        reached, high = union(reached, town.ways_from(s, t, HALF + lowest(high))), high & high - 1
    return reached


@rule
def closed_to_heroes(s: State, t: Tables) -> Area:
    return union(stored(s.ruins), town.inside(s, t, s.taken))


@rule
def darkness(s: State, t: Tables, hero: int) -> Area:
    """The spaces in which Lights Out ends this hero's move."""
    return NOWHERE if s.heroes[hero].items & t.lights_the_way else town.inside(s, t, s.dark)


@rule
def hero_reach(s: State, t: Tables, hero: int, steps: int) -> Area:
    """The other spaces in which a move can end. Whoever leaves a building that is Taken Over cannot come back."""
    start = s.heroes[hero].space
    stops, closed = union(figures.spaces_of(s.zombies, s.walking), darkness(s, t, hero)), closed_to_heroes(s, t)
    building = town.building_at(s, start)
    refuge = town.squares(s, t, building) if has(s.taken, building) else NOWHERE
    reached = front = only(start)
    for _ in range(steps):
        within_refuge = overlap(walked_to(s, t, overlap(front, refuge)), refuge)
        new = union(without(walked_to(s, t, front), closed), within_refuge)
        front = without(new, union(reached, stops))
        reached = union(reached, new)
    return without(reached, only(start))


@rule
def zombie_reach(s: State, t: Tables, start: int, steps: int) -> Area:
    """Where a zombie's move can end. At each step, Zombie Hunger draws it onto an adjacent hero, where it stops."""
    prey = figures.spaces_of(s.heroes, s.standing)
    scent = next_to(t, prey)
    if holds(prey, start):
        return only(start)
    if holds(scent, start):
        return overlap(stored(t.adjacent[start]), prey)
    reached = front = only(start)
    for _ in range(steps):
        onto_prey = overlap(next_to(t, overlap(front, scent)), prey)
        new = union(next_to(t, without(front, scent)), onto_prey)
        new = without(new, union(reached, stored(s.ruins)))
        front, reached = without(new, prey), union(reached, new)
    return reached


@rule
def _nearest_square(t: Tables, space: int, row: int, column: int) -> tuple[int, int]:
    large = space >= FIRST_CENTRAL
    return t.row[space] + int(large and row > t.row[space]), t.column[space] + int(large and column > t.column[space])


@rule
def in_sight(s: State, t: Tables, shooter: int, target: int) -> bool:
    """Whether a line between the spaces' nearest squares crosses no wall, but one that the shooter stands against."""
    top, left = _nearest_square(t, shooter, t.row[target], t.column[target])
    bottom, right = _nearest_square(t, target, top, left)
    rows, columns = abs(bottom - top), abs(right - left)
    down, across = 1 if bottom > top else -1, 1 if right > left else -1
    i, j, here = 0, 0, shooter
    while i < rows or j < columns:
        lean = (2 * i + 1) * columns - (2 * j + 1) * rows
        next_i, next_j = i + int(lean <= 0), j + int(lean >= 0)
        there = t.space_at[top + down * next_i][left + across * next_j]
        if here != shooter and town.is_walled(s, t, here, there):
            beyond = town.building_at(s, there)
            over_row = i == 0 and next_i == 1 and town.building_at(s, t.space_at[top + down][left]) == beyond
            over_column = j == 0 and next_j == 1 and town.building_at(s, t.space_at[top][left + across]) == beyond
            if town.building_at(s, here) != town.building_at(s, shooter) or not (over_row or over_column):
                return False
        i, j, here = next_i, next_j, there
    return True
