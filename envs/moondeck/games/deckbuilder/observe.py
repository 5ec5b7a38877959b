"""What the player sees, as numbers: everything but the order of the two face-down decks."""

from moondeck.authoring import NOBODY, Array, add_shares, count, has, lowest, part, rule
from moondeck.games.deckbuilder.enemies import health, top_of_legion
from moondeck.games.deckbuilder.fields import QUESTIONS, GlobalState, Observation
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.goals import PAID_TURNS, missing, nearness, wanted_cards
from moondeck.games.deckbuilder.hooks import hooks
from moondeck.games.deckbuilder.outlook import damage_ready, levels_in, survivable, waiting
from moondeck.games.deckbuilder.piles import depth_of
from moondeck.games.deckbuilder.state import ARM, LEG, Pile, Seat, State
from moondeck.games.deckbuilder.tables import (
    ANY,
    ASKS_NOTHING,
    BANNED,
    ENEMY,
    HAND,
    LEVELS,
    LOADABLE,
    MEDICAL,
    OF_LEVEL,
    POWERS,
    Mission,
    Tables,
    Task,
)
from moondeck.games.deckbuilder.wounds import wound_spaces
from moondeck.games.deckbuilder.zones import ammo_under, weapon_room

# By Measure: how much missing counts as 1.
GOAL_SCALES = (10, 8, 1, 5, 1, 100, 5, 6, 1, 20, 8, 1, 4, 2)
_QUESTION_PLACES = tuple(QUESTIONS.index(task) if task in QUESTIONS else 0 for task in range(ASKS_NOTHING))


@rule
def observe(s: State, t: Tables, seat: int, o: Observation) -> None:
    p, mission = s.seats[seat], t.missions[s.mission]
    o.mission[s.mission] = o.character[p.character] = 1.0
    wanted = wanted_cards(mission, p)
    survey(t, p, p.hand, wanted, o.hand, o.powers[0])
    survey(t, p, p.deck.members, wanted, o.deck, o.powers[1])
    survey(t, p, p.discard, wanted, o.discard, o.powers[2])
    survey(t, p, p.unprepared, wanted, o.unprepared, o.powers[3])
    survey(t, p, p.prepared, wanted, o.prepared, o.powers[4])
    survey(t, p, p.explored, wanted, o.explored, o.powers[5])
    mark(t, p, p.area.members, o.area)
    mark(t, p, p.ammo, o.ammo)
    mark(t, p, p.destroyed, o.destroyed)
    mark(t, p, p.used, o.used)
    o.sizes[0], o.sizes[1] = part(p.deck.size, 30), part(count(p.discard), 30)
    o.sizes[2] = part(count((p.hand | p.discard | p.deck.members) & ~p.sorts[ENEMY]), 30)
    o.tallies[4] = part(s.turn, PAID_TURNS)
    observe_question(s, t, p, wanted, o)
    observe_fight(t, p, o)
    observe_arms(t, p, o)
    observe_legion(mission, p, o)
    observe_goal(mission, p, wanted, o)


@rule
def mark(t: Tables, p: Seat, cards: int, by_card: Array[float]) -> None:
    cards &= ~p.sorts[ENEMY]
    while cards:
        mark_one(t, p.faces[lowest(cards)], by_card)
        cards &= cards - 1


@rule
def mark_one(t: Tables, face: int, by_card: Array[float]) -> None:
    by_card[face] = min(by_card[face] + t.profiles[face].share, 1.0)


@rule
def survey(t: Tables, p: Seat, cards: int, wanted: int, by_card: Array[float], powers: Array[float]) -> None:
    powers[POWERS - 1] = part(count(cards & wanted), 4)
    cards &= ~p.sorts[ENEMY]
    while cards:
        face = p.faces[lowest(cards)]
        mark_one(t, face, by_card)
        add_shares(powers, t.profiles[face].powers)
        cards &= cards - 1


@hooks.optional
def question_place(s: State, task: int) -> int:
    return _QUESTION_PLACES[task]


@rule
def observe_question(s: State, t: Tables, p: Seat, wanted: int, o: Observation) -> None:
    for size in range(min(count(p.hand), HAND)):
        o.hand_size[size] = 1.0
    if not s.depth or top(s).task >= ASKS_NOTHING or top(s).seat != p.number:
        o.question[len(o.question) - 1] = 1.0
        return
    frame = top(s)
    o.question[question_place(s, frame.task)] = 1.0
    o.asked[0], o.asked[1] = part(frame.left, 6), part(frame.least, 3)
    if frame.card != NOBODY and not has(p.sorts[ENEMY], frame.card):
        o.source[p.faces[frame.card]] = 1.0
    for depth in range(s.depth):
        below = s.frames[depth]
        if below.task == Task.ARRIVE or below.task == Task.TURN_UPRIGHT:
            o.pending[POWERS - 1] = part(has(wanted, below.card), 4)
            add_shares(o.pending, t.profiles[p.faces[below.card]].powers)
        elif below.task == Task.REWARD:
            o.asked[2] = part(below.left, 4)


@hooks.optional
def largest_size(p: Seat) -> int:
    return LEVELS


@rule
def observe_fight(t: Tables, p: Seat, o: Observation) -> None:
    o.wounds[0], o.wounds[1], o.wounds[2] = has(p.wounds, ARM), has(p.wounds, LEG), not wound_spaces(t, p) & ~p.wounds
    o.wounds[3] = part(p.shield, 2)
    to_come, largest, spent, whole = 0, 0, 0, largest_size(p)
    for place in range(p.enemy_count):
        enemy, shown = p.enemies[place], o.enemies[place]
        shown[0], shown[1], shown[2] = enemy.size / whole, enemy.lethal / whole, enemy.bashing / whole
        shown[3] = enemy.held
        left = max(health(enemy), 0)
        if enemy.held:
            spent += left
        else:
            to_come, largest = to_come + left, max(largest, left)
    attackers, spare = waiting(p), survivable(t, p)
    for number in range(min(attackers, 4)):
        o.fight[number] = 1.0
    o.fight[4], o.fight[5] = part(to_come, 10), largest / whole
    o.fight[6], o.fight[7] = part(p.enemy_count - attackers, 3), part(spent, 6)
    o.fight[8], o.fight[9] = attackers > spare, part(spare, 5)


@rule
def observe_arms(t: Tables, p: Seat, o: Observation) -> None:
    o.arms[0], o.arms[1], o.arms[2] = weapon_room(p) >= 1, weapon_room(p) >= 2, part(count(p.ammo), 6)
    weapons = (p.prepared | p.unprepared) & p.sorts[LOADABLE]
    while weapons:
        rounds = count(ammo_under(p, lowest(weapons)))
        o.rounds[p.faces[lowest(weapons)]] = part(rounds, 8)
        if not rounds and has(p.prepared, lowest(weapons)):
            o.arms[3] = 1.0
        weapons &= weapons - 1
    o.arms[4], o.arms[5] = part(p.suppression, 6), part(damage_ready(t, p), 10)


@rule
def observe_legion(mission: Mission, p: Seat, o: Observation) -> None:
    coming = top_of_legion(p, ANY if p.wave + 1 == mission.onslaught_wave else p.wave + 1)
    added, coming_levels = count(coming), levels_in(p, coming)
    for level in range(LEVELS):
        cards = p.sorts[OF_LEVEL + level]
        o.legion[0][level] = part(count(p.deck.members & cards), 5)
        o.legion[1][level] = part(count(p.discard & cards), 5)
        o.legion[2][level] = part(count(p.area.members & cards), 5)
        o.legion[3][level] = part(count(p.legion & cards), 5)
    o.waves[0], o.waves[1], o.waves[2] = part(p.wave, 10), part(p.wave, 20), part(mission.last_wave - p.wave, 6)
    o.waves[3], o.waves[4] = p.deck.size < HAND, part(p.deck.size // HAND, 5)
    o.waves[5], o.waves[6] = count(p.legion) <= p.wave, part(coming_levels, 30)
    # The next hand: a share of the draw deck, then a share of what a reshuffle would hold if the turn ended now.
    first = min(HAND / max(p.deck.size, 1), 1.0)
    second = part(HAND - p.deck.size, max(count(p.discard | p.hand) + added, 1))
    enemies = first * count(p.deck.members & p.sorts[ENEMY]) + second * (count(p.discard & p.sorts[ENEMY]) + added)
    levels = first * levels_in(p, p.deck.members) + second * (levels_in(p, p.discard) + coming_levels)
    o.waves[7], o.waves[8] = part(enemies, 5), part(levels, 10)


@rule
def observe_goal(mission: Mission, p: Seat, wanted: int, o: Observation) -> None:
    total = 0
    for k in range(mission.term_count):
        short, measure = max(missing(mission, p, k), 0), mission.terms[k].measure
        if short:
            o.goal[measure][0] = 1.0
            o.goal[measure][1] = min(o.goal[measure][1] + short / GOAL_SCALES[measure], 1.0)
        total += short
    o.nearness[0], o.nearness[1], o.nearness[2] = part(nearness(mission, p), 1), total == 0, total == 1
    o.nearness[3], o.nearness[4] = part(p.area.size, 35), part(count(p.area.members & wanted), max(p.area.size, 1))
    o.tallies[0], o.tallies[1] = part(p.saved, 20), part(p.killed, 200)
    o.tallies[2], o.tallies[3] = part(p.medical_uses, 10), part(p.cured, 10)
    o.special[0], o.special[2] = mission.saving_destroys_weapon, p.sorts[BANNED] != 0
    if mission.onslaught_wave > p.wave:
        o.special[1] = 1 / (mission.onslaught_wave - p.wave)
    o.special[4] = part(count(p.destroyed & p.sorts[MEDICAL]), 3)
    placed = p.area.placed
    while placed:
        slot = lowest(placed)
        depth = depth_of(p.area, slot)
        o.places[p.faces[slot]] = max(o.places[p.faces[slot]], 1 - depth / 64)
        if has(wanted, slot):
            o.special[3] = max(o.special[3], part(20 - depth, 20))
        placed &= placed - 1


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    observe(s, t, 0, whole.seen)
    reveal_order(s.seats[0], s.seats[0].deck, whole.deck_order, 64)
    reveal_order(s.seats[0], s.seats[0].area, whole.area_order, 64)


@rule
def reveal_order(p: Seat, pile: Pile, out: Array[float], scale: int) -> None:
    for depth in range(pile.size):
        out[depth] = (p.faces[pile.order[pile.size - 1 - depth]] + 1) / scale
