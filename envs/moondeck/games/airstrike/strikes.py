"""Airstrikes."""

from moondeck.authoring import NOBODY, lowest, rule
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.agenda import again, d6, has, owner, pick, plan, plan_step, tell
from moondeck.games.airstrike.areas import (
    CENTRE,
    NOWHERE,
    Area,
    both,
    either,
    first,
    keep,
    kept,
    only,
    rest,
    some,
    without,
)
from moondeck.games.airstrike.buildings import random_building
from moondeck.games.airstrike.figures import AS_HERO, heroes_in, who, zombie_label, zombies_in
from moondeck.games.airstrike.happenings import Happening
from moondeck.games.airstrike.harm import plan_wound, wound_zombie
from moondeck.games.airstrike.lasting import end_lasting
from moondeck.games.airstrike.paths import closed_to_heroes, next_to
from moondeck.games.airstrike.sizes import BUILDINGS, COUNTERS, HORDE, LASTING, TEAM
from moondeck.games.airstrike.state import Errand, State, Step
from moondeck.games.airstrike.tables import Does, Tables
from moondeck.games.airstrike.town import building_at, squares, surroundings

WOUNDS_FROM = 3


@rule
def strike(s: State, t: Tables) -> None:
    building = random_building(s, t, s.buildings) if s.buildings else NOBODY
    if building >= BUILDINGS:
        tell(s, Happening.STRIKES_CENTRE, 0, 0, 0)
        _blast(s, t, NOWHERE, CENTRE)
    else:
        tell(s, Happening.STRIKES_BUILDING, 0, 0, building)
        _destroy(s, t, building)
        plan_step(s, Step.PUSH_OUT)
        _blast(s, t, squares(s, t, building), surroundings(s, t, building))


@rule
def _destroy(s: State, t: Tables, building: int) -> None:
    s.buildings, s.destroyed = s.buildings ^ 1 << building, s.destroyed | 1 << building
    keep(s.ruins, either(kept(s.ruins), squares(s, t, building)))
    for slot in range(LASTING):
        effect = s.lasting[slot]
        site = building_at(s, effect.site) if effect.does == Does.NEW_PIT else effect.site
        if effect.card != NOBODY and site == building:
            end_lasting(s, t, slot)
    lost = both(kept(s.pits), kept(s.ruins))
    keep(s.pits, without(kept(s.pits), lost))
    while some(lost):
        tell(s, Happening.PIT_LOST, 0, 0, first(lost))
        lost = rest(lost)
    for counter in range(COUNTERS):
        if s.counter_at[counter] == building:
            s.counter_at[counter] = NOBODY
            plan(s, Step.ROLL_BUILDING, NOBODY, Errand.COUNTER, counter)


@rule
def _is_hit(s: State, figure: int) -> bool:
    roll = d6(s)
    tell(s, Happening.BLAST_ROLL, roll, figure, 0)
    return roll >= WOUNDS_FROM


@rule
def _blast(s: State, t: Tables, certain: Area, likely: Area) -> None:
    inside, near = zombies_in(s, certain), zombies_in(s, likely)
    for zombie in range(HORDE):
        if has(inside, zombie) or (has(near, zombie) and _is_hit(s, zombie_label(s, zombie))):
            wound_zombie(s, t, zombie)
    inside, near = heroes_in(s, certain), heroes_in(s, likely)
    for hero in range(TEAM):
        if has(inside, hero) or (has(near, hero) and _is_hit(s, AS_HERO + who(s, hero))):
            plan_wound(s, t, hero)


@rule
def _nearest_outside(t: Tables, space: int, closed: Area) -> Area:
    reached = only(space)
    while not some(without(reached, closed)):
        reached = either(reached, next_to(t.adjacent, reached))
    return without(reached, closed)


@rule
def push_out(s: State, t: Tables) -> None:
    """One figure at a time, heroes first. The task names it, for the seat that is asked."""
    heroes, zombies = heroes_in(s, kept(s.ruins)), zombies_in(s, kept(s.ruins))
    if heroes:
        hero = s.task.hero = lowest(heroes)
        way_out = _nearest_outside(t, s.heroes[hero].space, closed_to_heroes(s, t))
        space = pick(s, owner(t, hero), Move.SPACE, way_out, False)
        if space != NOBODY:
            tell(s, Happening.PUSHED, 0, AS_HERO + who(s, hero), space)
            s.heroes[hero].space = space
            plan_step(s, Step.PUSH_OUT)
    elif zombies:
        zombie = s.task.what = lowest(zombies)
        way_out = _nearest_outside(t, s.zombies[zombie].space, kept(s.ruins))
        space = pick(s, t.hero_players, Move.SPACE, way_out, False)
        if space != NOBODY:
            tell(s, Happening.PUSHED, 0, zombie_label(s, zombie), space)
            s.zombies[zombie].space = space
            again(s)
