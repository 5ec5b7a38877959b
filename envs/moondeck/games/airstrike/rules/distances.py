"""How many steps each space is from a goal, along real paths."""

from enum import IntEnum
from typing import NamedTuple

from moondeck.authoring import handles, rule
from ..content.areas import (
    CENTRE,
    EVERYWHERE,
    NOWHERE,
    Area,
    holds,
    overlap,
    some,
    store,
    stored,
    union,
    without,
)
from ..content.sizes import BUILDINGS
from ..content.tables import Tables
from . import figures, paths, town
from .state import SURVEYED, State, as_set

FAR = 15  # steps: any distance beyond counts as this


class Goal(IntEnum):
    """What distances are measured to. Places are reached as a hero walks, and pits and figures as a zombie does.

    The first SURVEYED seldom move, so the state keeps their distances.
    """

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
def _step(s: State, t: Tables, by_doors: bool, area: Area) -> Area:
    return paths.walked_to(s, t, area) if by_doors else paths.next_to(t, area)


@rule
def distances(s: State, t: Tables, by_doors: bool, goals: Area, closed: Area, wanted: Area) -> Distances:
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
        further = _step(s, t, by_doors, without(front, closed))
        if some(overlap(front, closed)):
            further = union(further, overlap(_step(s, t, by_doors, overlap(front, closed)), closed))
        front = without(further, reached)
        reached = union(reached, front)
    return Distances(ones, twos, fours, eights)


@rule
def shambling_distances(s: State, t: Tables, goals: Area) -> Distances:
    """For a zombie: through walls, and around what is destroyed."""
    return distances(s, t, False, goals, stored(s.ruins), EVERYWHERE)


@rule
def steps_from(field: Distances, space: int) -> int:
    low = int(holds(field.ones, space)) + 2 * int(holds(field.twos, space))
    return FAR - low - 4 * int(holds(field.fours, space)) - 8 * int(holds(field.eights, space))


@rule
def distances_to(s: State, t: Tables, goal: int, wanted: Area) -> Distances:
    """A goal that is a hero is never the one whom the question is about. Only the wanted spaces' are sure."""
    if goal < SURVEYED and _is_surveyed(s):
        digits = s.survey.digits[goal]
        return Distances(stored(digits[0]), stored(digits[1]), stored(digits[2]), stored(digits[3]))
    return _measured(s, t, goal, wanted)


@rule
@handles(Goal)
def _measured(s: State, t: Tables, goal: int, wanted: Area) -> Distances:
    others = s.standing & ~as_set(s.task.hero)
    match goal:
        case Goal.OPEN_CORNER | Goal.CENTRE:
            places = town.open_corners(s) if goal == Goal.OPEN_CORNER else CENTRE
        case Goal.COUNTER | Goal.SEARCH:
            places = town.inside(s, t, town.with_counters(s) if goal == Goal.COUNTER else s.buildings & ~s.taken)
        case Goal.PIT | Goal.ZOMBIE:
            spaces = stored(s.pits) if goal == Goal.PIT else figures.spaces_of(s.zombies, s.walking)
            return distances(s, t, False, spaces, stored(s.ruins), wanted)
        case Goal.HERO | Goal.CARRIER | Goal.LAST_HEALTH:
            if goal != Goal.HERO:
                others &= figures.carriers(s, t) if goal == Goal.CARRIER else figures.near_death(s, t)
            return distances(s, t, False, figures.spaces_of(s.heroes, others), stored(s.ruins), wanted)
    return distances(s, t, True, places, paths.closed_to_heroes(s, t), wanted)


@rule
def _surveyed_sets(s: State) -> int:
    return ((s.flares << BUILDINGS | town.with_counters(s)) << BUILDINGS | s.buildings) << BUILDINGS | s.taken


@rule
def _is_surveyed(s: State) -> bool:
    """Always between moves, unless the position was arranged by hand."""
    survey = s.survey
    changed = survey.ruins.low ^ s.ruins.low | survey.ruins.high ^ s.ruins.high | survey.sets ^ _surveyed_sets(s)
    return changed | survey.pits.low ^ s.pits.low | survey.pits.high ^ s.pits.high == 0


@rule
def update_survey(s: State, t: Tables) -> None:
    if _is_surveyed(s):
        return
    survey = s.survey
    for goal in range(SURVEYED):
        for k, digit in enumerate(_measured(s, t, goal, EVERYWHERE)):
            store(survey.digits[goal][k], digit)
    survey.sets = _surveyed_sets(s)
    store(survey.ruins, stored(s.ruins))
    store(survey.pits, stored(s.pits))
