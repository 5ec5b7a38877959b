"""Copies of a card are one choice, except where it matters which is meant."""

from moondeck.authoring import lowest, rule
from moondeck.games.deckbuilder.cold.joint import retrievable
from moondeck.games.deckbuilder.cold.revisions import CHOSEN_COPY
from moondeck.games.deckbuilder.cold.state import ColdSeat
from moondeck.games.deckbuilder.cold.tables import ColdTables
from moondeck.games.deckbuilder.state import PREPARE, RETRIEVE
from moondeck.games.deckbuilder.tables import Task
from moondeck.games.deckbuilder.zones import distinct, with_face


@rule
def copies_of(p: ColdSeat, cards: int, among: int) -> int:
    found = 0
    while cards:
        found |= with_face(p, among, p.faces[lowest(cards)])
        cards &= cards - 1
    return found


@rule
def second_choices(t: ColdTables, p: ColdSeat, task: int) -> int:
    """Cards whose usual action means another copy: one's own scouted one, or for the blizzard the unprepared one."""
    cards = 0
    if task == Task.RETRIEVE and p.joint:
        cards = copies_of(p, p.explored, p.joint & retrievable(p))
    elif task == Task.BLIZZARD:
        cards = copies_of(p, p.unprepared, p.prepared)
    return distinct(p, cards) if t.limits.revision >= CHOSEN_COPY else 0


@rule
def second_block(task: int) -> int:
    """The actions that name those in answer to a question, when they have no other use."""
    return RETRIEVE if task == Task.RETRIEVE else PREPARE


@rule
def least_missed(t: ColdTables, p: ColdSeat, copies: int) -> int:
    """The one to part with: a facility that has been raided, or else a card that is not kept for a later set-up."""
    if t.limits.revision < CHOSEN_COPY:
        return lowest(copies)
    return lowest(copies & p.raided or copies & ~p.carried & ~p.stash or copies)
