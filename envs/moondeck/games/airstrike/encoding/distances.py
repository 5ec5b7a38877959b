"""How many steps each space is from a goal, along real paths."""

from enum import IntEnum
from typing import NamedTuple

from moondeck.authoring import Array, handles, rule
from ..content.areas import CENTRE, EVERYWHERE, NOWHERE, Area, StoredArea, holds, overlap, some, stored, union, without
from ..content.tables import Tables
from ..rules import figures, paths, town
from ..rules.state import State, as_set

FAR = 15  # steps: any distance beyond counts as this


class Goal(IntEnum):
    """What distances are measured to. Places are reached as a hero walks, and pits and figures as a zombie does."""

    OPEN_CORNER = 0
    CENTRE = 1
    COUNTER = 2
    SEARCH = 3
    PIT = 4
    ZOMBIE = 5
    HERO = 6
    CARRIER = 7
    LAST_HEALTH = 8


class Distances(NamedTuple):
    """A number from 0 to FAR for every space, as its binary digits. They are inverted, so that unreached is FAR."""

    ones: Area
    twos: Area
    fours: Area
    eights: Area


NO_PATHS = Distances(NOWHERE, NOWHERE, NOWHERE, NOWHERE)


@rule
def distances(links: Array[StoredArea], goals: Area, closed: Area, wanted: Area) -> Distances:
    """Steps to the nearest goal, by paths that enter no closed space. Only those of the wanted spaces are sure."""
    ones = twos = fours = eights = NOWHERE
    reached = front = goals
    for steps in range(FAR):
        ones = ones if steps & 1 else union(ones, front)
        twos = twos if steps & 2 else union(twos, front)
        fours = fours if steps & 4 else union(fours, front)
        eights = eights if steps & 8 else union(eights, front)
        if not some(front) or not some(without(wanted, reached)):
            break
        within_closed = overlap(paths.next_to(links, overlap(front, closed)), closed)
        front = without(union(paths.next_to(links, without(front, closed)), within_closed), reached)
        reached = union(reached, front)
    return Distances(ones, twos, fours, eights)


@rule
def shambling_distances(s: State, t: Tables, goals: Area) -> Distances:
    """For a zombie: through walls, and around what is destroyed."""
    return distances(t.adjacent, goals, stored(s.ruins), EVERYWHERE)


@rule
def steps_from(field: Distances, space: int) -> int:
    low = int(holds(field.ones, space)) + 2 * int(holds(field.twos, space))
    return FAR - low - 4 * int(holds(field.fours, space)) - 8 * int(holds(field.eights, space))


@rule
@handles(Goal)
def distances_to(s: State, t: Tables, goal: int) -> Distances:
    """A goal that is a hero is never the one whom the question is about."""
    others = s.standing & ~as_set(s.task.hero)
    match goal:
        case Goal.OPEN_CORNER | Goal.CENTRE:
            places = town.open_corners(s) if goal == Goal.OPEN_CORNER else CENTRE
        case Goal.COUNTER | Goal.SEARCH:
            places = town.inside(s, t, town.with_counters(s) if goal == Goal.COUNTER else s.buildings & ~s.taken)
        case Goal.PIT | Goal.ZOMBIE:
            spaces = stored(s.pits) if goal == Goal.PIT else figures.spaces_of(s.zombies, s.walking)
            return shambling_distances(s, t, spaces)
        case Goal.HERO | Goal.CARRIER | Goal.LAST_HEALTH:
            if goal != Goal.HERO:
                others &= figures.carriers(s, t) if goal == Goal.CARRIER else figures.near_death(s, t)
            return shambling_distances(s, t, figures.spaces_of(s.heroes, others))
    return distances(s.ways, places, paths.closed_to_heroes(s, t), EVERYWHERE)
