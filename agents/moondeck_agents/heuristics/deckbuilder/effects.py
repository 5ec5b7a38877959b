"""What an effect would gain if it were used now."""

from moondeck.authoring import NOBODY, count, has, lowest, rule
from moondeck.games.deckbuilder.abilities import full_price, strength
from moondeck.games.deckbuilder.asking import cards_for
from moondeck.games.deckbuilder.goals import cards_in_terms, nearness, still_needs, wanted_cards
from moondeck.games.deckbuilder.outlook import blow, levels_in, survivable, waiting
from moondeck.games.deckbuilder.state import ARM, Seat, State
from moondeck.games.deckbuilder.tables import ASKS_CARD, SAVABLE, Ability, Measure, Mission, Tables, Task
from moondeck.games.deckbuilder.zones import ammo_under, card_at, weapon_room
from moondeck_agents.heuristics.deckbuilder.hooks import hooks
from moondeck_agents.heuristics.deckbuilder.weights import Weights
from moondeck_agents.heuristics.deckbuilder.worth import setback, worth


@rule
def danger(t: Tables, p: Seat, w: Weights) -> float:
    """What stopping one attack is worth."""
    margin = survivable(t, p) - waiting(p)
    if margin < 0:
        return w.fatal_wound
    disarms = weapon_room(p) == 0 and not has(p.wounds, ARM) and count(p.wounds) + waiting(p) > 1
    return (w.second_wound if margin == 0 else w.wound) + (w.disarmed if disarms else 0.0)


@hooks.optional
def is_pressed(s: State, t: Tables, p: Seat) -> bool:
    """There are attacks to come that this seat could do something about."""
    return waiting(p) > 0


@hooks.optional
def gain(s: State, t: Tables, p: Seat, w: Weights, slot: int, ability: Ability) -> float:
    mission, effect, amount = t.missions[s.mission], ability.effect, strength(t, p, slot, ability)
    if effect < ASKS_CARD or effect == Task.KILL_ALL:
        return fighting_gain(mission, t, p, w, effect, amount)
    if effect == Task.SUPPRESSION:
        return w.suppress_level * min(amount, max(levels_in(p, p.discard) - p.suppression, 0))
    if effect == Task.HEAL:
        return w.healing * min(amount, count(p.wounds))
    if effect == Task.SAVE:
        return saving_gain(s, t, p, w)
    if effect == Task.EXPLORE:
        return amount * max(exploring_gain(mission, p, w), 0.0) + w.aid
    if effect == Task.LOAD:
        return 0.0 if ammo_under(p, slot) else w.reload + (danger(t, p, w) * w.urgency if waiting(p) else 0.0)
    if effect == Task.RETRIEVE or effect == Task.PREPARE:
        return bargain(s, t, p, w, slot, effect)
    return w.free_use  # recovering and Ammo! cost nothing


@rule
def fighting_gain(mission: Mission, t: Tables, p: Seat, w: Weights, effect: int, amount: int) -> float:
    if not p.enemy_count and effect != Task.KILL_ALL:
        return 0.0
    outcome = blow(p, effect, amount)
    per_level = w.level_killed * (1 - w.endgame * nearness(mission, p))  # a kill pays off in the waves to come
    if still_needs(mission, p, Measure.KILLED):
        per_level = w.level_killed + w.level_killed_for_goal
    value = outcome.stopped * danger(t, p, w) + outcome.levels_killed * per_level
    if effect != Task.LETHAL and effect != Task.KILL_ALL and outcome.stopped:
        value += w.driven_off
    if effect == Task.LETHAL or effect == Task.BASHING:
        chipped = max(amount - outcome.spare - outcome.levels_killed, 0)
        desperate = waiting(p) > survivable(t, p)
        value += chipped * (w.second_wound if desperate else w.damage_point)
    return value


@rule
def saving_gain(s: State, t: Tables, p: Seat, w: Weights) -> float:
    mission = t.missions[s.mission]
    cards, total = cards_for(s, t, p, Task.SAVE, NOBODY), 0.0
    for _ in range(min(count(cards), mission.saves_at_once)):
        total += max(one_save_gain(mission, t, p, w, lowest(cards)), 0.0)
        cards &= cards - 1
    more_to_come = (p.hand | p.unprepared) & p.sorts[SAVABLE] != 0 and count(p.hand) > 1
    return w.evacuate * total - (w.evacuate_wait if more_to_come else 0.0)


@hooks.optional
def one_save_gain(mission: Mission, t: Tables, p: Seat, w: Weights, slot: int) -> float:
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
    if effect == Task.RETRIEVE:
        return w.free_retrieve_share * best
    return w.free_prepare * spared + (danger(t, p, w) * w.urgency if waiting(p) else 0.0)
