"""What each legal move is and does, from what the seat can see."""

from typing import NamedTuple

from moondeck.authoring import NOBODY, Array, Moves, count, lowest, part, rule
from moondeck.games.airstrike import asked, odds
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.agenda import has
from moondeck.games.airstrike.areas import CENTRE, NOWHERE, Area, first, holds, kept, only, rest, some
from moondeck.games.airstrike.fields import Goal, MoveFeatures
from moondeck.games.airstrike.fights import best
from moondeck.games.airstrike.figures import (
    carriers,
    health_left,
    hero_spaces,
    heroes_in,
    near_death,
    zombie_health_left,
    zombie_named,
    zombie_spaces,
    zombies_in,
)
from moondeck.games.airstrike.observe import count_zombies
from moondeck.games.airstrike.paths import FAR, Distances, shambling_distances, steps_from, walking_distances
from moondeck.games.airstrike.rules import decoded
from moondeck.games.airstrike.sizes import FACES, HEROES, POOL, TEAM, ZOMBIES
from moondeck.games.airstrike.state import State, Step
from moondeck.games.airstrike.tables import Does, Moment, Tables
from moondeck.games.airstrike.town import building_at, inside, open_corners, squares, with_counters
from moondeck.games.airstrike.uses import can_shoot_from

GOALS = len(Goal)


class Subject(NamedTuple):
    """Where a move leads or points, and the figure that it concerns. NOBODY stands for none."""

    place: Area
    hero: int
    zombie: int


@rule
def distances_to(s: State, t: Tables, goal: int) -> Distances:
    if goal <= Goal.CENTRE:
        return walking_distances(s, t, open_corners(s) if goal == Goal.OPEN_CORNER else CENTRE)
    if goal <= Goal.SEARCH:
        return walking_distances(
            s, t, inside(s, t, with_counters(s) if goal == Goal.COUNTER else s.buildings & ~s.taken)
        )
    if goal <= Goal.ZOMBIE:
        return shambling_distances(s, t, kept(s.pits) if goal == Goal.PIT else zombie_spaces(s, s.walking))
    heroes = s.standing if goal == Goal.HERO else carriers(s, t) if goal == Goal.CARRIER else near_death(s, t)
    return shambling_distances(s, t, hero_spaces(s, heroes & s.standing & ~_as_set(s.task.hero)))


@rule
def _as_set(figure: int) -> int:
    return 0 if figure == NOBODY else 1 << figure


@rule
def _place_of(space: int) -> Area:
    return NOWHERE if space == NOBODY else only(space)


@rule
def subject_of(s: State, t: Tables, move: int, index: int) -> Subject:
    task = s.task
    if task.step == Step.NEW_HERO:  # the task names the dead one
        return Subject(NOWHERE, NOBODY, NOBODY)
    if move == Move.SPACE:
        return Subject(only(index), task.hero + 0, asked.zombie_in_question(s, t) if task.hero == NOBODY else NOBODY)
    if move == Move.HERO:
        return Subject(_place_of(s.heroes[index].space), index, NOBODY)
    if move == Move.ZOMBIE:
        zombie = zombie_named(s, s.walking, index)
        return Subject(only(s.zombies[zombie].space), NOBODY, zombie)
    if move == Move.BUILDING:
        return Subject(squares(s, t, index), task.hero + 0, NOBODY)
    if move == Move.LASTING and s.lasting[index].site != NOBODY:
        site = s.lasting[index].site
        return Subject(only(site) if s.lasting[index].does == Does.NEW_PIT else squares(s, t, site), NOBODY, NOBODY)
    stays = Step.MOVE_ACTION <= task.step <= Step.CARRY_ON and move != Move.USE
    return Subject(only(s.heroes[task.hero].space) if stays else NOWHERE, task.hero + 0, NOBODY)


@rule
def _weakest(s: State, t: Tables, heroes: int) -> int:
    weakest = NOBODY
    for hero in range(TEAM):
        if has(heroes, hero) and (weakest == NOBODY or health_left(s, t, hero) < health_left(s, t, weakest)):
            weakest = hero
    return weakest


@rule
def _show_odds(row: MoveFeatures, chances: odds.Odds) -> None:
    row.fight[0], row.fight[1], row.fight[2] = 1.0, chances.loses, chances.wounds


@rule
def _show_place(s: State, t: Tables, subject: Subject, hero: int, row: MoveFeatures) -> None:
    """A building is described by its first space, but for those who are in it."""
    space, zombies = first(subject.place), s.walking & ~_as_set(subject.zombie)
    count_zombies(s, t, space, zombies, row.zombies)
    if some(rest(subject.place)):
        row.zombies[0] = part(count(zombies_in(s, subject.place)), 4)
    others = ~_as_set(subject.hero)
    row.heroes[0] = part(count(heroes_in(s, subject.place) & others), 2)
    row.heroes[1] = part(count(heroes_in(s, kept(t.adjacent[space])) & others), 2)
    row.ground[0], row.ground[1] = holds(kept(s.indoors), space), has(s.dark, building_at(s, space))
    row.ground[2] = space == asked.space_in_question(s, t)
    row.blast = odds.blast_odds(s, t, space)
    if subject.hero != NOBODY:
        row.shot = can_shoot_from(s, t, hero, space)
    if hero != NOBODY and (row.zombies[0] > 0 or subject.zombie != NOBODY):
        _show_odds(row, odds.plain_odds(s, t, hero, space))


@rule
def _show_subject(s: State, t: Tables, subject: Subject, row: MoveFeatures) -> None:
    hero = subject.hero if subject.hero != NOBODY else _weakest(s, t, heroes_in(s, subject.place))
    if some(subject.place):
        _show_place(s, t, subject, hero, row)
    if hero != NOBODY:
        items = s.heroes[hero].items
        row.health[health_left(s, t, hero) - 1] = 1.0
        row.kit[0], row.kit[1], row.kit[2] = items & t.flares != 0, count(items & t.flares) > 1, items & t.guns != 0
        row.kit[3], row.kit[4] = items & t.weapons & ~t.guns != 0, has(s.to_act, hero)
    if POOL <= subject.zombie < NOBODY:
        row.toughness = zombie_health_left(s, t, subject.zombie) / 3


@rule
def _show_card(s: State, t: Tables, move: int, index: int, row: MoveFeatures) -> None:
    if move == Move.USE:
        use = t.uses[index]
        row.option[use.option] = 1.0
        if use.kind != NOBODY:
            row.card[use.kind] = 1.0
        if use.does <= Does.FINISH_OFF:
            _show_odds(row, odds.odds_with_use(s, t, use))
    elif move >= Move.TAKE:
        row.card[index] = 1.0
    elif move == Move.FETCH_FLARE:
        row.card[t.kind_of[HEROES][lowest(t.flares)]] = 1.0
    elif move == Move.LASTING:
        row.card[t.kind_of[ZOMBIES][s.lasting[index].card]] = 1.0
    elif move == Move.DIE:
        side, face = index // FACES, index % FACES
        row.die[0], row.die[1], row.die[2] = side, face == best(s.fight, side), face / (FACES - 1)
        does = t.uses[s.task.what].does + 0 if s.task.step == Step.AIM else Does.REROLL_ONE.value
        _show_odds(row, odds.odds_with_die(s, t, does, index))
    elif move == Move.PASS and (s.moment == Moment.FIGHT or s.task.step == Step.REROLL):
        _show_odds(row, odds.odds_now(s, t))


@rule
def _show_distances(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures], goal: int) -> None:
    field, start = distances_to(s, t, goal), asked.space_in_question(s, t)
    now = 0 if start == NOBODY else steps_from(field, start)
    for k in range(moves.count):
        move, index = decoded(t, moves.actions[k])
        place = only(index) if move == Move.SPACE else subject_of(s, t, move, index).place
        if some(place):
            steps = FAR
            while some(place):
                steps, place = min(steps, steps_from(field, first(place))), rest(place)
            rows[k].steps[goal], rows[k].nearness[goal] = steps / FAR, 1 / (1 + steps)
            rows[k].closer[goal] = steps < now


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    on_the_map = False
    for k in range(moves.count):
        move, index = decoded(t, moves.actions[k])
        subject = subject_of(s, t, move, index)
        rows[k].move[move] = 1.0
        _show_subject(s, t, subject, rows[k])
        _show_card(s, t, move, index, rows[k])
        on_the_map |= some(subject.place)
    for goal in range(GOALS if on_the_map else 0):
        _show_distances(s, t, moves, rows, goal)
