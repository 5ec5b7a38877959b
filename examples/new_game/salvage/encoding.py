"""The game as numbers from 0 to 1, for networks."""

from typing import Annotated

from moondeck.authoring import F32, PASS, Array, Moves, Record, part, rule
from .content import CRATES, DIVES, GOAL, KINDS, Tables
from .rules import State, sealed


class Parts(Record):
    carried: Annotated[F32, "on this dive / 8"]
    home: Annotated[F32, "brought home / 8"]


class Observation(Record):
    sealed: Annotated[Array[F32], ("leak", "1 part", "2 parts", "3 parts"), "crates of each kind that are shut / 3"]
    dives: Annotated[Array[F32], DIVES + 1, "that are over, one-hot"]
    parts: Parts


class MoveFeatures(Record):
    kind: Annotated[Array[F32], ("pass", "open"), "one-hot"]
    wins: Annotated[F32, "it brings the last parts home"]


class GlobalState(Record):
    crates: Annotated[Array[F32], CRATES, "the parts in each / 3"]


@rule
def observe(s: State, t: Tables, seat: int, o: Observation) -> None:
    for kind in range(KINDS):
        o.sealed[kind] = sealed(s, kind) / 3
    o.dives[s.dives] = 1.0
    o.parts.carried, o.parts.home = part(s.carried, GOAL), part(s.home, GOAL)


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    for k in range(moves.count):
        rows[k].kind[moves.actions[k]] = 1.0
        rows[k].wins = moves.actions[k] == PASS and s.home + s.carried >= GOAL


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    for k in range(CRATES):
        whole.crates[k] = s.crates[k] / 3
