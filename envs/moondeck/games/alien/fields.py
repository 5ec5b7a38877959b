"""The named parts of an observation, of a move's features and of the global state."""

from typing import Annotated

from moondeck.authoring import F32, Array, Record
from moondeck.games.alien.actions import Move
from moondeck.games.alien.sizes import (
    CHARACTERS,
    COLUMNS,
    EVENTS,
    ITEM_KINDS,
    MAX_SEATS,
    OBJECTIVES,
    PENALTIES,
    PLOT_KINDS,
    POWERS,
    ROOMS,
    ROUNDS,
    ROWS,
)
from moondeck.games.alien.state import Question
from moondeck.games.alien.tables import Condition, Does

ByItem = Annotated[Array[F32], ITEM_KINDS]
ByPlot = Annotated[Array[F32], PLOT_KINDS]
ByPower = Annotated[Array[F32], POWERS]
ByEffect = Annotated[Array[F32], len(Does)]
ByCharacter = Annotated[Array[F32], CHARACTERS]


class SeatView(Record):
    """One seat, as the viewer knows it."""

    status: Annotated[
        Array[F32],
        8,
        "alive; the revealed Alien; in quarantine; fit to be crew, and at the shuttle; votes; will miss a turn or is "
        "mad; yet to act in this phase; the open question is about it",
    ]
    where: Annotated[Array[F32], 3, "in the viewer's room; rooms from the viewer / 5; from the shuttle / 3"]
    health: Annotated[Array[F32], 3, "Health / 8; Health lost / 4; it has at most 2"]
    exposure: Annotated[
        Array[F32], 4, "cards that the viewer has not seen / 4; one more kills; seen Lethal radiation; seen Infected"
    ]
    gear: Annotated[Array[F32], 5, "armed; armored; Inventory cards / 4; Plot cards / 4; holds the Evidence"]
    card: Annotated[Array[F32], 4, "its active Team card when the viewer last knew it: Good, Bad, Alien, Infected"]
    sighting: Annotated[
        Array[F32],
        3,
        "everyone has seen a card of its; it has conferred since the viewer saw one; the viewer has a test of it to "
        "report",
    ]
    conferences: Annotated[Array[F32], 3, "begun / 3; with others than the viewer / 3; with the known Alien"]
    repute: Annotated[
        Array[F32],
        9,
        "from others than the viewer: accusations / 6; vouchers / 6; reports of Good, Bad, Alien, Infected, and of "
        "tainted Exposure, each / 2; a seat seen as Good reports it human; reports it Alien or Infected",
    ]
    toward_viewer: Annotated[Array[F32], 3, "accusations / 2; vouchers / 2; attacks / 2"]
    conduct: Annotated[
        Array[F32],
        8,
        "a report of its contradicts what the viewer knows; it reports someone as Alien or Infected; attacks on "
        "others / 3; tests refused / 2; tests made / 3; work done / 4; ballots against the main line / 2; its last "
        "vote on launching was no",
    ]


class Dealings(Record):
    """The public record of one seat toward another."""

    talk: Annotated[Array[F32], 3, "accusations / 4; vouchers / 4; (the Team card that it last reported + 1) / 4"]
    deeds: Annotated[Array[F32], 3, "tests / 2; attacks / 4; the round of their last conference / 8"]
    quarantine: Annotated[Array[F32], 2, "votes for / 4; against / 4"]


class RoomView(Record):
    place: Annotated[Array[F32], ROWS + COLUMNS, "its row and its column, one-hot; zeros while it is face down"]
    contents: Annotated[Array[F32], 4, "humans / 4; small aliens / 4; items on the floor / 4; searches left / 3"]


ByPlace = Annotated[Array[F32], ROOMS]
DealingsRow = Annotated[Array[Dealings], MAX_SEATS]


class Observation(Record):
    question: Annotated[Array[F32], len(Question), "what the seat to move is asked, one-hot; the first is nothing"]
    pending: Annotated[ByEffect, "the effect that the question is about, one-hot"]
    turn: Annotated[Array[F32], 5, "this seat is to move; it is its turn; at least 1, 2 actions are left; countered"]
    players: Annotated[Array[F32], 5, "4 to 8, one-hot"]
    round: Annotated[Array[F32], ROUNDS, "at least 1, 2, ..."]
    role: Annotated[Array[F32], 3, "its own, as dealt: good, bad, alien"]
    mission: Annotated[
        Array[F32],
        12,
        "the shuttle is ready; could launch; the escape has begun; the Evidence exists; is at the shuttle; lies on a "
        "floor; rooms face down / 10; the Lab's discards left / 3; quarantine has been called this round; humans "
        "alive / 8; fit for crew at the shuttle / 8; an objective is open",
    ]
    threat: Annotated[
        Array[F32],
        8,
        "the Alien is revealed; dead; known to this seat; a secret infection is known to it; the revealed Alien's "
        "Health / 12; small aliens / 6; in this room / 3; next door / 3",
    ]
    task: Annotated[
        Array[F32],
        9,
        "the open objective: rounds left / 3; it is the main line; this seat could work at the first site; then for "
        "each of its two sites: needs work in this round; is explored; steps to it / 5",
    ]
    here: Annotated[ByPlace, "the seat's room, one-hot by name"]
    character: Annotated[ByCharacter, "its own, one-hot"]
    items: Annotated[ByItem, "its own, per kind / 2"]
    plots: Annotated[ByPlot, "its own, per kind / 2"]
    powers: Annotated[ByPower, "the Alien's, that this seat has seen"]
    condition: Annotated[Array[F32], len(Condition), "of this round's Event, one-hot"]
    seats: Annotated[Array[SeatView], MAX_SEATS, "itself, then each seat after it; zeros for those not in the game"]
    # The detail behind those summaries.
    dealings: Annotated[Array[DealingsRow], MAX_SEATS, "per seat and per seat, in the same order"]
    characters: Annotated[Array[ByCharacter], MAX_SEATS, "per seat, one-hot"]
    positions: Annotated[Array[ByPlace], MAX_SEATS, "per living seat: its place, one-hot"]
    rooms: Annotated[Array[RoomView], ROOMS, "by name"]
    small_aliens: Annotated[ByPlace, "by place / 4"]
    revealed: Annotated[ByItem, "its own items that are revealed, per kind / 2"]
    floor: Annotated[ByItem, "in its room, per kind / 2"]
    carried: Annotated[ByItem, "that others are known to hold, per kind / 4"]
    spent: Annotated[ByPlot, "played by anyone or discarded by this seat, per kind / 5"]
    event: Annotated[Array[F32], EVENTS, "this round's, one-hot"]
    objective: Annotated[Array[F32], OBJECTIVES + EVENTS, "the open one, one-hot"]
    penalty: Annotated[Array[F32], PENALTIES, "the one just drawn, one-hot"]


class MoveFeatures(Record):
    move: Annotated[Array[F32], len(Move), "its kind, one-hot"]
    effect: Annotated[ByEffect, "what the card, ability or objective does, or what a choice is for, one-hot"]
    card: Annotated[
        Array[F32],
        9,
        "a weapon; another lasting advantage; an objective card; the Evidence; the open objective needs it; it would "
        "pass the Inventory limit; playing it shows the Team card; this seat's side cannot play it; it costs no action",
    ]
    seat: Annotated[SeatView, "whom it concerns, if that is one seat"]
    own: Annotated[F32, "that seat is the mover"]
    honest: Annotated[F32, "a report that agrees with what the mover saw"]
    exposure: Annotated[Array[F32], 3, "the Exposure card, if seen: No effect, Lethal radiation, Infected"]
    room: Annotated[
        Array[F32],
        9,
        "where it leads: the shuttle; a site that needs work; small aliens / 3; the revealed Alien; no other human; "
        "exactly one; humans / 4; items on the floor / 3; searches left / 3",
    ]
    nearer: Annotated[
        Array[F32],
        7,
        "it is a step toward: the shuttle; a site that needs work; a face-down room; the Lab; the Evidence; the "
        "revealed Alien; the nearest other human",
    ]
    objective: Annotated[
        Array[F32], 5, "the main line; two sites; all are explored; steps to the nearest / 5; the mover is equipped"
    ]


class Secrets(Record):
    team: Annotated[Array[F32], 4, "dealt good, bad, alien; has an Infected Team card"]
    exposure: Annotated[Array[F32], 2, "holds Lethal radiation; holds Infected"]


class GlobalState(Record):
    secrets: Annotated[Array[Secrets], MAX_SEATS, "per seat: its role, an Infected Team card, and harmful Exposure"]
    powers: Annotated[ByPower, "the three dealt"]
    items: Annotated[Array[ByItem], MAX_SEATS, "per seat and kind / 2"]
    plots: Annotated[Array[ByPlot], MAX_SEATS, "per seat and kind / 2"]
    ballots: Annotated[Array[Annotated[Array[F32], MAX_SEATS]], MAX_SEATS, "per seat: its answers in the open vote"]
    seen: Annotated[Observation, "seat 0's observation, which holds all that is public"]
