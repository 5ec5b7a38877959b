"""The heroes' choices on the map."""

import math
from typing import NamedTuple

from moondeck.authoring import NOBODY, Moves, count, rule
from moondeck.games.airstrike.content.areas import CENTRE, EVERYWHERE, first, holds, only, some, stored
from moondeck.games.airstrike.content.sizes import CORNERS, COUNTERS, HEROES, TEAM, TURNS
from moondeck.games.airstrike.content.tables import Tables
from moondeck.games.airstrike.encoding.odds import blast_odds, plain_odds
from moondeck.games.airstrike.rules.actions import Move
from moondeck.games.airstrike.rules.distances import NO_PATHS, Distances, Goal, distances_to, steps_from
from moondeck.games.airstrike.rules.figures import carriers, health_left, heroes_in, zombies_around
from moondeck.games.airstrike.rules.flow import decoded
from moondeck.games.airstrike.rules.sides import flares_carried
from moondeck.games.airstrike.rules.state import Purpose, State, TaskKind, has, places_counter
from moondeck.games.airstrike.rules.targets import can_shoot_from
from moondeck.games.airstrike.rules.town import open_corners, squares
from moondeck_agents.agents.heuristics.airstrike.hero_cards import card_score, wound_cost
from moondeck_agents.agents.heuristics.airstrike.weights import HeroWeights


class Corners(NamedTuple):
    north_west: float
    north_east: float
    south_west: float
    south_east: float


class Bearings(NamedTuple):
    corners: Corners  # what each costs the acting hero
    centre: Distances
    counter: Distances
    search: Distances


@rule
def _missing(s: State, t: Tables) -> int:
    """Flares that have yet to be found."""
    return len(CORNERS) - count(s.flares) - flares_carried(s, t)


@rule
def _harm(s: State, t: Tables, w: HeroWeights, hero: int, wounds: float) -> float:
    """What it costs to expect so many wounds. Caution falls as the sun track runs out."""
    lives, term = 0.0, math.exp(-wounds)
    for taken in range(health_left(s, t, hero)):
        lives, term = lives + term, term * wounds / (taken + 1)
    death = w.death + w.later_death * s.deaths + w.lost_flare * count(s.heroes[hero].items & t.flares)
    return (w.scratch * wounds + death * (1 - lives)) * (w.late_caution + (1 - w.late_caution) * s.turn / TURNS)


@rule
def _wounds_at(s: State, t: Tables, w: HeroWeights, hero: int, space: int, to_stay: bool) -> float:
    """Until the hero's next move. To place a flare there takes a turn more, in which further zombies arrive."""
    here, adjacent, near = zombies_around(s, t, space, NOBODY)
    fights = w.zombie_here * here + w.zombie_adjacent * adjacent + w.zombie_near * near
    if to_stay:
        fights += w.stay_adjacent * (here + adjacent) + w.stay_near * near
    return w.blast * blast_odds(s, t, space) + (fights * plain_odds(s, t, hero, space).loses if fights else 0.0)


@rule
def _corner_costs(s: State, t: Tables, w: HeroWeights, hero: int) -> Corners:
    return Corners(
        _corner_cost(s, t, w, hero, 0),
        _corner_cost(s, t, w, hero, 1),
        _corner_cost(s, t, w, hero, 2),
        _corner_cost(s, t, w, hero, 3),
    )


@rule
def _corner_cost(s: State, t: Tables, w: HeroWeights, hero: int, corner: int) -> float:
    """For its guards, and for another carrier who is there already."""
    space = CORNERS[corner]
    if has(s.flares, corner):
        return 1000.0
    rivals = count(heroes_in(s, only(space)) & carriers(s, t) & ~(1 << hero))
    return w.guarded_corner * _harm(s, t, w, hero, _wounds_at(s, t, w, hero, space, True)) + w.rival_corner * rivals


@rule
def _carrier_worth(s: State, t: Tables, w: HeroWeights, b: Bearings, space: int) -> float:
    """Of the way to the best corner. Walls are counted by the way to the centre board."""
    best, detour = -1e6, steps_from(b.centre, space)
    for corner in range(len(CORNERS)):
        steps = max(t.apart[space][CORNERS[corner]], detour)
        best = max(best, w.on_corner * int(steps == 0) - w.carrier_step * steps - b.corners[corner])
    return best


@rule
def _worth(s: State, t: Tables, w: HeroWeights, b: Bearings, hero: int, space: int) -> float:
    """Of the hero's standing there."""
    worth, to_centre = -_harm(s, t, w, hero, _wounds_at(s, t, w, hero, space, False)), steps_from(b.centre, space)
    worth += w.shot * int(can_shoot_from(s, t, hero, space))
    others_in_centre = count(heroes_in(s, CENTRE) & ~(1 << hero))
    if not some(open_corners(s)):
        return worth - w.last_step * to_centre + 100.0 * int(to_centre == 0 and others_in_centre > 0)
    if s.heroes[hero].items & t.flares:
        return worth + _carrier_worth(s, t, w, b, space) + w.carrier_indoors * int(holds(stored(s.indoors), space))
    if count(s.flares) == len(CORNERS) - 1 and _missing(s, t) == 0 and others_in_centre < 2:
        return worth - w.gather_step * to_centre + w.gathered * int(to_centre == 0)
    to_search = steps_from(b.search, space)
    worth += w.in_building * int(to_search == 0) - w.search_step * to_search - w.centre_step * to_centre
    return worth - w.counter_step * min(steps_from(b.counter, space), 8)


@rule
def _flare_chance(s: State, t: Tables) -> float:
    """Of turning a counter, from the numbers not yet shown."""
    wins, left = 15, COUNTERS
    for counter in range(COUNTERS):
        if has(s.counters_shown, counter):
            wins, left = wins - (6 - s.counter_number[counter]), left - 1
    return wins / 6 / left * int((s.decks[HEROES].pile | s.decks[HEROES].discards) & t.flares != 0)


@rule
def _action_worth(s: State, t: Tables, w: HeroWeights, hero: int, move: int) -> float:
    """Of a Move Action other than moving."""
    wanted = _missing(s, t) > 0 and s.heroes[hero].items & t.flares == 0
    if move == Move.SEARCH:
        return w.carrier_search if s.heroes[hero].items & t.flares else w.search if wanted else w.idle_search
    if move == Move.REVEAL:
        return (w.reveal if wanted else w.idle_reveal) * _flare_chance(s, t)
    if move == Move.PLACE_FLARE:
        return w.place + 100.0 * int(count(s.flares) == len(CORNERS) - 1 and count(heroes_in(s, CENTRE)) > 1)
    if move == Move.REST:
        return w.rest * wound_cost(s, t, w, hero)
    return w.pick_up if move == Move.TAKE else 0.0


@rule
def _order(s: State, t: Tables, hero: int) -> float:
    """Carriers go first, so that they can hand on, and the others know what is still needed."""
    return int(has(carriers(s, t), hero)) + 0.5 * int(holds(open_corners(s), s.heroes[hero].space))


@rule
def _score(s: State, t: Tables, w: HeroWeights, b: Bearings, move: int, index: int) -> float:
    question, hero = s.task.kind, s.task.hero
    if move == Move.SPACE:
        return _worth(s, t, w, b, hero, index)
    if question == TaskKind.MOVE_ACTION and move == Move.USE:
        return 1000.0 if card_score(s, t, w, move, index) > 0 else -1000.0  # it costs no Move Action
    if question == TaskKind.MOVE_ACTION or question == TaskKind.CARRY_ON:
        return _worth(s, t, w, b, hero, s.heroes[hero].space) + _action_worth(s, t, w, hero, move)
    if question == TaskKind.NEXT_HERO:
        return _order(s, t, index)
    if question == TaskKind.CHOOSE_BUILDING:
        return _building_score(s, t, w, b, first(squares(s, t, index)))
    return card_score(s, t, w, move, index)


@rule
def _building_score(s: State, t: Tables, w: HeroWeights, b: Bearings, space: int) -> float:
    if s.task.what == Purpose.NEW_HERO:
        return _worth(s, t, w, b, s.task.hero, space)
    nearest = 12
    for hero in range(TEAM):
        if s.heroes[hero].space != NOBODY:
            nearest = min(nearest, t.apart[space][s.heroes[hero].space])
    closeness = -(nearest + 0.3 * steps_from(b.centre, space))
    return closeness if places_counter(s.task.what) else -closeness


@rule
def hero_move(s: State, t: Tables, moves: Moves, w: HeroWeights) -> int:
    b = Bearings(Corners(0.0, 0.0, 0.0, 0.0), NO_PATHS, NO_PATHS, NO_PATHS)
    if s.move == Move.SPACE or s.move == Move.BUILDING:
        corners = b.corners if s.task.hero == NOBODY else _corner_costs(s, t, w, s.task.hero)
        centre = distances_to(s, t, Goal.CENTRE, EVERYWHERE)
        b = Bearings(
            corners, centre, distances_to(s, t, Goal.COUNTER, EVERYWHERE), distances_to(s, t, Goal.SEARCH, EVERYWHERE)
        )
    best, best_score = 0, -1e9
    for k in range(moves.count):
        move, index = decoded(t, moves.actions[k])
        score = _score(s, t, w, b, move, index)
        if score > best_score:
            best, best_score = moves.actions[k], score
    return best
