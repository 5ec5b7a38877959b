"""Dealing: from a seed, from a chosen order, and again for the cards not yet seen."""

from moondeck.authoring import EVERYONE, below, count, has, lowest, note, rule, shuffle
from ..content import CARDS, COLUMNS, DEALT_PER_COLUMN, FLEET_START, TERRAIN, ChosenDeal, Tables
from .cards import DECK
from .events import EventKind
from .state import NO_DISCARD, State


def prepare(s: State, t: Tables, start: ChosenDeal) -> None:
    s.deal_chosen = start.deal is not None
    for index, card in enumerate(start.deal or ()):
        s.deal[index] = card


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
        note(s.events, EVERYONE, EventKind.DEALT, scout, region, c)
    s.discard, s.undrawn = NO_DISCARD, FLEET_START
    if t.open_fleet:  # it has no order, so it is sorted: two states that play alike are then the same
        for index in range(FLEET_START, CARDS):
            s.fleet |= 1 << s.deal[index]
        left = s.fleet
        for index in range(FLEET_START, CARDS):
            s.deal[index] = lowest(left)
            left &= left - 1
        s.seen |= s.fleet
        s.undrawn = CARDS


@rule
def resample(s: State, t: Tables, seat: int) -> None:
    """Deal the unseen cards again. They are drawn from a set, so the result owes nothing to where they really lay."""
    pool = DECK & ~s.seen
    for index in range(CARDS):
        if not has(s.seen, s.deal[index]):
            rest = pool
            for _ in range(below(s.core.rng, count(pool))):
                rest &= rest - 1
            s.deal[index] = lowest(rest)
            pool &= ~(1 << lowest(rest))
