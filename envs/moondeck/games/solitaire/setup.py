"""Dealing: from a seed, from a chosen order, and again for the cards not yet seen."""

from collections import Counter
from typing import Any

import numpy as np
from pydantic import field_validator

from moondeck.authoring import EVERYONE, Start, below, brief, count, has, lowest, note, rule, shuffle
from moondeck.games.solitaire.cards import CARDS, DECK, NAMES, RANKS, SUITS
from moondeck.games.solitaire.state import (
    COLUMNS,
    DEALT_PER_COLUMN,
    FLEET_START,
    NO_DISCARD,
    TERRAIN,
    Happening,
    Options,
    State,
    Tables,
)

MAX_DEAL_TEXT = 10_000


class ChosenDeal(Start):
    deal: list[int] | None = None

    @field_validator("deal", mode="before")
    @classmethod
    def _from_names(cls, given: Any) -> list[int] | None:
        return None if given is None else _cards_named(given)

    def leaves_chance(self) -> bool:
        return self.deal is None


def _cards_named(given: Any) -> list[int]:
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


def fill_tables(t: Tables, options: Options) -> None:
    t.open_fleet = options.fleet == "open"
    t.kings_only = options.empty_column == "king"
    t.colony_return = options.colony_return


def prepare(s: State, t: Tables, start: ChosenDeal) -> None:
    s.deal_chosen = start.deal is not None
    for place, card in enumerate(start.deal or ()):
        s.deal[place] = card


@rule
def setup(s: State, t: Tables) -> None:
    if not s.deal_chosen:
        for card in range(CARDS):
            s.deal[card] = card
        shuffle(s.core.rng, s.deal)
    s.deal_chosen = False
    for c in range(COLUMNS):
        region, scout = s.deal[c * DEALT_PER_COLUMN], s.deal[c * DEALT_PER_COLUMN + TERRAIN + 1]
        s.columns[c].run, s.columns[c].buried = 1 << scout, TERRAIN + 1
        s.seen |= 1 << region | 1 << scout
        note(s.events, EVERYONE, Happening.DEALT, scout, region, c)
    s.discard, s.undrawn = NO_DISCARD, FLEET_START
    if t.open_fleet:
        show_fleet(s)


@rule
def show_fleet(s: State) -> None:
    """An open fleet has no order, so it is sorted: two states that play alike are then the same."""
    for place in range(FLEET_START, CARDS):
        s.fleet |= 1 << s.deal[place]
    left = s.fleet
    for place in range(FLEET_START, CARDS):
        s.deal[place] = lowest(left)
        left &= left - 1
    s.seen |= s.fleet
    s.undrawn = CARDS


@rule
def resample(s: State, t: Tables, seat: int) -> None:
    """Draws from the set of unseen cards, so the result owes nothing to where they really lay."""
    pool = DECK & ~s.seen
    for place in range(CARDS):
        if not has(s.seen, s.deal[place]):
            rest = pool
            for _ in range(below(s.core.rng, count(pool))):
                rest &= rest - 1
            s.deal[place] = lowest(rest)
            pool &= ~(1 << lowest(rest))
