"""The named parts of an observation, and of a move's features. docs/luna-numbers.md defines their terms."""

from typing import Annotated

from moondeck.authoring import F32, Array, Record
from moondeck.games.deckbuilder.tables import (
    CARD_FACES,
    CHARACTERS,
    LEVELS,
    MAX_ENEMIES,
    MISSIONS,
    POWERS,
    SLOTS,
    TRAITS,
    Measure,
    Task,
)

ByCard = Annotated[Array[F32], CARD_FACES]
ByLevel = Annotated[Array[F32], LEVELS]
Powers = Annotated[Array[F32], POWERS]
Pair = Annotated[Array[F32], 2]
Quad = Annotated[Array[F32], 4]

# What a move is. The first nine are actions, and the rest answer a question.
VERBS = (
    *("end turn", "explore", "suppress", "let attack", "play maneuver", "put in play", "retrieve", "prepare", "use"),
    *("stop", "target", "pay", "load", "spend ammo", "destroy", "take", "prepare free", "save", "guard", "ammo under"),
    *("arm", "leg", "top", "bottom", "count as saved", "take top card"),
)
QUESTIONS = (*range(Task.REMOVE), *range(Task.SAVE, Task.RECALL), *range(Task.HEAL, Task.WHOM))


class Observation(Record):
    # These say which mission, character and cards.
    mission: Annotated[Array[F32], MISSIONS, "one-hot"]
    character: Annotated[Array[F32], CHARACTERS, "one-hot"]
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
    enemies: Annotated[Array[Quad], MAX_ENEMIES, "per place: level, lethal and bashing damage / 4; has attacked"]
    # These describe, and so mean the same under any pack.
    question: Annotated[Array[F32], len(QUESTIONS) + 1, "the open question, one-hot; the last is none"]
    asked: Annotated[Array[F32], 3, "answers at most / 6; at least / 3; rewards to come / 4"]
    pending: Annotated[Powers, "the powers of the card that is being retrieved or prepared"]
    powers: Annotated[Array[Powers], 6, "sums of powers: hand, draw deck, discard pile, unprepared, prepared, explored"]
    hand_size: Annotated[Array[F32], 5, "at least 1, 2, 3, 4, 5"]
    sizes: Annotated[Array[F32], 3, "cards / 30: in the draw deck; in the discard pile; player cards there or in hand"]
    wounds: Annotated[Array[F32], 4, "arm; leg; both; wounds still prevented this turn / 2"]
    fight: Annotated[
        Array[F32],
        10,
        "enemies yet to attack: at least 1, 2, 3, 4; their health / 10; the largest / 4; that have attacked / 3; "
        "their health / 6; if all attack, one is fatal; wounds that could still be survived / 5",
    ]
    arms: Annotated[
        Array[F32], 6, "room for 1, for 2 weapons; ammunition / 6; an empty weapon; suppression / 6; damage ready / 10"
    ]
    legion: Annotated[
        Array[ByLevel], 4, "enemies per level / 5: in the draw deck, the discard pile, the area deck, their own pile"
    ]
    waves: Annotated[
        Array[F32],
        9,
        "wave / 10; wave / 20; waves left / 6; reshuffles next turn; turns until it / 5; the pile will be short; "
        "the next wave's levels / 30; the next hand's expected enemies / 5; their levels / 10",
    ]
    goal: Annotated[Array[Pair], Measure.CURED + 1, "per measure: some is missing; how much, on the measure's scale"]
    nearness: Annotated[
        Array[F32], 5, "progress; the goal is met; 1 is missing; the area deck / 35; the share of it that is wanted"
    ]
    tallies: Annotated[Array[F32], 5, "saved / 20; levels killed / 200; medical uses / 10; cured / 10; turn / 40"]
    special: Annotated[
        Array[F32],
        5,
        "saving destroys a weapon; the onslaught's nearness; cards are banned; the nearness of a wanted card with a "
        "known place; destroyed medical cards / 3",
    ]


class GlobalState(Record):
    seen: Annotated[Observation, "the observation"]
    deck_order: Annotated[Array[F32], SLOTS, "per place in the draw deck, from the top: (its face + 1) / 64"]
    area_order: Annotated[Array[F32], SLOTS, "likewise for the area deck"]


class MoveFeatures(Record):
    verb: Annotated[Array[F32], len(VERBS), "one-hot"]
    traits: Annotated[Array[F32], TRAITS, "of the card; for a use, of the card with that ability alone"]
    cost: Annotated[Array[F32], 3, "cards that it takes from the hand / 3; those left / 5; none is left"]
    card: Annotated[
        Array[F32],
        9,
        "it could be played now; then be prepared; is banned; has a twin in the hand; a card in play needs it to be "
        "prepared; a wanted one does; its ammunition / 4; preparing it passes a limit; sets off a skill",
    ]
    goal: Annotated[
        Array[F32],
        6,
        "the goal wants the card; only it can serve; taking it out of play sets the goal back; the effect advances "
        "the goal; that completes a condition; ending the turn wins",
    ]
    effect: Annotated[
        Array[F32],
        6,
        "its true amount / 6; attackers that it could stop / 3; all of them; enemy levels that it could send home / 6; "
        "damage to spare / 4; people that it could save, or cards prepare / 3",
    ]
    enemy: Annotated[
        Array[F32],
        10,
        "level, one-hot; health / 4; has bashing damage; has attacked; this kills it; drives it off; the damage "
        "left can finish it",
    ]
    harm: Annotated[Array[F32], 3, "the wound can be prevented; would be fatal; would cost a weapon"]
