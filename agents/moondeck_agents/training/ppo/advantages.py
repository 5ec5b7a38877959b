"""Generalised advantage estimation."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moondeck.authoring import NOBODY
from moondeck_agents.engine import Kernel, compiler_is_on

Floats = NDArray[np.float32]


class Trajectories(NamedTuple):
    """Steps in the first axis, then games, then seats."""

    player: NDArray[np.int64]  # which of the learner's seats decided, or NOBODY
    value: Floats  # that seat's estimate, before its decision
    reward: Floats  # per seat
    ended: NDArray[np.bool_]  # this step ended the game, for any reason
    final_value: Floats  # per seat, where it ended: the estimate after a truncation, else 0


class Estimates(NamedTuple):
    advantages: Floats  # [steps, games], of the seat that decided
    initial_returns: Floats  # [games, seats], from before the first step: rewards until it decides, and that return


def estimate_advantages(steps: Trajectories, last_value: Floats, gamma: float, gae_lambda: float) -> Estimates:
    """Generalised advantage estimates along each seat's own decisions.

    A decision is credited with all that its seat is paid until it next decides, on others' moves too.
    `last_value` is each seat's estimate after the last step.
    """
    found = Estimates(np.zeros_like(steps.value), np.zeros_like(last_value))
    _ESTIMATE.run(*steps, last_value.copy(), np.zeros_like(last_value), *found, float(gamma), float(gae_lambda))
    return found


def _estimate(
    player: Any,
    value: Any,
    reward: Any,
    ended: Any,
    final_value: Any,
    next_value: Any,
    next_advantage: Any,
    advantages: Any,
    paid: Any,
    gamma: float,
    gae_lambda: float,
) -> None:
    games, seats = len(paid), len(paid[0])
    for step in range(len(player) - 1, -1, -1):
        for i in range(games):
            for seat in range(seats):
                if ended[step][i]:
                    next_value[i][seat], next_advantage[i][seat], paid[i][seat] = final_value[step][i][seat], 0.0, 0.0
                paid[i][seat] += reward[step][i][seat]
            mover = player[step][i]
            if mover != NOBODY:
                td_error = paid[i][mover] + gamma * next_value[i][mover] - value[step][i]
                advantages[step][i] = td_error + gamma * gae_lambda * next_advantage[i][mover]
                next_value[i][mover], next_advantage[i][mover], paid[i][mover] = value[step][i], advantages[step][i], 0
    for i in range(games):
        for seat in range(seats):
            paid[i][seat] += next_value[i][seat] + next_advantage[i][seat]


_ESTIMATE = Kernel(_estimate, label="the advantages", jit=compiler_is_on())
