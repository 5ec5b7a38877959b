"""Where figures can go, how far things are, and what a hero can see."""

from typing import NamedTuple

from moondeck.authoring import Array, rule
from moondeck.games.airstrike.agenda import has
from moondeck.games.airstrike.areas import (
    EVERYWHERE,
    NOWHERE,
    Area,
    KeptArea,
    both,
    either,
    first,
    holds,
    kept,
    only,
    rest,
    some,
    without,
)
from moondeck.games.airstrike.figures import hero_spaces, zombie_spaces
from moondeck.games.airstrike.sizes import FIRST_CENTRAL
from moondeck.games.airstrike.state import State
from moondeck.games.airstrike.tables import Tables
from moondeck.games.airstrike.town import building_at, inside, is_walled, squares

FAR = 15


@rule
def next_to(links: Array[KeptArea], area: Area) -> Area:
    """One step on, by `s.ways` or `t.adjacent`."""
    reached = NOWHERE
    while some(area):
        reached = either(reached, kept(links[first(area)]))
        area = rest(area)
    return reached


@rule
def closed_to_heroes(s: State, t: Tables) -> Area:
    return either(kept(s.ruins), inside(s, t, s.taken))


@rule
def darkness(s: State, t: Tables, hero: int) -> Area:
    return NOWHERE if s.heroes[hero].items & t.lights_the_way else inside(s, t, s.dark)


@rule
def hero_reach(s: State, t: Tables, hero: int, steps: int) -> Area:
    """The other spaces in which a move can end. Whoever leaves a building that is Taken Over cannot come back."""
    start = s.heroes[hero].space
    stops, closed = either(zombie_spaces(s, s.walking), darkness(s, t, hero)), closed_to_heroes(s, t)
    refuge = squares(s, t, building_at(s, start)) if has(s.taken, building_at(s, start)) else NOWHERE
    reached = front = only(start)
    for _ in range(steps):
        new = either(without(next_to(s.ways, front), closed), both(next_to(s.ways, both(front, refuge)), refuge))
        front = without(new, either(reached, stops))
        reached = either(reached, new)
    return without(reached, only(start))


@rule
def zombie_reach(s: State, t: Tables, start: int, steps: int) -> Area:
    """Where its move can end. At each step, Zombie Hunger draws it onto an adjacent hero, where it stops."""
    prey = hero_spaces(s, s.standing)
    scent = next_to(t.adjacent, prey)
    if holds(prey, start):
        return only(start)
    if holds(scent, start):
        return both(kept(t.adjacent[start]), prey)
    reached = front = only(start)
    for _ in range(steps):
        new = either(next_to(t.adjacent, without(front, scent)), both(next_to(t.adjacent, both(front, scent)), prey))
        new = without(new, either(reached, kept(s.ruins)))
        front, reached = without(new, prey), either(reached, new)
    return reached


class Distances(NamedTuple):
    """A number from 0 to FAR for every space, as its binary digits. They are stored inverted, so that none is FAR."""

    ones: Area
    twos: Area
    fours: Area
    eights: Area


@rule
def distances(links: Array[KeptArea], goals: Area, closed: Area, wanted: Area) -> Distances:
    """Steps to the nearest goal, by paths that enter no closed space. Only those of the wanted spaces are sure."""
    ones = twos = fours = eights = NOWHERE
    reached = front = goals
    for steps in range(FAR):
        ones = ones if steps & 1 else either(ones, front)
        twos = twos if steps & 2 else either(twos, front)
        fours = fours if steps & 4 else either(fours, front)
        eights = eights if steps & 8 else either(eights, front)
        if not some(front) or not some(without(wanted, reached)):
            break
        onward = either(next_to(links, without(front, closed)), both(next_to(links, both(front, closed)), closed))
        front = without(onward, reached)
        reached = either(reached, front)
    return Distances(ones, twos, fours, eights)


@rule
def walking_distances(s: State, t: Tables, goals: Area) -> Distances:
    """For a hero: through doors, and around what is destroyed or Taken Over."""
    return distances(s.ways, goals, closed_to_heroes(s, t), EVERYWHERE)


@rule
def shambling_distances(s: State, t: Tables, goals: Area) -> Distances:
    """For a zombie: through walls, and around what is destroyed."""
    return distances(t.adjacent, goals, kept(s.ruins), EVERYWHERE)


@rule
def steps_from(field: Distances, space: int) -> int:
    low = int(holds(field.ones, space)) + 2 * int(holds(field.twos, space))
    return FAR - low - 4 * int(holds(field.fours, space)) - 8 * int(holds(field.eights, space))


@rule
def _nearest_square(t: Tables, space: int, row: int, column: int) -> tuple[int, int]:
    large = space >= FIRST_CENTRAL
    return t.row[space] + int(large and row > t.row[space]), t.column[space] + int(large and column > t.column[space])


@rule
def in_sight(s: State, t: Tables, shooter: int, target: int) -> bool:
    """Along the straight line between the spaces' nearest squares, no wall but one that the shooter stands against."""
    top, left = _nearest_square(t, shooter, t.row[target], t.column[target])
    bottom, right = _nearest_square(t, target, top, left)
    rows, columns = abs(bottom - top), abs(right - left)
    down, across = 1 if bottom > top else -1, 1 if right > left else -1
    i, j, here = 0, 0, shooter
    while i < rows or j < columns:
        lean = (2 * i + 1) * columns - (2 * j + 1) * rows
        next_i, next_j = i + int(lean <= 0), j + int(lean >= 0)
        there = t.space_at[top + down * next_i][left + across * next_j]
        if here != shooter and is_walled(s, here, there):
            beyond = building_at(s, there)
            over_row = i == 0 and next_i == 1 and building_at(s, t.space_at[top + down][left]) == beyond
            over_column = j == 0 and next_j == 1 and building_at(s, t.space_at[top][left + across]) == beyond
            if building_at(s, here) != building_at(s, shooter) or not (over_row or over_column):
                return False
        i, j, here = next_i, next_j, there
    return True
