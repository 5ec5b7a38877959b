"""PPO's two formulas: advantages and the loss."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

Floats = NDArray[np.float32]


class Trajectories(NamedTuple):
    """Steps in the first axis, then games, then seats."""

    player: NDArray[np.int32]  # who decided
    value: Floats  # that seat's estimate, before its decision
    reward: Floats  # per seat
    ended: NDArray[np.bool_]  # this step ended the game, for any reason
    final_value: Floats  # per seat, where it ended: the estimate after a truncation, else 0


def advantages(steps: Trajectories, last_value: Floats, gamma: float, gae_lambda: float) -> Floats:
    """Generalised advantage estimates along each seat's own decisions.

    A decision is credited with all that its seat is paid until it next decides, on others' moves too.
    `last_value` is each seat's estimate after the last step.
    """
    result = np.zeros_like(steps.value)
    games = np.arange(len(last_value))
    next_value, next_advantage, paid = last_value.copy(), np.zeros_like(last_value), np.zeros_like(last_value)
    for step in reversed(range(len(result))):
        ended, mover = steps.ended[step], (games, steps.player[step])
        next_value[ended], next_advantage[ended], paid[ended] = steps.final_value[step][ended], 0, 0
        paid += steps.reward[step]
        surprise = paid[mover] + gamma * next_value[mover] - steps.value[step]
        result[step] = surprise + gamma * gae_lambda * next_advantage[mover]
        next_value[mover], next_advantage[mover], paid[mover] = steps.value[step], result[step], 0
    return result


class Losses(NamedTuple):
    policy_loss: Tensor
    value_loss: Tensor
    entropy: Tensor
    approx_kl: Tensor
    clip_fraction: Tensor


def losses(
    log_probabilities: Tensor,
    slot: Tensor,
    before: Tensor,
    advantage: Tensor,
    value: Tensor,
    target: Tensor,
    clip: float,
) -> Losses:
    """`slot` is the move taken, and `before` its log probability when it was."""
    log_ratio = log_probabilities.gather(1, slot[:, None]).squeeze(1) - before
    ratio = log_ratio.exp()
    policy_loss = -torch.min(advantage * ratio, advantage * ratio.clamp(1 - clip, 1 + clip)).mean()
    entropy = -(log_probabilities.exp() * log_probabilities).sum(1).mean()
    with torch.no_grad():
        approx_kl, clipped = (ratio - 1 - log_ratio).mean(), ((ratio - 1).abs() > clip).float().mean()
    return Losses(policy_loss, torch.nn.functional.mse_loss(value, target), entropy, approx_kl, clipped)
