"""The parts that every game's records hold, and the verbs that every game's rules use."""

from typing import Annotated

from moondeck.engine.chance import Generator
from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.intrinsics import clear, count, lowest
from moondeck.engine.jit.vectors import LANES, equal_lanes
from moondeck.engine.records import I8, I16, I32, Array, Record

PASS = 0
NOBODY = 127  # not -1, which wraps as an index even with bounds checks on
EVERYONE = 0x7FFF  # as a set of seats
DRAW = -0x8000  # in place of a set of winners: it holds no seat
MAX_PLAYERS, MAX_ACTIONS, MAX_ENDINGS, MAX_VARIANTS = 15, 0x7FFF, 120, 0x7FFF
MAX_MOVES = 287  # with its count, a list of moves fills nine cache lines

# End reasons. A game numbers its own from FIRST_ENDING.
RUNNING, STEP_CAP, FIRST_ENDING = range(3)


class Core(Record):
    """The field `core` of every state. Rules set `player`, the seat to move, draw from `rng`, and reset `idle`.

    Example:
        >>> s.core.player, s.core.idle = 1, 0
    """

    rng: Generator
    steps: I32
    idle: I32  # moves since the last progress: the engine counts, and the rules set it back to 0
    winners: I16  # a set of seats, or DRAW
    player: I8
    end_reason: I8
    variant: I16  # which of the game's tables it is played from, if it has several


class Limits(Record):
    """The field `limits` of every tables record, which the engine fills in. Rules read `players` and `revision`.

    Example:
        >>> class Tables(Record):
        ...     limits: Limits
    """

    players: I32
    max_steps: I32
    patience: I32
    shaped: bool
    revision: I8  # of the rules: the latest, except in a replay that was stored under an earlier one


class Event(Record):
    """Something that the last move did. A game gives its own meanings to all fields but `witnesses`.

    Example:
        >>> def sentence(t, event: Event) -> str:
        ...     return f"Seat {event.source} draws card {event.subject}."
    """

    kind: I16
    witnesses: I16  # a set of seats; empty in an unused entry
    subject: I16
    source: I16
    target: I16


class Moves(Record):
    """The legal actions, ascending: the first `count` of `actions`.

    Example:
        >>> [moves.actions[k] for k in range(moves.count)]
        []
    """

    count: I16
    actions: Annotated[Array[I16], MAX_MOVES]


@rule
def has(members: int, member: int) -> bool:
    """Whether the bit set `members`, such as a set of seats or cards, holds `member`.

    Example:
        >>> has(1 << 3 | 1 << 5, 5)
        True
    """
    return members >> member & 1 != 0


@rule
def offer(moves: Moves, action: int) -> None:
    """Make `action` legal, by adding it to `moves`. Offer each once. Ascending order is fastest.

    Example:
        >>> offer(moves, PASS)
    """
    at = moves.count
    if at == MAX_MOVES:
        raise OverflowError("more legal actions than MAX_MOVES")
    while at > 0 and moves.actions[at - 1] > action:
        moves.actions[at] = moves.actions[at - 1]
        at -= 1
    moves.actions[at] = action
    moves.count += 1


@rule
def offer_each(moves: Moves, first: int, members: int) -> None:
    """Add `first` + k to `moves` for each member k of the bit set `members`. It is faster than a loop of `offer`.

    Example:
        >>> offer_each(moves, 10, 0b101)
    """
    at = moves.count + 0
    if at > MAX_MOVES - 66 or (at > 0 and moves.actions[at - 1] > first + lowest(members)):
        while members:
            offer(moves, first + lowest(members))
            members &= members - 1
        return
    moves.count = at + count(members)
    while True:  # three at a time, whether they are there or not, since a loop's end is hard to predict
        for k in range(3):
            moves.actions[at + k], members = first + lowest(members) & MAX_ACTIONS, members & members - 1
        if not members:
            return
        at += 3


@rule
def is_offered(moves: Moves, action: int) -> bool:
    found = 0
    for first in range(0, moves.count + 1, LANES):  # the count is the record's first number, and then come the actions
        listed = (1 << min(moves.count + 1 - first, LANES)) - 1 - (first == 0)
        found |= equal_lanes(moves, first, action) & listed
    return (found != 0) & (0 <= action <= MAX_ACTIONS)


@rule
def write_mask(moves: Moves, mask: Array[int]) -> None:
    """With no legal action, only `pass` is set, so that no softmax is empty."""
    clear(mask)
    mask[PASS] = moves.count == 0
    for k in range(moves.count):
        mask[moves.actions[k]] = 1


@rule
def note(events: Array[Event], witnesses: int, kind: int, subject: int, source: int, target: int) -> None:
    """Tell of something that this move does.

    Args:
        events: The state's field of that name.
        witnesses: The seats that see it, as a bit set such as `1 << seat` or `EVERYONE`.
        kind, subject, source, target: Numbers of 16 bits, which the game's `sentence` turns into words.

    Example:
        >>> note(s.events, EVERYONE, 2, 7, s.core.player, 0)
    """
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
    """End the game.

    Args:
        core: The state's field of that name.
        end_reason: `FIRST_ENDING` plus the place of the ending in the spec's `endings`.
        winners: A bit set of seats, which may be empty, or `DRAW`.

    Example:
        >>> finish(s.core, FIRST_ENDING, 1 << s.core.player)
    """
    if end_reason < FIRST_ENDING:
        raise ValueError("a game's endings are numbered from FIRST_ENDING")
    core.end_reason, core.winners = end_reason, winners


@rule
def win_or_loss(core: Core, players: int, seat: int) -> float:
    """A seat's return from a game that has ended and pays no score."""
    if core.winners >> seat & 1:
        return 1.0
    return -1.0 if players > 1 and core.winners != DRAW else 0.0
