"""This game's part of a move's features. docs/long-cold-numbers.md defines their terms."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import F32, Array, Record
from ...common.content.profiles import BLANK, traits
from ...common.encoding.fields import CommonFeatures, Target, Verb, names_by_number
from ..content.catalog import ColdCatalog
from ..content.packing import more_traits

Traits = Annotated[Array[F32], tuple(traits(BLANK, [], ColdCatalog.FIGHTING))]
MoreTraits = Annotated[Array[F32], tuple(more_traits(BLANK))]


class ColdVerb(IntEnum):
    COMPANION = 26
    SCOUT_JOINT = 27
    DISCARD = 28
    GIVE = 29
    TRAVEL = 30
    LEAVE = 31
    RAID = 32
    ENDURE = 33
    PAY_OFF = 34
    CHOOSE_PLAYER = 35
    RECRUIT = 36
    EXCHANGE_OR_GIVE_UP = 37
    LOSE = 38
    CARRY_OR_TAKE_BACK = 39
    HIT_IN_DISCARD_PILE = 40
    ROUSE = 41
    DISMISS = 42


class ColdTarget(Target):
    discarded: Annotated[F32, "one of its figures was discarded"]
    delayed: Annotated[F32, "it is delayed"]
    kills: Annotated[F32, "this move sends it back to the zombie pile"]
    drives_off: Annotated[F32, "this move sends it to the discard pile"]
    can_finish: Annotated[F32, "the effect can finish it"]


class Origin(Record):
    expansion: Annotated[F32, "the card is the expansion's"]
    joint: Annotated[F32, "it lies in the joint row"]
    starting: Annotated[F32, "it is a starting card"]
    carriable: Annotated[F32, "the aftermath could carry it"]
    wanted_later: Annotated[F32, "a later mission wants it"]


class ZombieFacts(Record):
    level: Annotated[F32, "the zombie card's level / 4"]
    figures: Annotated[F32, "its figures / 8"]
    keywords: Annotated[Array[F32], ("ambush", "unkillable", "relentless", "savage", "revealed"), "those that it has"]
    delayed: Annotated[F32, "it arrives delayed"]


class Help(Record):
    aimed: Annotated[F32, "the move is aimed at another player"]
    could_aim: Annotated[F32, "it could be"]
    stopped: Annotated[F32, "wounds that it could spare there / 3"]
    saves_life: Annotated[F32, "that would save a life"]
    killed: Annotated[F32, "figures that it could kill or remove there / 6"]
    healed: Annotated[F32, "wounds that it could heal there / 2"]


class MoveFeatures(CommonFeatures):
    verb: Annotated[Array[F32], names_by_number(Verb, ColdVerb), "one-hot"]
    traits: Annotated[Traits, "of the card; for a use, of the card with that ability alone"]
    enemy: ColdTarget
    more_traits: Annotated[MoreTraits, "of the card"]
    origin: Origin
    zombie: ZombieFacts
    help: Help
