"""The named entries of an observation, of a move's features and of the global state. A fact that holds is 1."""

from typing import Annotated

from moondeck.authoring import F32, Array, Axis, Record
from ..content import sizes
from ..content.tables import Condition, Does, Exposure
from ..rules.actions import Move
from ..rules.state import Question

TEAM_CARDS = ("good", "bad", "alien", "infected")
ROLES = TEAM_CARDS[:3]
ByItem = Annotated[Array[F32], Axis("item", sizes.ITEM_KINDS)]
ByPlot = Annotated[Array[F32], Axis("plot", sizes.PLOT_KINDS)]
ByPower = Annotated[Array[F32], Axis("power", sizes.POWERS)]
ByCharacter = Annotated[Array[F32], Axis("character", sizes.CHARACTERS)]
ByPlace = Annotated[Array[F32], sizes.ROOMS]


class SeatView(Record):
    """One seat, as the viewer knows it. What others have said of it leaves out what the viewer said."""

    alive: Annotated[F32, "it is alive; if not, the entries down to `has_evidence` are 0"]
    revealed_alien: Annotated[F32, "it is the revealed Alien"]
    quarantined: Annotated[F32, "it is in quarantine"]
    can_board: Annotated[F32, "it is fit to be crew, and at the shuttle"]
    votes: Annotated[F32, "it may talk and vote"]
    hindered: Annotated[F32, "it will miss a turn, or is mad"]
    waiting: Annotated[F32, "it has yet to act in this phase"]
    in_question: Annotated[F32, "the open question is about it"]
    same_room: Annotated[F32, "it is in the viewer's room"]
    distance: Annotated[F32, "rooms from the viewer / 5"]
    shuttle_distance: Annotated[F32, "rooms from the shuttle / 3"]
    health: Annotated[F32, "Health / 8"]
    health_lost: Annotated[F32, "Health lost / 4"]
    low_health: Annotated[F32, "it has at most 2 Health"]
    unseen_exposure: Annotated[F32, "its Exposure cards that the viewer has not seen / 4"]
    at_threshold: Annotated[F32, "one more Exposure card kills it"]
    seen_radiation: Annotated[F32, "the viewer has seen Lethal radiation among its Exposure"]
    seen_infection: Annotated[F32, "the viewer has seen Infected among its Exposure"]
    armed: Annotated[F32, "its attacks wound by 2"]
    armored: Annotated[F32, "attacks wound it by 1 at most"]
    items: Annotated[F32, "Inventory cards / 4"]
    plots: Annotated[F32, "Plot cards / 4"]
    has_evidence: Annotated[F32, "it holds the Evidence"]
    card: Annotated[Array[F32], TEAM_CARDS, "its active Team card when the viewer last knew it, one-hot"]
    card_shown: Annotated[F32, "everyone has seen one of its Team cards"]
    conferred_since_seen: Annotated[F32, "it has conferred since the viewer saw its Team card"]
    unreported_test: Annotated[F32, "the viewer has a test of it to report"]
    conferences_begun: Annotated[F32, "conferences that it began / 3"]
    other_conferences: Annotated[F32, "its conferences with others than the viewer / 3"]
    conferred_with_alien: Annotated[F32, "it has conferred with the seat that the viewer knows as the Alien"]
    accused: Annotated[F32, "accusations of it by others than the viewer / 6"]
    vouched_for: Annotated[F32, "times that others vouched for it / 6"]
    reported_as: Annotated[Array[F32], TEAM_CARDS, "others whose latest report of it names this card / 2"]
    reported_tainted: Annotated[F32, "others who report its Exposure as tainted / 2"]
    cleared_by_good: Annotated[F32, "another seat, seen as Good, reports it as Good or Bad"]
    denounced_by_good: Annotated[F32, "another seat, seen as Good, reports it as Alien or Infected"]
    accused_viewer: Annotated[F32, "its accusations of the viewer / 2"]
    vouched_for_viewer: Annotated[F32, "times that it vouched for the viewer / 2"]
    attacked_viewer: Annotated[F32, "its attacks on the viewer / 2"]
    caught_lying: Annotated[F32, "one of its reports contradicts what the viewer knows"]
    denounces: Annotated[F32, "it reports someone as Alien or Infected"]
    attacked_others: Annotated[F32, "its attacks on others than the viewer / 3"]
    tests_refused: Annotated[F32, "tests that it refused / 2"]
    tests_made: Annotated[F32, "tests that it made / 3"]
    work_done: Annotated[F32, "times that it worked on an objective / 4"]
    side_votes: Annotated[F32, "its ballots against the main line of objectives / 2"]
    opposed_launch: Annotated[F32, "its last vote on launching was no"]


class DealingsView(Record):
    accusations: Annotated[F32, "the first seat's accusations of the second / 4"]
    vouches: Annotated[F32, "times that it vouched for the second / 4"]
    card_report: Annotated[F32, "its last report: 0 none, 0.25 Good, 0.5 Bad, 0.75 Alien, 1 Infected"]
    tests: Annotated[F32, "its tests of the second / 2"]
    attacks: Annotated[F32, "its attacks on the second / 4"]
    last_conference: Annotated[F32, "the round of their last conference / 8"]
    for_quarantine: Annotated[F32, "its votes for the second's quarantine / 4"]
    against_quarantine: Annotated[F32, "its votes against that / 4"]


class RoomView(Record):
    row: Annotated[Array[F32], sizes.ROWS, "its row on the map, one-hot"]
    column: Annotated[Array[F32], sizes.COLUMNS, "its column, one-hot"]
    humans: Annotated[F32, "humans there / 4"]
    small_aliens: Annotated[F32, "small aliens there / 4"]
    items: Annotated[F32, "items on the floor / 4"]
    searches: Annotated[F32, "searches left / 3"]


class TurnView(Record):
    to_move: Annotated[F32, "this seat is to move"]
    own: Annotated[F32, "it is this seat's turn"]
    one_action: Annotated[F32, "at least one action is left"]
    two_actions: Annotated[F32, "at least two are left"]
    countered: Annotated[F32, "the response in question stands countered"]


class Mission(Record):
    ready: Annotated[F32, "the shuttle is ready"]
    can_launch: Annotated[F32, "it is ready, with a full crew there"]
    escaping: Annotated[F32, "the escape has begun"]
    evidence_exists: Annotated[F32, "the Evidence exists"]
    evidence_at_shuttle: Annotated[F32, "it is at the shuttle"]
    evidence_on_floor: Annotated[F32, "it lies on a floor"]
    face_down_rooms: Annotated[F32, "rooms face down / 10"]
    lab_discards: Annotated[F32, "the Lab's discards left / 3"]
    quarantine_called: Annotated[F32, "quarantine has been called this round"]
    humans: Annotated[F32, "humans alive / 8"]
    can_board: Annotated[F32, "those fit to be crew at the shuttle / 8"]
    objective_open: Annotated[F32, "an objective is open"]


class Threat(Record):
    alien_revealed: Annotated[F32, "the Alien is revealed"]
    alien_dead: Annotated[F32, "it is dead"]
    alien_known: Annotated[F32, "this seat knows who it is"]
    infection_known: Annotated[F32, "this seat knows of a secret infection"]
    alien_health: Annotated[F32, "the revealed Alien's Health / 12"]
    small_aliens: Annotated[F32, "small aliens in the station / 6"]
    small_here: Annotated[F32, "those in this room / 3"]
    small_next_door: Annotated[F32, "those in adjacent rooms / 3"]


class Site(Record):
    needs_work: Annotated[F32, "it needs work in this round"]
    explored: Annotated[F32, "it is explored"]
    steps: Annotated[F32, "steps to it / 5"]


class OpenObjective(Record):
    rounds_left: Annotated[F32, "rounds left / 3"]
    main_line: Annotated[F32, "it is Ready the Shuttle or Copy the Records"]
    equipped: Annotated[F32, "this seat has what work at the first site needs"]
    sites: Annotated[Array[Site], ("first", "second"), "its rooms"]


class Observation(Record):
    question: Annotated[Array[F32], Question, "what the seat to move is asked, one-hot"]
    pending: Annotated[Array[F32], Does, "the effect that the question is about, one-hot"]
    turn: TurnView
    players: Annotated[
        Array[F32], tuple(map(str, range(sizes.MIN_SEATS, sizes.MAX_SEATS + 1))), "how many play, one-hot"
    ]
    round: Annotated[Array[F32], tuple(map(str, range(1, sizes.ROUNDS + 1))), "this round has begun"]
    role: Annotated[Array[F32], ROLES, "its own, as dealt, one-hot"]
    mission: Mission
    threat: Threat
    task: Annotated[OpenObjective, "the open objective; zeros if there is none"]
    here: Annotated[Array[F32], Axis("room", sizes.ROOMS), "the seat's room, one-hot"]
    character: Annotated[ByCharacter, "its own, one-hot"]
    items: Annotated[ByItem, "its own, per kind / 2"]
    plots: Annotated[ByPlot, "its own, per kind / 2"]
    powers: Annotated[ByPower, "the Alien's, that this seat has seen"]
    condition: Annotated[Array[F32], Condition, "of this round's Event, one-hot"]
    seats: Annotated[
        Array[SeatView], sizes.MAX_SEATS, "itself, then each seat after it; zeros for those not in the game"
    ]
    # The detail behind those summaries.
    dealings: Annotated[
        Array[Annotated[Array[DealingsView], sizes.MAX_SEATS]], sizes.MAX_SEATS, "of each seat with each, likewise"
    ]
    characters: Annotated[Array[ByCharacter], sizes.MAX_SEATS, "per seat, one-hot"]
    positions: Annotated[Array[ByPlace], sizes.MAX_SEATS, "per living seat: its place, one-hot"]
    rooms: Annotated[Array[RoomView], Axis("room", sizes.ROOMS), "zeros for one that is face down"]
    small_aliens: Annotated[ByPlace, "by place / 4"]
    revealed: Annotated[ByItem, "its own items that are revealed, per kind / 2"]
    floor: Annotated[ByItem, "in its room, per kind / 2"]
    carried: Annotated[ByItem, "that others are known to hold, per kind / 4"]
    spent: Annotated[ByPlot, "played by anyone or discarded by this seat, per kind / 5"]
    event: Annotated[Array[F32], Axis("event", sizes.EVENTS), "this round's, one-hot"]
    objective: Annotated[Array[F32], Axis("objective", sizes.OBJECTIVES + sizes.EVENTS), "the open one, one-hot"]
    penalty: Annotated[Array[F32], Axis("penalty", sizes.PENALTIES), "the one just drawn, one-hot"]


class CardFeatures(Record):
    weapon: Annotated[F32, "the item is a weapon"]
    other_perk: Annotated[F32, "it gives another lasting advantage"]
    objective_card: Annotated[F32, "it is an objective card"]
    evidence: Annotated[F32, "it is the Evidence"]
    needed: Annotated[F32, "the open objective needs it"]
    over_limit: Annotated[F32, "picking it up would pass the Inventory limit"]
    shows_team_card: Annotated[F32, "playing the Plot card shows the Team card"]
    unplayable: Annotated[F32, "this seat's side cannot play it"]
    free: Annotated[F32, "the move costs no action"]


class Destination(Record):
    shuttle: Annotated[F32, "it is the shuttle"]
    needs_work: Annotated[F32, "it is a site that needs work"]
    small_aliens: Annotated[F32, "small aliens there / 3"]
    revealed_alien: Annotated[F32, "the revealed Alien is there"]
    no_human: Annotated[F32, "no other human is there"]
    one_human: Annotated[F32, "exactly one is there"]
    humans: Annotated[F32, "other humans there / 4"]
    items: Annotated[F32, "items on the floor / 3"]
    searches: Annotated[F32, "searches left / 3"]


class Nearer(Record):
    shuttle: Annotated[F32, "the shuttle"]
    site: Annotated[F32, "a site that needs work"]
    face_down_room: Annotated[F32, "a face-down room"]
    lab: Annotated[F32, "the Medical Lab"]
    evidence: Annotated[F32, "the Evidence"]
    revealed_alien: Annotated[F32, "the revealed Alien"]
    human: Annotated[F32, "the nearest other human"]


class ObjectiveFeatures(Record):
    main_line: Annotated[F32, "it is Ready the Shuttle or Copy the Records"]
    two_sites: Annotated[F32, "it has two sites"]
    explored: Annotated[F32, "all its sites are explored"]
    steps: Annotated[F32, "steps to the nearest / 5"]
    equipped: Annotated[F32, "the mover has what work at the first site needs"]


class MoveFeatures(Record):
    move: Annotated[Array[F32], Move, "its kind, one-hot"]
    effect: Annotated[Array[F32], Does, "what the card, ability or objective does, or what a choice is for, one-hot"]
    card: CardFeatures
    seat: Annotated[SeatView, "whom it concerns, if that is one seat"]
    own: Annotated[F32, "that seat is the mover"]
    honest: Annotated[F32, "a report that agrees with what the mover saw"]
    exposure: Annotated[Array[F32], Exposure, "the Exposure card to discard, one-hot, if the mover has seen it"]
    room: Annotated[Destination, "the room that it leads to"]
    nearer: Annotated[Nearer, "what it is a step toward"]
    objective: Annotated[ObjectiveFeatures, "the one that it votes for or works on"]


class Secrets(Record):
    role: Annotated[Array[F32], ROLES, "as dealt, one-hot"]
    infected: Annotated[F32, "it has an Infected Team card"]
    radiation: Annotated[F32, "it holds Lethal radiation"]
    infection: Annotated[F32, "it holds an Infected Exposure card"]


class GlobalState(Record):
    secrets: Annotated[Array[Secrets], sizes.MAX_SEATS, "per seat"]
    powers: Annotated[ByPower, "the three dealt"]
    items: Annotated[Array[ByItem], sizes.MAX_SEATS, "per seat and kind / 2"]
    plots: Annotated[Array[ByPlot], sizes.MAX_SEATS, "per seat and kind / 2"]
    ballots: Annotated[
        Array[Annotated[Array[F32], sizes.MAX_SEATS]], sizes.MAX_SEATS, "per seat: its answers in the open vote"
    ]
    seen: Annotated[Observation, "seat 0's observation, which holds all that is public"]
