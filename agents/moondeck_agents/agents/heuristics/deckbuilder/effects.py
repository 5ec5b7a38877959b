"""What the common effects would gain if they were used now."""

from moondeck.authoring import NOBODY, count, has, lowest, rule
from moondeck.games.deckbuilder.common.content.tables import SAVABLE, Measure, Mission, Tables
from moondeck.games.deckbuilder.common.encoding.estimates import levels_in, survivable, wounds_to_come
from moondeck.games.deckbuilder.common.rules.actions import ARM
from moondeck.games.deckbuilder.common.rules.goals import cards_in_terms, still_needs, wanted_cards
from moondeck.games.deckbuilder.common.rules.preparing import full_price
from moondeck.games.deckbuilder.common.rules.questions import cards_for
from moondeck.games.deckbuilder.common.rules.state import Seat, State
from moondeck.games.deckbuilder.common.rules.tasks import CardQuestion, WordQuestion
from moondeck.games.deckbuilder.common.rules.zones import ammo_under, card_at, weapon_room
from .hooks import hooks
from .weights import Weights
from .worth import setback, worth


@rule
def danger(t: Tables, p: Seat, w: Weights) -> float:
    """What stopping one attack is worth."""
    margin = survivable(t, p) - wounds_to_come(p)
    if margin < 0:
        return w.fatal_wound
    disarms = weapon_room(p) == 0 and not has(p.wounds, ARM) and count(p.wounds) + wounds_to_come(p) > 1
    return (w.second_wound if margin == 0 else w.wound) + (w.disarmed if disarms else 0.0)


@hooks.optional
def is_pressed(s: State, t: Tables, p: Seat) -> bool:
    """Whether there are attacks to come that this seat could do something about."""
    return wounds_to_come(p) > 0


@rule
def support_gain(s: State, t: Tables, p: Seat, w: Weights, slot: int, effect: int, amount: int) -> float:
    """Of an effect that neither fights nor heals. One that has no rule of thumb here is judged as a free use."""
    match effect:
        case CardQuestion.SAVE:
            return saving_gain(s, t, p, w)
        case WordQuestion.EXPLORE:
            return amount * max(exploring_gain(t.missions[s.mission], p, w), 0.0) + w.aid
        case CardQuestion.LOAD if ammo_under(p, slot):
            return 0.0
        case CardQuestion.LOAD:
            return w.reload + (danger(t, p, w) * w.urgency if wounds_to_come(p) else 0.0)
        case CardQuestion.RETRIEVE | CardQuestion.PREPARE:
            return bargain(s, t, p, w, slot, effect)
    return w.free_use


@rule
def saving_gain(s: State, t: Tables, p: Seat, w: Weights) -> float:
    mission = t.missions[s.mission]
    cards, total = cards_for(s, t, p, CardQuestion.SAVE, NOBODY), 0.0
    for _ in range(min(count(cards), mission.saves_at_once)):
        total += max(one_save_gain(mission, t, p, w, lowest(cards)), 0.0)
        cards &= cards - 1
    more_to_come = (p.hand | p.unprepared) & p.sorts[SAVABLE] != 0 and count(p.hand) > 1
    return w.evacuate * total - (w.evacuate_wait if more_to_come else 0.0)


@hooks.optional
def one_save_gain(mission: Mission, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    """What saving this card would gain."""
    counts = still_needs(mission, p, Measure.SAVED) > 0 or has(cards_in_terms(mission, p, Measure.RESCUED, 1), slot)
    value = card_at(t, p, slot).saves * (w.evacuate_for_goal if counts else w.evacuate_for_gear)
    return value - setback(mission, p, w, slot)


@rule
def exploring_gain(mission: Mission, p: Seat, w: Weights) -> float:
    value = w.explore - w.explore_per_explored * count(p.explored)
    if still_needs(mission, p, Measure.EXPLORED):
        value = w.explore + w.explore_for_goal
    elif p.area.members & wanted_cards(mission, p) and not p.explored & wanted_cards(mission, p):
        value += w.explore_for_cards
    lurking = levels_in(p, p.area.members) > 0
    return value - (w.explore_lurkers * count(p.wounds) if lurking else 0.0)


@rule
def bargain(s: State, t: Tables, p: Seat, w: Weights, slot: int, effect: int) -> float:
    """The best card that could be retrieved for free, or all that preparing for free would spare."""
    cards, best, spared = cards_for(s, t, p, effect, slot), 0.0, 0
    while cards:
        best = max(best, worth(t.missions[s.mission], t, p, w, lowest(cards)))
        spared += full_price(t, p, lowest(cards))
        cards &= cards - 1
    if effect == CardQuestion.RETRIEVE:
        return w.free_retrieve_share * best
    return w.free_prepare * spared + (danger(t, p, w) * w.urgency if wounds_to_come(p) else 0.0)
