"""Perfect recall. A seat's events leave out some of its own moves, and what it saw as it made them."""

import hashlib
from dataclasses import dataclass
from typing import Self

from moondeck.engine.state import State, restored


@dataclass
class _Move:
    """It is put in words only if a string is asked for, which a roll-out never does."""

    seat: int
    action: int
    record: bytes  # before the move
    logged: int
    words: str = ""


class Recalled:
    """A game, and the moves that its seats remember having made."""

    def __init__(self, state: State, moves: tuple[_Move, ...] = ()) -> None:
        self.state, self._moves = state, moves

    def __deepcopy__(self, memo: object) -> Self:
        return type(self)(self.state.clone(), self._moves)

    def apply(self, action: int) -> None:
        move = _Move(self.state.player, action, self.state.record.tobytes(), len(self.state._log))
        self.state.apply(action)
        self._moves += (move,)

    def information(self, seat: int) -> str:
        moves = (move.words for move in self._own_moves(seat))
        return "\n".join(["Events:", *self.state.events(seat), "Own moves:", *moves, "View:", self.state.text(seat)])

    def seen_by(self, seat: int, state: State) -> Self:
        """With only this seat's memory, in a state that it cannot tell from the true one."""
        return type(self)(state, tuple(_Move(seat, move.action, b"", 0, move.words) for move in self._own_moves(seat)))

    def _own_moves(self, seat: int) -> list[_Move]:
        own = [move for move in self._moves if move.seat == seat]
        for move in (move for move in own if not move.words):
            before, events = restored(self.state.engine, move.record), len(self.state._witnessed(seat, move.logged))
            digest = hashlib.blake2b(before.text(seat).encode(), digest_size=6).hexdigest()
            move.words = f"{before.action_name(move.action)} (after {events} events, in view {digest})"
        return own
