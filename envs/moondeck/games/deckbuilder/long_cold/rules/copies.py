"""Copies of a card are one choice, except where it matters which is meant."""

from moondeck.authoring import lowest, rule
from ...common.rules.actions import PREPARE, RETRIEVE
from ...common.rules.task_kinds import CardQuestion
from ...common.rules.zones import distinct, with_face
from ..content.tables import ColdTables
from .joint_deck import retrievable
from .revisions import CHOSEN_COPY
from .state import ColdSeat
from .task_kinds import ColdCardQuestion


@rule
def copies_of(p: ColdSeat, cards: int, among: int) -> int:
    found = 0
    while cards:
        found |= with_face(p, among, p.faces[lowest(cards)])
        cards &= cards - 1
    return found


@rule
def second_choices(t: ColdTables, p: ColdSeat, kind: int) -> int:
    """Cards whose usual action means another copy: one's own scouted one, or for the blizzard the unprepared one."""
    cards = 0
    if kind == CardQuestion.RETRIEVE and p.joint:
        cards = copies_of(p, p.explored, p.joint & retrievable(p))
    elif kind == ColdCardQuestion.BLIZZARD:
        cards = copies_of(p, p.unprepared, p.prepared)
    return distinct(p, cards) if t.limits.revision >= CHOSEN_COPY else 0


@rule
def second_block(kind: int) -> int:
    """The block of actions that names second choices in answer to this question, which has no other use for it."""
    return RETRIEVE if kind == CardQuestion.RETRIEVE else PREPARE


@rule
def least_missed(t: ColdTables, p: ColdSeat, copies: int) -> int:
    """The one to part with: a facility that has been raided, or else a card that is not kept for a later set-up."""
    if t.limits.revision < CHOSEN_COPY:
        return lowest(copies)
    return lowest(copies & p.raided or copies & ~p.carried & ~p.stash or copies)
