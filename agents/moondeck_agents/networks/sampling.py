"""Drawing a move of each decision from its scores, for the trainer."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck_agents.engine import Kernel, compiler_is_on
from moondeck_agents.networks.sparse import Floats


def sampled(counts: NDArray[np.int64], scores: Floats, uniform: Floats) -> tuple[NDArray[np.int64], Floats]:
    """For each decision, by its number from [0, 1): a move's place among its own, and that move's log probability."""
    places, log_probabilities = np.empty(len(counts), np.int64), np.empty(len(counts), np.float32)
    _SAMPLE.run(counts, scores, uniform, np.empty(len(scores)), places, log_probabilities)
    return places, log_probabilities


def _sample(counts: Any, scores: Any, uniform: Any, odds: Any, places: Any, log_probabilities: Any) -> None:
    """Scores that are no numbers give the first move, and a log probability that stops the run."""
    stop = 0
    for row in range(len(counts)):
        start, stop, best, total = stop, stop + counts[row], -math.inf, 0.0
        for k in range(start, stop):
            best = max(best, scores[k])
        for k in range(start, stop):
            total += math.exp(scores[k] - best)
            odds[k] = total
        place, drawn = 0, uniform[row] * total
        for k in range(start, stop - 1):
            place += odds[k] <= drawn
        places[row], log_probabilities[row] = place, scores[start + place] - best - math.log(total)


_SAMPLE = Kernel(_sample, label="the sampling of moves", jit=compiler_is_on())
