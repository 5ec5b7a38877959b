"""A game in progress. Fields marked "secret" are read for a seat only through `knowledge`; all others are public.

Sets of seats, places and cards are bit sets. A place is a position on the map, and a tile is the room that lies there.
Decks have no order: a draw takes a random card of those left. Exposure cards are numbered in the order drawn.
"""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import FIRST_ENDING, I8, I16, I32, I64, Array, Core, Event, Record, one_of, partition
from ..content.sizes import BALLOT, EXPOSURE_CARDS, MAX_SEATS, ROOMS, ROUNDS
from ..content.tables import Team

ALIEN_WINS, BAD_WIN, GOOD_WIN, NOBODY_WINS = range(FIRST_ENDING, FIRST_ENDING + 4)
MAX_EVENTS = 128

# What may be done once a turn. Each power has a bit of its own.
USED_ABILITY, USED_COMMAND, USED_LAUNCH, USED_FREE_MOVE, USED_POWER = 1, 2, 4, 8, 16


class Phase(IntEnum):
    EVENT = 0
    TALK = 1
    TURNS = 2
    SWARMED = 3  # the small aliens have acted
    LAST_TALK = 4
    CREW = 5
    BOARDING = 6


class Question(IntEnum):
    """What the seat to move is asked. `text/prompts.py` has each in words."""

    NONE = 0
    STATEMENT = 1
    OBJECTIVE = 2
    TURN = 3
    TARGET = 4
    ROOM = 5
    RESPONSE = 6
    COUNTER = 7
    CONFERENCE = 8
    PURGE = 9
    FLEE = 10
    ORDER = 11
    DROP = 12
    DISCARD = 13
    SALVAGE = 14
    PENALTY = 15
    QUARANTINE = 16
    LAUNCH = 17
    CREW = 18
    SPECIMEN = 19
    PACK = 20


class Origin(IntEnum):
    """Where a pending effect comes from. All but OTHER can be responded to."""

    OTHER = 0
    ATTACK = 1
    ITEM = 2
    PLOT = 3


QUESTIONS = [question for question in Question if question != Question.NONE]
is_escaping = one_of(Phase.LAST_TALK, Phase.CREW, Phase.BOARDING)
partition(Phase, is_escaping, (Phase.EVENT, Phase.TALK, Phase.TURNS, Phase.SWARMED))


class Dealings(Record):
    """What one seat has done to, and said of, another."""

    accusations: I8
    vouches: I8
    card_report: Team  # the latest, or UNKNOWN
    tests: I8  # private looks at its Team card
    attacks: I8  # and cards that harm
    scans: I8
    for_quarantine: I8
    against_quarantine: I8
    looks: I16  # at its Team card: bit r is a look after its conference in round r, and bit 0 one before any
    card_reports: I8  # the value of `tests` at the latest report
    exposure_report: I8  # 0 for none, 1 clean, 2 tainted
    refusals: I8  # responses to the other's tests


class Tally(Record):
    """What a seat has done in full view, for its stats. A stat that is a secret follows from the secrets instead."""

    turns: I16
    turns_lost: I16
    explored: I16
    searches: I16
    plots: I16
    attacks: I16
    small_attacked: I16
    objectives: I16
    health_lost: I16
    exposure: I16
    quarantines: I16


class Seat(Record):
    items: I64  # secret where not in `State.known_items`, but for their number
    plots: I64  # secret but for their number
    discarded: I64  # Plot cards; secret but for their number
    exposure: I32  # its cards, as a set of indices into `State.exposure`
    harmed_by: I16  # seats, in this round
    harmed_before_by: I16  # and in the one before
    ballot: I16  # secret until all are in: a set of seats for the crew, else 1 << the answer
    role: Team  # secret
    shown_card: Team  # the Team card last shown to all, or UNKNOWN
    character: I8
    room: I8
    health: I8
    lost_turns: I8
    shunned_until: I8  # a round
    penalties_due: I8
    partners: Annotated[Array[I8], ROUNDS + 1]  # by round: whom it conferred with, or NOBODY
    last_conference: I8  # a round, or 0
    conferences_begun: I8
    works: I8  # actions spent on objectives
    side_votes: I8  # ballots against the main line
    launch_vote: I8  # the latest: 0 for none, 1 no, 2 yes
    tally: Tally
    dealings: Annotated[Array[Dealings], MAX_SEATS]


class Room(Record):
    floor: I64  # items
    seats: I16
    tile: I8  # NOBODY while face down
    searches: I8
    small: I8  # small aliens
    commanded: I8  # of those, how many have had their orders this round
    prey: I8  # whom they are attacking, or NOBODY


class PendingEffect(Record):
    """An attack, card or other effect between its announcement and its result."""

    to_ask: I16  # seats whose response window is yet to open
    actor: I8
    effect: I8
    origin: Origin
    card: I8  # a kind
    target: I8  # a seat or a place
    responder: I8
    response: I8  # a kind of Plot card, or NOBODY
    counters: I8
    draws: Annotated[Array[I8], 2]  # Plot cards that the even and the odd counters draw, if they stand


class State(Record):
    core: Core
    item_deck: I64  # secret but for their number
    plot_deck: I64  # likewise
    known_items: I64  # everyone knows where these are
    revealed_items: I64
    played_plots: I64
    fresh_drops: I64  # still open to salvage
    pending: PendingEffect

    # Sets of seats.
    alive: I16
    revealed_alien: I16
    quarantined: I16
    last_quarantined: I16
    insertion_team: I16
    openly_infected: I16
    all_cards_shown: I16
    revealed_bad: I16  # Bad Humans who have had their look at a Team card
    mad: I16
    waiting: I16  # yet to talk, to take a turn or to be asked on boarding
    voting: I16  # all who take part in the open vote
    yet_to_vote: I16
    salvagers: I16
    fleeing: I16  # must move away, after playing Karma
    crew: I16
    specimen: I16  # taken aboard in quarantine

    # Other sets.
    explored: I16
    tiles_left: I16
    events_left: I32
    objectives_done: I32
    powers: I16  # secret where not in `shown_powers`
    shown_powers: I16
    used: I16  # in this turn: the USED_ bits
    used_rooms: I32  # in this turn: ROOM_USES bits for each place

    phase: Phase
    question: Question
    vote: Question  # the open vote, or NONE
    round: I8
    first: I8  # the seat that begins this round
    event: I8
    turn: I8  # the seat whose turn it is, or NOBODY
    actions: I8  # left in this turn
    offered: Annotated[Array[I8], BALLOT]
    objective: I8  # or NOBODY
    deadline: I8
    worked: I8  # a set of its sites, in this round
    ready: bool  # the shuttle
    quarantine_called: bool
    suspect: I8  # of the open quarantine vote
    crew_size: I8
    purges_left: I8
    penalty: I8
    orders_left: I8  # small aliens yet to be ordered, under the revealed Alien's command
    ordered_from: I8
    ordered_to: I8  # where the small alien now being ordered has moved, or NOBODY
    acid_tested: bool  # a human has wounded the revealed Alien
    victim: I8  # secret: whom the hidden Alien infected, or NOBODY
    infection_round: I8  # secret

    exposure_drawn: I8
    exposure: Annotated[Array[I8], EXPOSURE_CARDS]  # secret
    exposure_seen: Annotated[Array[I16], EXPOSURE_CARDS]  # by which seats
    place_of: Annotated[Array[I8], ROOMS]  # by tile, or NOBODY
    rooms: Annotated[Array[Room], ROOMS]
    seats: Annotated[Array[Seat], MAX_SEATS]
    events: Annotated[Array[Event], MAX_EVENTS]
