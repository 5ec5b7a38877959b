"""A solver for Lunar solitaire that sees every card. It gives every agent's ceiling, and is no agent itself."""

from dataclasses import dataclass
from numbers import Real
from time import monotonic
from typing import Any, Literal

import numpy as np

from moondeck import State
from moondeck.authoring import brief
from moondeck.games.solitaire.content import CARDS, COLUMNS, FLEET_START
from moondeck.games.solitaire.rules.actions import BACK, DRAW, card_and_place
from moondeck_agents.agents.solver.position import MAX_LINE, Position, Puzzle
from moondeck_agents.agents.solver.tree import EXHAUSTED, PAUSED, WON, Entry, Frame, Walk, walker
from moondeck_agents.engine import view

MAX_SECONDS = 86_400
TABLE_ENTRIES = 2**24  # 256 MiB
SMALL_TABLE_ENTRIES = 2**16  # most deals need no more, and clearing the large table would take longer than solving them
POSITIONS_PER_LOOK = 20_000  # at the clock


@dataclass(frozen=True)
class Solution:
    """What `solve` finds.

    Attributes:
        status: "won" if it found a win, "lost" if it proved that there is none, and "unknown" if it ran out of time or
            reached a limit on the number of moves.
        line: The names of the moves that win, in order. Empty for any other status.

    Example:
        >>> solution = moondeck_agents.solve(state)
        >>> for move in solution.line:
        ...     state.apply(move)
        >>> solution.status, state.winners()
        ('won', [0])
    """

    status: Literal["won", "lost", "unknown"]
    line: list[str]


def checked_seconds(given: object) -> float:
    if isinstance(given, bool) or not isinstance(given, Real) or given <= 0 or not given <= MAX_SECONDS:
        raise ValueError(f"seconds must be a number above 0 and at most {MAX_SECONDS:,}, not {brief(given)}")
    return float(given)


def solve(state: State, seconds: float = 10) -> Solution:
    """Find whether a game of solitaire can be won, and how. The solver sees every card, hidden ones included.

    Args:
        state: Any position of the game "solitaire". It is not changed.
        seconds: How long to search before giving up with the status "unknown": above 0, and at most 86,400.

    Example:
        >>> moondeck_agents.solve(game.new_state(seed=1), seconds=5).status
        'won'
    """
    if not isinstance(state, State) or state.engine.spec.name != "solitaire":
        raise ValueError(f"the solver takes a state of the game 'solitaire', not {brief(state)}")
    seconds = checked_seconds(seconds)
    if state.is_terminal:
        return Solution("won" if state.returns()[0] else "lost", [])
    _Search(state, False, SMALL_TABLE_ENTRIES).go_on(0)  # compiles, before the clock starts
    deadline = monotonic() + seconds
    # Taking cards back makes for far more positions and long, aimless lines, so it is the last resort.
    for taking_back in sorted({False, bool(state.engine.t.colony_return)}):
        search = _Search(state, taking_back, SMALL_TABLE_ENTRIES)
        if search.go_on(SMALL_TABLE_ENTRIES) == PAUSED:
            search = _Search(state, taking_back, TABLE_ENTRIES)
            while search.go_on(POSITIONS_PER_LOOK) == PAUSED and monotonic() < deadline:
                pass
        if search.outcome == WON:
            return _played(state.clone(), search.line())
    return Solution("lost" if search.outcome == EXHAUSTED and not search.walk.cut_short else "unknown", [])


class _Search:
    def __init__(self, state: State, taking_back: bool, entries: int) -> None:
        engine, s = state.engine, view(state.record)[0]
        longest = min(MAX_LINE, engine.max_steps - s.core.steps)
        walks, puzzles, frames = np.zeros(1, Walk.dtype), np.zeros(1, Puzzle.dtype), np.zeros(longest + 2, Frame.dtype)
        puzzles["deal"], puzzles["kings_only"] = state.record["deal"], engine.t.kings_only
        puzzles["colony_return"], walks["longest"] = taking_back, longest
        _set_out(s, view(frames)[0].position)
        self.walk = view(walks)[0]
        self.outcome = PAUSED
        self._kernel, self._arrays = walker(engine.drivers), (walks, puzzles, frames, np.zeros(entries, Entry.dtype))

    def go_on(self, positions: int) -> int:
        self.outcome = int(self._kernel.run(*self._arrays, self.walk.positions + positions))
        return self.outcome

    def line(self) -> list[int]:
        _, puzzles, frames, _ = self._arrays
        return list(view(puzzles)[0].line[: view(frames)[self.walk.depth].position.length])


def _set_out(s: Any, p: Position) -> None:
    for c in range(COLUMNS):
        p.runs[c], p.buried[c] = s.columns[c].run, s.columns[c].buried
    p.fleet, p.colonies = s.fleet | sum(1 << card for card in s.deal[s.undrawn : CARDS]), s.colonies


def _played(state: State, line: list[int]) -> Solution:
    """By the game's own rules. With fleet="draw", it turns to each fleet card first, which may pass the step cap."""
    s, names = view(state.record)[0], []
    for action in line:
        while not state.is_terminal:
            step = action
            if action not in state.legal_actions():
                step = BACK if card_and_place(action)[0] in s.deal[FLEET_START : s.discard] else DRAW
            names.append(state.action_name(step))
            state.apply(step)
            if step == action:
                break
    return Solution("won", names) if state.returns()[0] else Solution("unknown", [])
