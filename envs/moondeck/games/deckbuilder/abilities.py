"""Preparing and using cards, and the reactions that this sets off."""

from moondeck.authoring import NOBODY, count, has, lowest, rule
from moondeck.games.deckbuilder.asking import answers, preparable
from moondeck.games.deckbuilder.enemies import MAX_TALLY
from moondeck.games.deckbuilder.frames import pop, push, require, top
from moondeck.games.deckbuilder.hooks import hooks
from moondeck.games.deckbuilder.state import LEG, Happening, Seat, State
from moondeck.games.deckbuilder.tables import (
    ACTING,
    ANY,
    ENEMY,
    FIREARM,
    MEDICAL,
    PERSON,
    TRAP,
    WEAPON,
    Ability,
    Card,
    Cost,
    Needs,
    Tables,
    Task,
    When,
)
from moondeck.games.deckbuilder.zones import (
    ammo_under,
    card_at,
    destroy_prepared,
    discard_prepared,
    is_a,
    pay,
    tell,
    tell_more,
    weapon_room,
    with_face,
)


@rule
def ability_for(card: Card, when: int) -> Ability:
    """A card has at most one for each occasion but USED."""
    k = 0
    while card.abilities[k].when != when:
        k += 1
    return card.abilities[k]


@rule
def standing(t: Tables, p: Seat, effect: int) -> int:
    """How much of a standing effect the prepared cards give."""
    total, cards = 0, p.prepared & p.sorts[ACTING + When.ALWAYS]
    while cards:
        ability = ability_for(card_at(t, p, lowest(cards)), When.ALWAYS)
        if ability.effect == effect:
            total += ability.amount
        cards &= cards - 1
    return total


@rule
def strength(t: Tables, p: Seat, slot: int, ability: Ability) -> int:
    amount = int(ability.amount)
    if ability.per_person:
        amount *= count(p.prepared & p.sorts[PERSON]) + 1  # the character is a prepared person
    aimed = ability.effect == Task.LETHAL or ability.effect == Task.SUPPRESSION or ability.effect == Task.KILL_DISCARDED
    if aimed and ability.when == When.USED and is_a(p, slot, FIREARM):
        amount += standing(t, p, Task.AIM)
    return amount


@hooks.optional
def has_effect(s: State, t: Tables, p: Seat, slot: int, ability: Ability) -> bool:
    """No card may be used for no effect."""
    if (ability.needs == Needs.LEG and has(p.wounds, LEG)) or (ability.needs == Needs.NO_ENEMIES and p.enemy_count):
        return False
    if ability.effect == Task.SUPPRESSION:
        return p.discard & p.sorts[ENEMY] != 0
    if ability.effect == Task.KILL_ALL:
        return p.enemy_count > 0 or p.discard & p.sorts[ENEMY] != 0
    return answers(s, t, p, ability.effect, slot) != 0


@rule
def may_use(s: State, t: Tables, p: Seat, slot: int, ability: Ability) -> bool:
    if ability.when != When.USED or (has(p.used, slot) and ability.effect != Task.LOAD):
        return False
    if (ability.cost == Cost.CARD and not p.hand) or (ability.cost == Cost.AMMO and not ammo_under(p, slot)):
        return False
    return has_effect(s, t, p, slot, ability)


@hooks.optional
def use(s: State, t: Tables, p: Seat, slot: int, ability: Ability) -> None:
    tell(s, p, Happening.USED, slot)
    if card_at(t, p, slot).once_a_turn and ability.effect != Task.LOAD:
        p.used |= 1 << slot
    if is_a(p, slot, MEDICAL):
        p.medical_uses = min(p.medical_uses + 1, MAX_TALLY)
    start_effect(s, t, p, slot, ability)
    if ability.cost == Cost.DISCARD:
        discard_prepared(s, p, slot)
    elif ability.cost == Cost.DESTROY:
        destroy_prepared(s, p, slot)
    elif ability.cost == Cost.CARD:
        require(s, Task.PAY, slot, 1)
    elif ability.cost == Cost.AMMO:
        require(s, Task.SPEND_AMMO, slot, 1)
    elif ability.cost == Cost.BURY:
        require(s, Task.BURY, slot, 1)


@rule
def start_effect(s: State, t: Tables, p: Seat, slot: int, ability: Ability) -> None:
    """Every number means "up to", and at least one."""
    amount = strength(t, p, slot, ability)
    if ability.effect == Task.SAVE:
        invite(s, When.SAVING, p.prepared & p.sorts[ACTING + When.SAVING])
        push(s, Task.REWARD, slot, 0, 0)  # each card that is saved adds to it
        amount = min(amount, t.missions[s.mission].saves_at_once)
    push(s, ability.effect, slot, amount, 1)
    direct(s, t, ability)


@hooks.optional
def direct(s: State, t: Tables, ability: Ability) -> None:
    """Settle which player the effect on top of the stack is for. A player who is alone has no choice."""


@rule
def invite(s: State, when: int, cards: int) -> None:
    """These cards react in turn."""
    if cards:
        push(s, Task.REACT, NOBODY, when, 0)
        top(s).cards = cards


@rule
def react(s: State, t: Tables, p: Seat) -> None:
    """A reaction may be declined, and lapses where it has no effect."""
    frame = top(s)
    slot, when = lowest(frame.cards), frame.left
    frame.cards &= frame.cards - 1
    if not frame.cards:
        pop(s)
    ability = ability_for(card_at(t, p, slot), when)
    if has_effect(s, t, p, slot, ability):
        push(s, ability.effect, slot, strength(t, p, slot, ability), 0)
        top(s).reacting = True
        direct(s, t, ability)


@hooks.optional
def retrieve_price(s: State, t: Tables, p: Seat, slot: int) -> int:
    return card_at(t, p, slot).retrieve


@rule
def price(t: Tables, p: Seat, slot: int) -> int:
    """The cards that preparing it discards, besides any that it names."""
    return 0 if is_waived(t, p, slot) else card_at(t, p, slot).prepare


@rule
def is_waived(t: Tables, p: Seat, slot: int) -> bool:
    return is_a(p, slot, PERSON) and standing(t, p, Task.FREE_PERSONS) > 0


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
def may_prepare(s: State, t: Tables, p: Seat, slot: int) -> bool:
    return has(preparable(s, t, p), slot) and affords(t, p, slot, p.hand)


@rule
def prepare(s: State, t: Tables, p: Seat, slot: int) -> None:
    load, named = card_at(t, p, slot).load, named_price(t, p, slot)
    require(s, Task.TURN_UPRIGHT, slot, 1)
    if load:
        push(s, Task.LOAD, slot, load, 0 if load == ANY else load)
    require(s, Task.PAY, slot, price(t, p, slot))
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
    """Then come the weapon limit, skills, and the card's own effect, in that order."""
    invite(s, When.PREPARED, p.sorts[ACTING + When.PREPARED] & 1 << slot)
    invite(s, When.WEAPON_PREPARED if is_a(p, slot, WEAPON) else When.TRAP_PREPARED, reacting_to(p, slot))
    p.unprepared ^= 1 << slot
    p.prepared |= 1 << slot
    tell_more(s, p, Happening.PREPARED, slot, count(ammo_under(p, slot)))
    require(s, Task.DESTROY_WEAPON, NOBODY, -weapon_room(p))
