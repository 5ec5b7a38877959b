"""A tiny two-player game, which keeps the engine, the trainer and the evaluator honest about several seats.

The players take one or two stones in turn, and whoever takes the last one loses. So the first player wins from 8 by
always leaving 7, 4 and 1. Each also holds a secret card, and may once show it, as an extra move that changes nothing.
"""

from typing import Annotated

from moondeck.authoring import (
    EVERYONE,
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
    note,
    offer,
    rule,
)

STONES, FACES = 8, 6
ACTIONS = ("pass", "take 1", "take 2", "show")
SHOW = 3
HOLDS, TOOK = range(2)


class Options(GameOptions):
    def sizes(self):
        return Sizes(players=2, max_legal_actions=3, max_steps=20, patience=5)


class Tables(Record):
    limits: Limits


class State(Record):
    core: Core
    stones: I8
    card: Annotated[Array[I8], 2]
    seen_by: Annotated[Array[I8], 2]
    events: Annotated[Array[Event], 2]


class Observation(Record):
    stones: Annotated[Array[F32], STONES + 1, "one-hot"]
    to_move: Annotated[F32, "this seat is"]
    cards: Annotated[Array[F32], 2, "its own and the other's, if seen"]


class MoveFeatures(Record):
    leaves: Annotated[Array[F32], STONES + 1, "stones, one-hot"]
    shows: Annotated[F32, "it shows the card"]


class GlobalState(Record):
    cards: Annotated[Array[F32], 2, "per seat"]


@rule
def setup(s: State, t: Tables) -> None:
    s.stones = STONES
    for seat in range(2):
        s.card[seat], s.seen_by[seat] = 1 + below(s.core.rng, FACES), 1 << seat
        note(s.events, 1 << seat, HOLDS, s.card[seat], seat, 0)


@rule
def legal(s: State, t: Tables, moves: Moves) -> None:
    if s.seen_by[s.core.player] != 3:
        offer(moves, SHOW)
    for stones in range(1, min(s.stones, 2) + 1):
        offer(moves, stones)


@rule
def apply(s: State, t: Tables, action: int) -> None:
    seat = s.core.player
    if action == SHOW:
        s.seen_by[seat] = 3
        note(s.events, EVERYONE, HOLDS, s.card[seat], seat, 0)
        return
    note(s.events, EVERYONE, TOOK, action, seat, 0)
    s.stones, s.core.idle, s.core.player = s.stones - action, 0, 1 - seat
    if s.stones == 0:
        finish(s.core, FIRST_ENDING, 1 << 1 - seat)


@rule
def known_card(s: State, owner: int, seat: int) -> int:
    return s.card[owner] * (s.seen_by[owner] >> seat & 1)


@rule
def observe(s: State, t: Tables, seat: int, o: Observation) -> None:
    o.stones[s.stones], o.to_move = 1.0, seat == s.core.player
    o.cards[0], o.cards[1] = s.card[seat] / FACES, known_card(s, 1 - seat, seat) / FACES


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    for k in range(moves.count):
        if moves.actions[k] == SHOW:
            rows[k].shows = 1.0
        else:
            rows[k].leaves[s.stones - moves.actions[k]] = 1.0


@rule
def resample(s: State, t: Tables, seat: int) -> None:
    if not known_card(s, 1 - seat, seat):
        s.card[1 - seat] = 1 + below(s.core.rng, FACES)


@rule
def progress(s: State, t: Tables, seat: int) -> int:
    return STONES - s.stones


@rule
def role(s: State, t: Tables, seat: int) -> int:
    return seat


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    whole.cards[0], whole.cards[1] = s.card[0] / FACES, s.card[1] / FACES


SPEC = GameSpec(
    num_actions=len(ACTIONS),
    role_names=("first", "second"),
    endings={"last_stone": "The last stone is taken."},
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
    action_name=lambda s, t, action: ACTIONS[action],
    text=lambda s, t, seat: f"{s.stones} stones. Cards: {[known_card(s, owner, seat) for owner in range(2)]}",
    sentence=lambda t, event: f"Seat {event.source} {('holds', 'takes')[event.kind]} {event.subject}.",
    to_dict=lambda s, t: {"stones": s.stones, "cards": list(s.card)},
    rules_text=lambda options: __doc__,
)
