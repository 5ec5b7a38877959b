"""The game's options, and what depends on the number of players."""

from typing import NamedTuple

from pydantic import Field

from moondeck.authoring import GameOptions, Sizes
from .sizes import MAX_LEGAL_ACTIONS, MAX_SEATS, MIN_SEATS


class Seating(NamedTuple):
    bad_humans: int
    insertion_team: int
    crew: int
    alien_health: int  # on revealing, besides the round's number
    infects_from: int  # a round


SEATINGS = {
    4: Seating(1, 1, 2, 0, infects_from=5),
    5: Seating(1, 2, 2, 0, infects_from=1),
    6: Seating(1, 2, 3, 1, infects_from=1),
    7: Seating(2, 2, 3, 3, infects_from=1),
    8: Seating(2, 3, 4, 4, infects_from=1),
}


class Options(GameOptions):
    players: int = Field(5, ge=MIN_SEATS, le=MAX_SEATS, description="How many sit at the table, you included")

    def sizes(self) -> Sizes:
        # Rounds and actions are limited, so no game stalls: the cap is only a guard.
        cap = 400 * self.players
        return Sizes(players=self.players, max_legal_actions=MAX_LEGAL_ACTIONS, max_steps=cap, patience=cap)
