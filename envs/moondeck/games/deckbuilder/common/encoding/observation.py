"""What a seat sees of its own table, as numbers: everything but the order of the two face-down decks."""

from typing import Any

from moondeck.authoring import NOBODY, Array, add_shares, count, has, lowest, part, rule
from ..content.profiles import WANTED
from ..content.tables import ANY, BANNED, ENEMY, HAND, LEVELS, LOADABLE, MEDICAL, OF_LEVEL, Measure, Mission, Tables
from ..rules import actions, goals, hooks, piles, wounds, zones
from ..rules.enemies import top_of_enemy_pile
from ..rules.state import Pile, Seat, State
from ..rules.tasks import TaskKind, WordQuestion, top
from .estimates import levels_in, survivable, wounds_to_come
from .fields import CommonObservation, EnemyZone, Zone

# How much missing counts as 1.
GOAL_SCALES: dict[int, int] = {Measure.SAVED: 10, Measure.PREPARED: 8, Measure.RESCUED: 1, Measure.WAVE: 5}
GOAL_SCALES |= {Measure.EXPLORED: 1, Measure.KILLED: 100, Measure.MEDICAL_USES: 5, Measure.CURED: 6}


@rule
def observe_common(s: State, t: Tables, p: Seat, largest_size: int, goal_scales: Any, o: CommonObservation) -> None:
    """All but `enemies`, `question` and the end of `arms`. `goal_scales` is a tuple like GOAL_SCALES, by measure."""
    mission = t.missions[s.mission]
    o.mission[s.mission] = o.character[p.character] = 1.0
    wanted = goals.wanted_cards(mission, p)
    survey(t, p, p.hand, wanted, o.hand, o.powers[Zone.HAND.value])
    survey(t, p, p.deck.members, wanted, o.deck, o.powers[Zone.DECK.value])
    survey(t, p, p.discard, wanted, o.discard, o.powers[Zone.DISCARD.value])
    survey(t, p, p.unprepared, wanted, o.unprepared, o.powers[Zone.UNPREPARED.value])
    survey(t, p, p.prepared, wanted, o.prepared, o.powers[Zone.PREPARED.value])
    survey(t, p, p.explored, wanted, o.explored, o.powers[Zone.EXPLORED.value])
    mark(t, p, p.area.members, o.area)
    mark(t, p, p.ammo, o.ammo)
    mark(t, p, p.destroyed, o.destroyed)
    mark(t, p, p.used, o.used)
    for size in range(min(count(p.hand), HAND)):
        o.hand_size[size] = 1.0
    o.sizes.deck, o.sizes.discard = part(p.deck.size, 30), part(count(p.discard), 30)
    o.sizes.player_cards = part(count((p.hand | p.discard | p.deck.members) & ~p.sorts[ENEMY]), 30)
    o.tallies.turn = part(s.turn, goals.PAID_TURNS)
    if is_asked(s, p):
        observe_question(s, t, p, wanted, o)
    observe_fight(t, p, largest_size, o)
    observe_arms(p, o)
    observe_waves(mission, p, o)
    observe_goal(mission, p, wanted, goal_scales, o)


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
    """Mark these cards, and sum their powers."""
    powers[WANTED] = part(count(cards & wanted), 4)
    cards &= ~p.sorts[ENEMY]
    while cards:
        face = p.faces[lowest(cards)]
        mark_one(t, face, by_card)
        add_shares(powers, t.profiles[face].powers)
        cards &= cards - 1


@rule
def is_asked(s: State, p: Seat) -> bool:
    return s.depth > 0 and hooks.is_question(s, top(s).kind) and top(s).seat == p.number


@rule
def observe_question(s: State, t: Tables, p: Seat, wanted: int, o: CommonObservation) -> None:
    task = top(s)
    o.asked.most, o.asked.least = part(task.left, 6), part(task.least, 3)
    if task.card != NOBODY and not has(p.sorts[ENEMY], task.card):
        o.source[p.faces[task.card]] = 1.0
    for depth in range(s.depth):
        below = s.tasks[depth]
        if below.kind == TaskKind.ARRIVE or below.kind == TaskKind.TURN_UPRIGHT:
            o.pending[WANTED] = part(has(wanted, below.card), 4)
            add_shares(o.pending, t.profiles[p.faces[below.card]].powers)
        elif below.kind == WordQuestion.REWARD:
            o.asked.rewards = part(below.left, 4)


@rule
def observe_fight(t: Tables, p: Seat, largest_size: int, o: CommonObservation) -> None:
    o.wounds.arm, o.wounds.leg = has(p.wounds, actions.ARM), has(p.wounds, actions.LEG)
    o.wounds.next_is_fatal, o.wounds.shield = not wounds.wound_spaces(t, p) & ~p.wounds, part(p.shield, 2)
    attacking = largest = resting = resting_health = 0
    for place in range(p.enemy_count):
        left = max(hooks.health(p.enemies[place]), 0)
        if hooks.will_attack(p.enemies[place]):
            attacking, largest = attacking + left, max(largest, left)
        else:
            resting, resting_health = resting + 1, resting_health + left
    coming, spare = wounds_to_come(p), survivable(t, p)
    for number in range(min(coming, 4)):
        o.fight.wounds_to_come[number] = 1.0
    o.fight.health, o.fight.largest = part(attacking, 10), largest / largest_size
    o.fight.resting, o.fight.resting_health = part(resting, 3), part(resting_health, 6)
    o.fight.fatal, o.fight.survivable = coming > spare, part(spare, 5)


@rule
def observe_arms(p: Seat, o: CommonObservation) -> None:
    o.arms.room_for_one, o.arms.room_for_two = zones.weapon_room(p) >= 1, zones.weapon_room(p) >= 2
    o.arms.ammo = part(count(p.ammo), 6)
    weapons = (p.prepared | p.unprepared) & p.sorts[LOADABLE]
    while weapons:
        rounds = count(zones.ammo_under(p, lowest(weapons)))
        o.rounds[p.faces[lowest(weapons)]] = part(rounds, 8)
        if not rounds and has(p.prepared, lowest(weapons)):
            o.arms.empty_weapon = 1.0
        weapons &= weapons - 1


@rule
def observe_waves(mission: Mission, p: Seat, o: CommonObservation) -> None:
    coming = top_of_enemy_pile(p, ANY if p.wave + 1 == mission.onslaught_wave else p.wave + 1)
    added, coming_levels = count(coming), levels_in(p, coming)
    for level in range(LEVELS):
        cards = p.sorts[OF_LEVEL + level]
        o.legion[EnemyZone.DECK.value][level] = part(count(p.deck.members & cards), 5)
        o.legion[EnemyZone.DISCARD.value][level] = part(count(p.discard & cards), 5)
        o.legion[EnemyZone.AREA.value][level] = part(count(p.area.members & cards), 5)
        o.legion[EnemyZone.ENEMY_PILE.value][level] = part(count(p.enemy_pile & cards), 5)
    o.waves.wave_of_10, o.waves.wave_of_20 = part(p.wave, 10), part(p.wave, 20)
    o.waves.left = part(mission.last_wave - p.wave, 6)
    o.waves.reshuffles_next, o.waves.turns_to_reshuffle = p.deck.size < HAND, part(p.deck.size // HAND, 5)
    o.waves.pile_is_short, o.waves.next_levels = count(p.enemy_pile) <= p.wave, part(coming_levels, 30)
    # The next hand: a share of the draw deck, then a share of what a reshuffle would hold if the turn ended now.
    first = min(HAND / max(p.deck.size, 1), 1.0)
    second = part(HAND - p.deck.size, max(count(p.discard | p.hand) + added, 1))
    enemies = first * count(p.deck.members & p.sorts[ENEMY]) + second * (count(p.discard & p.sorts[ENEMY]) + added)
    levels = first * levels_in(p, p.deck.members) + second * (levels_in(p, p.discard) + coming_levels)
    o.waves.hand_enemies, o.waves.hand_levels = part(enemies, 5), part(levels, 10)


@rule
def observe_goal(mission: Mission, p: Seat, wanted: int, scales: Any, o: CommonObservation) -> None:
    total = 0
    for k in range(mission.term_count):
        short, measure = max(goals.missing(mission, p, k), 0), mission.terms[k].measure
        if short:
            o.goal[measure].some = 1.0
            o.goal[measure].amount = min(o.goal[measure].amount + short / scales[measure], 1.0)
        total += short
    near = o.nearness
    near.progress, near.met, near.one_missing = part(goals.nearness(mission, p), 1), total == 0, total == 1
    near.area, near.area_wanted = part(p.area.size, 35), part(count(p.area.members & wanted), max(p.area.size, 1))
    o.tallies.saved, o.tallies.killed = part(p.saved, 20), part(p.killed, 200)
    o.tallies.medical_uses, o.tallies.cured = part(p.medical_uses, 10), part(p.cured, 10)
    o.special.saving_destroys_weapon, o.special.banned = mission.saving_destroys_weapon, p.sorts[BANNED] != 0
    if mission.onslaught_wave > p.wave:
        o.special.onslaught = 1 / (mission.onslaught_wave - p.wave)
    o.special.destroyed_medical = part(count(p.destroyed & p.sorts[MEDICAL]), 3)
    placed = p.area.placed
    while placed:
        slot = lowest(placed)
        depth = piles.depth_of(p.area, slot)
        o.places[p.faces[slot]] = max(o.places[p.faces[slot]], 1 - depth / 64)
        if has(wanted, slot):
            o.special.wanted_is_near = max(o.special.wanted_is_near, part(20 - depth, 20))
        placed &= placed - 1


@rule
def reveal_order(p: Seat, pile: Pile, out: Array[float], scale: int) -> None:
    for depth in range(pile.size):
        out[depth] = (p.faces[pile.order[pile.size - 1 - depth]] + 1) / scale
