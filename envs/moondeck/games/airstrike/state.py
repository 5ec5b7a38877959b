"""A game in progress. Cards are sets of one deck's cards, and a deck has no order: each draw is made at random."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import FIRST_ENDING, I8, I16, I32, I64, Array, Core, Event, Record
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.areas import KeptArea
from moondeck.games.airstrike.sizes import (
    BOARDS,
    COUNTERS,
    FACES,
    HORDE,
    LASTING,
    MAX_SEATS,
    QUARTERS,
    SPACES,
    TEAM,
    WIDTH,
)
from moondeck.games.airstrike.tables import Does, Moment

SAFE_ZONE, THREE_DEAD, TOWN_DESTROYED, OVERRUN = range(FIRST_ENDING, FIRST_ENDING + 4)
MAX_TASKS = 56
MAX_EVENTS, EVENTS_OF_A_TASK = 100, 52  # no task tells more than a strike does


class Step(IntEnum):
    """What a task does. Those before NOTHING may ask a seat, and so do SPAWN and NEW_HERO."""

    PAUSE = 0
    WINDOW = 1
    USER = 2
    AIM = 3
    REROLL = 4
    RECYCLE = 5
    CHOOSE_BUILDING = 6
    ENTER = 7
    PUSH_OUT = 8
    ASSIGN = 9
    # The zombies'.
    DISCARD = 10
    MOVE_HORDE = 11
    ADVANCE = 12
    WALK = 13
    LEFT_OVER = 14
    LIFT = 15
    FILL = 16
    PLACE_PIT = 17
    # The heroes'.
    NEXT_HERO = 18
    MOVE_ACTION = 19
    FIGHT_THROUGH = 20
    CARRY_ON = 21
    EXCHANGE = 22
    PARTNER = 23
    LIMIT = 24
    KEEP = 25
    NEED = 26
    TAKE_FLARE = 27
    NURSE = 28

    NOTHING = 29
    ZOMBIE_TURN = 30
    HERO_TURN = 31
    STRIKE = 32
    ROLL_BUILDING = 33
    REFILL = 34
    ZOMBIE_DRAW = 35
    HERO_DRAW = 36
    SPAWN = 37
    OWN_FIGHTS = 38
    FIGHTS = 39
    FIGHT = 40
    JUDGE = 41
    END_FIGHT = 42
    WOUND = 43
    EFFECT = 44
    BREAK_CHECK = 45
    LOSE = 46
    NEW_HERO = 47


class Errand(IntEnum):
    """What a Random Building is for."""

    FIRST_COUNTER = 0
    COUNTER = 1
    NEW_HERO = 2
    TAKE_OVER = 3
    NEW_PIT = 4


class Task(Record):
    """Something that remains to be done. It lapses if its hero dies."""

    step: Step
    hero: I8
    what: I8  # a use, a moment, an errand, a zombie or a place, by the step
    amount: I8
    card: I8
    target: I8


class Hero(Record):
    items: I64
    foes: I32  # zombies still to be fought
    character: I8
    space: I8
    wounds: I8
    extra_dice: I8  # for this turn
    faith: I8  # the card that lasts on a Holy hero


class Zombie(Record):
    space: I8
    wounds: I8
    character: I8  # of a Zombie Hero


class Deck(Record):
    pile: I64
    discards: I64
    in_play: I64
    known: I64  # in a hand, and the other side knows it


class Lasting(Record):
    card: I8
    does: Does
    site: I8  # a building, or a pit's space


class Fight(Record):
    used: I64  # uses
    hero: I8  # NOBODY outside a fight
    zombie: I8
    saw: I8  # the card
    aside: I8  # dice picked for a reroll
    wins_ties: bool
    card_played: bool
    dice: Annotated[Array[Annotated[Array[I8], FACES]], 2]  # by side: how many show each number


class State(Record):
    core: Core

    # The question, which `task` asks.
    task: Task
    asking: bool
    answered: bool
    may_pass: bool
    moment: Moment
    move: Move  # the menu's kind, and then the answer's
    index: I8
    depth: I8
    menu: KeptArea

    turn: I8  # the sun track
    side: I8  # whose turn it is
    deaths: I8
    flares: I8  # the corners that have one
    roll: I8  # spaces left of the acting hero's move
    break_check: I8  # the highest roll that would have failed the last one
    cornered: bool

    # Sets of heroes, then of characters, then of zombies.
    standing: I8
    to_act: I8
    sheltered: I8
    unused: I16
    walking: I32
    unmoved: I32
    held: I32
    risen: I32
    fought: I32
    heroes: Annotated[Array[Hero], TEAM]
    zombies: Annotated[Array[Zombie], HORDE]
    fight: Fight

    decks: Annotated[Array[Deck], 2]
    hands: Annotated[Array[I64], MAX_SEATS]
    looked_at: I64  # the two cards of a thorough search
    exchanged: I64
    returned: I64  # seen to go back into the Hero deck
    drawn_since: Annotated[Array[I8], MAX_SEATS]  # how many cards of each hand may be those
    lasting: Annotated[Array[Lasting], LASTING]
    counter_at: Annotated[Array[I8], COUNTERS]
    counter_number: Annotated[Array[I8], COUNTERS]
    counters_shown: I8

    # Sets of buildings.
    buildings: I32  # on the table, and not destroyed
    destroyed: I32
    taken: I32
    dark: I32
    pits: KeptArea
    pits_left: KeptArea  # that have not yet had one of a spawn's left-overs
    indoors: KeptArea
    ruins: KeptArea

    agenda: Annotated[Array[Task], MAX_TASKS]
    events: Annotated[Array[Event], MAX_EVENTS]

    # The layout, which never changes.
    boards: Annotated[Array[I8], QUARTERS]
    quarter: Annotated[Array[I8], BOARDS]
    place_at: Annotated[Array[I8], SPACES]
    north_walls: Annotated[Array[I16], WIDTH]  # by row, the columns
    west_walls: Annotated[Array[I16], WIDTH]
    ways: Annotated[Array[KeptArea], SPACES]  # the adjacent spaces that no wall cuts off
