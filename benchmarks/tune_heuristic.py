"""Fits a deck-builder's heuristic by an evolution strategy, and prints its weights for `heuristics/deckbuilder/`.

Usage: python benchmarks/tune_heuristic.py luna|long-cold [MINUTES [MISSION]]. It starts from the present weights,
and plays all characters solo, in all missions or in one, on seeds that evaluation never uses.
"""

import sys
import time
from typing import Any

import numpy as np

import moondeck
from moondeck.engine.core import RUNNING, Moves
from moondeck.engine.intrinsics import clear
from moondeck_agents.heuristics.deckbuilder import best_move, cold_choice
from moondeck_agents.heuristics.deckbuilder.weights import TUNED, Weights

PAIRS, GAMES = 24, 384  # of opposite trials per generation; per trial
NOISE, STEP = 0.35, 0.5  # in units of each weight's own size
PROGRESS_WEIGHT = 0.7  # of the shaped reward, so that missions that are seldom won still give a direction

ENGINE = moondeck.load(sys.argv[1], mission=sys.argv[3] if sys.argv[3:] else "all").engine
PRESENT = TUNED if ENGINE.spec.name == "luna" else cold_choice.TUNED
begin, list_moves, advance = ENGINE.drivers.begin, ENGINE.drivers.list_moves, ENGINE.drivers.advance
progress, PER_POINT = ENGINE.spec.progress, ENGINE.spec.reward_per_point


def play(states: Any, tables: Any, moves: Any, reward: Any, w: Weights, first_seed: int) -> tuple[float, float]:
    """The share of games won, and the mean progress."""
    s, t, wins, points = states[0], tables[0], 0, 0
    for seed in range(first_seed, first_seed + GAMES):
        clear(s)
        begin(s, t, seed)
        while s.core.end_reason == RUNNING:
            list_moves(s, t, moves[0])
            advance(s, t, best_move(s, t, moves[0], w), reward)
        wins, points = wins + s.core.winners, points + progress(s, t, 0)
    return wins / GAMES, points * PER_POINT / GAMES


def tuned(minutes: float) -> Weights:
    kernel, rng = ENGINE.drivers.kernel(play, best_move), np.random.default_rng(1)
    buffers = (np.zeros(1, ENGINE.spec.state.dtype), ENGINE.tables, np.zeros(1, Moves.dtype), np.zeros(1, np.float32))
    weights, start = np.array(PRESENT), time.monotonic()
    first_sizes = np.abs(weights) * 0.35 + 0.1
    while (done := (time.monotonic() - start) / (60 * minutes)) < 1:
        sizes, noise = np.abs(weights) * 0.35 + first_sizes, rng.standard_normal((PAIRS, len(weights)))
        outcomes = np.array(
            [
                [
                    kernel.run(*buffers, Weights(*(weights + sign * NOISE * sizes * row).tolist()), seed)
                    for sign in (1, -1)
                ]
                for row, seed in zip(noise, rng.integers(2**60, size=PAIRS).tolist(), strict=True)
            ]
        )
        scores = outcomes[..., 0] + PROGRESS_WEIGHT * outcomes[..., 1]
        lead = scores[:, 0] - scores[:, 1]
        weights += STEP * (1 - done) * sizes * (lead / lead.std() @ noise) / PAIRS
        print(f"{done:.0%} done: the trials won {outcomes[..., 0].mean():.1%}", file=sys.stderr)
    return Weights(*weights.round(2).tolist())


if __name__ == "__main__":
    for name, value in tuned(float(sys.argv[2]) if sys.argv[2:] else 10)._asdict().items():
        print(f"    {name}: float = {value}" if PRESENT is TUNED else f"    {name}={value},")
