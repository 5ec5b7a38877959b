"""What each legal move is and does, from what the seat can see."""

from typing import NamedTuple

import numpy as np

from moondeck.authoring import NOBODY, Array, Moves, count, lowest, one_of, part, rule
from ..content.areas import NOWHERE, Area, first, holds, only, rest, some, stored, union
from ..content.sizes import FACES, HEROES, POOL, SPACES, TEAM, ZOMBIES
from ..content.tables import Does, Moment, Tables, changes_fight
from ..rules import figures, targets, town
from ..rules.actions import Move
from ..rules.dice import best
from ..rules.distances import FAR, Goal, distances_to, steps_from
from ..rules.flow import decoded
from ..rules.questions import is_moving, space_in_question, zombie_in_question
from ..rules.state import State, TaskKind, as_set, has
from . import fields, odds
from .observation import show_odds, show_zombies_near

GOALS = len(Goal)  # a rule cannot measure an enum
_STEPS = np.arange(FAR + 1, dtype=np.float32)
_SHARES, _NEARNESS = _STEPS / FAR, 1 / (1 + _STEPS)
_is_named_by_space = one_of(Move.SPACE, Move.ZOMBIE)


class Subject(NamedTuple):
    """Where a move leads or points, and the figure that it concerns. NOBODY stands for none."""

    place: Area
    hero: int
    zombie: int


@rule
def subject_of(s: State, t: Tables, move: int, index: int) -> Subject:
    task = s.task
    if task.kind == TaskKind.NEW_HERO:  # the task names the dead one
        return Subject(NOWHERE, NOBODY, NOBODY)
    if move == Move.SPACE:
        return Subject(only(index), task.hero + 0, zombie_in_question(s, t) if task.hero == NOBODY else NOBODY)
    if move == Move.HERO:
        return Subject(only(s.heroes[index].space), index, NOBODY)
    if move == Move.ZOMBIE:
        zombie = figures.zombie_named(s, s.walking, index)
        return Subject(only(s.zombies[zombie].space), NOBODY, zombie)
    if move == Move.BUILDING:
        return Subject(town.squares(s, t, index), task.hero + 0, NOBODY)
    if move == Move.LASTING and s.lasting[index].site != NOBODY:
        site, is_pit = s.lasting[index].site, s.lasting[index].does == Does.NEW_PIT
        return Subject(only(site) if is_pit else town.squares(s, t, site), NOBODY, NOBODY)
    stays = is_moving(task.kind) and move != Move.USE
    return Subject(only(s.heroes[task.hero].space) if stays else NOWHERE, task.hero + 0, NOBODY)


@rule
def _weakest(s: State, t: Tables, heroes: int) -> int:
    weakest = least = NOBODY
    for hero in range(TEAM):
        if has(heroes, hero) and figures.health_left(s, t, hero) < least:
            weakest, least = hero, figures.health_left(s, t, hero)
    return weakest


@rule
def _show_place(s: State, t: Tables, subject: Subject, hero: int, row: fields.MoveFeatures) -> None:
    """The entries about the move's place. A building is described by its first space, but for who is in it."""
    space = first(subject.place)
    show_zombies_near(s, t, space, subject.zombie, row.zombies)
    if some(rest(subject.place)):
        row.zombies.here = part(count(figures.zombies_in(s, subject.place)), 4)
    others = ~as_set(subject.hero)
    row.heroes.here = part(count(figures.heroes_in(s, subject.place) & others), 2)
    row.heroes.adjacent = part(count(figures.heroes_in(s, stored(t.adjacent[space])) & others), 2)
    row.ground.indoors, row.ground.dark = holds(stored(s.indoors), space), has(s.dark, town.building_at(s, space))
    row.ground.stays = space == space_in_question(s, t)
    row.blast = odds.blast_odds(s, t, space)
    if subject.hero != NOBODY:
        row.shot = targets.can_shoot_from(s, t, hero, space)
    if hero != NOBODY and (row.zombies.here > 0 or subject.zombie != NOBODY):
        show_odds(row.fight, odds.plain_odds(s, t, hero, space))


@rule
def _show_subject(s: State, t: Tables, subject: Subject, row: fields.MoveFeatures) -> None:
    hero = subject.hero if subject.hero != NOBODY else _weakest(s, t, figures.heroes_in(s, subject.place))
    if some(subject.place):
        _show_place(s, t, subject, hero, row)
    if hero != NOBODY:
        items, kit = s.heroes[hero].items, row.kit
        row.health[figures.health_left(s, t, hero) - 1] = 1.0
        kit.flare, kit.two_flares, kit.gun = items & t.flares != 0, count(items & t.flares) > 1, items & t.guns != 0
        kit.hand_weapon, kit.to_act = items & t.weapons & ~t.guns != 0, has(s.to_act, hero)
    if POOL <= subject.zombie < NOBODY:
        row.toughness = figures.zombie_health_left(s, t, subject.zombie) / 3


@rule
def _show_card_or_die(s: State, t: Tables, move: int, index: int, row: fields.MoveFeatures) -> None:
    match move:
        case Move.USE:
            use = t.uses[index]
            row.option[use.option] = 1.0
            if use.kind != NOBODY:
                row.card[use.kind] = 1.0
            if changes_fight(use.does):
                show_odds(row.fight, odds.odds_with_use(s, t, use))
        case Move.TAKE | Move.GIVE | Move.DISCARD:
            row.card[index] = 1.0
        case Move.FETCH_FLARE:
            row.card[t.kind_of[HEROES][lowest(t.flares)]] = 1.0
        case Move.LASTING:
            row.card[t.kind_of[ZOMBIES][s.lasting[index].card]] = 1.0
        case Move.DIE:
            side, face = index // FACES, index % FACES
            row.die.zombies, row.die.best, row.die.face = side, face == best(s.fight, side), face / (FACES - 1)
            show_odds(row.fight, odds.odds_with_pick(s, t, index))
        case Move.PASS if s.moment == Moment.FIGHT or s.task.kind == TaskKind.REROLL:
            show_odds(row.fight, odds.odds_now(s, t))


@rule
def _show_distances(s: State, t: Tables, moves: Moves, rows: Array[fields.MoveFeatures], places: Area) -> None:
    start = space_in_question(s, t)
    for goal in range(GOALS):
        field = distances_to(s, t, goal, union(places, only(start)))
        now = 0 if start == NOBODY else steps_from(field, start)
        for k in range(moves.count):
            move, index = decoded(t, moves.actions[k])
            if _is_named_by_space(move) and index < SPACES:
                _show_steps(rows[k], goal, steps_from(field, index), now)
                continue
            place, steps = subject_of(s, t, move, index).place, FAR
            while some(place):
                steps, place = min(steps, steps_from(field, first(place))), rest(place)
                _show_steps(rows[k], goal, steps, now)


@rule
def _show_steps(row: fields.MoveFeatures, goal: int, steps: int, now: int) -> None:
    row.steps[goal], row.nearness[goal], row.closer[goal] = _SHARES[steps], _NEARNESS[steps], steps < now


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[fields.MoveFeatures]) -> None:
    places = NOWHERE
    for k in range(moves.count):
        move, index = decoded(t, moves.actions[k])
        subject = subject_of(s, t, move, index)
        rows[k].move[move] = 1.0
        _show_subject(s, t, subject, rows[k])
        _show_card_or_die(s, t, move, index, rows[k])
        places = union(places, subject.place)
    if some(places):
        _show_distances(s, t, moves, rows, places)
