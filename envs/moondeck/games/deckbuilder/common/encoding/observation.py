"""What a seat sees of its own table, as numbers: everything but the order of the two face-down decks."""

from typing import Any

from moondeck.authoring import (
    NOBODY,
    Array,
    add_shares,
    clear,
    count,
    fields_of,
    has,
    lowest,
    part,
    rule,
    write_flags,
    write_overlaps,
)
from ..content.profiles import WANTED
from ..content.tables import ANY, BANNED, ENEMY, HAND, LOADABLE, MEDICAL, OF_LEVEL, Measure, Mission, Tables
from ..rules import actions, goals, hooks, piles, wounds, zones
from ..rules.enemies import top_of_enemy_pile
from ..rules.state import Pile, Seat, State
from ..rules.tasks import TaskKind, WordQuestion, top
from .estimates import levels_in, survivable, wounds_to_come
from .fields import CommonObservation, EnemyZone, Zone

# How much missing counts as 1.
GOAL_SCALES: dict[int, int] = {Measure.SAVED: 10, Measure.PREPARED: 8, Measure.RESCUED: 1, Measure.WAVE: 5}
GOAL_SCALES |= {Measure.EXPLORED: 1, Measure.KILLED: 100, Measure.MEDICAL_USES: 5, Measure.CURED: 6}


_BY_CARD = fields_of(CommonObservation, "hand", "deck", "discard", "area", "explored", "unprepared", "prepared")
_BY_CARD |= fields_of(CommonObservation, "ammo", "destroyed", "used")
_POWERS, _WAVES = fields_of(CommonObservation, "powers"), fields_of(CommonObservation, "legion", "waves")
_FIGHT = fields_of(CommonObservation, "wounds", "fight")
_GOAL = fields_of(CommonObservation, "goal", "nearness", "tallies", "special", "places")


@rule
def observe_common(
    s: State, t: Tables, p: Seat, largest: int, goal_scales: Any, o: CommonObservation, wanted: int
) -> None:
    """All but `enemies`, `question` and the end of `arms`. `goal_scales` is a tuple like GOAL_SCALES, by measure."""
    mission = t.missions[s.mission]
    o.mission[s.mission] = o.character[p.character] = 1.0
    sought = goals.wanted_cards(mission, p)
    write_flags(o.hand_size, (1 << min(count(p.hand), HAND)) - 1)
    o.sizes.deck, o.sizes.discard = part(p.deck.size, 30), part(count(p.discard), 30)
    o.sizes.player_cards = part(count((p.hand | p.discard | p.deck.members) & ~p.sorts[ENEMY]), 30)
    o.tallies.turn = part(s.turn, goals.PAID_TURNS)
    if wanted & _POWERS:
        observe_powers(t, p, sought, o)
    if wanted & _FIGHT:
        observe_fight(t, p, largest, o)
    if wanted & _WAVES:
        observe_waves(mission, p, o)
    if wanted & _GOAL:
        observe_goal(mission, p, sought, goal_scales, o)
    if is_asked(s, p):
        observe_question(s, t, p, sought, o)
    observe_arms(p, o)
    if wanted & _BY_CARD:
        observe_cards(t, p, o)


@rule
def observe_cards(t: Tables, p: Seat, o: CommonObservation) -> None:
    mark(t, p, p.hand, o.hand)
    mark(t, p, p.deck.members, o.deck)
    mark(t, p, p.discard, o.discard)
    mark(t, p, p.area.members, o.area)
    mark(t, p, p.explored, o.explored)
    mark(t, p, p.unprepared, o.unprepared)
    mark(t, p, p.prepared, o.prepared)
    mark(t, p, p.ammo, o.ammo)
    mark(t, p, p.destroyed, o.destroyed)
    mark(t, p, p.used, o.used)


@rule
def observe_powers(t: Tables, p: Seat, sought: int, o: CommonObservation) -> None:
    sum_powers(t, p, p.hand, sought, o.powers[Zone.HAND.value])
    sum_powers(t, p, p.deck.members, sought, o.powers[Zone.DECK.value])
    sum_powers(t, p, p.discard, sought, o.powers[Zone.DISCARD.value])
    sum_powers(t, p, p.unprepared, sought, o.powers[Zone.UNPREPARED.value])
    sum_powers(t, p, p.prepared, sought, o.powers[Zone.PREPARED.value])
    sum_powers(t, p, p.explored, sought, o.powers[Zone.EXPLORED.value])


@rule
def mark(t: Tables, p: Seat, cards: int, by_card: Array[float]) -> None:
    cards &= ~p.sorts[ENEMY]
    while cards:
        mark_one(t, p.faces[lowest(cards)], by_card)
        cards &= cards - 1


@rule
def mark_one(t: Tables, face: int, by_card: Array[float]) -> None:
    by_card[face] = min(by_card[face] + t.shares[face], 1.0)


@rule
def sum_powers(t: Tables, p: Seat, cards: int, sought: int, powers: Array[float]) -> None:
    """`sought` are the cards that the goal wants."""
    left = cards & ~p.sorts[ENEMY]
    clear(powers)  # so that the sums start in registers, and need not wait for memory
    while left:
        add_shares(powers, t.powers[p.faces[lowest(left)]].amounts)
        left &= left - 1
    powers[WANTED] = part(count(cards & sought), 4)


@rule
def is_asked(s: State, p: Seat) -> bool:
    return s.depth > 0 and hooks.is_question(s, top(s).kind) and top(s).seat == p.number


@rule
def observe_question(s: State, t: Tables, p: Seat, sought: int, o: CommonObservation) -> None:
    task = top(s)
    o.asked.most, o.asked.least = part(task.left, 6), part(task.least, 3)
    if task.card != NOBODY and not has(p.sorts[ENEMY], task.card):
        o.source[p.faces[task.card]] = 1.0
    for depth in range(s.depth):
        below = s.tasks[depth]
        if below.kind == TaskKind.ARRIVE or below.kind == TaskKind.TURN_UPRIGHT:
            o.pending[WANTED] = part(has(sought, below.card), 4)
            add_shares(o.pending, t.powers[p.faces[below.card]].amounts)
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
    write_flags(o.fight.wounds_to_come, (1 << min(coming, 4)) - 1)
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
    levels = p.sorts[OF_LEVEL], p.sorts[OF_LEVEL + 1], p.sorts[OF_LEVEL + 2], p.sorts[OF_LEVEL + 3]
    write_overlaps(o.legion[EnemyZone.DECK.value], p.deck.members, levels, 5)
    write_overlaps(o.legion[EnemyZone.DISCARD.value], p.discard, levels, 5)
    write_overlaps(o.legion[EnemyZone.AREA.value], p.area.members, levels, 5)
    write_overlaps(o.legion[EnemyZone.ENEMY_PILE.value], p.enemy_pile, levels, 5)
    o.waves.wave_of_10, o.waves.wave_of_20 = part(p.wave, 10), part(p.wave, 20)
    o.waves.left = part(mission.last_wave - p.wave, 6)
    o.waves.reshuffles_next, o.waves.turns_to_reshuffle = p.deck.size < HAND, part(p.deck.size // HAND, 5)
    o.waves.pile_is_short, o.waves.next_levels = count(p.enemy_pile) <= p.wave, part(coming_levels, 30)
    # The next hand: a share of the draw deck, then a share of what a reshuffle would hold if the turn ended now.
    first = min(HAND / max(p.deck.size, 1), 1.0)
    second = min(max(HAND - p.deck.size, 0) * (1 / max(count(p.discard | p.hand) + added, 1)), 1.0)
    enemies = first * count(p.deck.members & p.sorts[ENEMY]) + second * (count(p.discard & p.sorts[ENEMY]) + added)
    hand_levels = first * levels_in(p, p.deck.members) + second * (levels_in(p, p.discard) + coming_levels)
    o.waves.hand_enemies, o.waves.hand_levels = part(enemies, 5), part(hand_levels, 10)


@rule
def observe_goal(mission: Mission, p: Seat, sought: int, scales: Any, o: CommonObservation) -> None:
    total = 0
    for k in range(mission.term_count):
        short, measure = max(goals.missing(mission, p, k), 0), mission.terms[k].measure
        if short:
            o.goal[measure].some = 1.0
            o.goal[measure].amount = min(o.goal[measure].amount + short / scales[measure], 1.0)
        total += short
    near = o.nearness
    near.progress, near.met, near.one_missing = part(goals.nearness(mission, p), 1), total == 0, total == 1
    near.area, near.area_wanted = part(p.area.size, 35), part(count(p.area.members & sought), max(p.area.size, 1))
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
        if has(sought, slot):
            o.special.wanted_is_near = max(o.special.wanted_is_near, part(20 - depth, 20))
        placed &= placed - 1


@rule
def reveal_order(p: Seat, pile: Pile, out: Array[float], scale: int) -> None:
    for depth in range(pile.size):
        out[depth] = (p.faces[pile.order[pile.size - 1 - depth]] + 1) / scale
