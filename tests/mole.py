"""A tiny hidden-role game for three to six players, with its heuristic.

One seat is the mole, and the others are the crew. Each in turn works or shirks, in public. Then each in turn accuses
another, in secret. The mole wins if it worked and every accusation missed, or if it shirked and any of the crew's did.
"""

from typing import Annotated

from pydantic import Field

from moondeck.authoring import (
    F32,
    FIRST_ENDING,
    I8,
    Array,
    Core,
    Event,
    GameOptions,
    GameSpec,
    Generator,
    Limits,
    Moves,
    Record,
    Sizes,
    below,
    finish,
    offer,
    rule,
)

SEATS = 6
CREW, MOLE = range(2)
ACTIONS = ("pass", "work", "shirk", *(f"accuse +{k}" for k in range(1, SEATS)))
WORK, SHIRK = 1, 2  # SHIRK + k accuses the seat k places on


class Options(GameOptions):
    players: int = Field(4, ge=3, le=SEATS)

    def sizes(self):
        return Sizes(players=self.players, max_legal_actions=SEATS - 1, max_steps=20, patience=20)


class Tables(Record):
    limits: Limits


class State(Record):
    core: Core
    mole: I8
    hits: I8
    shirked: Annotated[Array[I8], SEATS]
    events: Annotated[Array[Event], 1]


class Observation(Record):
    is_mole: Annotated[F32, "this seat is"]
    accusing: Annotated[F32, "the second round has begun"]
    shirked: Annotated[Array[F32], SEATS, "per seat, counted from this one"]


class MoveFeatures(Record):
    works: Annotated[F32, "it works"]
    accuses_shirker: Annotated[F32, "it accuses a seat that shirked"]


class GlobalState(Record):
    mole: Annotated[Array[F32], SEATS, "one-hot"]
    hits: Annotated[F32, "accusations of the mole"]


@rule
def setup(s: State, t: Tables) -> None:
    s.mole = below(s.core.rng, t.limits.players)


@rule
def legal(s: State, t: Tables, moves: Moves) -> None:
    if s.core.steps < t.limits.players:
        offer(moves, WORK)
        offer(moves, SHIRK)
    else:
        for k in range(1, t.limits.players):
            offer(moves, SHIRK + k)


@rule
def accused(s: State, t: Tables, action: int) -> int:
    return (s.core.player + action - SHIRK) % t.limits.players


@rule
def apply(s: State, t: Tables, action: int) -> None:
    players = t.limits.players
    if action > SHIRK:
        s.hits += accused(s, t, action) == s.mole
    else:
        s.shirked[s.core.player] = action == SHIRK
    s.core.player = (s.core.player + 1) % players
    if s.core.steps == 2 * players:
        caught = s.hits >= (players - 1 if s.shirked[s.mole] else 1)
        finish(s.core, FIRST_ENDING, (1 << players) - 1 - (1 << s.mole) if caught else 1 << s.mole)


@rule
def observe(s: State, t: Tables, seat: int, o: Observation) -> None:
    o.is_mole, o.accusing = seat == s.mole, s.core.steps >= t.limits.players
    for k in range(t.limits.players):
        o.shirked[k] = s.shirked[(seat + k) % t.limits.players]


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    for k in range(moves.count):
        action = moves.actions[k]
        rows[k].works = action == WORK
        rows[k].accuses_shirker = action > SHIRK and s.shirked[accused(s, t, action)] == 1


@rule
def resample(s: State, t: Tables, seat: int) -> None:
    if seat != s.mole:
        s.mole = (seat + 1 + below(s.core.rng, t.limits.players - 1)) % t.limits.players
    s.hits = 0


@rule
def progress(s: State, t: Tables, seat: int) -> int:
    return s.core.steps


@rule
def role(s: State, t: Tables, seat: int) -> int:
    return MOLE if seat == s.mole else CREW


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    whole.mole[s.mole], whole.hits = 1.0, s.hits / SEATS


@rule
def choose(s: State, t: Tables, moves: Moves, rng: Generator) -> int:
    """The heuristic: only the mole shirks. It accuses a shirker, or else anyone, and so a mole does better to work."""
    if moves.actions[0] == WORK:
        return SHIRK if s.core.player == s.mole else WORK
    for k in range(moves.count):
        if s.shirked[accused(s, t, moves.actions[k])]:
            return moves.actions[k]
    return moves.actions[below(rng, moves.count)]


SPEC = GameSpec(
    num_actions=len(ACTIONS),
    role_names=("crew", "mole"),
    endings={"accused": "All have accused."},
    reward_per_point=0.01,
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
    heuristic=choose,
    action_name=lambda s, t, action: ACTIONS[action],
    text=lambda s, t, seat: f"Shirked: {list(s.shirked)}",
    sentence=lambda t, event: "",
    to_dict=lambda s, t: {"mole": s.mole, "shirked": list(s.shirked)},
    rules_text=lambda options: __doc__,
)
