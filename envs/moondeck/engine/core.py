"""The parts that every game's records hold, and the verbs that every game's rules use."""

from typing import Annotated

from moondeck.engine.chance import Generator
from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.intrinsics import clear
from moondeck.engine.records import I8, I16, I32, Array, Record

PASS = 0
NOBODY = 127  # not -1, which wraps as an index even with bounds checks on
EVERYONE = 0x7FFF  # as a set of seats
DRAW = -0x8000  # in place of a set of winners: it holds no seat
MAX_PLAYERS, MAX_ACTIONS, MAX_ENDINGS = 15, 0x7FFF, 120
MAX_MOVES = 287  # with its count, a list of moves fills nine cache lines

# End reasons. A game numbers its own from FIRST_ENDING.
RUNNING, STEP_CAP, FIRST_ENDING = range(3)


class Core(Record):
    """The field `core` of every State."""

    rng: Generator
    steps: I32
    idle: I32  # moves since the last progress: the engine counts, and the rules set it back to 0
    winners: I16  # a set of seats, or DRAW
    player: I8
    end_reason: I8


class Limits(Record):
    """The field `limits` of every Tables."""

    players: I32
    max_steps: I32
    patience: I32
    shaped: bool
    revision: I8  # of the rules: the latest, except in a replay that was stored under an earlier one


class Event(Record):
    """One entry of the field `events` of every State, which holds what the last move did."""

    kind: I16
    witnesses: I16  # a set of seats; empty in an unused entry
    subject: I16
    source: I16
    target: I16


class Moves(Record):
    """The legal actions, ascending."""

    count: I16
    actions: Annotated[Array[I16], MAX_MOVES]


@rule
def has(members: int, member: int) -> bool:
    return members >> member & 1 != 0


@rule
def offer(moves: Moves, action: int) -> None:
    """Make an action legal. Offering in ascending order is fastest."""
    at = moves.count
    if at == MAX_MOVES:
        raise OverflowError("more legal actions than MAX_MOVES")
    while at > 0 and moves.actions[at - 1] > action:
        moves.actions[at] = moves.actions[at - 1]
        at -= 1
    moves.actions[at] = action
    moves.count += 1


@rule
def is_offered(moves: Moves, action: int) -> bool:
    found = False
    for k in range(moves.count):
        found |= moves.actions[k] == action
    return found


@rule
def write_mask(moves: Moves, mask: Array[int]) -> None:
    """With no legal action, only `pass` is set, so that no softmax is empty."""
    clear(mask)
    mask[PASS] = moves.count == 0
    for k in range(moves.count):
        mask[moves.actions[k]] = 1


@rule
def note(events: Array[Event], witnesses: int, kind: int, subject: int, source: int, target: int) -> None:
    for k in range(len(events)):
        event = events[k]
        if event.witnesses == 0:
            event.kind, event.witnesses = kind, witnesses
            event.subject, event.source, event.target = subject, source, target
            return
    raise OverflowError("more events in one move than the State has room for")


@rule
def forget(events: Array[Event]) -> None:
    """The entries in use come first, so most of a long list need not be touched."""
    for k in range(len(events)):
        used = events[k].witnesses
        clear(events[k])
        if not used:
            return


@rule
def finish(core: Core, end_reason: int, winners: int) -> None:
    """`winners` is a set of seats."""
    if end_reason < FIRST_ENDING:
        raise ValueError("a game's endings are numbered from FIRST_ENDING")
    core.end_reason, core.winners = end_reason, winners


@rule
def win_or_loss(core: Core, players: int, seat: int) -> float:
    """A seat's return from a game that has ended and pays no score."""
    if core.winners >> seat & 1:
        return 1.0
    return -1.0 if players > 1 and core.winners != DRAW else 0.0
