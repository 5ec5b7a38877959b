"""A tiny game that only a memory wins more than a quarter of, for one or two players.

Each seat has a secret cue, one of four, which it sees at its first move alone. It then makes three idle moves, of which
the second has no alternative, and names a cue. Each seat that names its own wins. No move leaves a trace.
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
    Limits,
    Moves,
    Record,
    Sizes,
    below,
    finish,
    offer,
    rule,
)

CUES, SEATS, ROUNDS, FORCED_ROUND = 4, 2, 5, 2
ACTIONS = ("pass", "hum", *(f"name {cue}" for cue in range(CUES)))
HUM, NAME = 1, 2


class Options(GameOptions):
    players: int = Field(1, ge=1, le=SEATS)

    def sizes(self):
        return Sizes(players=self.players, max_legal_actions=CUES, max_steps=20, patience=20)


class Tables(Record):
    limits: Limits


class State(Record):
    core: Core
    cues: Annotated[Array[I8], SEATS]
    right: I8
    hums: Annotated[Array[I8], SEATS]
    events: Annotated[Array[Event], 1]


class Observation(Record):
    cue: Annotated[Array[F32], CUES, "one-hot, in the first round"]
    round: Annotated[Array[F32], ROUNDS + 1, "one-hot"]


class MoveFeatures(Record):
    action: Annotated[Array[F32], len(ACTIONS), "one-hot"]


class GlobalState(Record):
    cues: Annotated[Array[F32], SEATS, "as shares of the number of cues"]


class Stats(Record):
    hums: Annotated[F32, "times that it hummed"]


@rule
def setup(s: State, t: Tables) -> None:
    for seat in range(t.limits.players):
        s.cues[seat] = below(s.core.rng, CUES)


@rule
def legal(s: State, t: Tables, moves: Moves) -> None:
    now = s.core.steps // t.limits.players
    first, stop = (NAME, NAME + CUES) if now == ROUNDS - 1 else (0, 1 + (now != FORCED_ROUND))
    for action in range(first, stop):
        offer(moves, action)


@rule
def apply(s: State, t: Tables, action: int) -> None:
    seat = s.core.player
    s.hums[seat] += action == HUM
    s.right |= (action == NAME + s.cues[seat]) << seat
    s.core.player = (seat + 1) % t.limits.players
    if s.core.steps == ROUNDS * t.limits.players:
        finish(s.core, FIRST_ENDING, s.right)


@rule
def observe(s: State, t: Tables, seat: int, o: Observation) -> None:
    now = s.core.steps // t.limits.players
    o.round[now], o.cue[s.cues[seat]] = 1.0, now == 0


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    for k in range(moves.count):
        rows[k].action[moves.actions[k]] = 1.0


@rule
def resample(s: State, t: Tables, seat: int) -> None:
    for other in range(t.limits.players):
        if other != seat:
            s.cues[other], s.right = below(s.core.rng, CUES), 0


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    for seat in range(t.limits.players):
        whole.cues[seat] = s.cues[seat] / CUES


@rule
def count_stats(s: State, t: Tables, seat: int, stats: Stats) -> None:
    stats.hums = s.hums[seat]


SPEC = GameSpec(
    num_actions=len(ACTIONS),
    endings={"named": "All have named a cue."},
    seats_several=True,
    options=Options,
    state=State,
    tables=Tables,
    observation=Observation,
    move_features=MoveFeatures,
    global_state=GlobalState,
    stats=Stats,
    setup=setup,
    legal=legal,
    apply=apply,
    observe=observe,
    features=features,
    resample=resample,
    reveal=reveal,
    count_stats=count_stats,
    action_name=lambda s, t, action: ACTIONS[action],
    text=lambda s, t, seat: f"Round {s.core.steps // t.limits.players}",
    sentence=lambda t, event: "",
    rules_text=lambda options: __doc__,
)
