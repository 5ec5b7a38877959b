"""The records, options and numbering of Lunar solitaire."""

from enum import IntEnum
from typing import Annotated, Literal

from moondeck.authoring import FIRST_ENDING, I8, I64, Array, Core, Event, GameOptions, Limits, Record, Sizes
from moondeck.games.solitaire.cards import CARDS

COLUMNS = 4
TERRAIN = 3
DEALT_PER_COLUMN = TERRAIN + 2  # in a deal: the region, the terrain from the deepest, the scout
FLEET_START = COLUMNS * DEALT_PER_COLUMN
NO_DISCARD = FLEET_START - 1

# Places: 0 to 3 are the columns.
COLONY, FLEET = COLUMNS, COLUMNS + 1

# Actions: 0 is `pass`, and moving a card to a place is FIRST_MOVE + CARDS * place + card.
DRAW, RECYCLE, BACK, FIRST_MOVE = 1, 2, 3, 4
NUM_ACTIONS = FIRST_MOVE + CARDS * (COLUMNS + 1)

WON, NO_MOVES, DEAD_END = range(FIRST_ENDING, FIRST_ENDING + 3)


class Happening(IntEnum):
    DEALT = 0
    MOVED = 1
    TURNED = 2
    CLEARED = 3
    DREW = 4
    RECYCLED = 5
    PUT_BACK = 6


class Options(GameOptions):
    fleet: Literal["open", "draw"] = "open"
    empty_column: Literal["king", "any"] = "king"
    colony_return: bool = False

    def sizes(self) -> Sizes:
        # "king": four kings to each of four empty columns. "any": 49 cards to each of three, and 2 to the fourth.
        to_columns = 16 if self.empty_column == "king" else 149
        most = to_columns + 4 + 2  # one card to each colony; two of the fleet's controls
        if self.fleet == "open":
            return Sizes(players=1, max_legal_actions=most, max_steps=500, patience=10)
        return Sizes(players=1, max_legal_actions=most, max_steps=5000, patience=50)  # 32 steps to reach a card


class Tables(Record):
    limits: Limits
    open_fleet: bool
    kings_only: bool
    colony_return: bool


class Column(Record):
    run: I64  # its movable cards, which always form one descending run
    buried: I8  # the cards under that run: the locked region, and the face-down terrain on it


class State(Record):
    core: Core
    columns: Annotated[Array[Column], COLUMNS]
    fleet: I64  # the cards seen that are still in the fleet or its discard pile
    colonies: I64
    seen: I64
    deal: Annotated[Array[I8], CARDS]  # the only field that holds cards not yet seen
    undrawn: I8  # the first place in the deal that has never been drawn
    discard: I8  # the place in the deal of the top discard
    most_built: I8  # the most cards that the colonies have held
    deal_chosen: bool
    events: Annotated[Array[Event], COLUMNS]
