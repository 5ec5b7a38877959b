"""The evolution strategy by which heuristics' weights are fitted."""

from collections.abc import Callable, Sequence

import numpy as np

PAIRS = 24  # of opposite trials per generation


class Evolution:
    """`noise` and `stride` are in units of each weight's own size."""

    def __init__(self, weights: Sequence[float], noise: float = 0.35, stride: float = 0.5) -> None:
        self.weights, self._rng = np.array(weights), np.random.default_rng(1)
        self._noise, self._stride = noise, stride
        self._first_sizes = np.abs(self.weights) * 0.35 + 0.1

    def step(self, score: Callable[[list[float], int], float], done: float) -> float:
        """One generation; a pair plays one seed. Steps shrink as `done` nears 1. Returns the mean score."""
        sizes = np.abs(self.weights) * 0.35 + self._first_sizes
        noise, seeds = self._rng.standard_normal((PAIRS, len(sizes))), self._rng.integers(2**60, size=PAIRS).tolist()
        scores = np.array(
            [
                [score((self.weights + sign * self._noise * sizes * row).tolist(), seed) for sign in (1, -1)]
                for row, seed in zip(noise, seeds, strict=True)
            ]
        )
        lead = scores[:, 0] - scores[:, 1]
        self.weights += self._stride * (1 - done) * sizes * (lead / lead.std() @ noise) / PAIRS
        return float(scores.mean())

    def rounded(self) -> list[float]:
        return [round(weight, 2) for weight in self.weights.tolist()]
