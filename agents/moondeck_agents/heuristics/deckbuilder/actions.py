"""A score for each action. Ending the turn scores 0, so nothing worth less is done."""

from moondeck.authoring import PASS, count, rule
from moondeck.games.deckbuilder.abilities import affords, full_price, reacting_to, retrieve_price
from moondeck.games.deckbuilder.enemies import health
from moondeck.games.deckbuilder.goals import goal_is_met
from moondeck.games.deckbuilder.numbering import verb_of
from moondeck.games.deckbuilder.outlook import survivable, waiting
from moondeck.games.deckbuilder.rules import card_in
from moondeck.games.deckbuilder.state import (
    ATTACK,
    BY_FACE,
    EXPLORE,
    PLAY,
    PREPARE,
    RETRIEVE,
    SUPPRESS,
    USE,
    Seat,
    State,
)
from moondeck.games.deckbuilder.tables import (
    ASKS_CARD,
    MANEUVER,
    WEAPON,
    Ability,
    Cost,
    Tables,
    Task,
    When,
)
from moondeck.games.deckbuilder.zones import card_at, is_a, weapon_room
from moondeck_agents.heuristics.deckbuilder.effects import danger, exploring_gain, gain, is_pressed
from moondeck_agents.heuristics.deckbuilder.hooks import hooks
from moondeck_agents.heuristics.deckbuilder.weights import Weights
from moondeck_agents.heuristics.deckbuilder.worth import counts_as_a_use, gear_worth, setback, worth

AT_ONCE = 1e6
LAST_RESORT = -1e6


@hooks.optional
def action_score(s: State, t: Tables, p: Seat, w: Weights, action: int) -> float:
    if action == PASS:
        return 2 * AT_ONCE if goal_is_met(s, t, p) else 0.0
    if action == EXPLORE:
        return exploring_gain(t.missions[s.mission], p, w) + (w.explore_last_card if count(p.hand) == 1 else 0.0)
    if action < ATTACK:
        return AT_ONCE + action - SUPPRESS
    if action < BY_FACE:
        return attack_score(s, t, p, w, action - ATTACK)
    block, slot = verb_of(t, action), card_in(t, p, action)
    if block == PLAY:
        return play_score(s, t, p, w, slot)
    if block == RETRIEVE:
        return retrieve_score(s, t, p, w, slot)
    if block == PREPARE:
        return prepare_score(s, t, p, w, slot)
    return use_score(s, t, p, w, slot, card_at(t, p, slot).abilities[block - USE])


@rule
def attack_score(s: State, t: Tables, p: Seat, w: Weights, place: int) -> float:
    """First an enemy that the blow back gets rid of."""
    if survivable(t, p) == 0:
        return LAST_RESORT
    if waiting(p) <= survivable(t, p) and goal_is_met(s, t, p):
        return AT_ONCE
    return w.take_the_attack + (0.01 if health(p.enemies[place]) == 1 else 0.0)


@rule
def urgency(s: State, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    """What having this card prepared would do against the enemies that have yet to attack."""
    if not is_pressed(s, t, p):
        return 0.0
    card, best = card_at(t, p, slot), danger(t, p, w) / 2 if reacting_to(p, slot) else 0.0
    for k in range(card.ability_count):
        ability = card.abilities[k]
        fights = ability.effect < ASKS_CARD or ability.effect == Task.KILL_ALL
        if ability.effect == Task.PREVENT:
            best = max(best, danger(t, p, w))
        elif fights and (ability.when == When.USED or ability.when == When.PREPARED):
            best = max(best, gain(s, t, p, w, slot, ability))
    return w.urgency * best


@rule
def per_card(w: Weights, value: float, cards: int) -> float:
    """The hand is the budget, so the best value for its cards goes first."""
    return value / (1 + abs(w.card) * cards)


@rule
def readiness(s: State, t: Tables, p: Seat, w: Weights, slot: int, hand: int) -> float:
    """What preparing this card gains, with so many cards in hand."""
    if card_at(t, p, slot).load and not hand:
        return -1.0  # it would stay empty for good
    value = worth(t.missions[s.mission], t, p, w, slot) + w.prepare_bias + urgency(s, t, p, w, slot)
    return value - (w.weapon_lost if is_a(p, slot, WEAPON) and weapon_room(p) <= 0 else 0.0)


@rule
def prepare_score(s: State, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    return per_card(w, readiness(s, t, p, w, slot, count(p.hand)), full_price(t, p, slot))


@rule
def play_score(s: State, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    if is_a(p, slot, MANEUVER):
        return per_card(w, gain(s, t, p, w, slot, card_at(t, p, slot).abilities[0]) - w.spend_maneuver, 1)
    if affords(t, p, slot, p.hand ^ 1 << slot):
        return per_card(w, readiness(s, t, p, w, slot, count(p.hand) - 1), full_price(t, p, slot) + 1)
    return w.deploy_early_share * worth(t.missions[s.mission], t, p, w, slot) - w.deploy_early_bias


@hooks.optional
def retrieve_score(s: State, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    cost, later = retrieve_price(s, t, p, slot), full_price(t, p, slot)
    value = w.retrieve_share * worth(t.missions[s.mission], t, p, w, slot) + w.retrieve_bias
    if is_a(p, slot, MANEUVER):
        return per_card(w, w.retrieve_maneuver_share * value, cost)
    if cost + later <= count(p.hand):
        value += urgency(s, t, p, w, slot)
    return per_card(w, value - w.retrieve_later_cost * later, cost + later) - w.backlog * count(p.unprepared)


@rule
def use_score(s: State, t: Tables, p: Seat, w: Weights, slot: int, ability: Ability) -> float:
    mission = t.missions[s.mission]
    value = gain(s, t, p, w, slot, ability) + (w.goal_use if counts_as_a_use(mission, t, p, slot) else 0.0)
    if ability.effect == Task.BECOME_AMMO:
        return value - setback(mission, p, w, slot) + (danger(t, p, w) if waiting(p) else 0.0)
    if ability.cost == Cost.NONE:
        return value
    if ability.cost == Cost.CARD:
        return per_card(w, value, 1) - w.spend_card
    if ability.cost == Cost.AMMO:
        return value - w.spend_ammo
    share = w.spend_share if ability.cost == Cost.DISCARD else w.destroy_share
    value -= share * gear_worth(mission, t, p, w, slot) + setback(mission, p, w, slot)
    if is_a(p, slot, WEAPON) and mission.saving_destroys_weapon and count(p.prepared & p.sorts[WEAPON]) == 1:
        value -= w.weapon_for_saving
    return value
