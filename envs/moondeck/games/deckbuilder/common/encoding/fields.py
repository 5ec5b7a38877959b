"""The named parts of an observation, and of a move's features, as far as both games have them.

A field without a meaning only holds its place: each game declares it again, with its own length and names.
"""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Annotated, Any

from moondeck.authoring import F32, Array, Axis, Record
from ..content.entries import by_name
from ..content.tables import CHARACTERS, LEVELS, MISSIONS, OWN_LENGTH, Measure

Own = Annotated[Array[F32], OWN_LENGTH]
Zone = IntEnum("Zone", "HAND DECK DISCARD UNPREPARED PREPARED EXPLORED", start=0)
EnemyZone = IntEnum("EnemyZone", "DECK DISCARD AREA ENEMY_PILE", start=0)
ByLevel = Annotated[Array[F32], tuple(f"level {level + 1}" for level in range(LEVELS))]


def names_by_number(*enums: Iterable[IntEnum]) -> tuple[str, ...]:
    """For an array that members of several enums index."""
    names = {int(member): name for name, member in by_name(*enums).items()}
    return tuple(names.get(number, "unused") for number in range(max(names) + 1))


def as_tuple(values: Mapping[Any, int]) -> tuple[int, ...]:
    """A dict with numbers for keys, in a form that rules can look up."""
    return tuple(int(values.get(number, 0)) for number in range(max(values) + 1))


class Asked(Record):
    most: Annotated[F32, "answers at most / 6"]
    least: Annotated[F32, "answers at least / 3"]
    rewards: Annotated[F32, "rewards to come / 4"]


class DeckSizes(Record):
    deck: Annotated[F32, "cards in the draw deck / 30"]
    discard: Annotated[F32, "cards in the discard pile / 30"]
    player_cards: Annotated[F32, "player cards in either, or in the hand / 30"]


class Wounds(Record):
    arm: Annotated[F32, "the arm is wounded"]
    leg: Annotated[F32, "the leg is wounded"]
    next_is_fatal: Annotated[F32, "no space for a wound is left"]
    shield: Annotated[F32, "wounds still prevented this turn / 2"]


class Fight(Record):
    wounds_to_come: Annotated[Array[F32], ("1+", "2+", "3+", "4+"), "if every enemy that may attack does"]
    health: Annotated[F32, "the health of those enemies / 10"]
    largest: Annotated[F32, "the most that one of them has, as a share of the most that any enemy could"]
    resting: Annotated[F32, "enemies from which no attack is to come this turn / 3"]
    resting_health: Annotated[F32, "their health / 6"]
    fatal: Annotated[F32, "one of the wounds to come is fatal"]
    survivable: Annotated[F32, "wounds that could still be survived / 5"]


class Arms(Record):
    room_for_one: Annotated[F32, "one more weapon may be prepared"]
    room_for_two: Annotated[F32, "two more weapons may be prepared"]
    ammo: Annotated[F32, "ammunition / 6"]
    empty_weapon: Annotated[F32, "a prepared weapon has no ammunition"]


class Waves(Record):
    wave_of_10: Annotated[F32, "the wave / 10"]
    wave_of_20: Annotated[F32, "the wave / 20"]
    left: Annotated[F32, "waves left / 6"]
    reshuffles_next: Annotated[F32, "the next turn reshuffles"]
    turns_to_reshuffle: Annotated[F32, "turns until one does / 5"]
    pile_is_short: Annotated[F32, "the enemy pile will be short"]
    next_levels: Annotated[F32, "the next wave's levels / 30"]
    hand_enemies: Annotated[F32, "the next hand's expected enemies / 5"]
    hand_levels: Annotated[F32, "their levels / 10"]


class Missing(Record):
    some: Annotated[F32, "some of it is missing"]
    amount: Annotated[F32, "how much, on the measure's scale"]


class Nearness(Record):
    progress: Annotated[F32, "how near the goal is"]
    met: Annotated[F32, "the goal is met"]
    one_missing: Annotated[F32, "the goal lacks just 1"]
    area: Annotated[F32, "cards in the area deck / 35"]
    area_wanted: Annotated[F32, "the share of them that the goal wants"]


class Tallies(Record):
    saved: Annotated[F32, "saved / 20"]
    killed: Annotated[F32, "killed, as a goal counts it / 200"]
    medical_uses: Annotated[F32, "medical uses / 10"]
    cured: Annotated[F32, "cured / 10"]
    turn: Annotated[F32, "the turn / 40"]


class Special(Record):
    saving_destroys_weapon: Annotated[F32, "each save destroys a weapon"]
    onslaught: Annotated[F32, "1 / the waves until the whole enemy pile comes"]
    banned: Annotated[F32, "some cards are good only as payment"]
    wanted_is_near: Annotated[F32, "for a wanted card with a known place in the area deck: 1 - the cards on it / 20"]
    destroyed_medical: Annotated[F32, "destroyed medical cards / 3"]


class CommonObservation(Record):
    # These say which mission, character and cards.
    mission: Annotated[Array[F32], Axis("mission", MISSIONS), "one-hot"]
    character: Annotated[Array[F32], Axis("character", CHARACTERS), "one-hot"]
    hand: Own
    deck: Own
    discard: Own
    area: Own
    explored: Own
    unprepared: Own
    prepared: Own
    ammo: Own
    destroyed: Own
    rounds: Own
    used: Own
    places: Own
    source: Own
    enemies: Own
    # These describe, and so mean the same under any pack.
    question: Own
    asked: Asked
    pending: Own
    powers: Annotated[Array[Own], Zone]
    hand_size: Annotated[Array[F32], ("1+", "2+", "3+", "4+", "5+"), "cards in the hand"]
    sizes: DeckSizes
    wounds: Wounds
    fight: Fight
    arms: Arms
    legion: Annotated[Array[ByLevel], EnemyZone, "enemy cards there, per level / 5"]
    waves: Waves
    goal: Annotated[Array[Missing], Measure, "per measure"]
    nearness: Nearness
    tallies: Tallies
    special: Special


class Verb(IntEnum):
    """What a move is: up to USE an action, and from there an answer. A game may add its own, and use the number 2."""

    END_TURN = 0
    EXPLORE = 1
    LET_ATTACK = 3
    PLAY_INSTANT = 4
    PUT_IN_PLAY = 5
    RETRIEVE = 6
    PREPARE = 7
    USE = 8
    STOP = 9
    TARGET = 10
    PAY = 11
    LOAD = 12
    SPEND_AMMO = 13
    DESTROY = 14
    TAKE = 15
    PREPARE_FREE = 16
    SAVE = 17
    GUARD = 18
    AMMO_UNDER = 19
    ARM = 20
    LEG = 21
    TOP = 22
    BOTTOM = 23
    COUNT_AS_SAVED = 24
    TAKE_TOP_CARD = 25


class Price(Record):
    paid: Annotated[F32, "cards that it takes from the hand / 3"]
    left: Annotated[F32, "those left / 5"]
    empties_hand: Annotated[F32, "none is left"]


class CardFacts(Record):
    playable: Annotated[F32, "the card could be played now"]
    affordable: Annotated[F32, "it could then be prepared"]
    banned: Annotated[F32, "it is good only as payment"]
    has_twin: Annotated[F32, "the hand has another copy"]
    prepares_another: Annotated[F32, "a card in play needs it to be prepared"]
    prepares_wanted: Annotated[F32, "one that the goal wants does"]
    ammo: Annotated[F32, "its ammunition / 4"]
    over_limit: Annotated[F32, "preparing it passes the limit on weapons or vehicles"]
    sets_off_skill: Annotated[F32, "preparing it sets off a skill"]


class GoalFacts(Record):
    wants_card: Annotated[F32, "the goal wants the card"]
    sole_candidate: Annotated[F32, "only that card can serve"]
    setback: Annotated[F32, "taking it out of play sets the goal back"]
    advances: Annotated[F32, "the effect advances the goal"]
    completes: Annotated[F32, "that completes a condition"]
    wins: Annotated[F32, "ending the turn wins"]


class EffectFacts(Record):
    amount: Annotated[F32, "its true amount / 6"]
    stopped: Annotated[F32, "wounds to come that it could stop / 3"]
    stops_all: Annotated[F32, "it could stop all of them"]
    killed: Annotated[F32, "what it could kill, by size / 6"]
    spare: Annotated[F32, "its amount to spare / 4"]
    cards: Annotated[F32, "people that it could save, or cards prepare / 3"]


class Target(Record):
    size: Annotated[Array[F32], ("1", "2", "3", "4+"), "the enemy's health when it entered play, one-hot"]
    health: Annotated[F32, "its health now / 4"]


class Harm(Record):
    preventable: Annotated[F32, "the wound can be prevented"]
    fatal: Annotated[F32, "it would be fatal"]
    costs_weapon: Annotated[F32, "it would cost a weapon"]


class CommonFeatures(Record):
    verb: Own
    traits: Own
    cost: Price
    card: CardFacts
    goal: GoalFacts
    effect: EffectFacts
    enemy: Target
    harm: Harm
