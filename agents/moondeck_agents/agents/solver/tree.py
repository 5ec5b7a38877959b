"""Depth-first search over plays, with a table of the positions met. It can pause, and go on where it was."""

from functools import cache
from typing import Any

from moondeck.authoring import I64, Array, Record, rule
from moondeck.games.solitaire.rules.cards import DECK
from moondeck_agents.agents.solver.plays import Plays, list_plays, make, open_choices
from moondeck_agents.agents.solver.position import Position, Puzzle, copy_position, key_of, settle
from moondeck_agents.engine import Drivers, Kernel

PAUSED, WON, EXHAUSTED = range(3)
BUCKET = 4  # entries in one cache line


class Frame(Record):
    position: Position
    chosen: I64  # the next way to make its last play
    plays: Plays  # those left to try


class Entry(Record):
    first: I64
    second: I64


class Walk(Record):
    depth: I64
    positions: I64
    longest: I64  # the most moves that a line may have
    cut_short: bool  # a line was given up for its length, so finding no win proves nothing


@rule
def first_visit(table: Array[Entry], p: Position) -> bool:
    """A full bucket forgets its oldest position, which costs only the time to search that again."""
    first, second = key_of(p)
    mixed = 0
    for word in (first, first >> 22, second, second >> 22, second >> 44):
        mixed = (mixed + (word & 0x3FFFFF)) * 0x5BD1E995 & 0x7FFFFFFF
        mixed ^= mixed >> 15
    start = mixed * BUCKET & len(table) - 1
    for k in range(start, start + BUCKET):
        if table[k].first == first and table[k].second == second:
            return False
    for k in range(start + BUCKET - 1, start, -1):
        table[k].first, table[k].second = table[k - 1].first, table[k - 1].second
    table[start].first, table[start].second = first, second
    return True


@rule
def _walk_on(walk: Walk, puzzle: Puzzle, frames: Array[Frame], table: Array[Entry], until: int) -> int:
    while walk.positions < until:
        new = frames[walk.depth]
        if walk.positions == 0:
            settle(new.position, puzzle)
        else:
            while walk.depth and frames[walk.depth - 1].plays.count == 0:
                walk.depth -= 1
            if walk.depth == 0:
                return EXHAUSTED
            old, new = frames[walk.depth - 1], frames[walk.depth]
            play = old.plays.items[old.plays.count - 1]
            copy_position(old.position, new.position)
            make(new.position, puzzle, play, old.chosen)
            old.chosen = (old.chosen - open_choices(play)) & open_choices(play)  # the next subset, and last 0
            if old.chosen == 0:
                old.plays.count -= 1
        walk.positions += 1
        if new.position.length > walk.longest:
            walk.cut_short = True
        elif new.position.colonies == DECK:
            return WON
        elif first_visit(table, new.position):
            list_plays(new.position, puzzle, new.plays)
            new.chosen = 0
            walk.depth += 1
    return PAUSED


@cache
def walker(drivers: Drivers) -> Kernel:
    """After WON, `frames[walk.depth]` holds the final position."""

    def walk_on(walks: Any, puzzles: Any, frames: Any, table: Any, until: int) -> int:
        return _walk_on(walks[0], puzzles[0], frames, table, until)

    return drivers.kernel(walk_on)
