"""What is fixed for a whole game: the grid, the boards, the heroes, the cards and the options."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import I8, I16, I32, I64, Array, Limits, Record
from moondeck.games.airstrike.actions import NUM_ACTIONS, Move
from moondeck.games.airstrike.areas import KeptArea
from moondeck.games.airstrike.sizes import (
    BOARDS,
    CHARACTERS,
    KINDS,
    MAX_CARDS,
    MAX_DOORS,
    PLACES,
    QUARTERS,
    SPACES,
    TEAM,
    USES,
    WIDTH,
)


class Moment(IntEnum):
    """When cards and abilities may be used."""

    NEVER = 0
    FREE = 1  # outside a fight. The next three are such moments too.
    HERO_START = 2
    MOVE_ACTION = 3
    BEFORE_MOVE = 4
    SHOOT = 5
    CARD = 6  # a Zombie card was played
    FIGHT_CARD = 7
    WOUND = 8
    LOSING_GUN = 9
    BEATEN = 10
    FIGHT = 11  # both sides' moment. Those before are the heroes', and those after the zombies'.
    ZOMBIE_START = 12
    MOVING = 13
    ZOMBIE_END = 14
    MOVE_ROLL = 15
    GUN_KILL = 16
    BREAK_CHECK = 17
    FAITH = 18


class Does(IntEnum):
    # To the fight.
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
    # Ranged attacks, which hit on `amount` or more.
    SHOOT = 13
    BLAST = 14
    BURN = 15
    # The heroes' others. The zombies cancel too.
    CANCEL = 16
    PRAY = 17
    HEAL = 18
    RUMMAGE = 19
    RECYCLE = 20
    HOLD = 21
    # The zombies' others.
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
    # Lasting.
    TAKE_OVER = 35
    NEW_PIT = 36
    DARKEN = 37
    RAIN = 38
    SMOKE = 39


class Aim(IntEnum):
    NOTHING = 0
    WOUNDED = 1
    WOUNDED_NEARBY = 2
    HERO_INDOORS = 3
    IN_SIGHT = 4
    MOBILE_ZOMBIE = 5
    UNMOVED_ZOMBIE = 6
    OWN_DIE = 7
    ANY_DIE = 8
    LASTING = 9
    LIT_BUILDING = 10
    BY_A_RUIN = 11


class Trait(IntEnum):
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
    """One thing that a card or a hero can do."""

    does: Does
    aim: Aim
    side: I8
    kind: I8  # of card, or NOBODY for an ability of `character`
    character: I8
    option: I8  # which of that card's or hero's uses it is
    amount: I8
    reach: I8
    breaks: I8
    jams: I8
    sturdier_with: I8
    traits: I16  # who may have a fight cancelled, or whose healing returns the card to the deck
    once: bool  # in a fight
    spent: bool  # the item is discarded
    from_hand: bool


class Character(Record):
    health: I8
    start: I8
    starts_with: I8
    picks_up: I8
    traits: I16
    at_home: I32  # places


class Place(Record):
    board: I8
    numbers: I8  # how many
    pick_up: I8
    spaces: Annotated[Array[KeptArea], QUARTERS]
    around: Annotated[Array[KeptArea], QUARTERS]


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
    adjacent: Annotated[Array[KeptArea], SPACES]
    apart: Annotated[Array[Annotated[Array[I8], SPACES]], SPACES]
    boards: Annotated[Array[Board], BOARDS]
    places: Annotated[Array[Place], PLACES]
    characters: Annotated[Array[Character], CHARACTERS]

    uses: Annotated[Array[Use], USES]
    uses_at: Annotated[Array[Annotated[Array[I64], len(Moment)]], 2]  # by side, as sets
    hand_uses: I64
    first_use: Annotated[Array[I8], KINDS]
    kind_of: Annotated[Array[Annotated[Array[I8], MAX_CARDS]], 2]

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
