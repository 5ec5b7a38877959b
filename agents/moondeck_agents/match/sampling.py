"""Choosing a move of each decision from its scores, for agents and the trainer alike."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moondeck_agents.engine import Kernel, compiler_is_on

ROUNDING = 2e-5  # a network may score equal moves this far apart, by their rows in a batch


def sampled(
    counts: NDArray[np.int64], scores: ArrayLike, uniform: ArrayLike | None
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """Each decision's move, as an index of `scores`, and its log probability.

    It is drawn by the decision's number from [0, 1), or with None is the first of the best. Where a score is not a
    number, or the best is not finite, it is the first move, and the log probability is not a number.
    """
    moves, log_probabilities = np.empty(len(counts), np.int64), np.empty(len(counts), np.float32)
    given, drawn = (np.ascontiguousarray(each, np.float64) for each in (scores, () if uniform is None else uniform))
    _SAMPLE.run(counts, given, drawn, moves, log_probabilities)
    return moves, log_probabilities


def _sample(counts: Any, scores: Any, uniform: Any, moves: Any, log_probabilities: Any) -> None:
    stop = 0
    for row in range(len(counts)):
        start, stop, best, total = stop, stop + counts[row], -math.inf, 0.0
        for k in range(start, stop):
            best = max(best, scores[k])
        for k in range(start, stop):
            total += math.exp(scores[k] - best)
        moves[row], log_probabilities[row] = start, math.nan
        if not total >= 1:
            continue
        left = uniform[row] * total if len(uniform) else 0.0
        for k in range(start, stop):
            odds = math.exp(scores[k] - best) if len(uniform) else 1.0 * (scores[k] >= best - ROUNDING)
            if odds > 0:
                moves[row], left = k, left - odds
                if left < 0:
                    break
        log_probabilities[row] = scores[moves[row]] - best - math.log(total)


_SAMPLE = Kernel(_sample, label="the choice of moves", jit=compiler_is_on())
