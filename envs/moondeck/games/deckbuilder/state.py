"""A game in progress, and the numbering of actions, endings and events."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import FIRST_ENDING, I8, I16, I64, Array, Core, Event, Record
from moondeck.games.deckbuilder.tables import ABILITIES, CARD_FACES, LEVELS, MAX_ENEMIES, SLOTS, SORTS, Task

MAX_FRAMES = 8
MAX_EVENTS = 48

# Actions. 0 is `pass`, and the words follow.
EXPLORE, ARM, LEG, TOP, BOTTOM, COUNT_SAVED, TAKE_TOP, SUPPRESS = range(1, 9)
ATTACK = SUPPRESS + LEVELS  # this block and the next go by place in the enemy area
TARGET = ATTACK + MAX_ENEMIES
BY_FACE = TARGET + MAX_ENEMIES  # the rest are blocks, with an action for each face that a player card may have
PLAY, RETRIEVE, PREPARE, CHOOSE, USE = range(5)  # USE is the first of one block for each ability
BLOCKS = USE + ABILITIES
NUM_ACTIONS = BY_FACE + BLOCKS * CARD_FACES

BOTH_WOUNDS = 1 << ARM | 1 << LEG

WON, DIED, OUT_OF_TIME = range(FIRST_ENDING, FIRST_ENDING + 3)


class Happening(IntEnum):
    """An event's subject is a face, where it has one. Its kind is one of these, plus PER_SEAT times its seat."""

    STARTED = 0
    TURN = 1
    DREW = 2
    WAVE = 3
    SHORT_PILE = 4
    SHUFFLED = 5
    PLAYED = 6
    DEPLOYED = 7
    PAID = 8
    EXPLORED = 9
    AMBUSHED = 10
    RETRIEVED = 11
    PREPARED = 12
    LOADED = 13
    USED = 14
    REACTED = 15
    SPENT_AMMO = 16
    UNLOADED = 17
    DISCARDED = 18
    DESTROYED = 19
    BURIED = 20
    RECOVERED = 21
    HIT = 22
    BASHED = 23
    KILLED = 24
    DRIVEN_OFF = 25
    CURED = 26
    SUPPRESSION = 27
    SUPPRESSED = 28
    ATTACKED = 29
    PREVENTED = 30
    WOUNDED = 31
    HEALED = 32
    SAVED = 33
    COUNTED = 34
    ENDED_TURN = 35


PER_SEAT = 256


class Pile(Record):
    """Face down. Its sets hold only what everyone knows."""

    members: I64
    doubtful: I64  # members of an area deck that may have gone, unseen, into the draw deck
    placed: I64  # the cards whose place in it is known too
    order: Annotated[Array[I8], SLOTS]  # from the bottom up: the only hidden part of the game
    size: I8


class Enemy(Record):
    slot: I8
    size: I8
    lethal: I8
    bashing: I8
    held: bool  # no attack is to come from it this turn
    keywords: I8


class Seat(Record):
    # Each card is in one of these sets, one of the two piles, or the enemy area.
    hand: I64
    discard: I64
    destroyed: I64
    explored: I64
    unprepared: I64
    prepared: I64
    ammo: I64
    legion: I64
    deck: Pile
    area: Pile
    enemies: Annotated[Array[Enemy], MAX_ENEMIES]  # in order of arrival
    enemy_count: I8

    faces: Annotated[Array[I8], SLOTS]
    sorts: Annotated[Array[I64], SORTS]  # follows `faces`
    holders: Annotated[Array[I8], SLOTS]  # for a card in `ammo`: its weapon
    used: I64  # once-a-turn cards, this turn
    rescued: I64  # every card that has been saved

    number: I8
    character: I8
    wave: I8
    first_wave: I8
    first_area: I8  # the area deck's size after set-up
    wounds: I16  # a set of the words that name them
    shield: I8  # wounds still to be prevented this turn
    suppression: I16
    saved: I16
    killed: I16  # by size
    medical_uses: I16
    cured: I16


class Frame(Record):
    """A step of an action that is under way. The top frame goes first."""

    cards: I64  # for REACT: those yet to react; for some others, those to choose from
    left: I16  # how many more times, at most
    least: I16  # and at least, as far as there is anything to choose
    task: Task
    card: I8  # the slot that it concerns, or NOBODY
    seat: I8  # whose step it is
    on: I8  # the seat whose enemies or wounds it is about
    keeps_prepared: bool  # for CARRY
    reacting: bool  # a reaction that has not been taken up yet


class State(Record):
    core: Core
    missions_asked: I64  # by the user, for this game alone; `setup` consumes both
    characters_asked: I64
    turn: I16
    mission: I8
    depth: I8
    frames: Annotated[Array[Frame], MAX_FRAMES]
    seats: Annotated[Array[Seat], 1]
    events: Annotated[Array[Event], MAX_EVENTS]
