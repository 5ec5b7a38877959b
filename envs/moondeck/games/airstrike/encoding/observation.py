"""A seat's observation, and the global state."""

import numpy as np

from moondeck.authoring import NOBODY, RUNNING, Array, copy, count, fields_of, lowest, part, rule, write_flags
from ..content import sizes
from ..content.areas import CENTRE, Area, first, holds, overlap, rest, size, some, stored, union
from ..content.sizes import TEAM, WIDTH
from ..content.tables import Does, Tables
from ..rules import airstrikes, figures, hero_turn, paths, sides, town
from ..rules.distances import FAR, Distances, Goal, distances_to, steps_from
from ..rules.questions import count_in_question, kind_in_question, use_in_question
from ..rules.state import State, TaskKind, has
from . import fields
from .fields import FightOdds, GlobalState, HeroView, Observation, PublicView, ZombiesNear
from .odds import Odds, odds_now
from .planes import show_planes

_PULL = 1 / (1 + np.arange(WIDTH))  # by steps
_PLANES, _HEROES = fields_of(PublicView, "planes"), fields_of(PublicView, "heroes")
_TEAM, _PRESSURE = fields_of(PublicView, "team"), fields_of(PublicView, "pressure")
_CARDS = fields_of(PublicView, "discards", "known")


@rule
def show_zombies_near(s: State, t: Tables, space: int, left_out: int, near: ZombiesNear) -> None:
    here, adjacent, two_away = figures.zombies_around(s, t, space, left_out)
    near.here, near.adjacent, near.two_away = part(here, 4), part(adjacent, 4), part(two_away, 4)


@rule
def show_odds(v: FightOdds, odds: Odds) -> None:
    v.applies, v.hero_loses, v.zombie_wounded = 1.0, odds.loses, odds.wounds


@rule
def _count_cards(t: Tables, side: int, cards: int, shares: Array[float], most: int) -> None:
    """For each kind, its copies among these cards / `most`. With `most` 0, as a share of all its copies."""
    while cards:
        kind = t.kind_of[side][lowest(cards)]
        shares[kind] = min(count(cards & t.copies[kind]) / (most if most else count(t.copies[kind])), 1.0)
        cards &= ~t.copies[kind]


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
    v.row, v.column = part(t.row[h.space], WIDTH), part(t.column[h.space], WIDTH)
    v.on_centre, v.on_open_corner = holds(CENTRE, h.space), holds(town.open_corners(s), h.space)
    v.can_search = hero_turn.may_search(s, hero)
    v.with_counter = has(town.with_counters(s), town.building_at(s, h.space))
    v.steps_to_corner, v.steps_to_search = (
        part(steps_from(to_corner, h.space), FAR),
        part(steps_from(to_search, h.space), FAR),
    )
    show_zombies_near(s, t, h.space, NOBODY, v.zombies)
    v.to_act, v.sheltered, v.faith = has(s.to_act, hero), has(s.sheltered, hero), h.faith != NOBODY
    v.extra_dice = part(h.extra_dice, 3)


@rule
def _show_heroes(s: State, t: Tables, o: PublicView, wanted: int) -> None:
    standing, alive = figures.spaces_of(s.heroes, s.standing), int(s.unused)
    to_corner, to_search = distances_to(s, t, Goal.OPEN_CORNER, standing), distances_to(s, t, Goal.SEARCH, standing)
    for hero in range(TEAM):
        if wanted & _HEROES or hero == s.task.hero:
            _show_hero(s, t, hero, o.heroes[hero], to_corner, to_search)
        alive |= int(figures.health_left(s, t, hero) > 0) << s.heroes[hero].character
    if s.task.hero != NOBODY:
        copy(o.hero, o.heroes[s.task.hero])
    write_flags(o.dead, ~alive)
    if wanted & _TEAM:
        _show_team(s, t, o.team, to_corner)


@rule
def _show_team(s: State, t: Tables, team: fields.Team, to_corner: Distances) -> None:
    horde, wounds, near_death, threatened = figures.spaces_of(s.zombies, s.walking), 0, 0, 0
    for hero in range(TEAM):
        h = s.heroes[hero]
        wounds, near_death = wounds + h.wounds, near_death + (figures.health_left(s, t, hero) == 1)
        if h.space != NOBODY:
            threatened += some(overlap(stored(t.adjacent[h.space]), horde))
            if h.items & t.flares:
                steps = part(steps_from(to_corner, h.space), FAR)
                team.furthest_carrier = max(team.furthest_carrier, steps)
                team.all_carriers = min(team.all_carriers + steps / 2, 1.0)
    team.on_centre, team.to_act = part(count(figures.heroes_in(s, CENTRE)), TEAM), part(count(s.to_act), TEAM)
    team.wounds, team.near_death = part(wounds, 16), part(near_death, TEAM)
    team.with_zombies, team.next_to_zombies = part(count(figures.heroes_in(s, horde)), TEAM), part(threatened, TEAM)


@rule
def _next_or_same(area: Area) -> Area:
    return rest(area) if some(rest(area)) else area


@rule
def _pressure(s: State, t: Tables, goals: Area) -> float:
    """There are at most four goals."""
    if not some(goals):
        return 0.0
    second = _next_or_same(goals)
    third = _next_or_same(second)
    a, b, c, d = (
        t.apart[first(goals)],
        t.apart[first(second)],
        t.apart[first(third)],
        t.apart[first(_next_or_same(third))],
    )
    total, zombies = 0.0, s.walking + 0
    while zombies:
        space, zombies = s.zombies[lowest(zombies)].space, zombies & zombies - 1
        total += _PULL[min(min(a[space], b[space]), min(c[space], d[space]))]
    return min(float(total) / 8, 1.0)


@rule
def _show_pressure(s: State, t: Tables, pressure: fields.Pressure) -> None:
    pressure.hero = _pressure(s, t, figures.spaces_of(s.heroes, s.standing))
    pressure.carrier = _pressure(s, t, figures.spaces_of(s.heroes, figures.carriers(s, t)))
    pressure.near_death = _pressure(s, t, figures.spaces_of(s.heroes, figures.near_death(s, t)))
    pressure.open_corner = _pressure(s, t, town.open_corners(s))


@rule
def _show_horde(s: State, t: Tables, o: PublicView) -> None:
    horde, corners = o.horde, town.open_corners(s)
    horde.on_table, horde.unmoved = count(s.walking) / sizes.HORDE, count(s.unmoved) / sizes.HORDE
    horde.held, horde.on_centre = part(count(s.held), 8), part(count(figures.zombies_in(s, CENTRE)), 8)
    horde.by_open_corner = part(count(figures.zombies_in(s, union(corners, paths.next_to(t, corners)))), 8)
    horde.pits = size(stored(s.pits)) / 6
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


@rule
def _show_public(s: State, t: Tables, o: PublicView, wanted: int) -> None:
    _show_progress(s, t, o)
    _show_heroes(s, t, o, wanted)
    _show_horde(s, t, o)
    if wanted & _PRESSURE:
        _show_pressure(s, t, o.pressure)
    for side in range(2 if wanted & _CARDS else 0):
        _count_cards(t, side, s.decks[side].discards, o.discards, 0)
        _count_cards(t, side, s.decks[side].known, o.known, 0)
    for quarter in range(sizes.QUARTERS):
        o.boards[quarter][s.boards[quarter]] = 1.0
    if s.asking:
        _show_question(s, t, o)
    if s.fight.hero != NOBODY:
        _show_fight(s, t, o)
    if wanted & _PLANES:
        show_planes(s, t, o)


@rule
def observe(s: State, t: Tables, seat: int, o: Observation, wanted: int) -> None:
    side = sides.side_of(t, seat)
    _show_public(s, t, o, wanted)
    o.seat.side[side], o.seat.to_move = 1.0, seat == s.core.player and s.core.end_reason == RUNNING
    _count_cards(t, side, s.hands[seat], o.hand, 2)
    if side == sizes.HEROES:
        _count_cards(t, sizes.HEROES, sides.hand_of(s, t, sizes.HEROES) & ~s.hands[seat] | s.looked_at, o.team_hand, 2)
        for hero in range(sizes.TEAM):
            o.own_heroes[hero] = sides.owner(t, hero) == seat


@rule
def reveal(s: State, t: Tables, whole: GlobalState, wanted: int) -> None:
    _show_public(s, t, whole, wanted)
    for side in range(2):
        _count_cards(t, side, sides.hand_of(s, t, side), whole.hands, 2)
    for counter in range(sizes.COUNTERS):
        if s.counter_at[counter] != NOBODY:
            whole.counters[s.counter_at[counter]] = s.counter_number[counter] / sizes.COUNTERS
