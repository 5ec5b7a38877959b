"""A game in progress. Each game extends these records with fields of its own, and gives their arrays room."""

from typing import Annotated

from moondeck.authoring import FIRST_ENDING, I8, I16, I32, I64, Array, Core, Event, Record
from ..content.tables import OWN_LENGTH, SLOTS, SORTS

WON, DIED, OUT_OF_TIME = range(FIRST_ENDING, FIRST_ENDING + 3)


class Pile(Record):
    """A face-down deck. Its sets hold only what everyone knows."""

    members: I64
    doubtful: I64  # members of an area deck that may have gone, unseen, into the draw deck
    placed: I64  # the cards whose place in it is known too
    order: Annotated[Array[I8], SLOTS]  # from the bottom up: the only hidden part of the game
    size: I8


class Enemy(Record):
    """An enemy card in play. Each game keeps the harm done to it in its own way."""

    slot: I8
    size: I8


class Tally(Record):
    """What a seat has done in the whole game, for its stats. No rule reads these."""

    explored: I32
    retrieved: I32
    prepared: I32
    instants: I32
    uses: I32
    paid: I32
    unspent: I32
    destroyed: I32
    saved: I32
    waves: I32
    met: I32
    killed: I32
    driven_off: I32
    cured: I32
    attacks: I32
    wounds: I32
    prevented: I32
    healed: I32


class Seat(Record):
    """One player's cards and counts. A set of cards is a bit set of slots."""

    # Each card is in one of these sets, one of the two piles, or the enemy area.
    hand: I64
    discard: I64
    destroyed: I64
    explored: I64
    unprepared: I64
    prepared: I64
    ammo: I64
    enemy_pile: I64
    deck: Pile
    area: Pile
    enemies: Annotated[Array[Enemy], OWN_LENGTH]  # in order of arrival
    enemy_count: I8

    faces: Annotated[Array[I8], SLOTS]
    sorts: Annotated[Array[I64], SORTS]  # the cards of each sort, which follows from `faces`
    holders: Annotated[Array[I8], SLOTS]  # for a card in `ammo`: its weapon
    used: I64  # once-a-turn cards, this turn
    rescued: I64  # every card that has been saved

    number: I8  # of the seat
    character: I8
    wave: I8
    first_wave: I8
    first_area: I8  # the area deck's size after set-up
    wounds: I16  # a set of the words that name them
    shield: I8  # wounds still to be prevented this turn
    saved: I16
    killed: I16  # the total size of what it has killed
    medical_uses: I16
    cured: I16
    tally: Tally


class Task(Record):
    """A unit of pending work. The one on top of `State.tasks` goes first."""

    cards: I64  # for REACT: those yet to react; for some questions, those to choose from
    left: I16  # how many more times, at most; for REACT: the occasion
    least: I16  # and at least, as far as there is anything to choose
    kind: I8  # a TaskKind or a question, common or the game's own
    card: I8  # the slot that it concerns, or NOBODY
    seat: I8  # whose task it is
    on: I8  # the seat whose enemies or wounds it is about
    reacting: bool  # a reaction that has not been taken up yet


class State(Record):
    core: Core
    turn: I16
    mission: I8
    depth: I8  # how many tasks are on the stack
    tasks: Annotated[Array[Task], OWN_LENGTH]
    seats: Annotated[Array[Seat], OWN_LENGTH]
    events: Annotated[Array[Event], OWN_LENGTH]
