"""The observation and the features of Assault on Luna, made longer. docs/long-cold-numbers.md defines their terms."""

from typing import Annotated

from moondeck.authoring import F32, Array, Record
from moondeck.games.deckbuilder import fields
from moondeck.games.deckbuilder.cold.tables import CARD_FACES, GEAR, MAX_ZOMBIES, MORE_TRAITS, SEATS, ZOMBIE_FACES
from moondeck.games.deckbuilder.fields import Pair, Powers, Quad
from moondeck.games.deckbuilder.tables import ASKS_NOTHING, SLOTS, Measure

ByCard = Annotated[Array[F32], CARD_FACES]
ByZombie = Annotated[Array[F32], ZOMBIE_FACES]
Gear = Annotated[Array[F32], GEAR]
Order = Annotated[Array[F32], SLOTS]
PARTNER_FACTS = 18

VERBS = (
    *fields.VERBS,
    *(
        "companion",
        "scout the joint deck",
        "discard",
        "give",
        "travel",
        "leave",
        "raid",
        "endure",
        "pay off",
        "choose a player",
    ),
    *("recruit", "exchange or give up", "lose", "carry or take back", "hit in the discard pile", "rouse", "dismiss"),
)


class Observation(fields.Observation):
    hand: Annotated[ByCard, "per card: the share of its copies that are in the hand"]
    deck: Annotated[ByCard, "known to be in the draw deck"]
    discard: Annotated[ByCard, "in the discard pile"]
    area: Annotated[ByCard, "in the area deck, or dealt from it to the draw deck unseen"]
    explored: Annotated[ByCard, "scouted"]
    unprepared: Annotated[ByCard, "in play, unprepared"]
    prepared: Annotated[ByCard, "prepared"]
    ammo: Annotated[ByCard, "under a weapon"]
    destroyed: Annotated[ByCard, "destroyed"]
    rounds: Annotated[ByCard, "per card: the ammunition under it / 8"]
    used: Annotated[ByCard, "per card: the share of its copies that have had their use this turn, or been raided"]
    places: Annotated[ByCard, "per card whose place in the area deck is known: 1 - the cards on it / 64"]
    source: Annotated[ByCard, "the card that the open question comes from, one-hot"]
    enemies: Annotated[Array[Quad], MAX_ZOMBIES, "per place: figures, those killed and those discarded / 8; is delayed"]
    question: Annotated[Array[F32], ASKS_NOTHING + 1, "the open question, one-hot; the last is none"]
    wounds: Annotated[Array[F32], 4, "arm; leg; the next is fatal; wounds still prevented this turn / 2"]
    fight: Annotated[
        Array[F32],
        10,
        "wounds to come: at least 1, 2, 3, 4; attacking figures / 10; the most on one card / 8; delayed cards / 3; "
        "their figures / 6; if all attack, one is fatal; wounds that could still be survived / 5",
    ]
    arms: Annotated[
        Array[F32], 6, "room for 1, for 2 weapons; ammunition / 6; an empty weapon; 0; figures it could stop / 10"
    ]
    goal: Annotated[Array[Pair], len(Measure), "per measure: some is missing; how much, on the measure's scale"]
    tallies: Annotated[Array[F32], 5, "saved / 20; zombies killed / 200; medical uses / 10; cured / 10; turn / 40"]
    # These say which cards.
    joint: Annotated[
        ByCard, "per card: 1 if it is scouted in the joint row; 0.5 if it was seen there, and lies face down"
    ]
    stash: Annotated[ByCard, "per card: the share of its copies that are stashed"]
    trash: Annotated[ByCard, "in the Trash Pile, and free to be switched back"]
    zombies: Annotated[
        Array[ByZombie],
        5,
        "per zombie card, copies / 5: in play, the draw deck, the discard pile, the area deck, their pile",
    ]
    # These describe.
    gear: Annotated[Array[Gear], 6, "sums of gear: hand; deck and discard pile; unprepared; prepared; scouted; area"]
    joint_powers: Annotated[Powers, "the sum of powers in the joint row"]
    joint_deck: Annotated[
        Array[F32], 4, "cards face down / 4; scouted / 4; there is a card to exchange; expansion cards held / 12"
    ]
    horde: Annotated[
        Array[F32],
        14,
        "wounds to come / 12; a player is ambushed; in play: unkillable, relentless, can be paid off; figures / 20 in "
        "the draw deck, the discard pile, the area deck, the next wave; killed in the discard pile / 4; in the draw "
        "deck or discard pile, cards / 2: ambushing, unkillable, relentless, with an effect when revealed",
    ]
    rules: Annotated[
        Array[F32],
        12,
        "a single pass; its top half's cards left / 20; unseen cards in the draw deck / 20; retrieving to the hand; "
        "its surcharge / 2; one card per save; blizzards; the cold bites; it has yet to; the pile is reversed; "
        "a companion's wound space is free; zombies lie in the area deck",
    ]
    campaign: Annotated[
        Array[F32],
        12,
        "missions won / 12; more follow; how many / 12; retries left / 3; hardcore; the mission is lost; "
        "between missions; "
        "the aftermath's cards / 3; the share of those that it could carry now; it wants equipment; facilities; "
        "stashed cards / 8",
    ]
    ahead: Annotated[Array[F32], len(Measure), "per measure: a later mission of the campaign asks for it"]
    table: Annotated[
        Array[F32], 4, "other players / 2; passes in a row / 2; a pass would end the turn; this seat is to move"
    ]
    partners: Annotated[
        Array[Annotated[Array[F32], PARTNER_FACTS]],
        SEATS - 1,
        "from the next seat on: is present; wounded arm; leg; wounds to come: at least 1, 2, 3, / 10; one is fatal; "
        "survivable / 5; hand / 5; figures it could stop / 10; figures in its discard pile / 20; wave / 10; "
        "draw deck / 30; progress; its goal is met; the cold has yet to bite; the open question is about it",
    ]
    partner_powers: Annotated[Array[Powers], 2 * (SEATS - 1), "likewise, sums of powers: hand; prepared"]


class GlobalState(Record):
    deck_order: Annotated[
        Array[Order], SEATS, "per seat and place in the draw deck, from the top: (its face + 1) / 128"
    ]
    area_order: Annotated[Array[Order], SEATS, "likewise for the area deck"]
    seen: Annotated[Array[Observation], SEATS, "each seat's observation"]


class MoveFeatures(fields.MoveFeatures):
    verb: Annotated[Array[F32], len(VERBS), "one-hot"]
    effect: Annotated[
        Array[F32],
        6,
        "its true amount / 6; wounds that it could spare you / 3; all of them; "
        "figures that it could kill or remove / 6; "
        "amount to spare / 4; cards that it could save or prepare / 3",
    ]
    enemy: Annotated[
        Array[F32],
        10,
        "figures: 1, 2, 3, more; those left / 4; one was discarded; is delayed; this sends it home; "
        "to the discard pile; "
        "the effect can finish it",
    ]
    more_traits: Annotated[Array[F32], MORE_TRAITS, "of the card"]
    origin: Annotated[
        Array[F32],
        5,
        "the card is the expansion's; lies in the joint row; is a starting card; the aftermath could carry it; "
        "a later mission wants it",
    ]
    zombie: Annotated[
        Array[F32],
        8,
        "level / 4; figures / 8; ambush; unkillable; relentless; savage; has an effect when revealed; arrives delayed",
    ]
    help: Annotated[
        Array[F32],
        6,
        "it is aimed at another player; could be; there, wounds that it could spare / 3; that would save a life; "
        "figures that it could kill or remove / 6; wounds that it could heal / 2",
    ]
