"""Scores for the actions that both games have, and the choice of the best move."""

from moondeck.authoring import Moves, count, handles, rule
from moondeck.games.deckbuilder.common.content.tables import INSTANT, WEAPON, Ability, Cost, Mission, Tables, When
from moondeck.games.deckbuilder.common.encoding.estimates import fights, wounds_to_come
from moondeck.games.deckbuilder.common.rules.actions import PLAY, PREPARE, RETRIEVE, USE
from moondeck.games.deckbuilder.common.rules.preparing import affords, full_price, reacting_to, retrieve_price
from moondeck.games.deckbuilder.common.rules.state import Seat, State
from moondeck.games.deckbuilder.common.rules.tasks import CardQuestion, TaskKind
from moondeck.games.deckbuilder.common.rules.zones import card_at, is_a, weapon_room
from .effects import danger, exploring_gain, is_pressed
from .hooks import action_score, answer_score, gain, hooks
from .weights import Weights
from .worth import counts_as_a_use, gear_worth, setback, worth

AT_ONCE = 1e6
LAST_RESORT = -1e6


@rule
def best_move(s: State, t: Tables, moves: Moves, w: Weights) -> int:
    p = s.seats[s.core.player]
    best, best_score = 0, -1e9
    for k in range(moves.count):
        action = moves.actions[k]
        score = answer_score(s, t, p, w, action) if s.depth else action_score(s, t, p, w, action)
        if score > best_score:
            best, best_score = action, score
    return best


@rule
def exploring_score(mission: Mission, p: Seat, w: Weights) -> float:
    return exploring_gain(mission, p, w) + (w.explore_last_card if count(p.hand) == 1 else 0.0)


@rule
def card_action_score(s: State, t: Tables, p: Seat, w: Weights, block: int, slot: int) -> float:
    if block == PLAY:
        return play_score(s, t, p, w, slot)
    if block == RETRIEVE:
        return retrieve_score(s, t, p, w, slot)
    if block == PREPARE:
        return prepare_score(s, t, p, w, slot)
    return use_score(s, t, p, w, slot, card_at(t, p, slot).abilities[block - USE])


@rule
def urgency(s: State, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    """What having this card prepared would do against the enemies that have yet to attack."""
    if not is_pressed(s, t, p):
        return 0.0
    card, best = card_at(t, p, slot), danger(t, p, w) / 2 if reacting_to(p, slot) else 0.0
    for k in range(card.ability_count):
        ability = card.abilities[k]
        if ability.effect == TaskKind.PREVENT:
            best = max(best, danger(t, p, w))
        elif fights(s, ability.effect) and (ability.when == When.USED or ability.when == When.PREPARED):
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
    if is_a(p, slot, INSTANT):
        return per_card(w, gain(s, t, p, w, slot, card_at(t, p, slot).abilities[0]) - w.spend_instant, 1)
    if affords(t, p, slot, p.hand ^ 1 << slot):
        return per_card(w, readiness(s, t, p, w, slot, count(p.hand) - 1), full_price(t, p, slot) + 1)
    return w.deploy_early_share * worth(t.missions[s.mission], t, p, w, slot) - w.deploy_early_bias


@hooks.optional
def retrieve_score(s: State, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    """How good it is to retrieve this card now."""
    cost, later = retrieve_price(s, t, p, slot), full_price(t, p, slot)
    value = w.retrieve_share * worth(t.missions[s.mission], t, p, w, slot) + w.retrieve_bias
    if is_a(p, slot, INSTANT):
        return per_card(w, w.retrieve_instant_share * value, cost)
    if cost + later <= count(p.hand):
        value += urgency(s, t, p, w, slot)
    return per_card(w, value - w.retrieve_later_cost * later, cost + later) - w.backlog * count(p.unprepared)


@rule
@handles(Cost)
def use_score(s: State, t: Tables, p: Seat, w: Weights, slot: int, ability: Ability) -> float:
    mission = t.missions[s.mission]
    value = gain(s, t, p, w, slot, ability) + (w.goal_use if counts_as_a_use(mission, t, p, slot) else 0.0)
    if ability.effect == CardQuestion.BECOME_AMMO:
        return value - setback(mission, p, w, slot) + (danger(t, p, w) if wounds_to_come(p) else 0.0)
    share = w.destroy_share
    match ability.cost:
        case Cost.NONE:
            return value
        case Cost.CARD:
            return per_card(w, value, 1) - w.spend_card
        case Cost.AMMO:
            return value - w.spend_ammo
        case Cost.DISCARD:
            share = w.spend_share
        case Cost.DESTROY | Cost.BURY:
            pass
    value -= share * gear_worth(mission, t, p, w, slot) + setback(mission, p, w, slot)
    if is_a(p, slot, WEAPON) and mission.saving_destroys_weapon and count(p.prepared & p.sorts[WEAPON]) == 1:
        value -= w.weapon_for_saving
    return value
