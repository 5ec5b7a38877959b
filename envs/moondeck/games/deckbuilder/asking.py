"""What each task may be answered with: a set of places in the enemy area, of slots, or of words."""

from moondeck.authoring import NOBODY, count, lowest, rule
from moondeck.games.deckbuilder.enemies import targets
from moondeck.games.deckbuilder.hooks import hooks
from moondeck.games.deckbuilder.numbering import card_action, face_in
from moondeck.games.deckbuilder.state import (
    BOTTOM,
    CHOOSE,
    COUNT_SAVED,
    EXPLORE,
    TAKE_TOP,
    TARGET,
    TOP,
    Seat,
    State,
)
from moondeck.games.deckbuilder.tables import (
    ACTING,
    ASKS_CARD,
    ASKS_WORD,
    BANNED,
    ENEMY,
    LOADABLE,
    SAVABLE,
    VEHICLE,
    WEAPON,
    Tables,
    Task,
    When,
)
from moondeck.games.deckbuilder.wounds import wound_spaces
from moondeck.games.deckbuilder.zones import ammo_under, card_at, distinct, of_types, with_face


@hooks.optional
def preparable(s: State, t: Tables, p: Seat) -> int:
    """Whatever they cost. A third weapon may be prepared, and a second vehicle may not."""
    barred = p.sorts[VEHICLE] if p.prepared & p.sorts[VEHICLE] else 0
    return p.unprepared & ~p.sorts[BANNED] & ~barred


@hooks.optional
def savable(s: State, t: Tables, p: Seat) -> int:
    if t.missions[s.mission].saving_destroys_weapon and not p.prepared & p.sorts[WEAPON]:
        return 0
    return p.prepared & p.sorts[SAVABLE]


@hooks.optional
def retrievable(p: Seat) -> int:
    return p.explored & ~p.sorts[BANNED]


@rule
def within_scope(t: Tables, p: Seat, slot: int, effect: int, cards: int) -> int:
    """Those that are of the types which this effect of the card in `slot` concerns."""
    card, types = card_at(t, p, slot), 0
    for k in range(card.ability_count):
        types |= card.abilities[k].of if card.abilities[k].effect == effect else 0
    return of_types(t, p, cards, types)


@hooks.optional
def cards_for(s: State, t: Tables, p: Seat, task: int, card: int) -> int:
    if task == Task.PAY or task == Task.LOAD:
        return p.hand
    if task == Task.SPEND_AMMO:
        return ammo_under(p, card)
    if task == Task.SAVE:
        return savable(s, t, p)
    if task == Task.RETRIEVE:
        return retrievable(p)
    if task == Task.RECOVER:
        return within_scope(t, p, card, task, p.destroyed)
    if task == Task.PREPARE:
        return within_scope(t, p, card, task, preparable(s, t, p))
    if task == Task.BECOME_AMMO:
        return p.prepared & p.sorts[LOADABLE]
    if task == Task.GUARD:
        return p.prepared & p.sorts[ACTING + When.WOUNDED] & ~p.used
    if task == Task.DESTROY_WEAPON:
        return p.prepared & p.sorts[WEAPON]
    if task == Task.DESTROY_DISCARD:
        return p.discard & ~p.sorts[ENEMY]
    return p.area.members & (p.sorts[WEAPON] if task == Task.PICK_WEAPON else ~p.sorts[ENEMY])


@hooks.optional
def words_for(s: State, t: Tables, p: Seat, task: int) -> int:
    if task == Task.HEAL:
        return p.wounds
    if task == Task.WOUND:
        return wound_spaces(t, p) & ~p.wounds
    if task == Task.EXPLORE:
        return 1 << EXPLORE if p.area.size else 0
    if task == Task.BURY:
        return 1 << TOP | 1 << BOTTOM if p.area.size else 1 << TOP
    may_take = p.area.size > 0 and t.missions[s.mission].saving_retrieves
    return 1 << COUNT_SAVED | 1 << TAKE_TOP if may_take else 1 << COUNT_SAVED


@hooks.optional
def answers(s: State, t: Tables, p: Seat, task: int, card: int) -> int:
    if task < ASKS_CARD:
        return targets(p, task)
    if task < ASKS_WORD:
        return distinct(p, cards_for(s, t, p, task, card))
    return words_for(s, t, p, task)


@rule
def all_must_go(s: State, t: Tables, p: Seat, task: int, least: int) -> bool:
    """So many cards are asked for that only their order, which means nothing, is left to choose."""
    unordered = task == Task.PAY or task == Task.LOAD or task == Task.DESTROY_DISCARD
    return unordered and count(cards_for(s, t, p, task, NOBODY)) <= least


@hooks.optional
def action_of(s: State, t: Tables, p: Seat, task: int, answer: int) -> int:
    if task < ASKS_CARD:
        return TARGET + answer
    return card_action(t, CHOOSE, p.faces[answer]) if task < ASKS_WORD else answer


@hooks.optional
def answer_in(s: State, t: Tables, p: Seat, task: int, card: int, action: int) -> int:
    if task < ASKS_CARD:
        return action - TARGET
    if task < ASKS_WORD:
        return lowest(with_face(p, cards_for(s, t, p, task, card), face_in(t, action)))
    return action
