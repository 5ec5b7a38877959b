"""What each question may be answered with, as a set of places in the enemy area, of slots, or of words."""

from moondeck.authoring import NOBODY, count, handles, lowest, rule
from ..content.tables import ACTING, BANNED, ENEMY, LOADABLE, VEHICLE, WEAPON, Tables, When
from . import actions, enemies, saving, wounds, zones
from .hooks import asks_for_enemy, hooks
from .state import Seat, State
from .tasks import CardQuestion, WordQuestion, is_common_card_question


@hooks.optional
def preparable(s: State, t: Tables, p: Seat) -> int:
    """The cards that may be prepared, whatever they cost. A third weapon may be, and a second vehicle may not."""
    barred = p.sorts[VEHICLE] if p.prepared & p.sorts[VEHICLE] else 0
    return p.unprepared & ~p.sorts[BANNED] & ~barred


@hooks.optional
def retrievable(p: Seat) -> int:
    """The cards that may be retrieved, whatever they cost."""
    return p.explored & ~p.sorts[BANNED]


@rule
def within_scope(t: Tables, p: Seat, slot: int, effect: int, cards: int) -> int:
    """Those that are of the types which this effect of the card in `slot` concerns."""
    card, types = zones.card_at(t, p, slot), 0
    for k in range(card.ability_count):
        types |= card.abilities[k].of if card.abilities[k].effect == effect else 0
    return zones.of_types(t, p, cards, types)


@rule
@handles(CardQuestion)
def cards_for(s: State, t: Tables, p: Seat, kind: int, card: int) -> int:
    match kind:
        case CardQuestion.PAY | CardQuestion.LOAD:
            return p.hand
        case CardQuestion.SPEND_AMMO:
            return zones.ammo_under(p, card)
        case CardQuestion.SAVE:
            return saving.savable(s, t, p)
        case CardQuestion.RETRIEVE:
            return retrievable(p)
        case CardQuestion.RECOVER:
            return within_scope(t, p, card, kind, p.destroyed)
        case CardQuestion.PREPARE:
            return within_scope(t, p, card, kind, preparable(s, t, p))
        case CardQuestion.BECOME_AMMO:
            return p.prepared & p.sorts[LOADABLE]
        case CardQuestion.GUARD:
            return p.prepared & p.sorts[ACTING + When.WOUNDED] & ~p.used
        case CardQuestion.DESTROY_WEAPON:
            return p.prepared & p.sorts[WEAPON]
        case CardQuestion.DESTROY_DISCARD:
            return p.discard & ~p.sorts[ENEMY]
        case CardQuestion.PICK_EXPLORED:
            return p.area.members & ~p.sorts[ENEMY]
        case CardQuestion.PICK_WEAPON:
            return p.area.members & p.sorts[WEAPON]
    return 0


@rule
@handles(WordQuestion)
def words_for(s: State, t: Tables, p: Seat, kind: int) -> int:
    match kind:
        case WordQuestion.HEAL:
            return p.wounds
        case WordQuestion.WOUND:
            return wounds.wound_spaces(t, p) & ~p.wounds
        case WordQuestion.EXPLORE:
            return 1 << actions.EXPLORE if p.area.size else 0
        case WordQuestion.BURY:
            return 1 << actions.TOP | 1 << actions.BOTTOM if p.area.size else 1 << actions.TOP
        case WordQuestion.REWARD:
            may_take = p.area.size > 0 and t.missions[s.mission].saving_retrieves
            return 1 << actions.COUNT_SAVED | 1 << actions.TAKE_TOP if may_take else 1 << actions.COUNT_SAVED
    return 0


@hooks.optional
def answers(s: State, t: Tables, p: Seat, kind: int, card: int) -> int:
    """The set of answers to a question, which comes from the card in this slot, or from NOBODY."""
    if is_common_card_question(kind):
        return zones.distinct(p, cards_for(s, t, p, kind, card))
    return enemies.targets(p, kind) if asks_for_enemy(s, kind) else words_for(s, t, p, kind)


@rule
def all_must_go(s: State, t: Tables, p: Seat, kind: int, least: int) -> bool:
    """So many cards are asked for that only their order, which means nothing, is left to choose."""
    unordered = kind == CardQuestion.PAY or kind == CardQuestion.LOAD or kind == CardQuestion.DESTROY_DISCARD
    return unordered and count(cards_for(s, t, p, kind, NOBODY)) <= least


@hooks.optional
def action_of(s: State, t: Tables, p: Seat, kind: int, answer: int) -> int:
    """The action that gives this answer."""
    if is_common_card_question(kind):
        return actions.card_action(t, actions.CHOOSE, p.faces[answer])
    return actions.TARGET + answer if asks_for_enemy(s, kind) else answer


@hooks.optional
def answer_in(s: State, t: Tables, p: Seat, kind: int, card: int, action: int) -> int:
    """The answer that a legal action gives."""
    if is_common_card_question(kind):
        return lowest(zones.with_face(p, cards_for(s, t, p, kind, card), actions.face_in(t, action)))
    return action - actions.TARGET if asks_for_enemy(s, kind) else action
