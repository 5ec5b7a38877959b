"""What retrieving and preparing a card cost, and what preparing it sets off."""

from moondeck.authoring import NOBODY, count, lowest, rule
from ..content.tables import ACTING, ANY, PERSON, TRAP, WEAPON, Tables, When
from .abilities import invite, standing
from .events import EventKind, tell_more
from .hooks import hooks
from .state import Seat, State
from .tasks import CardQuestion, StandingEffect, TaskKind, push, require
from .zones import ammo_under, card_at, is_a, pay, weapon_room, with_face


@hooks.optional
def retrieve_price(s: State, t: Tables, p: Seat, slot: int) -> int:
    """How many cards retrieving this one discards."""
    return card_at(t, p, slot).retrieve


@rule
def price(t: Tables, p: Seat, slot: int) -> int:
    """The cards that preparing it discards, besides any that it names."""
    return 0 if is_waived(t, p, slot) else card_at(t, p, slot).prepare


@rule
def is_waived(t: Tables, p: Seat, slot: int) -> bool:
    return is_a(p, slot, PERSON) and standing(t, p, StandingEffect.FREE_PERSONS) > 0


@rule
def named_price(t: Tables, p: Seat, slot: int) -> int:
    """The face that preparing it discards, or NOBODY."""
    return NOBODY if is_waived(t, p, slot) else card_at(t, p, slot).prepare_with


@rule
def full_price(t: Tables, p: Seat, slot: int) -> int:
    """The fewest cards that preparing it takes from the hand."""
    load = card_at(t, p, slot).load
    return price(t, p, slot) + (0 if load == ANY else load) + (named_price(t, p, slot) != NOBODY)


@rule
def affords(t: Tables, p: Seat, slot: int, hand: int) -> bool:
    named = named_price(t, p, slot)
    return count(hand) >= full_price(t, p, slot) and (named == NOBODY or with_face(p, hand, named) != 0)


@rule
def prepare(s: State, t: Tables, p: Seat, slot: int) -> None:
    load, named = card_at(t, p, slot).load, named_price(t, p, slot)
    require(s, TaskKind.TURN_UPRIGHT, slot, 1)
    if load:
        push(s, CardQuestion.LOAD, slot, load, 0 if load == ANY else load)
    require(s, CardQuestion.PAY, slot, price(t, p, slot))
    if named != NOBODY:
        pay(s, p, lowest(with_face(p, p.hand, named)))


@rule
def reacting_to(p: Seat, slot: int) -> int:
    """The skills that preparing this card sets off."""
    if is_a(p, slot, WEAPON):
        return p.prepared & p.sorts[ACTING + When.WEAPON_PREPARED]
    return p.prepared & p.sorts[ACTING + When.TRAP_PREPARED] if is_a(p, slot, TRAP) else 0


@rule
def turn_upright(s: State, p: Seat, slot: int) -> None:
    """The card is now prepared. Then come the weapon limit, skills, and the card's own effect, in that order."""
    invite(s, When.PREPARED, p.sorts[ACTING + When.PREPARED] & 1 << slot)
    invite(s, When.WEAPON_PREPARED if is_a(p, slot, WEAPON) else When.TRAP_PREPARED, reacting_to(p, slot))
    p.unprepared ^= 1 << slot
    p.prepared |= 1 << slot
    p.tally.prepared += 1
    tell_more(s, p, EventKind.PREPARED, slot, count(ammo_under(p, slot)))
    require(s, CardQuestion.DESTROY_WEAPON, NOBODY, -weapon_room(p))
