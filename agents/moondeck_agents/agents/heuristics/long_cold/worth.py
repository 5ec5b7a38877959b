"""What The Long Cold's cards are worth having, and what its effects gain, for oneself or a partner."""

from moondeck.authoring import count, default_of, has, lowest, one_of, rule
from moondeck.games.deckbuilder.common.content.tables import SAVABLE, Ability, Cost, Measure
from moondeck.games.deckbuilder.common.rules.abilities import strength
from moondeck.games.deckbuilder.common.rules.goals import nearness, still_needs
from moondeck.games.deckbuilder.common.rules.tasks import CardQuestion, WordQuestion
from moondeck.games.deckbuilder.common.rules.zones import card_at, is_a
from moondeck.games.deckbuilder.long_cold.content.tables import ColdMeasure, ColdMission, ColdTables, ColdWhen
from moondeck.games.deckbuilder.long_cold.encoding.features import outcome_on, wounds_to_come
from moondeck.games.deckbuilder.long_cold.rules.goals import NEEDING_A_CARD, wanted_cards
from moondeck.games.deckbuilder.long_cold.rules.missions import asks_for
from moondeck.games.deckbuilder.long_cold.rules.players import reach
from moondeck.games.deckbuilder.long_cold.rules.state import ColdSeat, ColdState
from moondeck.games.deckbuilder.long_cold.rules.task_kinds import (
    ColdCardQuestion,
    ColdEnemyQuestion,
    ColdStandingEffect,
    ColdTaskKind,
    helps,
    in_discard,
)
from ..deckbuilder import effects, worth
from ..deckbuilder.effects import danger, support_gain
from ..deckbuilder.worth import damage_worth
from .weights import ColdWeights

usual_gear_worth, usual_goal_worth = default_of(worth.gear_worth), default_of(worth.goal_worth)
usual_save_gain = default_of(effects.one_save_gain)
gains_cards = one_of(ColdTaskKind.DRAW, ColdTaskKind.TAKE_TOP, ColdTaskKind.SEARCH, ColdCardQuestion.RECALL)


@rule
def own_fighting_worth(p: ColdSeat, w: ColdWeights, ability: Ability, amount: int) -> float:
    if ability.effect == ColdEnemyQuestion.DISCARD:
        return damage_worth(w, ability, amount) * w.discard_share
    return damage_worth(w, ability, amount) if ability.effect == ColdEnemyQuestion.KILL else 0.0


@rule
def gear_worth(mission: ColdMission, t: ColdTables, p: ColdSeat, w: ColdWeights, slot: int) -> float:
    card, value = card_at(t, p, slot), usual_gear_worth(mission, t, p, w, slot)
    for k in range(card.ability_count):
        ability = card.abilities[k]
        effect, amount = ability.effect, min(ability.amount, 6)
        if effect == ColdEnemyQuestion.REMOVE:
            value += w.first_damage + w.more_damage * (amount - 1)
        elif effect == ColdEnemyQuestion.DELAY:
            value += w.delay * amount
        elif in_discard(effect):
            value += w.kill_discarded * amount
        elif gains_cards(effect):
            value += w.fetch
        elif effect == ColdStandingEffect.WOUND_SPACE:
            value += w.prevent
        if card.once_a_turn and ability.cost == Cost.NONE and effect != CardQuestion.LOAD:
            value += w.free_each_turn
        if ability.when == ColdWhen.USING:
            value += w.skill
    return value


@rule
def goal_worth(mission: ColdMission, t: ColdTables, p: ColdSeat, w: ColdWeights, slot: int) -> float:
    if not mission.measures & NEEDING_A_CARD:
        return usual_goal_worth(mission, t, p, w, slot)
    if not has(wanted_cards(mission, p), slot):
        return 0.0 if asks_for(mission, ColdMeasure.STASHED) else usual_goal_worth(mission, t, p, w, slot)
    if asks_for(mission, ColdMeasure.STASHED):
        return w.stash_card if is_a(p, slot, SAVABLE) else w.getaway * nearness(mission, p)
    return w.goal_card


@rule
def one_save_gain(mission: ColdMission, t: ColdTables, p: ColdSeat, w: ColdWeights, slot: int) -> float:
    if asks_for(mission, ColdMeasure.STASHED):
        return w.stash - w.stash_loss * gear_worth(mission, t, p, w, slot)
    return usual_save_gain(mission, t, p, w, slot)


@rule
def is_pressed(s: ColdState, t: ColdTables, p: ColdSeat) -> bool:
    pressed = False
    for seat in range(t.limits.players):
        pressed |= wounds_to_come(s.seats[seat]) > 0
    return pressed


@rule
def gain_for(s: ColdState, t: ColdTables, owner: ColdSeat, w: ColdWeights, effect: int, amount: int) -> float:
    mission = t.missions[s.mission]
    if effect == WordQuestion.HEAL:
        return w.healing * min(amount, count(owner.wounds))
    outcome = outcome_on(t, s.core.player, owner, effect, amount)
    luring = still_needs(mission, owner, ColdMeasure.PROGRESS) > 0
    per_kill = (
        w.kill_discarded_use if in_discard(effect) else w.level_killed * (1 - w.endgame * nearness(mission, owner))
    )
    if mission.single_pass:  # no zombie comes back
        per_kill = 0.0 if in_discard(effect) else w.kill_in_single_pass
    if still_needs(mission, owner, Measure.KILLED):
        per_kill += w.level_killed_for_goal
    value = outcome.stopped * danger(t, owner, w) + outcome.killed * (per_kill - (w.lure if luring else 0.0))
    if effect == ColdEnemyQuestion.DELAY:
        return w.delay_share * value
    if outcome.stopped > outcome.killed:
        value += w.driven_off + (w.lure * outcome.stopped if luring else 0.0)
    return value - w.overkill * min(outcome.spare, 6)


@rule
def gain(s: ColdState, t: ColdTables, p: ColdSeat, w: ColdWeights, slot: int, ability: Ability) -> float:
    effect, amount = ability.effect, strength(t, p, slot, ability)
    if gains_cards(effect):
        return w.fetch_use * amount
    if not helps(effect):
        return support_gain(s, t, p, w, slot, effect, amount)
    best, seats = 0.0, reach(s, t, p.number, ability)
    while seats:
        best = max(best, gain_from_helping(s, t, p, w, lowest(seats), effect, amount))
        seats &= seats - 1
    return best


@rule
def gain_from_helping(
    s: ColdState, t: ColdTables, p: ColdSeat, w: ColdWeights, seat: int, effect: int, amount: int
) -> float:
    """All lose together, so a partner's danger counts nearly as one's own."""
    return gain_for(s, t, s.seats[seat], w, effect, amount) * (1.0 if seat == p.number else w.partner_share)
