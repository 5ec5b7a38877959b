"""The record of a game in progress. Each I64 in it is a set of cards, with a bit for each card."""

from typing import Annotated

from moondeck.authoring import I8, I64, Array, Core, Event, Record
from ..content import CARDS, COLUMNS, FLEET_START

NO_DISCARD = FLEET_START - 1  # `State.discard` while the pile is empty: just before the fleet's first card


class Column(Record):
    run: I64  # its movable cards, which always form one descending run
    buried: I8  # the cards under that run: the locked region, and the face-down terrain on it


class State(Record):
    core: Core
    columns: Annotated[Array[Column], COLUMNS]
    fleet: I64  # the cards seen that are still in the fleet or its discard pile
    colonies: I64  # the cards built on all four
    seen: I64  # the cards that have ever been face up
    deal: Annotated[Array[I8], CARDS]  # the only field that holds cards not yet seen
    undrawn: I8  # the index in the deal of the first card that has never been drawn
    discard: I8  # the index in the deal of the top discard
    most_built: I8  # the most cards that the colonies have held
    deal_chosen: bool  # tells `setup` that `prepare` has filled in the deal
    events: Annotated[Array[Event], COLUMNS]  # what the last move did; dealing tells one for each column
