"""Which seat the learner gets in each game."""

from typing import Any

from moondeck import Game
from moondeck.authoring import NOBODY, choice
from moondeck_agents.engine import FOR_AGENT, derived_seed

MAX_DEALS = 1000


class Seating:
    """A deal is passed over if no seat has the role, or if it ends before the learner's first move."""

    def __init__(self, game: Game, role: str | None) -> None:
        if game.num_players == 1:
            raise ValueError(
                f"{game.name} has one player, and so no opponents or roles: use gymnasium.make({game.id!r})"
            )
        self.game = game
        self.role = None if role is None else choice("role", role, game.role_names)

    def draw(self, record: Any, seed: int, mover_first: bool) -> int:
        """A seat with the role, or NOBODY. With `mover_first`, the seat to move if it will do."""
        engine, seats = self.game.engine, list(range(self.game.num_players))
        if self.role is not None:
            wanted = self.game.role_names.index(self.role)
            seats = [seat for seat in seats if engine.spec.role(record, engine.t, seat) == wanted]
        if mover_first and record.core.player in seats:
            return int(record.core.player)
        return seats[derived_seed(seed, 0, FOR_AGENT) % len(seats)] if seats else NOBODY

    def failure(self, chosen_state: bool) -> ValueError:
        who = "the learner" if self.role is None else f"a seat with the role {self.role!r}"
        if chosen_state:
            return ValueError(f"{who} gets no move in the game that follows from this state")
        return ValueError(f"{who} got no move in {MAX_DEALS:,} deals of {self.game!r}: check those options")
