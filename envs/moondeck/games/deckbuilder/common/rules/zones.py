"""Looking cards up, and moving player cards between the places on the table."""

from moondeck.authoring import count, has, lowest, matching, rule
from ..content.tables import INSTANT, SORTS, WEAPON, Card, Mission, Tables
from .actions import ARM
from .events import EventKind, tell, tell_more
from .hooks import hooks
from .state import Seat, State


@rule
def card_at(t: Tables, p: Seat, slot: int) -> Card:
    return t.cards[p.faces[slot]]


@rule
def is_a(p: Seat, slot: int, sort: int) -> bool:
    return has(p.sorts[sort], slot)


@rule
def with_face(p: Seat, cards: int, face: int) -> int:
    return cards & matching(p.faces, face)


@rule
def distinct(p: Seat, cards: int) -> int:
    """One card of each face: copies are the same choice."""
    even = odd = kept = 0  # there are too many faces for one set
    while cards:
        face = p.faces[lowest(cards)]
        if not has(odd if face & 1 else even, face >> 1):
            kept |= cards & -cards
        odd, even = odd | (face & 1) << (face >> 1), even | (1 - (face & 1)) << (face >> 1)
        cards &= cards - 1
    return kept


@rule
def of_types(t: Tables, p: Seat, cards: int, types: int) -> int:
    found = 0
    while cards:
        if card_at(t, p, lowest(cards)).types & types:
            found |= cards & -cards
        cards &= cards - 1
    return found


@rule
def give_face(mission: Mission, p: Seat, slot: int, face: int) -> None:
    p.faces[slot] = face
    sorts = mission.sorts[face]
    for sort in range(SORTS):
        p.sorts[sort] = p.sorts[sort] & ~(1 << slot) | (sorts >> sort & 1) << slot


@rule
def sort_cards(mission: Mission, p: Seat, slots: int) -> None:
    """Work out the sorts of the first so many slots from their faces. It is far quicker than `give_face` for each."""
    for sort in range(SORTS):
        p.sorts[sort] = p.sorts[sort] >> slots << slots
    for slot in range(slots):
        sorts = mission.sorts[p.faces[slot]] + 0
        while sorts:
            p.sorts[lowest(sorts)] |= 1 << slot
            sorts &= sorts - 1


@rule
def pay(s: State, p: Seat, slot: int) -> None:
    p.hand ^= 1 << slot
    p.discard |= 1 << slot
    p.tally.paid += 1
    tell(s, p, EventKind.PAID, slot)


@hooks.optional
def arrive(s: State, t: Tables, p: Seat, slot: int) -> None:
    """Where a retrieved card goes."""
    p.explored &= ~(1 << slot)
    p.tally.retrieved += 1
    if is_a(p, slot, INSTANT):
        p.discard |= 1 << slot
    else:
        p.unprepared |= 1 << slot
    tell_more(s, p, EventKind.RETRIEVED, slot, is_a(p, slot, INSTANT))


@rule
def ammo_under(p: Seat, weapon: int) -> int:
    return p.ammo & matching(p.holders, weapon)


@rule
def load(s: State, p: Seat, slot: int, weapon: int) -> None:
    p.hand &= ~(1 << slot)
    p.prepared &= ~(1 << slot)
    p.ammo |= 1 << slot
    p.holders[slot] = weapon
    tell_more(s, p, EventKind.LOADED, slot, p.faces[weapon])


@rule
def unload(p: Seat, cards: int) -> None:
    p.ammo ^= cards
    p.discard |= cards
    while cards:
        p.holders[lowest(cards)] = 0
        cards &= cards - 1


@rule
def leave_play(s: State, p: Seat, slot: int) -> None:
    """Take a card out of play, and discard its ammunition. The caller says where the card goes."""
    p.prepared &= ~(1 << slot)
    p.unprepared &= ~(1 << slot)
    ammo = ammo_under(p, slot)
    if ammo:
        unload(p, ammo)
        tell_more(s, p, EventKind.UNLOADED, slot, count(ammo))


@rule
def discard_prepared(s: State, p: Seat, slot: int) -> None:
    tell(s, p, EventKind.DISCARDED, slot)
    leave_play(s, p, slot)
    p.discard |= 1 << slot


@rule
def destroy_prepared(s: State, p: Seat, slot: int) -> None:
    tell(s, p, EventKind.DESTROYED, slot)
    leave_play(s, p, slot)
    p.destroyed |= 1 << slot
    p.tally.destroyed += 1


@rule
def weapon_room(p: Seat) -> int:
    """How many more weapons may be prepared; negative while there are too many."""
    return (1 if has(p.wounds, ARM) else 2) - count(p.prepared & p.sorts[WEAPON])
