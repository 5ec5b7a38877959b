"""A campaign in progress, and the kinds of event that this game numbers apart from the common ones."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import I8, I16, I32, I64, Array, Event, Record
from ...common.content.tables import SLOTS
from ...common.rules.state import Enemy, Seat, State, Task
from ..content.tables import FACES, JOINT_CARDS, MAX_EVENTS, MAX_TASKS, MAX_ZOMBIES, SEATS, Route


class ColdEventKind(IntEnum):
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
    FIGURES_KILLED = 96
    FIGURES_DISCARDED = 97
    HIT_IN_DISCARD_PILE = 98


class Zombie(Enemy):
    """A zombie card in play. Its size is its figures, and the two counts last until the turn ends."""

    down: I8  # figures killed or removed
    discarded: I8
    delayed: bool  # it does not attack this turn
    keywords: I8


class ColdTally(Record):
    """What this game adds to a seat's Tally."""

    exchanged: I32
    helps: I32
    deaths: I32


class ColdSeat(Seat):
    enemies: Annotated[Array[Zombie], MAX_ZOMBIES]  # type: ignore[assignment]

    # These last from mission to mission.
    special: I64  # slots in which an expansion card has replaced the printed one
    starting_deck: I64
    starting_play: I64
    carried: I64
    carried_prepared: I64
    stash: I64
    cold_tally: ColdTally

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
    tasks: Annotated[Array[Task], MAX_TASKS]
    seats: Annotated[Array[ColdSeat], SEATS]  # type: ignore[assignment]
    events: Annotated[Array[Event], MAX_EVENTS]

    # A card of the joint deck is drawn from the pool when first scouted, so it has no hidden place in the state.
    joint_down: I64  # face down, as slots
    joint_seen: I64  # those that an earlier attempt showed
    joint_faces: Annotated[Array[I8], JOINT_CARDS]
    pool: Annotated[Array[I8], FACES]  # the copies that the unseen cards are among

    new_zombie: I8  # the face that has been drawn, while its place is being chosen

    turns_played: I32  # these two count over the whole game, for the stats
    attempts_lost: I32
    dead_characters: I32
    route: Route
    drawn: I8  # the member of `missions_drawn` that this game is
    stage: I8  # missions won
    failures: I8  # at this mission
    doom: I8  # the end reason of a mission that is lost, while its last turn is completed
    active: I8  # whose go it is in the action phase
    passes: I8  # in a row
    whom: I8  # the seats that answer WHOM, of which one is open at most
    rewarded_card: bool  # in this action a save has given the one card that the mission allows
    between: bool  # missions, or attempts
