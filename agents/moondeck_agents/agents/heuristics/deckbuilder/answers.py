"""Scores for the answers to the common questions that ask for a card or a word."""

from moondeck.authoring import count, handles, lowest, rule
from moondeck.games.deckbuilder.common.content.tables import INSTANT, LOADABLE, WEAPON, Measure, Needs, Tables
from moondeck.games.deckbuilder.common.encoding.estimates import wounds_to_come
from moondeck.games.deckbuilder.common.rules.actions import ARM, BOTTOM, COUNT_SAVED
from moondeck.games.deckbuilder.common.rules.flow import may_play
from moondeck.games.deckbuilder.common.rules.goals import goal_is_met, still_needs
from moondeck.games.deckbuilder.common.rules.preparing import full_price
from moondeck.games.deckbuilder.common.rules.state import Seat, State, Task
from moondeck.games.deckbuilder.common.rules.tasks import CardQuestion, WordQuestion
from moondeck.games.deckbuilder.common.rules.zones import ammo_under, card_at, is_a, weapon_room, with_face
from .actions import AT_ONCE, per_card, play_score, urgency
from .effects import one_save_gain
from .weights import Weights
from .worth import counts_as_a_use, is_building_up, setback, worth


@rule
def keeping(s: State, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    """What this card could still do from the hand."""
    value = max(play_score(s, t, p, w, slot), 0.0) if may_play(s, t, p, slot) else 0.0
    others = p.unprepared
    while others:
        if card_at(t, p, lowest(others)).prepare_with == p.faces[slot]:
            value = max(value, worth(t.missions[s.mission], t, p, w, lowest(others)))
        others &= others - 1
    if card_at(t, p, slot).abilities[0].effect == CardQuestion.SAVE and is_a(p, slot, INSTANT):
        value += w.keep_evacuation  # someone may be ready to save before the turn is out
    return value / count(with_face(p, p.hand, p.faces[slot]))


@rule
@handles(CardQuestion)
def card_score(s: State, t: Tables, p: Seat, w: Weights, task: Task, slot: int) -> float:
    mission = t.missions[s.mission]
    match task.kind:
        case CardQuestion.PAY:
            return -keeping(s, t, p, w, slot)
        case CardQuestion.LOAD:
            # Ammunition leaves the deck for a while, so the card that is missed least goes.
            missed = keeping(s, t, p, w, slot) + needed_later(s, t, p, w, slot)
            rounds = count(ammo_under(p, task.card))
            return AT_ONCE - missed if rounds < max(w.rounds, wounds_to_come(p), 1) else w.spare_round - missed
        case CardQuestion.SAVE:
            return one_save_gain(mission, t, p, w, slot)
        case CardQuestion.GUARD:
            return guard_score(s, t, p, w, slot)
        case CardQuestion.DESTROY_WEAPON:
            empty = is_a(p, slot, LOADABLE) and not ammo_under(p, slot)
            return 0.0 if empty else -worth(mission, t, p, w, slot) - urgency(s, t, p, w, slot)
        case CardQuestion.DESTROY_DISCARD:
            return -needed_later(s, t, p, w, slot)
        case CardQuestion.SPEND_AMMO:
            return needed_later(s, t, p, w, slot)
        case CardQuestion.PREPARE:
            return -1.0 if is_a(p, slot, WEAPON) and weapon_room(p) <= 0 else taking_score(s, t, p, w, slot, 0)
        case (
            CardQuestion.RETRIEVE
            | CardQuestion.RECOVER
            | CardQuestion.BECOME_AMMO
            | CardQuestion.PICK_EXPLORED
            | CardQuestion.PICK_WEAPON
        ):
            return taking_score(s, t, p, w, slot, full_price(t, p, slot))
    return 0.0


@rule
def taking_score(s: State, t: Tables, p: Seat, w: Weights, slot: int, paid_later: int) -> float:
    return AT_ONCE + per_card(w, worth(t.missions[s.mission], t, p, w, slot) + urgency(s, t, p, w, slot), paid_later)


@rule
def needed_later(s: State, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    mission = t.missions[s.mission]
    saves = card_at(t, p, slot).abilities[0].effect == CardQuestion.SAVE
    wanted = still_needs(mission, p, Measure.SAVED) + still_needs(mission, p, Measure.RESCUED)
    return worth(mission, t, p, w, slot) + (w.fatal_wound if saves and wanted else 0.0)


@rule
def guard_score(s: State, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    mission = t.missions[s.mission]
    if count(p.wounds) == 2:
        return AT_ONCE - worth(mission, t, p, w, slot)
    if goal_is_met(s, t, p) and count(p.wounds) + wounds_to_come(p) < 2:
        return -1.0
    if counts_as_a_use(mission, t, p, slot):
        return AT_ONCE
    return w.guard_early + count(p.wounds) + wounds_to_come(p) - 1 - setback(mission, p, w, slot)


@rule
@handles(WordQuestion)
def word_score(s: State, t: Tables, p: Seat, w: Weights, task: Task, word: int) -> float:
    mission = t.missions[s.mission]
    match task.kind:
        case WordQuestion.WOUND | WordQuestion.HEAL:
            arm = count(p.prepared & p.sorts[WEAPON]) + 0.5 * count(p.unprepared & p.sorts[WEAPON]) + w.leg_first
            leg = 0.7 * count((p.hand | p.discard | p.deck.members) & needing_legs(t, p))
            matters = arm if word == ARM else leg
            return AT_ONCE + (matters if task.kind == WordQuestion.HEAL else -matters)
        case WordQuestion.REWARD:
            counting = still_needs(mission, p, Measure.SAVED) > 0 and not is_building_up(mission, p, w)
            return 1.0 if counting == (word == COUNT_SAVED) else -1.0
        case WordQuestion.BURY:
            return 1.0 if (word == BOTTOM) != (count(p.wounds) == 2) else -1.0  # on top while more healing is wanted
        case WordQuestion.EXPLORE:
            return 1.0
    return 0.0


@rule
def needing_legs(t: Tables, p: Seat) -> int:
    found, cards = 0, p.sorts[INSTANT]
    while cards:
        if card_at(t, p, lowest(cards)).abilities[0].needs == Needs.LEG:
            found |= cards & -cards
        cards &= cards - 1
    return found
