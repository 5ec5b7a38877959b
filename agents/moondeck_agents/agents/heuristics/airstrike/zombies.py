"""The zombies' choices. Passing scores 0."""

from typing import NamedTuple

from moondeck.authoring import NOBODY, Moves, count, one_of, partition, rule
from moondeck.games.airstrike.content.areas import CENTRE, EVERYWHERE, first, only
from moondeck.games.airstrike.content.sizes import HORDE, TEAM
from moondeck.games.airstrike.content.tables import Does, Tables, changes_fight
from moondeck.games.airstrike.encoding.odds import blast_odds
from moondeck.games.airstrike.rules.actions import Move
from moondeck.games.airstrike.rules.distances import (
    NO_PATHS,
    Distances,
    Goal,
    distances_to,
    shambling_distances,
    steps_from,
)
from moondeck.games.airstrike.rules.figures import health_left, heroes_in, in_pool, mobile, zombie_named
from moondeck.games.airstrike.rules.flow import decoded
from moondeck.games.airstrike.rules.state import Purpose, State, TaskKind, has, places_counter
from moondeck.games.airstrike.rules.town import open_corners, squares
from moondeck_agents.agents.heuristics.airstrike.common import NEVER, odds_shift, zombies_at
from moondeck_agents.agents.heuristics.airstrike.weights import ZombieWeights

_helps_heroes = one_of(places_counter, Purpose.NEW_HERO)
partition(Purpose, _helps_heroes, one_of(Purpose.TAKE_OVER, Purpose.NEW_PIT))


class Scents(NamedTuple):
    hero: Distances
    carrier: Distances
    weak: Distances
    corner: Distances
    centre: Distances


@rule
def _wound_worth(s: State, t: Tables, w: ZombieWeights, hero: int) -> float:
    health = health_left(s, t, hero)
    worth = w.wound if health > 2 else w.wound_of_two if health == 2 else w.last_wound
    return worth * (1 + w.carrier * int(s.heroes[hero].items & t.flares != 0))


@rule
def _worth(s: State, t: Tables, w: ZombieWeights, scents: Scents, space: int) -> float:
    """Of one more zombie there."""
    to_hero, prey = steps_from(scents.hero, space), heroes_in(s, only(space))
    worth = w.beside_hero * int(to_hero == 1) - w.hero_step * to_hero - w.blast * blast_odds(s, t, space)
    worth -= w.carrier_step * steps_from(scents.carrier, space) + w.weak_step * steps_from(scents.weak, space)
    worth -= w.corner_step * steps_from(scents.corner, space) + w.centre_step * steps_from(scents.centre, space)
    for hero in range(TEAM):
        worth += _wound_worth(s, t, w, hero) / count(prey) if has(prey, hero) else 0.0
    return worth - w.crowding * zombies_at(s, t, space, 0) * int(prey == 0)


@rule
def _pounce(s: State, t: Tables, w: ZombieWeights, space: int) -> float:
    """What a die's move from there is likely to reach."""
    best = 0.0
    for hero in range(TEAM):
        if s.heroes[hero].space != NOBODY:
            best = max(best, (7 - t.apart[space][s.heroes[hero].space]) / 6 * _wound_worth(s, t, w, hero))
    return best


@rule
def _closing(s: State, t: Tables, scents: Scents, steps: int) -> int:
    """Zombies that can move, and are at most so far from a hero."""
    zombies, found = mobile(s), 0
    for zombie in range(HORDE):
        found += int(has(zombies, zombie) and steps_from(scents.hero, s.zombies[zombie].space) <= steps)
    return found


@rule
def _use_score(s: State, t: Tables, w: ZombieWeights, scents: Scents, number: int) -> float:
    does = t.uses[number].does
    if changes_fight(does):
        return _fight_gain(s, t, w, Move.USE, number) - w.fight_card
    if does == Does.SHAMBLE:
        best = 0.0
        for zombie in range(HORDE):
            best = max(best, _pounce(s, t, w, s.zombies[zombie].space) if has(s.unmoved, zombie) else 0.0)
        return 1000.0 if best > w.shamble else NEVER
    if does == Does.ADVANCE or does == Does.LURE:
        return _closing(s, t, scents, 2) - _closing(s, t, scents, 1) + 0.2 * _closing(s, t, scents, 4) - w.advance
    if does == Does.CORNER:
        return _closing(s, t, scents, 1) + count(s.walking & ~mobile(s) & ~s.held) - w.corner
    if does == Does.TRIP:
        return s.roll - 3.5
    return 1.0


@rule
def _fight_gain(s: State, t: Tables, w: ZombieWeights, move: int, index: int) -> float:
    shift = odds_shift(s, t, move, index)
    return _wound_worth(s, t, w, s.fight.hero) * shift.loses - w.own_loss * shift.wounds


@rule
def _worth_keeping(s: State, t: Tables, kind: int) -> float:
    does, guns = t.uses[t.first_use[kind]].does, 0
    for hero in range(TEAM):
        guns |= s.heroes[hero].items & t.guns
    if does == Does.RUIN_GUN:
        return 0.4 * int(guns != 0)
    if does == Does.CRAWL_OUT:
        return 1.0 * int(s.turn <= t.airstrikes)
    if does == Does.CANCEL:
        return 0.2
    return 1.0 / count(s.hands[t.hero_players] & t.copies[kind]) + 0.2


@rule
def _zombie_score(s: State, t: Tables, w: ZombieWeights, scents: Scents, space: int) -> float:
    question, to_hero = s.task.kind, steps_from(scents.hero, space)
    if question == TaskKind.AIM:
        return _pounce(s, t, w, space)
    if question == TaskKind.LIFT:
        return to_hero - 5.5 - in_pool(s)
    return 20.0 - abs(to_hero - 2) if question == TaskKind.ADVANCE else 20.0 - to_hero  # the nearest first


@rule
def _score(s: State, t: Tables, w: ZombieWeights, scents: Scents, move: int, index: int) -> float:
    if move == Move.SPACE:
        return _worth(s, t, w, scents, index)
    if move == Move.ZOMBIE:
        return _zombie_score(s, t, w, scents, s.zombies[zombie_named(s, s.walking, index)].space)
    if move == Move.USE:
        return _use_score(s, t, w, scents, index)
    if move == Move.DIE:
        return _fight_gain(s, t, w, move, index)
    if move == Move.DISCARD:
        return w.discard - _worth_keeping(s, t, index)
    if move == Move.HERO:
        return _wound_worth(s, t, w, index)
    if move == Move.BUILDING:
        area = squares(s, t, index)
        closeness = 3 * count(heroes_in(s, area)) - steps_from(scents.hero, first(area))
        return -closeness if s.task.kind == TaskKind.CHOOSE_BUILDING and _helps_heroes(s.task.what) else closeness
    return 1.0 if move == Move.YES else 0.0  # it always spawns


@rule
def zombie_move(s: State, t: Tables, moves: Moves, w: ZombieWeights) -> int:
    hero = distances_to(s, t, Goal.HERO, EVERYWHERE)
    scents = Scents(hero, NO_PATHS, NO_PATHS, NO_PATHS, NO_PATHS)
    if s.move == Move.SPACE:
        corner, centre = shambling_distances(s, t, open_corners(s)), shambling_distances(s, t, CENTRE)
        scents = Scents(
            hero,
            distances_to(s, t, Goal.CARRIER, EVERYWHERE),
            distances_to(s, t, Goal.LAST_HEALTH, EVERYWHERE),
            corner,
            centre,
        )
    best, best_score = 0, -1e9
    for k in range(moves.count):
        move, index = decoded(t, moves.actions[k])
        score = _score(s, t, w, scents, move, index)
        if score > best_score:
            best, best_score = moves.actions[k], score
    return best
