"""A score for each answer to a question. Stopping scores 0."""

from moondeck.authoring import PASS, count, lowest, rule
from moondeck.games.deckbuilder.abilities import full_price
from moondeck.games.deckbuilder.asking import answer_in
from moondeck.games.deckbuilder.enemies import health
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.goals import goal_is_met, still_needs
from moondeck.games.deckbuilder.outlook import waiting
from moondeck.games.deckbuilder.rules import may_play
from moondeck.games.deckbuilder.state import ARM, BOTTOM, COUNT_SAVED, Enemy, Frame, Seat, State
from moondeck.games.deckbuilder.tables import (
    ASKS_CARD,
    ASKS_WORD,
    LOADABLE,
    MANEUVER,
    WEAPON,
    Measure,
    Needs,
    Tables,
    Task,
)
from moondeck.games.deckbuilder.zones import ammo_under, card_at, is_a, weapon_room, with_face
from moondeck_agents.heuristics.deckbuilder.actions import AT_ONCE, per_card, play_score, urgency
from moondeck_agents.heuristics.deckbuilder.effects import one_save_gain
from moondeck_agents.heuristics.deckbuilder.hooks import hooks
from moondeck_agents.heuristics.deckbuilder.weights import Weights
from moondeck_agents.heuristics.deckbuilder.worth import counts_as_a_use, is_building_up, setback, worth


@hooks.optional
def answer_score(s: State, t: Tables, p: Seat, w: Weights, action: int) -> float:
    if action == PASS:
        return 0.0
    frame = top(s)
    chosen = answer_in(s, t, p, frame.task, frame.card, action)
    if frame.task < ASKS_CARD:
        return target_score(p.enemies[chosen], frame)
    if frame.task < ASKS_WORD:
        return card_score(s, t, p, w, frame, chosen)
    return word_score(s, t, p, w, frame, chosen)


@rule
def target_score(enemy: Enemy, frame: Frame) -> float:
    """Stop as many attacks as can be, then finish off, then wear down."""
    score = 20.0 if enemy.held else 40.0
    if frame.task != Task.LETHAL and frame.task != Task.BASHING:
        return score + health(enemy)
    if health(enemy) <= 0:
        return 1.0  # more lethal damage would kill it outright
    return score - health(enemy) + (10.0 if health(enemy) <= frame.left else 0.0)


@rule
def keeping(s: State, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    """What this card could still do from the hand."""
    value = max(play_score(s, t, p, w, slot), 0.0) if may_play(s, t, p, slot) else 0.0
    others = p.unprepared
    while others:
        if card_at(t, p, lowest(others)).prepare_with == p.faces[slot]:
            value = max(value, worth(t.missions[s.mission], t, p, w, lowest(others)))
        others &= others - 1
    if card_at(t, p, slot).abilities[0].effect == Task.SAVE and is_a(p, slot, MANEUVER):
        value += w.keep_evacuation  # someone may be ready to save before the turn is out
    return value / count(with_face(p, p.hand, p.faces[slot]))


@rule
def card_score(s: State, t: Tables, p: Seat, w: Weights, frame: Frame, slot: int) -> float:
    mission, task = t.missions[s.mission], frame.task
    if task == Task.PAY:
        return -keeping(s, t, p, w, slot)
    if task == Task.LOAD:
        # Ammunition leaves the deck for a while, so the card that is missed least goes.
        missed = keeping(s, t, p, w, slot) + needed_later(s, t, p, w, slot)
        rounds = count(ammo_under(p, frame.card))
        return AT_ONCE - missed if rounds < max(w.rounds, waiting(p), 1) else w.spare_round - missed
    if task == Task.SAVE:
        return one_save_gain(mission, t, p, w, slot)
    if task == Task.GUARD:
        return guard_score(s, t, p, w, slot)
    if task == Task.DESTROY_WEAPON:
        empty = is_a(p, slot, LOADABLE) and not ammo_under(p, slot)
        return 0.0 if empty else -worth(mission, t, p, w, slot) - urgency(s, t, p, w, slot)
    if task == Task.DESTROY_DISCARD:
        return -needed_later(s, t, p, w, slot)
    if task == Task.PREPARE and is_a(p, slot, WEAPON) and weapon_room(p) <= 0:
        return -1.0
    if task == Task.SPEND_AMMO:
        return needed_later(s, t, p, w, slot)
    later = 0 if task == Task.PREPARE else full_price(t, p, slot)
    return AT_ONCE + per_card(w, worth(mission, t, p, w, slot) + urgency(s, t, p, w, slot), later)


@rule
def needed_later(s: State, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    mission = t.missions[s.mission]
    saves = card_at(t, p, slot).abilities[0].effect == Task.SAVE
    wanted = still_needs(mission, p, Measure.SAVED) + still_needs(mission, p, Measure.RESCUED)
    return worth(mission, t, p, w, slot) + (w.fatal_wound if saves and wanted else 0.0)


@rule
def guard_score(s: State, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    mission = t.missions[s.mission]
    if count(p.wounds) == 2:
        return AT_ONCE - worth(mission, t, p, w, slot)
    if goal_is_met(s, t, p) and count(p.wounds) + waiting(p) < 2:
        return -1.0
    if counts_as_a_use(mission, t, p, slot):
        return AT_ONCE
    return w.guard_early + count(p.wounds) + waiting(p) - 1 - setback(mission, p, w, slot)


@rule
def word_score(s: State, t: Tables, p: Seat, w: Weights, frame: Frame, word: int) -> float:
    mission = t.missions[s.mission]
    if frame.task == Task.WOUND or frame.task == Task.HEAL:
        arm_matters = count(p.prepared & p.sorts[WEAPON]) + 0.5 * count(p.unprepared & p.sorts[WEAPON]) + w.leg_first
        leg_matters = 0.7 * count((p.hand | p.discard | p.deck.members) & needing_legs(t, p))
        matters = arm_matters if word == ARM else leg_matters
        return AT_ONCE + (matters if frame.task == Task.HEAL else -matters)
    if frame.task == Task.REWARD:
        counting = still_needs(mission, p, Measure.SAVED) > 0 and not is_building_up(mission, p, w)
        return 1.0 if counting == (word == COUNT_SAVED) else -1.0
    if frame.task == Task.BURY:
        return 1.0 if (word == BOTTOM) != (count(p.wounds) == 2) else -1.0  # on top while more healing is wanted
    return 1.0


@rule
def needing_legs(t: Tables, p: Seat) -> int:
    found, cards = 0, p.sorts[MANEUVER]
    while cards:
        if card_at(t, p, lowest(cards)).abilities[0].needs == Needs.LEG:
            found |= cards & -cards
        cards &= cards - 1
    return found
