"""Asking a seat a question, and listing and reading its answers."""

from moondeck.authoring import NOBODY, Moves, offer, offer_each, rule
from ..content.tables import Tables
from .actions import Move, is_by_seat
from .seats import seat_at
from .state import Question, State


@rule
def ask(s: State, question: Question, seat: int) -> None:
    s.question, s.core.player = question, seat


@rule
def allow(t: Tables, moves: Moves, move: Move, index: int) -> None:
    offer(moves, t.first_action[move] + index)


@rule
def allow_each(t: Tables, moves: Moves, move: Move, indices: int) -> None:
    offer_each(moves, t.first_action[move], indices)


@rule
def allow_seats(s: State, t: Tables, moves: Moves, move: Move, seats: int) -> None:
    mover, players = s.core.player, t.limits.players
    allow_each(t, moves, move, (seats >> mover | seats << players - mover) & (1 << players) - 1)


@rule
def decoded(s: State, t: Tables, action: int) -> tuple[Move, int]:
    """An action's kind of move and its index. A seat comes back as its own number, not counted from the mover."""
    move: Move = t.move_of[action]  # type: ignore[assignment]
    index = action - t.first_action[move]
    return move, seat_at(t, s.core.player, index) if is_by_seat(move) else index


@rule
def subject(s: State) -> int:
    """Whom the open question is about, or NOBODY."""
    mover = s.core.player
    if s.question == Question.QUARANTINE:
        return s.suspect
    if s.question == Question.CONFERENCE:
        return s.seats[mover].partners[s.round]
    if s.question == Question.PURGE:
        return s.pending.target
    if s.question == Question.RESPONSE or s.question == Question.COUNTER:
        return s.pending.responder if mover == s.pending.actor else s.pending.actor
    return NOBODY
