"""Who is still at the table, and what keeps a seat from ending the turn."""

from moondeck.authoring import NOBODY, rule
from ...common.rules.tasks import require
from ..content.tables import ColdTables
from .state import ColdSeat, ColdState


@rule
def present(s: ColdState, t: ColdTables) -> int:
    seats = 0
    for seat in range(t.limits.players):
        seats |= 0 if s.seats[seat].gone else 1 << seat
    return seats


@rule
def owes(p: ColdSeat) -> bool:
    """It has zombies attacking, or the cold to endure."""
    owing = p.chilled
    for place in range(p.enemy_count):
        owing |= not p.enemies[place].delayed
    return owing


@rule
def anyone_owes(s: ColdState, t: ColdTables) -> bool:
    owing = False
    for seat in range(t.limits.players):
        owing |= owes(s.seats[seat])
    return owing


@rule
def for_each_seat(s: ColdState, t: ColdTables, kind: int) -> None:
    """Push a task for each seat, the first seat's on top."""
    for seat in range(t.limits.players - 1, -1, -1):
        s.core.player = seat
        require(s, kind, NOBODY, 1)
