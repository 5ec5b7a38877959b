"""Turning up the area deck, and putting cards back."""

from moondeck.authoring import NOBODY, rule
from ..content.sizes import ANY
from ..content.sorts import ENEMY
from ..content.tables import Tables
from .actions import TOP
from .enemies import engage
from .events import EventKind, tell, tell_more
from .piles import insert, stack, take_top
from .state import Seat, State
from .zones import arrive, is_a, leave_play


@rule
def turn_up(s: State, t: Tables, p: Seat) -> int:
    """The area deck's next player card, or NOBODY. Enemies on the way enter the enemy area."""
    while p.area.size:
        slot = take_top(p.area)
        if not is_a(p, slot, ENEMY):
            return slot
        tell(s, p, EventKind.AMBUSHED, slot)
        engage(t, p, slot)
    return NOBODY


@rule
def explore(s: State, t: Tables, p: Seat) -> None:
    slot = turn_up(s, t, p)
    if slot != NOBODY:
        p.explored |= 1 << slot
        tell(s, p, EventKind.EXPLORED, slot)


@rule
def retrieve_top(s: State, t: Tables, p: Seat) -> None:
    slot = turn_up(s, t, p)
    if slot != NOBODY:
        arrive(s, t, p, slot)


@rule
def bury(s: State, p: Seat, slot: int, where: int) -> None:
    tell_more(s, p, EventKind.BURIED, slot, where)
    leave_play(s, p, slot)
    insert(p.area, slot, 0 if where == TOP else ANY)


@rule
def pick(p: Seat, slot: int) -> None:
    """Take a card out of the area deck by looking through it. The caller shuffles the rest."""
    stack(p.area, p.area.members ^ 1 << slot)
