"""Using cards, and the reactions of others."""

from moondeck.authoring import NOBODY, count, handles, has, lowest, rule
from ..content.tables import ACTING, MEDICAL, PERSON, Ability, Card, Cost, Tables, When
from . import enemies, zones
from .events import EventKind, tell
from .hooks import has_effect, hooks
from .state import Seat, State
from .tasks import CardQuestion, StandingEffect, TaskKind, WordQuestion, pop, push, require, top


@rule
def ability_for(card: Card, when: int) -> Ability:
    """A card has at most one ability for each occasion but USED."""
    k = 0
    while card.abilities[k].when != when:
        k += 1
    return card.abilities[k]


@rule
def standing(t: Tables, p: Seat, effect: int) -> int:
    """How much of a standing effect the prepared cards give."""
    total, cards = 0, p.prepared & p.sorts[ACTING + When.ALWAYS]
    while cards:
        ability = ability_for(zones.card_at(t, p, lowest(cards)), When.ALWAYS)
        if ability.effect == effect:
            total += ability.amount
        cards &= cards - 1
    return total


@rule
def strength(t: Tables, p: Seat, slot: int, ability: Ability) -> int:
    """An ability's amount, with all that adds to it now."""
    amount = int(ability.amount)
    if ability.per_person:
        amount *= count(p.prepared & p.sorts[PERSON]) + 1  # the character is a prepared person
    if ability.aimed:
        amount += standing(t, p, StandingEffect.AIM)
    return amount


@rule
def may_use(s: State, t: Tables, p: Seat, slot: int, ability: Ability) -> bool:
    if ability.when != When.USED or (has(p.used, slot) and ability.effect != CardQuestion.LOAD):
        return False
    if (ability.cost == Cost.CARD and not p.hand) or (ability.cost == Cost.AMMO and not zones.ammo_under(p, slot)):
        return False
    return has_effect(s, t, p, slot, ability)


@hooks.optional
@handles(Cost)
def use(s: State, t: Tables, p: Seat, slot: int, ability: Ability) -> None:
    """What using a prepared card does: its effect is pushed, and its cost paid or pushed on top."""
    tell(s, p, EventKind.USED, slot)
    p.tally.uses += ability.effect != CardQuestion.LOAD
    if zones.card_at(t, p, slot).once_a_turn and ability.effect != CardQuestion.LOAD:
        p.used |= 1 << slot
    if zones.is_a(p, slot, MEDICAL):
        p.medical_uses = min(p.medical_uses + 1, enemies.MAX_TALLY)
    start_effect(s, t, p, slot, ability)
    match ability.cost:
        case Cost.NONE:
            pass
        case Cost.DISCARD:
            zones.discard_prepared(s, p, slot)
        case Cost.DESTROY:
            zones.destroy_prepared(s, p, slot)
        case Cost.CARD:
            require(s, CardQuestion.PAY, slot, 1)
        case Cost.AMMO:
            require(s, CardQuestion.SPEND_AMMO, slot, 1)
        case Cost.BURY:
            require(s, WordQuestion.BURY, slot, 1)


@rule
def start_effect(s: State, t: Tables, p: Seat, slot: int, ability: Ability) -> None:
    """Push an ability's effect. Every number on a card means "up to", and at least one."""
    amount = strength(t, p, slot, ability)
    if ability.effect == CardQuestion.SAVE:
        invite(s, When.SAVING, p.prepared & p.sorts[ACTING + When.SAVING])
        push(s, WordQuestion.REWARD, slot, 0, 0)  # each card that is saved adds to it
        amount = min(amount, t.missions[s.mission].saves_at_once)
    push(s, ability.effect, slot, amount, 1)
    direct(s, t, ability)


@hooks.optional
def direct(s: State, t: Tables, ability: Ability) -> None:
    """Which player the effect on top of the stack is for. By default it is for its own."""


@rule
def invite(s: State, when: int, cards: int) -> None:
    """Let these cards react to an occasion, in turn."""
    if cards:
        push(s, TaskKind.REACT, NOBODY, when, 0)
        top(s).cards = cards


@rule
def react(s: State, t: Tables, p: Seat) -> None:
    """Push the effect of the next card that was invited. It may be declined, and lapses where it has no effect."""
    task = top(s)
    slot, when = lowest(task.cards), task.left
    task.cards &= task.cards - 1
    if not task.cards:
        pop(s)
    ability = ability_for(zones.card_at(t, p, slot), when)
    if has_effect(s, t, p, slot, ability):
        push(s, ability.effect, slot, strength(t, p, slot, ability), 0)
        top(s).reacting = True
        direct(s, t, ability)
