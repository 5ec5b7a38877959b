"""Cards, characters and missions as the rules read them: one record of fixed capacity, so new data compiles nothing.

A *face* is what is printed on a card, and indexes `Tables.cards`. A *slot* is one physical card of a seat, and a set of
cards is a bit set of slots. An effect or a mission can give a slot another face.
"""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import F32, I8, I16, I32, I64, Array, Limits, Record

SLOTS = 63  # what a bit set holds
CARD_FACES = 48  # player cards come first, and each has its action numbers
FACES = 60  # then enemies
MAX_ENEMIES = 24
LEVELS = 4
ABILITIES = 3
TERMS = 5
MISSIONS = 48
CHARACTERS = 16
HAND = 5
LAST_WAVE = 20
ANY = SLOTS  # as an amount
TRAITS = 45
POWERS = 16


class Task(IntEnum):
    """What a frame has left to do. Cards' effects are among these, under the names that packs use.

    In each group, those after the gap are The Long Cold's alone.
    """

    # These ask for an enemy,
    LETHAL = 0
    BASHING = 1
    DISCARD_ENEMY = 2
    KILL_ENEMY = 3
    RAM = 4
    CURE = 5

    REMOVE = 6
    DELAY = 7
    REVEAL = 8

    # these for a card,
    SAVE = 9
    RETRIEVE = 10
    RECOVER = 11
    PREPARE = 12
    LOAD = 13
    BECOME_AMMO = 14
    PAY = 15
    SPEND_AMMO = 16
    GUARD = 17
    DESTROY_WEAPON = 18
    DESTROY_DISCARD = 19
    PICK_EXPLORED = 20
    PICK_WEAPON = 21

    RECALL = 22
    FETCH = 23
    EXCHANGE = 24
    LOSE = 25
    SCATTER = 26
    RAID = 27
    COLD = 28
    BLIZZARD = 29
    CARRY = 30
    TAKE_BACK = 31
    GIVE_UP = 32
    KILL_DISCARDED = 33
    REMOVE_DISCARDED = 34
    ROUSE = 35
    WAKE = 36
    DISMISS = 37

    # these for a word,
    HEAL = 38
    EXPLORE = 39
    WOUND = 40
    BURY = 41
    REWARD = 42

    WHOM = 43
    RECRUIT = 44

    # and these for nothing.
    SUPPRESSION = 45
    KILL_ALL = 46
    PREVENT = 47
    ARRIVE = 48
    TURN_UPRIGHT = 49
    REACT = 50
    STRIKE = 51
    SHUFFLE = 52
    BEGIN = 53

    DRAW = 54
    TAKE_TOP = 55
    SEARCH = 56
    CALL = 57
    SCOUT = 58
    SHUFFLE_AREA = 59
    BLOW_AWAY = 60
    BRIBE = 61
    THREATEN = 62
    GIVE = 63
    NEXT_SEAT = 64
    DRAW_HAND = 65
    NEW_TURN = 66
    NEW_MISSION = 67
    NEW_ZOMBIE = 68
    SET_UP = 69
    LAY_OUT = 70
    FAIL = 71

    # Standing effects, which never make a frame.
    AIM = 72
    FREE_PERSONS = 73

    WOUND_SPACE = 74


ASKS_CARD, ASKS_WORD, ASKS_NOTHING = int(Task.SAVE), int(Task.HEAL), int(Task.SUPPRESSION)


class When(IntEnum):
    USED = 0  # or played, for a maneuver
    PREPARED = 1
    WEAPON_PREPARED = 2
    TRAP_PREPARED = 3
    SAVING = 4
    WOUNDED = 5
    ALWAYS = 6
    USING = 7


class Cost(IntEnum):
    NONE = 0
    DISCARD = 1
    DESTROY = 2
    CARD = 3
    AMMO = 4
    BURY = 5


class Needs(IntEnum):
    NOTHING = 0
    LEG = 1
    NO_ENEMIES = 2


class Measure(IntEnum):
    SAVED = 0
    PREPARED = 1
    RESCUED = 2
    WAVE = 3
    EXPLORED = 4
    KILLED = 5
    MEDICAL_USES = 6
    CURED = 7
    # The Long Cold's alone.
    DRAWN = 8
    PROGRESS = 9
    STASHED = 10
    LEFT = 11
    TRAVELS = 12
    RAIDED = 13


# Sorts of card, each an index into `Seat.sorts`. The last three start ranges: by level - 1, by When, and by goal term.
MANEUVER, PERSON, WEAPON, FIREARM, TRAP, VEHICLE, MEDICAL, SAVABLE, LOADABLE, BANNED, ENEMY, OF_LEVEL = range(12)
ACTING = OF_LEVEL + LEVELS
IN_TERM = ACTING + len(When)
SORTS = IN_TERM + TERMS


class Ability(Record):
    when: When
    needs: Needs
    cost: Cost
    effect: Task
    amount: I8
    per_person: bool
    of: I16  # the types of card that it concerns, as in `Card.types`


class Card(Record):
    level: I8  # 0 for a player card
    size: I8  # of an enemy: the damage that gets rid of it
    types: I16  # a bit set
    retrieve: I8
    prepare: I8
    prepare_with: I8  # a face, or NOBODY
    load: I8  # ammunition that preparing it takes; ANY means any number, or none
    saves: I8
    destroyed_when_saved: bool
    once_a_turn: bool
    ability_count: I8
    abilities: Annotated[Array[Ability], ABILITIES]


class Profile(Record):
    """A player card by what it does, ready to be copied into features and summed into observations."""

    share: F32  # of all its copies that one is
    powers: Annotated[Array[F32], POWERS]
    traits: Annotated[Array[F32], TRAITS]
    traits_by_ability: Annotated[Array[Annotated[Array[F32], TRAITS]], ABILITIES]


class Term(Record):
    """One condition of a goal."""

    measure: Measure
    amount: I16
    counts_character: bool


class Mission(Record):
    wave: I8
    last_wave: I8
    onslaught_wave: I8  # on which the whole Dark Legion pile comes; 0 for none
    enemies_in_deck: I8
    enemies_in_area: Annotated[Array[I8], LEVELS]
    pick_explored: I8
    pick_weapons: I8
    saves_at_once: I8
    saving_destroys_weapon: bool
    saving_retrieves: bool
    term_count: I8
    terms: Annotated[Array[Term], TERMS]
    without: I64
    explored: I64
    prepared: I64
    turned: I64
    placed: Annotated[Array[I8], SLOTS]  # per slot: its place in the area deck, from 1 at the top; or 0
    faces: Annotated[Array[I8], SLOTS]
    sorts: Annotated[Array[I32], FACES]  # per face: a bit set of sorts


class Character(Record):
    deck: I64
    in_play: I64


class Tables(Record):
    limits: Limits
    missions_drawn: I64  # bit sets of those that a game is drawn from
    characters_drawn: I64
    wave_offset: I8
    extra_heretics: I8
    removed_heretics: I8
    slot_count: I8
    cured_face: I8
    cards: Annotated[Array[Card], FACES]
    characters: Annotated[Array[Character], CHARACTERS]
    missions: Annotated[Array[Mission], MISSIONS]
    profiles: Annotated[Array[Profile], CARD_FACES]
