"""A game in progress.

A set, of cards or figures for example, is an int with a bit for each member, which `has` and `members` read.
Each deck numbers its own cards. A deck has no order: each draw is made at random.
"""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import I8, I16, I32, I64, NOBODY, Array, Core, Event, Record, one_of, rule
from ..content.areas import StoredArea
from ..content.sizes import BOARDS, COUNTERS, FACES, HORDE, LASTING, MAX_SEATS, QUARTERS, SPACES, TEAM, WIDTH
from ..content.tables import Does, Moment
from .actions import Move

MAX_TASKS = 56
SURVEYED = 5  # goals
MAX_EVENTS, EVENTS_OF_A_TASK = 100, 52  # for one move, and the most that a task (a strike) tells


class TaskKind(IntEnum):
    """What a task does. `flow.perform` names the rule for each, and text/prompts.py has the questions in words."""

    PAUSE = 0  # a forced pass, which splits a long move
    WINDOW = 1  # a chance to use cards and abilities
    USER = 2  # which hero uses an item
    AIM = 3
    REROLL = 4
    RECYCLE = 5
    CHOOSE_BUILDING = 6
    ENTER = 7
    PUSH_OUT = 8
    ASSIGN = 9  # zombies to the heroes who must fight them
    DISCARD = 10
    MOVE_HORDE = 11
    ADVANCE = 12
    WALK = 13
    LEFT_OVER = 14  # new zombies that do not divide evenly among the pits
    LIFT = 15
    FILL = 16
    PLACE_PIT = 17
    NEXT_HERO = 18
    MOVE_ACTION = 19
    FIGHT_THROUGH = 20
    CARRY_ON = 21
    EXCHANGE = 22
    PARTNER = 23  # in an exchange
    LIMIT = 24  # on items carried
    KEEP = 25  # one of two cards searched
    NEED = 26  # the card Just What I Needed
    TAKE_FLARE = 27
    NURSE = 28
    NOTHING = 29  # what a cancelled task becomes
    ZOMBIE_TURN = 30
    HERO_TURN = 31
    STRIKE = 32
    ROLL_BUILDING = 33
    REFILL = 34
    ZOMBIE_DRAW = 35
    HERO_DRAW = 36
    SPAWN = 37
    OWN_FIGHTS = 38  # the acting hero takes on the zombies in the space
    FIGHTS = 39  # all of one hero's
    FIGHT = 40
    JUDGE = 41
    END_FIGHT = 42
    WOUND = 43
    EFFECT = 44
    BREAK_CHECK = 45
    LOSE = 46  # an item
    NEW_HERO = 47


# The kinds that never ask a seat. All the others are the game's questions.
_OF_TURNS = (TaskKind.NOTHING, TaskKind.ZOMBIE_TURN, TaskKind.HERO_TURN, TaskKind.STRIKE, TaskKind.ROLL_BUILDING)
_OF_DRAWS = (TaskKind.REFILL, TaskKind.ZOMBIE_DRAW, TaskKind.HERO_DRAW)
_OF_FIGHTS = (TaskKind.OWN_FIGHTS, TaskKind.FIGHTS, TaskKind.FIGHT, TaskKind.JUDGE, TaskKind.END_FIGHT, TaskKind.WOUND)
_OF_USES = (TaskKind.EFFECT, TaskKind.BREAK_CHECK, TaskKind.LOSE)
QUESTIONS = [kind for kind in TaskKind if kind not in (*_OF_TURNS, *_OF_DRAWS, *_OF_FIGHTS, *_OF_USES)]


class Purpose(IntEnum):
    """What a Random Building is for."""

    FIRST_COUNTER = 0
    COUNTER = 1  # one whose building was destroyed
    NEW_HERO = 2
    TAKE_OVER = 3
    NEW_PIT = 4


places_counter = one_of(Purpose.FIRST_COUNTER, Purpose.COUNTER)


class Task(Record):
    """A unit of pending work. It lapses if its hero dies."""

    kind: TaskKind
    hero: I8  # or NOBODY
    what: I8  # a use, a moment, a purpose, a zombie or a place, as the rule that performs it says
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
    faith: I8  # the Faith card that lasts on a Holy hero, or NOBODY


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
    """A slot for a Zombie card that stays in play. `card` is NOBODY in an empty one."""

    card: I8
    does: Does
    site: I8  # a building, or a pit's space


class Fight(Record):
    used: I64  # the uses that are allowed once in a fight, and have been made
    hero: I8  # NOBODY outside a fight
    zombie: I8
    saw: I8  # the Chainsaw's card if it is in use, or NOBODY
    aside: I8  # dice picked for a reroll
    wins_ties: bool
    card_played: bool  # the zombies' one Fight card
    dice: Annotated[Array[Annotated[Array[I8], FACES]], 2]  # by side: how many show each number


class Tally(Record):
    """What a seat and its heroes have done in full view, for the stats. The zombies' seat counts only its cards."""

    cards_drawn: I16
    cards_played: I16
    searches: I16
    items: I16
    shots: I16
    fights_won: I16
    fights_lost: I16
    wounds: I16
    healed: I16


class Ways(Record):
    """Those of a space's `t.adjacent` that no wall cuts off, by their places in each word of it: see `ways_from`."""

    low: I16
    high: I16


class Survey(Record):
    """The distances to the goals that seldom move, and what they were worked out from. `distances.py` keeps it."""

    sets: I64  # of flares, counters and buildings
    ruins: StoredArea
    pits: StoredArea
    digits: Annotated[Array[Annotated[Array[StoredArea], 4]], SURVEYED]


class State(Record):
    core: Core

    # The task that is being performed, and its question.
    task: Task
    asking: bool  # it waits for an answer
    answered: bool  # it is being performed again, with the answer in `move` and `index`
    may_pass: bool
    moment: Moment  # whose uses are among the answers
    move: Move  # the kind of move of `answers`, and then of the one given
    index: I8
    depth: I8  # how many of `tasks` are in use
    answers: StoredArea  # the indices on offer, which need not be spaces

    turn: I8  # the sun track
    side: I8  # whose turn it is
    deaths: I8
    flares: I8  # the corners that have one
    roll: I8  # spaces left of the acting hero's move
    break_check: I8  # the highest roll that would have failed the last break check
    cornered: bool  # that Zombie card is in force

    standing: I8  # the heroes on the table
    to_act: I8  # the heroes who have yet to act in this turn
    sheltered: I8  # the heroes who entered in this Zombie turn, and are not attacked in it
    unused: I16  # the characters that can still enter
    walking: I32  # the zombies on the table
    unmoved: I32  # the zombies that may still take the step in progress
    held: I32  # the zombies that cannot move in this turn
    risen: I32  # the Zombie Heroes that rose in this turn, and do not fight in it
    fought: I32  # the zombies that the acting hero has taken on
    heroes: Annotated[Array[Hero], TEAM]
    zombies: Annotated[Array[Zombie], HORDE]
    fight: Fight

    decks: Annotated[Array[Deck], 2]
    hands: Annotated[Array[I64], MAX_SEATS]
    looked_at: I64  # the two cards of a thorough search
    exchanged: I64  # the items that have changed hands in this exchange
    returned: I64  # the cards that everyone saw go back into the Hero deck
    drawn_since: Annotated[Array[I8], MAX_SEATS]  # by seat: cards drawn since then, which may be among those
    lasting: Annotated[Array[Lasting], LASTING]
    counter_at: Annotated[Array[I8], COUNTERS]  # a building, or NOBODY
    counter_number: Annotated[Array[I8], COUNTERS]
    counters_shown: I8  # the counters that have been revealed

    # Sets of buildings, and then of spaces.
    buildings: I32  # on the table, and not destroyed
    destroyed: I32
    taken: I32  # Taken Over
    dark: I32  # Lights Out
    pits: StoredArea
    pits_left: StoredArea  # that have not yet had one of a spawn's left-overs
    indoors: StoredArea
    ruins: StoredArea
    survey: Survey

    # For the stats alone.
    tallies: Annotated[Array[Tally], MAX_SEATS]
    turns_begun: I16  # Zombie turns
    flares_found: I16
    zombies_placed: I16
    zombies_killed: I16

    tasks: Annotated[Array[Task], MAX_TASKS]  # a stack
    events: Annotated[Array[Event], MAX_EVENTS]

    # The layout, which never changes.
    boards: Annotated[Array[I8], QUARTERS]
    quarter: Annotated[Array[I8], BOARDS]  # in which each board lies, or NOBODY
    place_at: Annotated[Array[I8], SPACES]
    north_walls: Annotated[Array[I16], WIDTH]  # by row, the set of columns with a wall on that side
    west_walls: Annotated[Array[I16], WIDTH]
    ways: Annotated[Array[Ways], SPACES]


@rule
def has(members: int, member: int) -> bool:
    """Whether the set has this member. Unlike the engine's `has`, it takes NOBODY, who is in no set."""
    return member < 63 and members >> member & 1 == 1


@rule
def as_set(figure: int) -> int:
    return 0 if figure == NOBODY else 1 << figure


def members(bits: int) -> list[int]:
    return [member for member in range(bits.bit_length()) if bits >> member & 1]


@rule
def character_of(s: State, hero: int) -> int:
    return s.heroes[hero].character
