"""Who is still at the table, and what keeps a seat from ending the turn."""

from moondeck.authoring import NOBODY, rule
from moondeck.games.deckbuilder.cold.state import ColdSeat, ColdState
from moondeck.games.deckbuilder.cold.tables import ColdTables
from moondeck.games.deckbuilder.frames import require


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
        owing |= not p.enemies[place].held
    return owing


@rule
def anyone_owes(s: ColdState, t: ColdTables) -> bool:
    owing = False
    for seat in range(t.limits.players):
        owing |= owes(s.seats[seat])
    return owing


@rule
def for_each_seat(s: ColdState, t: ColdTables, task: int) -> None:
    """The first seat's step ends up on top."""
    for seat in range(t.limits.players - 1, -1, -1):
        s.core.player = seat
        require(s, task, NOBODY, 1)
