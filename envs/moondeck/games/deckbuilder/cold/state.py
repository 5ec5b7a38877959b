"""A campaign in progress, and the actions and events that the shared rules lack."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import I8, I16, I32, I64, Array, Event, rule
from moondeck.engine.jit.intrinsics import prefetch as fetch
from moondeck.games.deckbuilder.cold.tables import (
    CARD_FACES,
    FACES,
    JOINT_CARDS,
    MAX_ZOMBIES,
    SEATS,
    ZOMBIE_FACES,
    ColdTables,
    Route,
)
from moondeck.games.deckbuilder.state import BLOCKS, BY_FACE, SUPPRESS, Enemy, Frame, Seat, State
from moondeck.games.deckbuilder.tables import CHARACTERS, SLOTS

MAX_FRAMES = 12
MAX_EVENTS = 80

# Actions. The first four take the place of suppression. Between frames, TARGET pays a zombie card off.
COMPANION, SCOUT_JOINT, DISCARD, GIVE = range(SUPPRESS, SUPPRESS + 4)
TRAVEL, LEAVE, RAID, ENDURE, SEAT = range(BY_FACE + BLOCKS * CARD_FACES, BY_FACE + BLOCKS * CARD_FACES + 5)
ZOMBIE = SEAT + SEATS  # SEAT counts from the mover; this block goes by face
CHARACTER = ZOMBIE + ZOMBIE_FACES
NUM_ACTIONS = CHARACTER + CHARACTERS


class News(IntEnum):
    """Numbered after `Happening`."""

    CHARACTER = 64
    NEW_ZOMBIE = 65
    SCOUTED_JOINT = 66
    EXCHANGED = 67
    TO_HAND = 68
    REMOVED = 69
    DELAYED = 70
    REVEALED = 71
    CALLED = 72
    ENTERED = 73
    SEARCHED = 74
    SHUFFLED_IN = 75
    BLIZZARD = 76
    STASHED = 77
    TRAVELLED = 78
    LEFT = 79
    RAIDED = 80
    ENDURED = 81
    PROGRESS = 82
    GAVE = 83
    HELPED = 84
    PASSED = 85
    FELL = 86
    WON = 87
    FAILED = 88
    CARRIED = 89
    CARRIED_ALL = 90
    TOOK_BACK = 91
    RELAPSED = 92
    INHERITED = 93
    BLOWN_AWAY = 94
    KILLED_ALL = 95


class ColdSeat(Seat):
    """In `enemies`, lethal and bashing count the figures killed and discarded this turn, and held means delayed."""

    enemies: Annotated[Array[Enemy], MAX_ZOMBIES]

    # These last from mission to mission.
    special: I64  # slots in which an expansion card has replaced the printed one
    starting_deck: I64
    starting_play: I64
    carried: I64
    carried_prepared: I64
    stash: I64

    joint: I64  # the joint deck's scouted cards, alike in every seat
    raided: I64
    fallen: Annotated[Array[I8], SLOTS]  # for a zombie card in the discard pile: its figures killed this turn
    progress: I16
    travels: I8
    slot_count: I8
    first_deck: I8
    lower_half: I8  # of a deck that is stacked in two halves: how many cards it began with
    reversed_pile: bool
    chilled: bool  # the cold has yet to be endured this turn
    gone: bool  # by vehicle, or dead
    dead: bool


class ColdState(State):
    frames: Annotated[Array[Frame], MAX_FRAMES]
    seats: Annotated[Array[ColdSeat], SEATS]  # type: ignore[assignment]
    events: Annotated[Array[Event], MAX_EVENTS]

    # A card of the joint deck is drawn from the pool when first scouted, so it has no hidden place in the state.
    joint_down: I64  # face down, as slots
    joint_seen: I64  # those that an earlier attempt showed
    joint_faces: Annotated[Array[I8], JOINT_CARDS]
    pool: Annotated[Array[I8], FACES]  # the copies that the unseen cards are among

    new_zombie: I8  # the face that has been drawn, while its place is being chosen

    seats_asked: Annotated[Array[I32], SEATS]  # characters, as `missions_asked`
    dead_characters: I32
    route: Route
    drawn: I8  # the member of `missions_drawn` that this game is
    stage: I8  # missions won
    failures: I8  # at this mission
    doom: I8  # the end reason of a mission that is lost, while its last turn is completed
    active: I8  # whose go it is in the action phase
    passes: I8
    between: bool  # missions, or attempts


@rule
def fetch_state(s: ColdState, t: ColdTables) -> None:
    """Most of the record is empty seats and room for events. The small fields lie at its two ends."""
    fetch(s, 0, 12)
    for seat in range(t.limits.players):
        fetch(s.seats[seat], 0, 1)
    fetch(s.events, 0, 6)
    fetch(s, 15, 16)
