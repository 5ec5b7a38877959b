"""A starting deck's cards cannot be exchanged or stashed. Copies are alike, so any may go while enough remain."""

from moondeck.authoring import has, lowest, rule
from ...common.rules.zones import with_face
from .state import ColdSeat


@rule
def stand_ins(p: ColdSeat, slot: int) -> int:
    return with_face(p, ((1 << p.slot_count) - 1) & ~p.starting_deck & ~p.stash, p.faces[slot])


@rule
def spare(p: ColdSeat, cards: int) -> int:
    """Those that the starting deck can do without."""
    doubted = cards & p.starting_deck
    while doubted:
        cards &= -1 if stand_ins(p, lowest(doubted)) else ~(doubted & -doubted)
        doubted &= doubted - 1
    return cards


@rule
def release(p: ColdSeat, slot: int) -> None:
    """A spare card's place in the starting deck goes to a copy."""
    if has(p.starting_deck, slot):
        p.starting_deck ^= 1 << slot | 1 << lowest(stand_ins(p, slot))


@rule
def fill_starting_deck(p: ColdSeat) -> None:
    """A card that is carried over leaves its place in the starting deck to a copy, if one is free."""
    carried = p.starting_deck & p.carried
    while carried:
        free = stand_ins(p, lowest(carried)) & ~p.carried & ~p.starting_play
        p.starting_deck ^= carried & -carried | free & -free if free else 0
        carried &= carried - 1
