"""Airstrikes: when they fall, what they destroy, and whom they wound."""

from moondeck.authoring import NOBODY, lowest, rule
from ..content.areas import CENTRE, NOWHERE, Area, first, only, overlap, rest, some, store, stored, union, without
from ..content.sizes import BUILDINGS, COUNTERS, HORDE, LASTING, TEAM
from ..content.tables import Does, Tables
from . import dice, figures, lasting, paths, random_buildings, sides, town, wounds
from .actions import Move
from .events import EventKind, tell
from .questions import pick
from .state import Purpose, State, TaskKind, character_of, has
from .tasks import push, push_again, push_plain

WOUNDS_FROM = 3  # the lowest roll that wounds a figure next to the blast


@rule
def strikes_left(s: State, t: Tables) -> int:
    return min(t.airstrikes, s.turn - 1) if s.turn else t.airstrikes


@rule
def strike_is_next(s: State, t: Tables) -> bool:
    """Whether the next Zombie turn begins with one."""
    return 1 <= s.turn - 1 <= t.airstrikes


@rule
def strike(s: State, t: Tables) -> None:
    """It hits a Random Building, or the centre board if that is a side's choice or no building is left."""
    building = random_buildings.roll_for_one(s, t, s.buildings) if s.buildings else NOBODY
    if building >= BUILDINGS:
        tell(s, EventKind.STRIKES_CENTRE, 0, 0, 0)
        _blast(s, t, NOWHERE, CENTRE)
    else:
        tell(s, EventKind.STRIKES_BUILDING, 0, 0, building)
        _destroy(s, t, building)
        push_plain(s, TaskKind.PUSH_OUT)
        _blast(s, t, town.squares(s, t, building), town.surroundings(s, t, building))


@rule
def _destroy(s: State, t: Tables, building: int) -> None:
    s.buildings, s.destroyed = s.buildings ^ 1 << building, s.destroyed | 1 << building
    store(s.ruins, union(stored(s.ruins), town.squares(s, t, building)))
    for slot in range(LASTING):
        effect = s.lasting[slot]
        site = town.building_at(s, effect.site) if effect.does == Does.NEW_PIT else effect.site
        if effect.card != NOBODY and site == building:
            lasting.end(s, t, slot)
    lost = overlap(stored(s.pits), stored(s.ruins))
    store(s.pits, without(stored(s.pits), lost))
    while some(lost):
        tell(s, EventKind.PIT_LOST, 0, 0, first(lost))
        lost = rest(lost)
    for counter in range(COUNTERS):
        if s.counter_at[counter] == building:
            s.counter_at[counter] = NOBODY
            push(s, TaskKind.ROLL_BUILDING, NOBODY, Purpose.COUNTER, counter)


@rule
def _is_hit(s: State, figure: int) -> bool:
    roll = dice.d6(s)
    tell(s, EventKind.BLAST_ROLL, roll, figure, 0)
    return roll >= WOUNDS_FROM


@rule
def _blast(s: State, t: Tables, certain: Area, likely: Area) -> None:
    """Wound each figure in the area `certain`, and roll for each in the area `likely`."""
    inside, near = figures.zombies_in(s, certain), figures.zombies_in(s, likely)
    for zombie in range(HORDE):
        if has(inside, zombie) or (has(near, zombie) and _is_hit(s, figures.zombie_label(s, zombie))):
            wounds.wound_zombie(s, t, zombie)
    inside, near = figures.heroes_in(s, certain), figures.heroes_in(s, likely)
    for hero in range(TEAM):
        if has(inside, hero) or (has(near, hero) and _is_hit(s, figures.AS_HERO + character_of(s, hero))):
            wounds.push_wound(s, t, hero)


@rule
def _nearest_outside(t: Tables, space: int, closed: Area) -> Area:
    reached = only(space)
    while not some(without(reached, closed)):
        reached = union(reached, paths.next_to(t, reached))
    return without(reached, closed)


@rule
def push_out(s: State, t: Tables) -> None:
    """Move one figure out of the ruins, heroes first. The task names it, for the seat that is asked."""
    heroes, zombies = figures.heroes_in(s, stored(s.ruins)), figures.zombies_in(s, stored(s.ruins))
    if heroes:
        hero = s.task.hero = lowest(heroes)
        way_out = _nearest_outside(t, s.heroes[hero].space, paths.closed_to_heroes(s, t))
        space = pick(s, sides.owner(t, hero), Move.SPACE, way_out, False)
        if space != NOBODY:
            tell(s, EventKind.PUSHED, 0, figures.AS_HERO + character_of(s, hero), space)
            s.heroes[hero].space = space
            push_plain(s, TaskKind.PUSH_OUT)
    elif zombies:
        zombie = s.task.what = lowest(zombies)
        way_out = _nearest_outside(t, s.zombies[zombie].space, stored(s.ruins))
        space = pick(s, t.hero_players, Move.SPACE, way_out, False)
        if space != NOBODY:
            tell(s, EventKind.PUSHED, 0, figures.zombie_label(s, zombie), space)
            s.zombies[zombie].space = space
            push_again(s)
