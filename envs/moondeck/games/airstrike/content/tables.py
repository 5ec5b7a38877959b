"""What is fixed for a whole game: the grid, the boards, the heroes, the cards and the options.

The enums are the keywords in which the data files describe cards and heroes.
"""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import I8, I16, I32, I64, NOBODY, Array, Limits, Record, one_of, partition
from ..rules.actions import NUM_ACTIONS, Move
from .areas import StoredArea
from .sizes import BOARDS, CHARACTERS, KINDS, MAX_CARDS, MAX_DOORS, PLACES, QUARTERS, SPACES, TEAM, USES, WIDTH


class Moment(IntEnum):
    """When cards and abilities may be used: a use's `when`."""

    NEVER = 0  # the card is played as it is drawn
    FREE = 1  # any time outside a fight, which includes the next three
    HERO_START = 2
    MOVE_ACTION = 3
    BEFORE_MOVE = 4  # of the zombies
    SHOOT = 5
    CARD = 6  # a Zombie card was played
    FIGHT_CARD = 7
    WOUND = 8
    LOSING_GUN = 9
    BEATEN = 10  # a hero won a fight, and the zombie still stands
    FIGHT = 11
    ZOMBIE_START = 12
    MOVING = 13  # the zombies are
    ZOMBIE_END = 14
    MOVE_ROLL = 15
    GUN_KILL = 16
    BREAK_CHECK = 17  # an item passed one
    FAITH = 18  # that card was played


is_free = one_of(Moment.FREE, Moment.HERO_START, Moment.MOVE_ACTION, Moment.BEFORE_MOVE)
follows_card = one_of(Moment.CARD, Moment.FIGHT_CARD, Moment.FAITH)

# Which side is asked first. Only in a fight can both use cards.
_HERO_REACTIONS = (Moment.CARD, Moment.FIGHT_CARD, Moment.WOUND, Moment.LOSING_GUN, Moment.BEATEN)
_ZOMBIE_REACTIONS = (Moment.MOVE_ROLL, Moment.GUN_KILL, Moment.BREAK_CHECK, Moment.FAITH)
zombies_first = one_of(Moment.FIGHT, Moment.ZOMBIE_START, Moment.MOVING, Moment.ZOMBIE_END, _ZOMBIE_REACTIONS)
partition(Moment, zombies_first, one_of(Moment.NEVER, is_free, Moment.SHOOT, _HERO_REACTIONS))


class Does(IntEnum):
    """The effect of a use: its `does`. rules/effects.py carries each out, and text/cards.py has it in words."""

    ADD_DICE = 0
    SAW = 1
    EMBOLDEN = 2
    FAITH = 3
    REROLL_OWN = 4
    REROLL_THEIRS = 5
    REROLL_ONE = 6
    RAISE_DIE = 7
    LOWER_DIE = 8
    RAISE_BEST = 9
    WIN_TIE = 10
    CANCEL_FIGHT = 11
    FINISH_OFF = 12
    SHOOT = 13
    BLAST = 14
    BURN = 15
    CANCEL = 16
    PRAY = 17
    HEAL = 18
    RUMMAGE = 19
    RECYCLE = 20
    HOLD = 21
    SHAMBLE = 22
    DRAW = 23
    AMBUSH = 24
    MILL = 25
    ADVANCE = 26
    LURE = 27
    CORNER = 28
    SPAWN = 29
    CRAWL_OUT = 30
    RUIN_GUN = 31
    DOUBT = 32
    RECHECK = 33
    TRIP = 34
    TAKE_OVER = 35
    NEW_PIT = 36
    DARKEN = 37
    RAIN = 38
    SMOKE = 39


_ADDS_DICE = (Does.ADD_DICE, Does.SAW, Does.EMBOLDEN, Does.FAITH)
_CHANGES_DICE = (Does.REROLL_OWN, Does.REROLL_THEIRS, Does.REROLL_ONE, Does.RAISE_DIE, Does.LOWER_DIE, Does.RAISE_BEST)
changes_fight = one_of(_ADDS_DICE, _CHANGES_DICE, Does.WIN_TIE, Does.CANCEL_FIGHT, Does.FINISH_OFF)
is_lasting = one_of(Does.TAKE_OVER, Does.NEW_PIT, Does.DARKEN, Does.RAIN, Does.SMOKE)  # a Zombie card stays in play


class Aim(IntEnum):
    """What a use's target is chosen from: its `aim`."""

    NOTHING = 0
    WOUNDED = 1  # heroes
    WOUNDED_NEARBY = 2
    HERO_INDOORS = 3
    IN_SIGHT = 4  # zombies, which are also in range
    MOBILE_ZOMBIE = 5
    UNMOVED_ZOMBIE = 6
    OWN_DIE = 7
    ANY_DIE = 8
    LASTING = 9  # Zombie cards in play
    LIT_BUILDING = 10
    BY_A_RUIN = 11  # spaces


class Trait(IntEnum):
    """A hero's keyword or standing ability."""

    STUDENT = 0
    LAW_ENFORCEMENT = 1
    HOLY = 2
    STRANGE = 3
    YOUTH = 4
    NO_GUNS = 5
    WINS_TIES = 6
    FIGHTS_THROUGH = 7
    NURSE = 8
    RUNNER = 9
    THOROUGH = 10


class Use(Record):
    """One thing that a card or a hero can do. The meaning of `amount` depends on `does`."""

    does: Does
    aim: Aim
    side: I8
    kind: I8  # of card, or NOBODY for an ability of `character`
    character: I8
    option: I8  # which of that card's or hero's uses it is
    amount: I8
    reach: I8  # of a ranged attack
    breaks: I8  # the highest roll of the break check that loses the item, or 0 for no check
    jams: I8  # the highest attack roll that loses the gun
    sturdier_with: I8  # the kind of item that lowers `breaks` by 1
    traits: I16  # who may have a fight cancelled, or whose healing returns the card to the deck
    once: bool  # in a fight
    spent: bool  # the item is discarded
    from_hand: bool


class Character(Record):
    health: I8
    start: I8  # a place
    starts_with: I8  # a kind of card, or NOBODY
    picks_up: I8  # likewise: what the hero may take from the discards in place of a search
    traits: I16
    at_home: I32  # the places that give an extra fight die


class Place(Record):
    board: I8
    numbers: I8  # how many rolls of the second die make it the Random Building
    pick_up: I8  # the kind of card that may be taken from the discards here, or NOBODY
    spaces: Annotated[Array[StoredArea], QUARTERS]  # by the quarter of the table in which its board lies
    around: Annotated[Array[StoredArea], QUARTERS]


class Door(Record):
    inside: Annotated[Array[I8], QUARTERS]
    outside: Annotated[Array[I8], QUARTERS]


class Board(Record):
    building_by_roll: Annotated[Array[I8], 6]
    pit: Annotated[Array[I8], QUARTERS]
    door_count: I8
    doors: Annotated[Array[Door], MAX_DOORS]


class Tables(Record):
    limits: Limits
    hero_players: I8  # the zombies' seat is the one after theirs
    airstrikes: I8
    chosen_heroes: Annotated[Array[I8], TEAM]  # NOBODY leaves one to chance
    chosen_boards: Annotated[Array[I8], QUARTERS]
    first_action: Annotated[Array[I16], len(Move)]
    move_of: Annotated[Array[I8], NUM_ACTIONS]

    space_at: Annotated[Array[Annotated[Array[I8], WIDTH]], WIDTH]
    row: Annotated[Array[I8], SPACES]  # of its north-west square
    column: Annotated[Array[I8], SPACES]
    adjacent: Annotated[Array[StoredArea], SPACES]
    apart: Annotated[Array[Annotated[Array[I8], NOBODY + 1]], SPACES]  # steps as the crow flies; NOBODY is far
    boards: Annotated[Array[Board], BOARDS]
    places: Annotated[Array[Place], PLACES]
    characters: Annotated[Array[Character], CHARACTERS]

    uses: Annotated[Array[Use], USES]
    uses_at: Annotated[Array[Annotated[Array[I64], len(Moment)]], 2]  # by side and moment, a set of uses
    hand_uses: I64  # the uses of cards that are played from a hand
    first_use: Annotated[Array[I8], KINDS]
    kind_of: Annotated[Array[Annotated[Array[I8], MAX_CARDS]], 2]  # by side and card

    # Sets of one deck's cards.
    copies: Annotated[Array[I64], KINDS]
    deck: Annotated[Array[I64], 2]
    hand_cards: Annotated[Array[I64], 2]
    on_draw: Annotated[Array[I64], 2]
    fight_cards: I64
    carried: I64  # items that count toward the limit
    weapons: I64
    guns: I64
    flares: I64
    # Those with each perk.
    six_kills: I64
    lights_the_way: I64
    extra_die: I64
    wins_ties: I64
    scorches: I64
