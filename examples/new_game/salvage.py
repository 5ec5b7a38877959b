"""Salvage, a whole game in one file, written as docs/new-game.md describes. Run it as you would run `moondeck`:

python examples/new_game/salvage.py evaluate salvage
"""

import sys
from typing import Annotated, Any

from moondeck.adapters import register
from moondeck.engine.chance import Generator, below, shuffle
from moondeck.engine.core import EVERYONE, FIRST_ENDING, PASS, Core, Event, Limits, Moves, finish, note, offer
from moondeck.engine.jit.compiler import rule
from moondeck.engine.options import GameOptions, Sizes
from moondeck.engine.records import F32, I8, Array, Record
from moondeck.engine.spec import GameSpec
from moondeck.games import CATALOG, Entry

RULES = (
    "A wreck has twelve sealed crates: three each with 1, 2 and 3 parts, and three that leak. On each of three dives "
    "you open crates, one at a time, until you pass to bring their parts home. A leak ends the dive and loses its "
    "parts. Opened crates stay open. You win with 8 parts at home."
)
CRATES, KINDS, LEAK, DIVES, GOAL = 12, 4, 0, 3, 8
OPEN = 1  # an action; 0 is always `pass`
OPENED, SURFACED = range(2)  # kinds of event
REPAIRED, STRANDED = FIRST_ENDING, FIRST_ENDING + 1


class Options(GameOptions):
    def sizes(self) -> Sizes:
        return Sizes(players=1, max_legal_actions=2, max_steps=CRATES + DIVES, patience=CRATES + DIVES)


class Tables(Record):
    limits: Limits


class State(Record):
    core: Core
    crates: Annotated[Array[I8], CRATES]  # the parts in each; the player has seen the first `opened`
    opened: I8
    dives: I8  # that are over
    carried: I8
    home: I8
    events: Annotated[Array[Event], 1]


class Observation(Record):
    sealed: Annotated[Array[F32], KINDS, "crates that leak, and with 1, 2 and 3 parts / 3"]
    dives: Annotated[Array[F32], DIVES + 1, "that are over, one-hot"]
    parts: Annotated[Array[F32], 2, "carried, and at home / 8; at most 1"]


class MoveFeatures(Record):
    kind: Annotated[Array[F32], 2, "pass or open, one-hot"]
    wins: Annotated[F32, "it brings the last parts home"]


class GlobalState(Record):
    crates: Annotated[Array[F32], CRATES, "the parts in each / 3"]


@rule
def setup(s: State, t: Tables) -> None:
    for k in range(CRATES):
        s.crates[k] = k % KINDS
    shuffle(s.core.rng, s.crates)


@rule
def legal(s: State, t: Tables, moves: Moves) -> None:
    if s.carried:
        offer(moves, PASS)
    if s.opened < CRATES:
        offer(moves, OPEN)


@rule
def apply(s: State, t: Tables, action: int) -> None:
    if action == PASS:
        note(s.events, EVERYONE, SURFACED, s.carried, 0, 0)
        s.home += s.carried
        end_dive(s)
        return
    parts = s.crates[s.opened]
    note(s.events, EVERYONE, OPENED, parts, 0, 0)
    s.opened, s.carried = s.opened + 1, s.carried + parts
    if parts == LEAK:
        end_dive(s)


@rule
def end_dive(s: State) -> None:
    s.dives, s.carried = s.dives + 1, 0
    if s.home >= GOAL:
        finish(s.core, REPAIRED, 1 << 0)
    elif s.dives == DIVES or s.opened == CRATES:
        finish(s.core, STRANDED, 0)


@rule
def sealed(s: State, kind: int) -> int:
    """Counted from the open crates, so that it cannot leak."""
    left = CRATES // KINDS
    for k in range(s.opened):
        left -= s.crates[k] == kind
    return left


@rule
def observe(s: State, t: Tables, seat: int, o: Observation) -> None:
    for kind in range(KINDS):
        o.sealed[kind] = sealed(s, kind) / 3
    o.dives[s.dives] = 1.0
    o.parts[0], o.parts[1] = min(s.carried / GOAL, 1.0), min(s.home / GOAL, 1.0)


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    for k in range(moves.count):
        rows[k].kind[moves.actions[k]] = 1.0
        rows[k].wins = moves.actions[k] == PASS and s.home + s.carried >= GOAL


@rule
def resample(s: State, t: Tables, seat: int) -> None:
    """Laid out afresh before the shuffle, so that the result owes nothing to the true order."""
    place = s.opened + 0
    for kind in range(KINDS):
        for _ in range(sealed(s, kind)):
            s.crates[place], place = kind, place + 1
    shuffle(s.core.rng, s.crates[s.opened :])


@rule
def progress(s: State, t: Tables, seat: int) -> int:
    return s.home


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    for k in range(CRATES):
        whole.crates[k] = s.crates[k] / 3


@rule
def choose(s: State, t: Tables, moves: Moves, rng: Generator) -> int:
    """The heuristic: surface with this dive's share of what is missing, give or take a part."""
    share = (GOAL - s.home + below(rng, DIVES - s.dives)) // (DIVES - s.dives)
    return PASS if s.carried >= max(share, 1) or s.opened == CRATES else OPEN


def text(s: State, t: Tables, seat: int) -> str:
    left = ", ".join(f"{sealed(s, kind)} with {kind or 'a leak'}" for kind in range(KINDS))
    return f"Dives over: {s.dives} of {DIVES}. Parts carried: {s.carried}, at home: {s.home}. Sealed crates: {left}."


def sentence(t: Tables, event: Event) -> str:
    if event.kind == SURFACED:
        return f"You bring {event.subject} home."
    return "The crate leaks." if event.subject == LEAK else f"The crate holds {event.subject}."


def to_dict(s: State, t: Tables) -> dict[str, Any]:
    return {"crates": list(s.crates), "opened": s.opened, "dives": s.dives, "carried": s.carried, "home": s.home}


GameSpec(
    name="salvage",
    num_actions=2,
    endings={"repaired": "The ship is repaired.", "stranded": "You are stranded."},
    reward_per_point=0.02,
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
    reveal=reveal,
    action_name=lambda s, t, action: ("pass", "open")[action],
    text=text,
    sentence=sentence,
    to_dict=to_dict,
    rules_text=lambda options: RULES,
)
CATALOG["salvage"] = ENTRY = Entry("examples/Salvage-v0", "Salvage", __name__)
register("salvage")

if __name__ == "__main__":
    from moondeck_agents.cli import main

    sys.exit(main())
