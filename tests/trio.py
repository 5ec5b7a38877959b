"""A tiny three-player game with what duel.py lacks: hidden roles dealt at random, and a seat that drops out early.

One seat is the wolf. In turn each living seat passes, rummages (and moves again), or shoots another. A seat that is
hit gets no more moves. The sheep win once the wolf is hit, and the wolf once both are.
"""

from typing import Annotated

from moondeck.authoring import (
    EVERYONE,
    F32,
    FIRST_ENDING,
    I8,
    PASS,
    Array,
    Core,
    Event,
    GameOptions,
    GameSpec,
    Limits,
    Moves,
    Record,
    Sizes,
    finish,
    note,
    offer,
    rule,
)
from moondeck.engine import chance

SEATS, ALL = 3, 0b111
ACTIONS = ("pass", "rummage", "shoot 0", "shoot 1", "shoot 2")
RUMMAGE, SHOOT = 1, 2
HITS_IN = 4
BLANKS = 4  # no shot hits in this many first moves, so that every game has a middle


class Options(GameOptions):
    def sizes(self):
        return Sizes(players=SEATS, max_legal_actions=4, max_steps=200, patience=12)


class Tables(Record):
    limits: Limits


class State(Record):
    core: Core
    wolf: I8
    alive: I8
    events: Annotated[Array[Event], 1]


class Observation(Record):
    seat: Annotated[Array[F32], SEATS, "one-hot"]
    alive: Annotated[Array[F32], SEATS, "per seat"]
    wolf: Annotated[F32, "this seat is"]


class MoveFeatures(Record):
    action: Annotated[Array[F32], len(ACTIONS), "one-hot"]


class GlobalState(Record):
    wolf: Annotated[Array[F32], SEATS, "one-hot"]


@rule
def setup(s: State, t: Tables) -> None:
    s.wolf, s.alive = chance.below(s.core.rng, SEATS), ALL


@rule
def legal(s: State, t: Tables, moves: Moves) -> None:
    offer(moves, PASS)
    offer(moves, RUMMAGE)
    for seat in range(SEATS):
        if seat != s.core.player and s.alive >> seat & 1:
            offer(moves, SHOOT + seat)


@rule
def apply(s: State, t: Tables, action: int) -> None:
    note(s.events, EVERYONE, 0, action, s.core.player, 0)
    if action >= SHOOT and s.core.steps > BLANKS and chance.below(s.core.rng, HITS_IN) == 0:
        s.alive, s.core.idle = s.alive ^ 1 << action - SHOOT, 0
    if not s.alive >> s.wolf & 1:
        finish(s.core, FIRST_ENDING, ALL ^ 1 << s.wolf)
    elif s.alive == 1 << s.wolf:
        finish(s.core, FIRST_ENDING + 1, s.alive)
    elif action != RUMMAGE:
        s.core.player = (s.core.player + 1) % SEATS
        if not s.alive >> s.core.player & 1:
            s.core.player = (s.core.player + 1) % SEATS


@rule
def observe(s: State, t: Tables, seat: int, o: Observation) -> None:
    o.seat[seat], o.wolf = 1.0, seat == s.wolf
    for other in range(SEATS):
        o.alive[other] = s.alive >> other & 1


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    for k in range(moves.count):
        rows[k].action[moves.actions[k]] = 1.0


@rule
def resample(s: State, t: Tables, seat: int) -> None:
    if seat != s.wolf and s.core.end_reason < FIRST_ENDING and s.alive | 1 << seat == ALL:
        s.wolf = (seat + 1 + chance.below(s.core.rng, 2)) % SEATS


@rule
def progress(s: State, t: Tables, seat: int) -> int:
    return s.core.steps * (seat + 1)


@rule
def role(s: State, t: Tables, seat: int) -> int:
    return int(seat == s.wolf)


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    whole.wolf[s.wolf] = 1.0


SPEC = GameSpec(
    num_actions=len(ACTIONS),
    role_names=("sheep", "wolf"),
    endings={"wolf_shot": "The wolf is shot.", "sheep_shot": "Both sheep are shot."},
    reward_per_point=1 / 64,
    options=Options,
    state=State,
    tables=Tables,
    observation=Observation,
    move_features=MoveFeatures,
    global_state=GlobalState,
    setup=setup,
    legal=legal,
    apply=apply,
    observe=observe,
    features=features,
    resample=resample,
    progress=progress,
    role=role,
    reveal=reveal,
    action_name=lambda s, t, action: ACTIONS[action],
    text=lambda s, t, seat: f"Seat {seat} is {'the wolf' if seat == s.wolf else 'a sheep'}. Alive: {s.alive:03b}",
    sentence=lambda t, event: f"Seat {event.source}: {ACTIONS[event.subject]}.",
    to_dict=lambda s, t: {"wolf": s.wolf, "alive": s.alive},
    rules_text=lambda options: __doc__,
)
