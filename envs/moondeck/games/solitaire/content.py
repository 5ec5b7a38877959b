"""What is fixed before play starts: the deck, the shape of a deal, and the options that users choose."""

from collections import Counter
from typing import Any, Literal

import numpy as np
from pydantic import Field, field_validator

from moondeck.authoring import GameOptions, Limits, Record, Sizes, Start, brief

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "C", "H", "D")
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)  # by a card's number, which is 4 * rank + suit

# A deal is an order of the cards: for each column its region, its terrain from the deepest, its scout; then the fleet.
CARDS, COLUMNS, TERRAIN = 52, 4, 3
DEALT_PER_COLUMN = TERRAIN + 2
FLEET_START = COLUMNS * DEALT_PER_COLUMN
FLEET_SIZE = CARDS - FLEET_START
MAX_DEAL_TEXT = 10_000


class Options(GameOptions):
    fleet: Literal["open", "draw"] = Field("open", description="Whether the fleet lies face up, or is drawn one by one")
    empty_column: Literal["king", "any"] = Field("king", description="What an empty column takes")
    colony_return: bool = Field(False, description="Whether a card may go from its colony back on a column")

    def sizes(self) -> Sizes:
        # "king": four kings to each of four empty columns. "any": 49 cards to each of three, and 2 to the fourth.
        to_columns = 16 if self.empty_column == "king" else 149
        most = to_columns + 4 + 2  # one card to each colony; two of the fleet's controls
        if self.fleet == "open":
            return Sizes(players=1, max_legal_actions=most, max_steps=500, patience=10)
        return Sizes(players=1, max_legal_actions=most, max_steps=5000, patience=50)  # 32 steps to reach a card


class Tables(Record):  # the options, in the form that compiled rules can read
    limits: Limits
    open_fleet: bool
    kings_only: bool
    colony_return: bool


def fill_tables(t: Tables, options: Options) -> None:
    t.open_fleet = options.fleet == "open"
    t.kings_only = options.empty_column == "king"
    t.colony_return = options.colony_return


class ChosenDeal(Start):
    deal: list[int] | None = None  # given by names, as in `new_state(deal=["KS", "4S", ...])`

    def leaves_chance(self) -> bool:
        return self.deal is None

    @field_validator("deal", mode="before")
    @classmethod
    def _from_names(cls, given: Any) -> list[int] | None:
        if given is None:
            return None
        if isinstance(given, str):
            if len(given) > MAX_DEAL_TEXT:
                raise ValueError(f"a deal's text has at most {MAX_DEAL_TEXT:,} characters, not {len(given):,}")
            given = given.removeprefix("\ufeff").replace(",", " ").split()
        if not isinstance(given, list | tuple) and not (isinstance(given, np.ndarray) and given.ndim == 1):
            raise ValueError(f"a deal is a list of {CARDS} card names, not {brief(given)}")
        names = [name.strip().upper() if isinstance(name, str) else "" for name in given[: 2 * CARDS]]
        for place, name in enumerate(names):
            if name not in NAMES:
                raise ValueError(
                    f"card {place + 1} of the deal is {brief(given[place])}: a card is a rank ({' '.join(RANKS)}) "
                    f"then a suit ({' '.join(SUITS)}), as in 10H"
                )
        if len(given) != CARDS:
            raise ValueError(f"a deal names {CARDS} cards, not {len(given)}")
        if repeated := [name for name, times in Counter(names).items() if times > 1]:
            missing = [name for name in NAMES if name not in names]
            raise ValueError(f"the deal repeats {', '.join(repeated)} and lacks {', '.join(missing)}")
        return [NAMES.index(name) for name in names]
