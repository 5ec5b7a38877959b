"""Fits a deck-builder's heuristic by an evolution strategy, and prints the values for its `weights.py`.

Usage: python benchmarks/tune_heuristic.py luna|long-cold [MINUTES [MISSION]]. It starts from the present weights,
and plays all characters solo, in all missions or in one, on seeds that evaluation never uses.
"""

import sys
import time
from typing import Any

import numpy as np
from evolution import Evolution

import moondeck
from moondeck.engine.core import RUNNING, Moves
from moondeck.engine.jit.intrinsics import clear
from moondeck_agents.agents.heuristics import long_cold, luna
from moondeck_agents.agents.heuristics.deckbuilder.actions import best_move

GAMES = 384  # per trial
PROGRESS_WEIGHT = 0.7  # of the shaped reward, so that missions that are seldom won still give a direction

ENGINE = moondeck.load(sys.argv[1], mission=sys.argv[3] if sys.argv[3:] else "all").engine
PRESENT: Any = (luna if ENGINE.spec.name == "luna" else long_cold).weights.TUNED  # a named tuple
begin, list_moves, advance = ENGINE.drivers.begin, ENGINE.drivers.list_moves, ENGINE.drivers.advance
progress, PER_POINT = ENGINE.spec.progress, ENGINE.spec.reward_per_point


def play(states: Any, tables: Any, moves: Any, reward: Any, w: Any, first_seed: int) -> float:
    """The share of games won, plus some of the mean progress."""
    s, t, wins, points = states[0], tables[0], 0, 0
    for seed in range(first_seed, first_seed + GAMES):
        clear(s)
        begin(s, t, t, seed)
        while s.core.end_reason == RUNNING:
            list_moves(s, t, moves[0])
            advance(s, t, best_move(s, t, moves[0], w), reward)
        wins, points = wins + s.core.winners, points + progress(s, t, 0)
    return (wins + PROGRESS_WEIGHT * PER_POINT * points) / GAMES


def tuned(minutes: float) -> Any:
    kernel, evolution, start = ENGINE.drivers.kernel(play), Evolution(PRESENT), time.monotonic()
    buffers = (np.zeros(1, ENGINE.spec.state.dtype), ENGINE.tables, np.zeros(1, Moves.dtype), np.zeros(1, np.float32))
    while (done := (time.monotonic() - start) / (60 * minutes)) < 1:
        mean = evolution.step(lambda trial, seed: kernel.run(*buffers, PRESENT._make(trial), seed), done)
        print(f"{done:.0%} done: the trials scored {mean:.3f}", file=sys.stderr)
    return PRESENT._make(evolution.rounded())


if __name__ == "__main__":
    for name, value in tuned(float(sys.argv[2]) if sys.argv[2:] else 10)._asdict().items():
        print(f"    {name}={value},")
