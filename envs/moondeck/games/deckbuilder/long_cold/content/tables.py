"""The capacities of this game's records, and its tables, with room for the expansion and for campaigns."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import F32, I8, I16, I32, I64, Array, Record
from ...common.content.tables import (
    CHARACTERS,
    LEVELS,
    MISSIONS,
    SLOTS,
    Card,
    CardPowers,
    Character,
    Mission,
    Profile,
    Tables,
)

SEATS = 3
CARD_FACES = 96
FACES = 127  # NOBODY is none of them
ZOMBIE_FACES = FACES - CARD_FACES
MAX_ZOMBIES = 20
MAX_FIGURES = 8
JOINT_CARDS = 4
FIRST_JOINT = SLOTS - JOINT_CARDS  # the joint deck's scouted cards show in these last slots of every seat
CARRIES = 2
ROUTES = 4  # the three chapters, then the option `campaign`
MAX_ROUTE = 48
MORE_TRAITS = 13
GEAR = 8
MAX_TASKS = 12
MAX_EVENTS = 80

# Keywords of a zombie card. UNREVEALED lasts until its effect has been resolved.
AMBUSH, UNKILLABLE, RELENTLESS, SAVAGE, UNREVEALED = (1 << bit for bit in range(5))


class ColdWhen(IntEnum):
    USING = 7  # another card


class ColdMeasure(IntEnum):
    DRAWN = 8
    PROGRESS = 9
    STASHED = 10
    LEFT = 11
    TRAVELS = 12
    RAIDED = 13


class Among(IntEnum):
    """Where an aftermath finds the cards that may be carried over."""

    PLAY = 0
    PREPARED = 1  # these stay prepared
    OWNED = 2
    ANYWHERE = 3


class StashUse(IntEnum):
    NONE = 0
    AWAY = 1
    DECK = 2


class ZombieText(Record):
    keywords: I8
    delayed: bool
    bribe: I8  # the cards that its owner may pay to remove it; 0 for no such offer
    effect: I8  # the kind of task that revealing it pushes
    amount: I8
    of: I16


class Carry(Record):
    count: I8
    among: Among
    of: I16


class ColdMission(Mission):
    sorts: Annotated[Array[I32], FACES]
    left_out: Annotated[Array[I8], FACES]  # by face, as `without` and `explored` are by slot
    starts_explored: Annotated[Array[I8], FACES]
    measures: I32  # the set of those in its goal
    expansion: bool
    per_player: bool
    without_enemies: Annotated[Array[I8], LEVELS]
    rest_in_area: bool
    reversed_pile: bool
    single_pass: bool
    area_keeps: I8
    retrieves_to_hand: bool
    retrieve_surcharge: I8
    one_card_per_save: bool
    biting_cold: bool
    blizzard: bool
    giving: bool
    follows: I8  # a mission, or NOBODY
    stash_use: StashUse
    stash_size: I8  # for when there is no stash to use
    carries: Annotated[Array[Carry], CARRIES]


class ColdCharacter(Character):
    special: I64
    faces: Annotated[Array[I8], SLOTS]


class ColdProfile(Profile):
    more_traits: Annotated[Array[F32], MORE_TRAITS]
    gear: Annotated[Array[F32], GEAR]


class Route(Record):
    """The missions of a campaign."""

    length: I8
    missions: Annotated[Array[I8], MAX_ROUTE]


class ColdTables(Tables):
    """From bit MISSIONS on, `missions_drawn` holds routes."""

    cards: Annotated[Array[Card], FACES]
    characters: Annotated[Array[ColdCharacter], CHARACTERS]  # type: ignore[assignment]
    missions: Annotated[Array[ColdMission], MISSIONS]  # type: ignore[assignment]
    profiles: Annotated[Array[ColdProfile], CARD_FACES]  # type: ignore[assignment]
    shares: Annotated[Array[F32], CARD_FACES]
    powers: Annotated[Array[CardPowers], CARD_FACES]
    texts: Annotated[Array[ZombieText], FACES]
    printed: Annotated[Array[I8], SLOTS]  # the base game's card in each slot
    stock: Annotated[Array[I8], FACES]  # the expansion's copies
    held_out: Annotated[Array[I8], CARD_FACES]  # 1 for each face that the option `without` names
    routes: Annotated[Array[Route], ROUTES]
    characters_by_seat: Annotated[Array[I32], SEATS]
    character_count: I8
    retries: I8
    hardcore: bool
