"""A seat's observation, and the global state."""

from moondeck.authoring import NOBODY, RUNNING, Array, count, lowest, part, rule
from ..content import sizes
from ..content.areas import CENTRE, Area, first, holds, rest, size, some, stored, union, without
from ..content.tables import Does, Tables
from ..rules import airstrikes, figures, hero_turn, paths, sides, town
from ..rules.questions import count_in_question, kind_in_question, space_in_question, use_in_question
from ..rules.state import State, TaskKind, has
from . import fields
from .distances import FAR, Distances, distances, steps_from
from .fields import FightOdds, GlobalState, HeroView, Observation, Plane, PublicView, ZombiesNear
from .odds import Odds, odds_now


@rule
def show_zombies_near(s: State, t: Tables, space: int, zombies: int, near: ZombiesNear) -> None:
    here, adjacent, two_away = figures.zombies_around(s, t, space, zombies)
    near.here, near.adjacent, near.two_away = part(here, 4), part(adjacent, 4), part(two_away, 4)


@rule
def show_odds(v: FightOdds, odds: Odds) -> None:
    v.applies, v.hero_loses, v.zombie_wounded = 1.0, odds.loses, odds.wounds


@rule
def _count_cards(t: Tables, side: int, cards: int, shares: Array[float], most: int) -> None:
    """For each kind, its copies among these cards / `most`. With `most` 0, as a share of all its copies."""
    while cards:
        kind = t.kind_of[side][lowest(cards)]
        shares[kind] = part(count(cards & t.copies[kind]), most if most else count(t.copies[kind]))
        cards &= ~t.copies[kind]


@rule
def _paint_space(t: Tables, o: PublicView, plane: Plane, space: int, amount: float) -> None:
    grid, row, column = o.planes[plane], t.row[space], t.column[space]
    value = grid[row][column] = min(grid[row][column] + amount, 1.0)
    if space >= sizes.FIRST_CENTRAL:
        grid[row][column + 1] = grid[row + 1][column] = grid[row + 1][column + 1] = value


@rule
def _paint(t: Tables, o: PublicView, plane: Plane, area: Area, amount: float) -> None:
    while some(area):
        _paint_space(t, o, plane, first(area), amount)
        area = rest(area)


@rule
def _paint_row(row: Array[float], columns: int) -> None:
    while columns:
        row[lowest(columns)] = 1.0
        columns &= columns - 1


@rule
def _show_map(s: State, t: Tables, o: PublicView) -> None:
    for row in range(sizes.WIDTH):
        _paint_row(o.planes[Plane.NORTH_WALL.value][row], s.north_walls[row])
        _paint_row(o.planes[Plane.WEST_WALL.value][row], s.west_walls[row])
    _paint(t, o, Plane.INDOORS, stored(s.indoors), 1.0)
    _paint(t, o, Plane.DESTROYED, stored(s.ruins), 1.0)
    _paint(t, o, Plane.TAKEN_OVER, town.inside(s, t, s.taken), 1.0)
    _paint(t, o, Plane.LIGHTS_OUT, town.inside(s, t, s.dark), 1.0)
    _paint(t, o, Plane.COUNTER, town.inside(s, t, town.with_counters(s)), 1.0)
    _paint(t, o, Plane.PIT, stored(s.pits), 1.0)
    for corner in range(len(sizes.CORNERS)):
        _paint_space(t, o, Plane.CORNER, sizes.CORNERS[corner], 1.0 if has(s.flares, corner) else 0.5)
    for hero in range(sizes.TEAM):
        if has(s.standing, hero):
            _paint_space(t, o, Plane.HEROES, s.heroes[hero].space, 1 / sizes.TEAM)
    for zombie in range(sizes.HORDE):
        if has(s.walking, zombie):
            _paint_space(t, o, Plane.ZOMBIES, s.zombies[zombie].space, 1 / 8)
    for quarter in range(sizes.QUARTERS):
        o.boards[quarter][s.boards[quarter]] = 1.0


@rule
def _show_question(s: State, t: Tables, o: PublicView) -> None:
    task, use, kind = s.task, use_in_question(s, t), kind_in_question(s, t)
    o.question[fields.QUESTION_ENTRY[task.kind]] = o.moment[s.moment] = 1.0
    if task.kind == TaskKind.CHOOSE_BUILDING:
        o.errand[task.what] = 1.0
    if kind != NOBODY:
        o.subject[kind] = 1.0
    if use != NOBODY:
        o.detail.option[t.uses[use].option] = 1.0
    o.detail.move_roll = part(s.roll, 7) if s.side == sizes.HEROES else 0.0
    o.detail.count, o.detail.dice_aside = part(count_in_question(s), 6), part(s.fight.aside, 4)
    space = space_in_question(s, t)
    if space != NOBODY:
        _paint_space(t, o, Plane.IN_QUESTION, space, 1.0)


@rule
def _show_fight(s: State, t: Tables, o: PublicView) -> None:
    fight, v = s.fight, o.fight
    show_odds(v, odds_now(s, t))
    v.wins_ties, v.chainsaw, v.card_played = fight.wins_ties, fight.saw != NOBODY, fight.card_played
    v.zombie_health = figures.zombie_health_left(s, t, fight.zombie) / 3
    v.foes_to_come = part(count(s.heroes[fight.hero].foes), 4)
    for side in range(2):
        for face in range(sizes.FACES):
            o.dice[side][face] = part(fight.dice[side][face], 3)


@rule
def _show_hero(s: State, t: Tables, hero: int, v: HeroView, to_corner: Distances, to_search: Distances) -> None:
    h = s.heroes[hero]
    v.character[h.character] = 1.0
    if h.space == NOBODY:
        return
    v.health[figures.health_left(s, t, hero) - 1], v.has_flare = 1.0, h.items & t.flares != 0
    _count_cards(t, sizes.HEROES, h.items & ~t.flares, v.items, 2)
    _count_cards(t, sizes.HEROES, h.items & t.flares, v.items, 4)
    v.row, v.column = t.row[h.space] / sizes.WIDTH, t.column[h.space] / sizes.WIDTH
    v.on_centre, v.on_open_corner = holds(CENTRE, h.space), holds(town.open_corners(s), h.space)
    v.can_search = hero_turn.may_search(s, hero)
    v.with_counter = has(town.with_counters(s), town.building_at(s, h.space))
    v.steps_to_corner, v.steps_to_search = steps_from(to_corner, h.space) / FAR, steps_from(to_search, h.space) / FAR
    show_zombies_near(s, t, h.space, s.walking, v.zombies)
    v.to_act, v.sheltered, v.faith = has(s.to_act, hero), has(s.sheltered, hero), h.faith != NOBODY
    v.extra_dice = part(h.extra_dice, 3)


@rule
def _show_heroes(s: State, t: Tables, o: PublicView) -> None:
    closed, standing = paths.closed_to_heroes(s, t), figures.spaces_of(s.heroes, s.standing)
    to_corner = distances(s.ways, town.open_corners(s), closed, standing)
    to_search = distances(s.ways, without(stored(s.indoors), closed), closed, standing)
    if s.task.hero != NOBODY:
        _show_hero(s, t, s.task.hero, o.hero, to_corner, to_search)
    team, alive = o.team, int(s.unused)
    team.on_centre, team.to_act = count(figures.heroes_in(s, CENTRE)) / sizes.TEAM, count(s.to_act) / sizes.TEAM
    for hero in range(sizes.TEAM):
        v = o.heroes[hero]
        _show_hero(s, t, hero, v, to_corner, to_search)
        alive |= int(figures.health_left(s, t, hero) > 0) << s.heroes[hero].character
        team.wounds += s.heroes[hero].wounds / 16
        team.near_death += int(figures.health_left(s, t, hero) == 1) / sizes.TEAM
        team.with_zombies += int(v.zombies.here > 0) / sizes.TEAM
        team.next_to_zombies += int(v.zombies.adjacent > 0) / sizes.TEAM
        team.furthest_carrier = max(team.furthest_carrier, v.has_flare * v.steps_to_corner)
        team.all_carriers = min(team.all_carriers + v.has_flare * v.steps_to_corner / 2, 1.0)
    for character in range(sizes.CHARACTERS):
        o.dead[character] = not has(alive, character)


@rule
def _pressure(s: State, t: Tables, goals: Area) -> float:
    total, zombies = 0.0, s.walking if some(goals) else 0
    while zombies:
        apart, left, steps = t.apart[s.zombies[lowest(zombies)].space], goals, FAR
        zombies &= zombies - 1
        while some(left):
            steps, left = min(steps, apart[first(left)]), rest(left)
        total += 1 / (1 + steps)
    return min(total / 8, 1.0)


@rule
def _show_horde(s: State, t: Tables, o: PublicView) -> None:
    horde, corners = o.horde, town.open_corners(s)
    horde.on_table, horde.unmoved = count(s.walking) / sizes.HORDE, count(s.unmoved) / sizes.HORDE
    horde.held, horde.on_centre = part(count(s.held), 8), part(count(figures.zombies_in(s, CENTRE)), 8)
    horde.by_open_corner = part(count(figures.zombies_in(s, union(corners, paths.next_to(t.adjacent, corners)))), 8)
    horde.pits = size(stored(s.pits)) / 6
    o.pressure.hero = _pressure(s, t, figures.spaces_of(s.heroes, s.standing))
    o.pressure.carrier = _pressure(s, t, figures.spaces_of(s.heroes, figures.carriers(s, t)))
    o.pressure.near_death = _pressure(s, t, figures.spaces_of(s.heroes, figures.near_death(s, t)))
    o.pressure.open_corner = _pressure(s, t, corners)
    for k in range(sizes.HORDE - sizes.POOL):
        v, space = o.zombie_heroes[k], s.zombies[sizes.POOL + k].space
        if space != NOBODY:
            v.health = figures.zombie_health_left(s, t, sizes.POOL + k) / 3
            v.row, v.column = t.row[space] / sizes.WIDTH, t.column[space] / sizes.WIDTH
    for slot in range(sizes.LASTING):
        card = s.lasting[slot].card
        if card != NOBODY:
            entry, copies = fields.EFFECT_ENTRY[s.lasting[slot].does], count(t.copies[t.kind_of[sizes.ZOMBIES][card]])
            o.effects[entry] = min(o.effects[entry] + 1 / copies, 1.0)
    o.effects[fields.EFFECT_ENTRY[Does.CORNER.value]] = s.cornered


@rule
def _show_progress(s: State, t: Tables, o: PublicView) -> None:
    deck = s.decks[sizes.HEROES]
    o.clock.turn, o.clock.strikes_left = s.turn / sizes.TURNS, airstrikes.strikes_left(s, t) / sizes.TURNS
    o.clock.strike_next, o.clock.hero_turn = airstrikes.strike_is_next(s, t), s.side == sizes.HEROES
    o.deaths[s.deaths] = o.placed[count(s.flares)] = o.secured[count(s.flares) + sides.flares_carried(s, t)] = 1.0
    v, unseen = o.prospects, deck.pile | s.looked_at
    v.flares_in_deck = part(count(unseen & t.flares), count(t.flares))
    v.flares_discarded = part(count(deck.discards & t.flares), count(t.flares))
    v.needs_in_deck = part(count(unseen & t.on_draw[sizes.HEROES]), 4)
    v.counters = count(town.with_counters(s)) / sizes.COUNTERS
    v.hero_deck, v.buildings = count(deck.pile) / count(t.deck[sizes.HEROES]), count(s.buildings) / 12
    for counter in range(sizes.COUNTERS):
        if has(s.counters_shown, counter):
            o.counters_shown[s.counter_number[counter] - 1] = 1.0
    for side in range(2):
        o.hand_sizes[side] = part(count(sides.hand_of(s, t, side)), 8)
        _count_cards(t, side, s.decks[side].discards, o.discards, 0)
        _count_cards(t, side, s.decks[side].known, o.known, 0)


@rule
def _show_public(s: State, t: Tables, o: PublicView) -> None:
    _show_map(s, t, o)
    _show_progress(s, t, o)
    _show_heroes(s, t, o)
    _show_horde(s, t, o)
    if s.asking:
        _show_question(s, t, o)
    if s.fight.hero != NOBODY:
        _show_fight(s, t, o)


@rule
def observe(s: State, t: Tables, seat: int, o: Observation) -> None:
    side = sides.side_of(t, seat)
    _show_public(s, t, o)
    o.seat.side[side], o.seat.to_move = 1.0, seat == s.core.player and s.core.end_reason == RUNNING
    _count_cards(t, side, s.hands[seat], o.hand, 2)
    if side == sizes.HEROES:
        _count_cards(t, sizes.HEROES, sides.hand_of(s, t, sizes.HEROES) & ~s.hands[seat] | s.looked_at, o.team_hand, 2)
        for hero in range(sizes.TEAM):
            o.own_heroes[hero] = sides.owner(t, hero) == seat


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    _show_public(s, t, whole)
    for side in range(2):
        _count_cards(t, side, sides.hand_of(s, t, side), whole.hands, 2)
    for counter in range(sizes.COUNTERS):
        if s.counter_at[counter] != NOBODY:
            whole.counters[s.counter_at[counter]] = s.counter_number[counter] / sizes.COUNTERS
