"""What The Long Cold's cards are worth having, and what its effects gain, for oneself or a partner."""

from moondeck.authoring import count, default_of, has, lowest, rule
from moondeck.games.deckbuilder.abilities import strength
from moondeck.games.deckbuilder.cold.helping import helps, in_discard, reach
from moondeck.games.deckbuilder.cold.missions import asks_for
from moondeck.games.deckbuilder.cold.outlook import outcome_on, waiting
from moondeck.games.deckbuilder.cold.state import ColdSeat, ColdState
from moondeck.games.deckbuilder.cold.tables import ColdMission, ColdTables
from moondeck.games.deckbuilder.goals import nearness, still_needs, wanted_cards
from moondeck.games.deckbuilder.tables import SAVABLE, Ability, Cost, Measure, Task, When
from moondeck.games.deckbuilder.zones import card_at, is_a
from moondeck_agents.heuristics.deckbuilder import effects, worth
from moondeck_agents.heuristics.deckbuilder.effects import danger
from moondeck_agents.heuristics.deckbuilder.weights import Weights
from moondeck_agents.heuristics.deckbuilder.worth import gear_worth

usual_gear_worth, usual_goal_worth = default_of(worth.gear_worth), default_of(worth.goal_worth)
usual_gain, usual_save_gain = default_of(effects.gain), default_of(effects.one_save_gain)


@rule
def cold_gear_worth(mission: ColdMission, t: ColdTables, p: ColdSeat, w: Weights, slot: int) -> float:
    card, value = card_at(t, p, slot), usual_gear_worth(mission, t, p, w, slot)
    for k in range(card.ability_count):
        ability = card.abilities[k]
        effect, amount = ability.effect, min(ability.amount, 6)
        if effect == Task.REMOVE:
            value += w.first_damage + w.more_damage * (amount - 1)
        elif effect == Task.DELAY:
            value += w.delay * amount
        elif in_discard(effect):
            value += w.suppression * amount
        elif effect == Task.DRAW or effect == Task.TAKE_TOP or effect == Task.SEARCH or effect == Task.RECALL:
            value += w.fetch
        elif effect == Task.WOUND_SPACE:
            value += w.prevent
        if card.once_a_turn and ability.cost == Cost.NONE and effect != Task.LOAD:
            value += w.free_each_turn
        if ability.when == When.USING:
            value += w.skill
    return value


@rule
def goal_worth(mission: ColdMission, t: ColdTables, p: ColdSeat, w: Weights, slot: int) -> float:
    if not mission.measures >> Measure.STASHED:
        return usual_goal_worth(mission, t, p, w, slot)
    if not has(wanted_cards(mission, p), slot):
        return 0.0 if asks_for(mission, Measure.STASHED) else usual_goal_worth(mission, t, p, w, slot)
    if asks_for(mission, Measure.STASHED):
        return w.stash_card if is_a(p, slot, SAVABLE) else w.getaway * nearness(mission, p)
    return w.errand_card


@rule
def one_save_gain(mission: ColdMission, t: ColdTables, p: ColdSeat, w: Weights, slot: int) -> float:
    if asks_for(mission, Measure.STASHED):
        return w.stash - w.stash_loss * gear_worth(mission, t, p, w, slot)
    return usual_save_gain(mission, t, p, w, slot)


@rule
def is_pressed(s: ColdState, t: ColdTables, p: ColdSeat) -> bool:
    pressed = False
    for seat in range(t.limits.players):
        pressed |= waiting(s.seats[seat]) > 0
    return pressed


@rule
def gain_for(s: ColdState, t: ColdTables, owner: ColdSeat, w: Weights, effect: int, amount: int) -> float:
    mission = t.missions[s.mission]
    if effect == Task.HEAL:
        return w.healing * min(amount, count(owner.wounds))
    outcome = outcome_on(t, s.core.player, owner, effect, amount)
    luring = still_needs(mission, owner, Measure.PROGRESS) > 0
    per_kill = w.suppress_level if in_discard(effect) else w.level_killed * (1 - w.endgame * nearness(mission, owner))
    if mission.single_pass:  # no zombie comes back
        per_kill = 0.0 if in_discard(effect) else w.kill_in_single_pass
    if still_needs(mission, owner, Measure.KILLED):
        per_kill += w.level_killed_for_goal
    value = outcome.stopped * danger(t, owner, w) + outcome.levels_killed * (per_kill - (w.lure if luring else 0.0))
    if effect == Task.DELAY:
        return w.delay_share * value
    if outcome.stopped > outcome.levels_killed:
        value += w.driven_off + (w.lure * outcome.stopped if luring else 0.0)
    return value - w.overkill * min(outcome.spare, 6)


@rule
def gain(s: ColdState, t: ColdTables, p: ColdSeat, w: Weights, slot: int, ability: Ability) -> float:
    effect, amount = ability.effect, strength(t, p, slot, ability)
    if effect == Task.DRAW or effect == Task.TAKE_TOP or effect == Task.SEARCH or effect == Task.RECALL:
        return w.fetch_use * amount
    if not helps(effect):
        return usual_gain(s, t, p, w, slot, ability)
    best, seats = 0.0, reach(s, t, p.number, ability)
    while seats:
        best = max(best, gain_from_helping(s, t, p, w, lowest(seats), effect, amount))
        seats &= seats - 1
    return best


@rule
def gain_from_helping(
    s: ColdState, t: ColdTables, p: ColdSeat, w: Weights, seat: int, effect: int, amount: int
) -> float:
    """All lose together, so a partner's danger counts nearly as one's own."""
    return gain_for(s, t, s.seats[seat], w, effect, amount) * (1.0 if seat == p.number else w.partner_share)
