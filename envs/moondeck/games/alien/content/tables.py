"""The cards, characters and map as the rules read them: the record `Tables`, and the kinds that it holds."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import I8, I16, I32, I64, Array, Limits, Record, one_of, partition
from ..rules.actions import NUM_ACTIONS, Move
from . import sizes

# A perk is a lasting advantage from a character, a revealed item or a power. Each is one bit of a set.
PERKS = (
    *("armed", "sure_shot", "culler", "armored", "sealed", "handy", "fleet", "thorough", "authority", "influence"),
    *("confidant", "relentless", "trophy", "swift", "regenerates", "acid", "last_gasp"),
)
ARMED, SURE_SHOT, CULLER, ARMORED, SEALED, HANDY, FLEET, THOROUGH, AUTHORITY, INFLUENCE = (1 << k for k in range(10))
CONFIDANT, RELENTLESS, TROPHY, SWIFT, REGENERATES, ACID, LAST_GASP = (1 << k for k in range(10, len(PERKS)))


class Team(IntEnum):
    GOOD = 0
    BAD = 1
    ALIEN = 2
    INFECTED = 3  # the one Team card that is never dealt as a role
    UNKNOWN = 4  # in place of a card that has not been seen


class Exposure(IntEnum):
    HARMLESS = 0
    RADIATION = 1
    INFECTION = 2


class MainLine(IntEnum):
    """The first two Objective cards, one of which is on every ballot until both are done."""

    READYING = 0
    COPYING = 1


class Does(IntEnum):
    """The kinds of effect. `text/cards.py` has each in words."""

    NOTHING = 0
    ATTACK = 1
    GIVE = 2
    IMPEACH = 3  # call a vote on its quarantine
    HEAL = 4
    WOUND = 5
    EXPOSE = 6
    SCAN = 7
    DISCLOSE = 8
    PURGE = 9
    CLEANSE = 10
    TEST = 11
    MUTUAL_TEST = 12
    DRAW_ITEMS = 13
    DRAW_PLOTS = 14
    STEAL = 15
    STUN = 16
    SHUN = 17
    MADDEN = 18
    FUMBLE = 19
    FORGET = 20
    HASTEN = 21
    TO_SHUTTLE = 22
    TRAVEL = 23
    SPAWN = 24
    HATCH = 25
    BURN = 26
    BLAST = 27
    CULL = 28
    SACRIFICE = 29
    SURVEY = 30
    CHART = 31
    READY = 32
    AWARD = 33
    UNMASK = 34
    KARMA = 35
    DODGE = 36
    REFUSE = 37
    RIPOSTE = 38
    COUNTER = 39


class Aim(IntEnum):  # whom or what an effect acts on
    SELF = 0
    ALL_HERE = 1
    ALL = 2
    OTHER_HERE = 3
    ANYONE_HERE = 4
    OTHER_ANYWHERE = 5
    NEXT_ROOM = 6
    ANY_ROOM = 7


class Side(IntEnum):  # who may play a Plot card
    HUMAN = 0  # anyone but the revealed Alien
    ANY = 1
    GOOD = 2
    BAD = 3
    ALIEN = 4


class Who(IntEnum):  # whom an Event strikes
    EVERYONE = 0
    ALONE = 1
    CROWDED = 2


class Condition(IntEnum):  # what an Event changes for its round
    NONE = 0
    DARK = 1
    NOISE = 2
    POD_FAULT = 3
    FRENZY = 4


is_aliens_side = one_of(Team.ALIEN, Team.INFECTED)
is_main_line = one_of(MainLine)
chooses_character = one_of(Aim.OTHER_HERE, Aim.ANYONE_HERE, Aim.OTHER_ANYWHERE)
chooses_room = one_of(Aim.NEXT_ROOM, Aim.ANY_ROOM)
partition(Aim, chooses_character, chooses_room, (Aim.SELF, Aim.ALL_HERE, Aim.ALL))
is_test = one_of(Does.TEST, Does.MUTUAL_TEST)
is_response = one_of(Does.KARMA, Does.DODGE, Does.REFUSE, Does.RIPOSTE, Does.COUNTER)
shows_team_card = one_of(Side.GOOD, Side.BAD, Side.ALIEN)
partition(Side, shows_team_card, (Side.HUMAN, Side.ANY))

# Other records name an effect by its index in `Tables.effects`. These come first.
NO_EFFECT, ATTACKING, GIVING, IMPEACHING = range(4)
MAX_EFFECTS = 64


class Effect(Record):
    does: Does
    aim: Aim
    amount: I8  # for AWARD, the kind of card


class Character(Record):
    perks: I32
    health: I8
    inventory: I8
    plot: I8
    threshold: I8
    action: I8


class Item(Record):
    cards: I64  # its copies
    perks: I32
    use: I8
    on_reveal: I8
    kept: bool  # after its use


class Plot(Record):
    cards: I64
    side: Side
    effect: I8


class Power(Record):
    perks: I32
    action: I8


class Penalty(Record):
    effect: I8
    bad_may_cancel: bool


class Tile(Record):
    uses: Annotated[Array[I8], sizes.ROOM_USES]
    searches: I8
    finds: I8  # items that a search draws
    hazard: bool  # exploring it always brings Exposure


class Objective(Record):
    tiles: Annotated[Array[I8], 2]
    sites: I8  # 1 or 2
    item: I8  # that work at the first site needs, or NOBODY
    rounds: I8
    from_round: I8
    reward: I8


class EventCard(Record):
    effect: I8
    who: Who
    tile: I8  # or NOBODY
    unless: I8  # a kind of item, or NOBODY
    condition: Condition


class Tables(Record):
    limits: Limits
    bad_humans: I8
    insertion_team: I8
    crew: I8
    alien_health: I8  # on revealing, besides the round's number
    infects_from: I8  # the first round in which the hidden Alien can

    first_action: Annotated[Array[I16], len(Move)]
    move_of: Annotated[Array[I8], NUM_ACTIONS]
    neighbours: Annotated[Array[I16], sizes.ROOMS]
    distance: Annotated[Array[Annotated[Array[I8], sizes.ROOMS]], sizes.ROOMS]  # through any rooms

    effects: Annotated[Array[Effect], MAX_EFFECTS]
    characters: Annotated[Array[Character], sizes.CHARACTERS]
    items: Annotated[Array[Item], sizes.ITEM_KINDS]
    plots: Annotated[Array[Plot], sizes.PLOT_KINDS]
    powers: Annotated[Array[Power], sizes.POWERS]
    penalties: Annotated[Array[Penalty], sizes.PENALTIES]
    tiles: Annotated[Array[Tile], sizes.ROOMS]
    event_cards: Annotated[Array[EventCard], sizes.EVENTS]
    objectives: Annotated[Array[Objective], sizes.OBJECTIVES + sizes.EVENTS]  # the cards, then the Events' lower halves
    item_kind: Annotated[Array[I8], sizes.MAX_DECK]  # by card
    plot_kind: Annotated[Array[I8], sizes.MAX_DECK]
    exposure_deck: Annotated[Array[I8], sizes.EXPOSURE_CARDS]
    inventory_cards: I64  # every item but the objective cards
    plot_cards: I64
    face_up_powers: I16  # a set: those that are turned up as the Alien reveals
    acid_power: I16
    bad_reveal: I8  # the effect of revealing as a Bad Human

    # The kinds of item and the tiles that the rules name.
    rifle: I8
    explosive: I8
    evidence: I8
    lab: I8
    nest: I8
