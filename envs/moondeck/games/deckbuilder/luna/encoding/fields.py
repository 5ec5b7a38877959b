"""This game's part of an observation, and of a move's features. docs/luna-numbers.md defines their terms."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import F32, Array, Axis, Record
from ...common.content.entries import by_name
from ...common.content.profiles import BLANK, powers, traits
from ...common.content.sizes import MAX_ENEMIES, SLOTS
from ...common.encoding.fields import Arms, CommonFeatures, CommonObservation, Target, Verb, Zone, names_by_number
from ..content.catalog import LunaCatalog
from ..content.sizes import CARD_FACES
from ..rules.task_kinds import QUESTIONS

ByCard = Annotated[Array[F32], Axis("card", CARD_FACES)]
Powers = Annotated[Array[F32], tuple(powers(BLANK, LunaCatalog.FIGHTING))]
Traits = Annotated[Array[F32], tuple(traits(BLANK, [], LunaCatalog.FIGHTING))]
OBSERVED_QUESTIONS = sorted(QUESTIONS)


class LunaVerb(IntEnum):
    SUPPRESS = 2


class EnemyInPlay(Record):
    level: Annotated[F32, "its level / 4"]
    lethal: Annotated[F32, "its lethal damage / 4"]
    bashing: Annotated[F32, "its bashing damage / 4"]
    attacked: Annotated[F32, "it has attacked this turn"]


class LunaArms(Arms):
    suppression: Annotated[F32, "suppression / 6"]
    damage_ready: Annotated[F32, "the damage that the prepared cards could deal / 10"]


class Observation(CommonObservation):
    hand: Annotated[ByCard, "per card: the share of its copies that are in the hand"]
    deck: Annotated[ByCard, "in the draw deck"]
    discard: Annotated[ByCard, "in the discard pile"]
    area: Annotated[ByCard, "in the area deck"]
    explored: Annotated[ByCard, "explored"]
    unprepared: Annotated[ByCard, "in play, unprepared"]
    prepared: Annotated[ByCard, "prepared"]
    ammo: Annotated[ByCard, "under a weapon"]
    destroyed: Annotated[ByCard, "destroyed"]
    rounds: Annotated[ByCard, "per card: the ammunition under it / 8"]
    used: Annotated[ByCard, "per once-a-turn card: 1 if it has been used"]
    places: Annotated[ByCard, "per card whose place in the area deck is known: 1 - the cards on it / 64"]
    source: Annotated[ByCard, "the card that the open question comes from, one-hot"]
    enemies: Annotated[Array[EnemyInPlay], MAX_ENEMIES, "per place in the enemy area"]  # type: ignore[assignment]
    question: Annotated[Array[F32], (*by_name(OBSERVED_QUESTIONS), "none"), "the open question, one-hot"]
    pending: Annotated[Powers, "the powers of the card that is being retrieved or prepared"]
    powers: Annotated[Array[Powers], Zone, "the sums of the powers of the cards there"]
    arms: LunaArms


class GlobalState(Record):
    seen: Annotated[Observation, "the observation"]
    deck_order: Annotated[Array[F32], SLOTS, "per place in the draw deck, from the top: (its face + 1) / 64"]
    area_order: Annotated[Array[F32], SLOTS, "likewise for the area deck"]


class LunaTarget(Target):
    bashed: Annotated[F32, "it has bashing damage"]
    attacked: Annotated[F32, "it has attacked this turn"]
    kills: Annotated[F32, "this move kills it"]
    drives_off: Annotated[F32, "this move drives it off"]
    can_finish: Annotated[F32, "the damage left can finish it"]


class MoveFeatures(CommonFeatures):
    verb: Annotated[Array[F32], names_by_number(Verb, LunaVerb), "one-hot"]
    traits: Annotated[Traits, "of the card; for a use, of the card with that ability alone"]
    enemy: LunaTarget
