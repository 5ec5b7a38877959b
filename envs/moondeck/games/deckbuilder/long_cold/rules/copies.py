"""Copies of a card are one choice, except where it matters which is meant.

A starting deck's cards cannot be exchanged or stashed. Copies are alike, so any may go while enough remain.
"""

from moondeck.authoring import has, lowest, rule
from ...common.rules import questions, zones
from ...common.rules.tasks import CardQuestion
from ..content.tables import ColdTables
from .revisions import CHOSEN_COPY
from .state import ColdSeat
from .task_kinds import ColdCardQuestion


@rule
def copies_of(p: ColdSeat, cards: int, among: int) -> int:
    found = 0
    while cards:
        found |= zones.with_face(p, among, p.faces[lowest(cards)])
        cards &= cards - 1
    return found


@rule
def second_choices(t: ColdTables, p: ColdSeat, kind: int) -> int:
    """Cards whose usual action means another copy: one's own scouted one, or for the blizzard the unprepared one."""
    cards = 0
    if kind == CardQuestion.RETRIEVE and p.joint:
        cards = copies_of(p, p.explored, p.joint & questions.retrievable(p))
    elif kind == ColdCardQuestion.BLIZZARD:
        cards = copies_of(p, p.unprepared, p.prepared)
    return zones.distinct(p, cards) if t.limits.revision >= CHOSEN_COPY else 0


@rule
def least_missed(t: ColdTables, p: ColdSeat, copies: int) -> int:
    """The one to part with: a facility that has been raided, or else a card that is not kept for a later set-up."""
    if t.limits.revision < CHOSEN_COPY:
        return lowest(copies)
    return lowest(copies & p.raided or copies & ~p.carried & ~p.stash or copies)


@rule
def stand_ins(p: ColdSeat, slot: int) -> int:
    return zones.with_face(p, ((1 << p.slot_count) - 1) & ~p.starting_deck & ~p.stash, p.faces[slot])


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
