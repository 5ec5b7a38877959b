"""Cards, characters and missions as the rules read them: one record of fixed capacity, so new data compiles nothing.

A *face* is what is printed on a card, and indexes `Tables.cards`: player cards first, then enemies. A *slot* is one
physical card of a seat, and a set of cards is a bit set of slots. An effect or a mission can give a slot another face.
"""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import F32, I8, I16, I32, I64, Array, Limits, Record

# The capacities and the numbers that both games have.
SLOTS = 63  # what a bit set holds
MAX_ENEMIES = 24
LEVELS = 4
ABILITIES = 3  # of a card
TERMS = 5  # of a goal
MISSIONS = 48
CHARACTERS = 16
HAND = 5
LAST_WAVE = 20
ANY = SLOTS  # as an amount
TRAITS = 45
POWERS = 16
OWN_LENGTH = 1  # of an array that each game declares again, with the length that it needs

# The sorts of card that rules ask about. Each is an index into `Seat.sorts`.
# An instant has its effect when it is played, and is never in play. Each game has its own word for one.
INSTANT, PERSON, WEAPON, FIREARM, TRAP, VEHICLE, MEDICAL, SAVABLE, LOADABLE, BANNED, ENEMY = range(11)
OF_LEVEL = ENEMY + 1  # plus a level - 1: the enemies of that level
ACTING = OF_LEVEL + LEVELS  # plus an occasion: the cards that have an ability for it
IN_TERM = ACTING + 8  # plus k: the cards that count for term k of the goal. When leaves one of the 8 to a game.
SORTS = IN_TERM + TERMS


class When(IntEnum):
    """The occasions on which an ability acts."""

    USED = 0  # or played, for an instant
    PREPARED = 1
    WEAPON_PREPARED = 2
    TRAP_PREPARED = 3
    SAVING = 4
    WOUNDED = 5
    ALWAYS = 6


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
    """What a term of a goal counts."""

    SAVED = 0
    PREPARED = 1
    RESCUED = 2
    WAVE = 3
    EXPLORED = 4
    KILLED = 5
    MEDICAL_USES = 6
    CURED = 7


class Ability(Record):
    when: I8  # a When, or one of the game's own
    needs: Needs
    cost: Cost
    effect: I8  # a kind of task, or a standing effect
    amount: I8
    per_person: bool
    damages: bool  # its amount is dealt to enemies one at a time
    aimed: bool  # the standing effect AIM adds to its amount
    of: I16  # the types of card that it concerns, as in `Card.types`


class Card(Record):
    level: I8  # 0 for a player card
    size: I8  # of an enemy: its health when it enters play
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


class CardPowers(Record):
    """What a player card adds to the sums over the place where it is."""

    amounts: Annotated[Array[F32], POWERS]


class Profile(Record):
    """A player card by what it does, ready to be copied into features."""

    traits: Annotated[Array[F32], TRAITS]
    traits_by_ability: Annotated[Array[Annotated[Array[F32], TRAITS]], ABILITIES]


class Term(Record):
    """One condition of a goal."""

    measure: I8  # a Measure, or one of the game's own
    amount: I16
    counts_character: bool


class Mission(Record):
    wave: I8
    last_wave: I8
    onslaught_wave: I8  # on which the whole enemy pile comes; 0 for none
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
    sorts: Annotated[Array[I32], OWN_LENGTH]  # per face: a bit set of sorts


class Character(Record):
    cards: I64  # all that it plays with: every slot but those of cards that are held out
    deck: I64
    in_play: I64


class Tables(Record):
    limits: Limits
    missions_drawn: I64  # the set of those that a game is drawn from
    mission_weights: Annotated[Array[I32], SLOTS]  # by member of that set
    character_weights: Annotated[Array[I32], CHARACTERS]
    wave_offset: I8
    extra_enemies: I8  # in each starting deck
    slot_count: I8
    cured_face: I8
    cards: Annotated[Array[Card], OWN_LENGTH]
    characters: Annotated[Array[Character], CHARACTERS]
    missions: Annotated[Array[Mission], OWN_LENGTH]
    profiles: Annotated[Array[Profile], OWN_LENGTH]
    # By player card too. Every observation reads most of these, so they lie close together.
    shares: Annotated[Array[F32], OWN_LENGTH]  # of all its copies that one is
    powers: Annotated[Array[CardPowers], OWN_LENGTH]
