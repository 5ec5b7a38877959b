"""Fits Airstrike's two heuristics against each other, and prints their weights for `heuristics/airstrike/`.

Usage: python benchmarks/tune_airstrike.py [MINUTES]. It starts from the present weights, and the sides take turns.
It plays on seeds that evaluation never uses.
"""

import sys
import time
from typing import Any

import numpy as np
from evolution import Evolution

import moondeck
from moondeck.engine.core import RUNNING, Moves
from moondeck.engine.jit.intrinsics import clear
from moondeck_agents.agents.heuristics.airstrike import best_move
from moondeck_agents.agents.heuristics.airstrike.weights import HERO_WEIGHTS, ZOMBIE_WEIGHTS, HeroWeights, ZombieWeights

GAMES = 128  # per trial
PROGRESS_WEIGHT = 0.04  # of a point of the shaped reward, which is less noisy than wins

ENGINE = moondeck.load("airstrike").engine
begin, list_moves, advance = ENGINE.drivers.begin, ENGINE.drivers.list_moves, ENGINE.drivers.advance
progress = ENGINE.spec.progress


def play(states: Any, tables: Any, moves: Any, reward: Any, heroes: Any, zombies: Any, first_seed: int) -> float:
    """The heroes' mean score."""
    s, t, score = states[0], tables[0], 0.0
    for seed in range(first_seed, first_seed + GAMES):
        clear(s)
        begin(s, t, t, seed)
        while s.core.end_reason == RUNNING:
            list_moves(s, t, moves[0])
            advance(s, t, best_move(s, t, moves[0], heroes, zombies), reward)
        score += (s.core.winners & 1) + PROGRESS_WEIGHT * progress(s, t, 0)
    return score / GAMES


def tuned(minutes: float) -> tuple[HeroWeights, ZombieWeights]:
    kernel, start = ENGINE.drivers.kernel(play), time.monotonic()
    buffers = (np.zeros(1, ENGINE.spec.state.dtype), ENGINE.tables, np.zeros(1, Moves.dtype), np.zeros(2, np.float32))
    heroes, zombies = (Evolution(weights, noise=0.5, stride=1.2) for weights in (HERO_WEIGHTS, ZOMBIE_WEIGHTS))

    def score(hero_weights: list[float], zombie_weights: list[float], seed: int) -> float:
        return float(kernel.run(*buffers, HeroWeights(*hero_weights), ZombieWeights(*zombie_weights), seed))

    while (done := (time.monotonic() - start) / (60 * minutes)) < 1:
        mean = heroes.step(lambda trial, seed: score(trial, zombies.weights.tolist(), seed), done)
        zombies.step(lambda trial, seed: -score(heroes.weights.tolist(), trial, seed), done)
        print(f"{done:.0%} done: the heroes' trials scored {mean:.3f}", file=sys.stderr)
    return HeroWeights(*heroes.rounded()), ZombieWeights(*zombies.rounded())


if __name__ == "__main__":
    for weights in tuned(float(sys.argv[1]) if sys.argv[1:] else 10):
        print(f"class {type(weights).__name__}:")
        for name, value in weights._asdict().items():
            print(f"    {name}: float = {value}")
