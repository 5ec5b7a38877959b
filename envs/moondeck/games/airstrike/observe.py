"""A seat's observation, and the global state."""

from moondeck.authoring import NOBODY, RUNNING, Array, count, lowest, part, rule
from moondeck.games.airstrike import asked
from moondeck.games.airstrike.agenda import has, owner, side_of
from moondeck.games.airstrike.areas import (
    CENTRE,
    Area,
    either,
    first,
    holds,
    kept,
    rest,
    size,
    some,
    without,
)
from moondeck.games.airstrike.fields import GlobalState, HeroView, Observation, Plane, Table
from moondeck.games.airstrike.figures import (
    carriers,
    health_left,
    hero_spaces,
    heroes_in,
    near_death,
    zombie_health_left,
    zombies_in,
)
from moondeck.games.airstrike.heroes import may_search
from moondeck.games.airstrike.odds import odds_now, strikes_left
from moondeck.games.airstrike.paths import FAR, Distances, closed_to_heroes, distances, next_to, steps_from
from moondeck.games.airstrike.rules import flares_carried
from moondeck.games.airstrike.sizes import (
    CHARACTERS,
    CORNERS,
    COUNTERS,
    FACES,
    FIRST_CENTRAL,
    HEROES,
    HORDE,
    LASTING,
    POOL,
    QUARTERS,
    TEAM,
    TURNS,
    WIDTH,
    ZOMBIES,
)
from moondeck.games.airstrike.state import State, Step
from moondeck.games.airstrike.tables import Does, Tables
from moondeck.games.airstrike.town import building_at, inside, open_corners, with_counters


@rule
def count_zombies(s: State, t: Tables, space: int, zombies: int, shares: Array[float]) -> None:
    """Of these, how many are in the space, 1 away and 2 away."""
    while zombies:
        steps = t.apart[space][s.zombies[lowest(zombies)].space]
        zombies &= zombies - 1
        if steps < len(shares):
            shares[steps] = min(shares[steps] + 0.25, 1.0)


@rule
def _count_cards(t: Tables, side: int, cards: int, shares: Array[float], most: int) -> None:
    """With `most` 0, as a share of each kind's copies."""
    while cards:
        kind = t.kind_of[side][lowest(cards)]
        shares[kind] = part(count(cards & t.copies[kind]), most if most else count(t.copies[kind]))
        cards &= ~t.copies[kind]


@rule
def _paint_space(t: Tables, o: Table, plane: Plane, space: int, amount: float) -> None:
    grid, row, column = o.planes[plane + 0], t.row[space], t.column[space]
    value = grid[row][column] = min(grid[row][column] + amount, 1.0)
    if space >= FIRST_CENTRAL:
        grid[row][column + 1] = grid[row + 1][column] = grid[row + 1][column + 1] = value


@rule
def _paint(t: Tables, o: Table, plane: Plane, area: Area, amount: float) -> None:
    while some(area):
        _paint_space(t, o, plane, first(area), amount)
        area = rest(area)


@rule
def _paint_row(row: Array[float], columns: int) -> None:
    while columns:
        row[lowest(columns)] = 1.0
        columns &= columns - 1


@rule
def _show_map(s: State, t: Tables, o: Table) -> None:
    for row in range(WIDTH):
        _paint_row(o.planes[Plane.NORTH_WALL.value][row], s.north_walls[row])
        _paint_row(o.planes[Plane.WEST_WALL.value][row], s.west_walls[row])
    _paint(t, o, Plane.INDOORS, kept(s.indoors), 1.0)
    _paint(t, o, Plane.DESTROYED, kept(s.ruins), 1.0)
    _paint(t, o, Plane.TAKEN_OVER, inside(s, t, s.taken), 1.0)
    _paint(t, o, Plane.LIGHTS_OUT, inside(s, t, s.dark), 1.0)
    _paint(t, o, Plane.COUNTER, inside(s, t, with_counters(s)), 1.0)
    _paint(t, o, Plane.PIT, kept(s.pits), 1.0)
    for corner in range(len(CORNERS)):
        _paint_space(t, o, Plane.CORNER, CORNERS[corner], 1.0 if has(s.flares, corner) else 0.5)
    for hero in range(TEAM):
        if has(s.standing, hero):
            _paint_space(t, o, Plane.HEROES, s.heroes[hero].space, 1 / TEAM)
    for zombie in range(HORDE):
        if has(s.walking, zombie):
            _paint_space(t, o, Plane.ZOMBIES, s.zombies[zombie].space, 1 / 8)
    for quarter in range(QUARTERS):
        o.boards[quarter][s.boards[quarter]] = 1.0


@rule
def _show_question(s: State, t: Tables, o: Table) -> None:
    task, use, kind = s.task, asked.use_in_question(s, t), asked.kind_in_question(s, t)
    o.question[asked.step_in_question(s)] = o.moment[s.moment] = 1.0
    if task.step == Step.CHOOSE_BUILDING:
        o.errand[task.what] = 1.0
    if kind != NOBODY:
        o.subject[kind] = 1.0
    if use != NOBODY:
        o.detail[t.uses[use].option] = 1.0
    o.detail[3] = part(s.roll, 7) if s.side == HEROES else 0.0
    o.detail[4], o.detail[5] = part(asked.count_in_question(s), 6), part(s.fight.aside, 4)
    space = asked.space_in_question(s, t)
    if space != NOBODY:
        _paint_space(t, o, Plane.IN_QUESTION, space, 1.0)


@rule
def _show_fight(s: State, t: Tables, o: Table) -> None:
    fight, odds = s.fight, odds_now(s, t)
    o.fight[0], o.fight[1], o.fight[2] = 1.0, odds.loses, odds.wounds
    o.fight[3], o.fight[4], o.fight[5] = fight.wins_ties, fight.saw != NOBODY, fight.card_played
    o.fight[6], o.fight[7] = zombie_health_left(s, t, fight.zombie) / 3, part(count(s.heroes[fight.hero].foes), 4)
    for side in range(2):
        for face in range(FACES):
            o.dice[side][face] = part(fight.dice[side][face], 3)


@rule
def _show_hero(s: State, t: Tables, hero: int, v: HeroView, to_corner: Distances, to_search: Distances) -> None:
    h = s.heroes[hero]
    v.character[h.character] = 1.0
    if h.space == NOBODY:
        return
    v.health[health_left(s, t, hero) - 1], v.has_flare = 1.0, h.items & t.flares != 0
    _count_cards(t, HEROES, h.items & ~t.flares, v.items, 2)
    _count_cards(t, HEROES, h.items & t.flares, v.items, 4)
    v.square[0], v.square[1] = t.row[h.space] / WIDTH, t.column[h.space] / WIDTH
    v.stands[0], v.stands[1] = holds(CENTRE, h.space), holds(open_corners(s), h.space)
    v.stands[2], v.stands[3] = may_search(s, hero), has(with_counters(s), building_at(s, h.space))
    v.steps[0], v.steps[1] = steps_from(to_corner, h.space) / FAR, steps_from(to_search, h.space) / FAR
    count_zombies(s, t, h.space, s.walking, v.zombies)
    v.status[0], v.status[1], v.status[2] = has(s.to_act, hero), has(s.sheltered, hero), h.faith != NOBODY
    v.status[3] = part(h.extra_dice, 3)


@rule
def _show_heroes(s: State, t: Tables, o: Table) -> None:
    closed, standing = closed_to_heroes(s, t), hero_spaces(s, s.standing)
    to_corner = distances(s.ways, open_corners(s), closed, standing)
    to_search = distances(s.ways, without(kept(s.indoors), closed), closed, standing)
    if s.task.hero != NOBODY:
        _show_hero(s, t, s.task.hero, o.hero, to_corner, to_search)
    o.team[0], o.team[1] = count(heroes_in(s, CENTRE)) / TEAM, count(s.to_act) / TEAM
    alive = int(s.unused)
    for hero in range(TEAM):
        v = o.heroes[hero]
        _show_hero(s, t, hero, v, to_corner, to_search)
        alive |= int(health_left(s, t, hero) > 0) << s.heroes[hero].character
        o.team[2] += s.heroes[hero].wounds / 16
        o.team[3] += v.health[0] / TEAM
        o.team[4] += int(v.zombies[0] > 0) / TEAM
        o.team[5] += int(v.zombies[1] > 0) / TEAM
        o.team[6] = max(o.team[6], v.has_flare * v.steps[0])
        o.team[7] = min(o.team[7] + v.has_flare * v.steps[0] / 2, 1.0)
    for character in range(CHARACTERS):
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
def _show_horde(s: State, t: Tables, o: Table) -> None:
    corners = open_corners(s)
    o.horde[0], o.horde[1], o.horde[2] = count(s.walking) / HORDE, count(s.unmoved) / HORDE, part(count(s.held), 8)
    o.horde[3] = part(count(zombies_in(s, CENTRE)), 8)
    o.horde[4] = part(count(zombies_in(s, either(corners, next_to(t.adjacent, corners)))), 8)
    o.horde[5] = size(kept(s.pits)) / 6
    o.pressure[0] = _pressure(s, t, hero_spaces(s, s.standing))
    o.pressure[1] = _pressure(s, t, hero_spaces(s, carriers(s, t)))
    o.pressure[2], o.pressure[3] = _pressure(s, t, hero_spaces(s, near_death(s, t))), _pressure(s, t, corners)
    for zombie in range(POOL, HORDE):
        space = s.zombies[zombie].space
        if space != NOBODY:
            row = o.zombie_heroes[zombie - POOL]
            row[0], row[1], row[2] = zombie_health_left(s, t, zombie) / 3, t.row[space] / WIDTH, t.column[space] / WIDTH
    for slot in range(LASTING):
        card = s.lasting[slot].card
        if card != NOBODY:
            effect, copies = s.lasting[slot].does - Does.TAKE_OVER, count(t.copies[t.kind_of[ZOMBIES][card]])
            o.effects[effect] = min(o.effects[effect] + 1 / copies, 1.0)
    o.effects[5] = s.cornered


@rule
def _show_progress(s: State, t: Tables, o: Table) -> None:
    deck = s.decks[HEROES]
    o.clock[0], o.clock[1] = s.turn / TURNS, strikes_left(s, t) / TURNS
    o.clock[2], o.clock[3] = 1 <= s.turn - 1 <= t.airstrikes, s.side == HEROES
    o.deaths[s.deaths] = o.placed[count(s.flares)] = o.secured[count(s.flares) + flares_carried(s, t)] = 1.0
    unseen = deck.pile | s.looked_at
    o.prospects[0] = part(count(unseen & t.flares), count(t.flares))
    o.prospects[1] = part(count(deck.discards & t.flares), count(t.flares))
    o.prospects[2], o.prospects[3] = part(count(unseen & t.on_draw[HEROES]), 4), count(with_counters(s)) / COUNTERS
    o.prospects[4], o.prospects[5] = count(deck.pile) / count(t.deck[HEROES]), count(s.buildings) / 12
    for counter in range(COUNTERS):
        if has(s.counters_shown, counter):
            o.counters_shown[s.counter_number[counter] - 1] = 1.0
    for side in range(2):
        o.hand_sizes[side] = part(count(hand_of(s, t, side)), 8)
        _count_cards(t, side, s.decks[side].discards, o.discards, 0)
        _count_cards(t, side, s.decks[side].known, o.known, 0)


@rule
def hand_of(s: State, t: Tables, side: int) -> int:
    cards = 0
    for seat in range(t.limits.players):
        cards |= s.hands[seat] if side_of(t, seat) == side else 0
    return cards


@rule
def _show_table(s: State, t: Tables, o: Table) -> None:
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
    side = side_of(t, seat)
    _show_table(s, t, o)
    o.seat[side], o.seat[2] = 1.0, seat == s.core.player and s.core.end_reason == RUNNING
    _count_cards(t, side, s.hands[seat], o.hand, 2)
    if side == HEROES:
        _count_cards(t, HEROES, hand_of(s, t, HEROES) & ~s.hands[seat] | s.looked_at, o.team_hand, 2)
        for hero in range(TEAM):
            o.own_heroes[hero] = owner(t, hero) == seat


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    _show_table(s, t, whole)
    for side in range(2):
        _count_cards(t, side, hand_of(s, t, side), whole.hands, 2)
    for counter in range(COUNTERS):
        if s.counter_at[counter] != NOBODY:
            whole.counters[s.counter_at[counter]] = s.counter_number[counter] / COUNTERS
