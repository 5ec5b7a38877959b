"""PPO's formulas: advantages and losses."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from moondeck.authoring import NOBODY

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
    advantages = np.zeros_like(steps.value)
    next_value, next_advantage, paid = last_value.copy(), np.zeros_like(last_value), np.zeros_like(last_value)
    for step in reversed(range(len(advantages))):
        games = np.flatnonzero(steps.player[step] != NOBODY)
        ended, mover, value = steps.ended[step], (games, steps.player[step][games]), steps.value[step][games]
        next_value[ended], next_advantage[ended], paid[ended] = steps.final_value[step][ended], 0, 0
        paid += steps.reward[step]
        td_error = paid[mover] + gamma * next_value[mover] - value
        advantages[step, games] = advantage = td_error + gamma * gae_lambda * next_advantage[mover]
        next_value[mover], next_advantage[mover], paid[mover] = value, advantage, 0
    return Estimates(advantages, paid + next_value + next_advantage)


class Losses(NamedTuple):
    policy_loss: Tensor
    value_loss: Tensor
    entropy: Tensor
    approx_kl: Tensor
    clip_fraction: Tensor


def losses(
    log_probabilities: Tensor,
    place: Tensor,
    before: Tensor,
    advantages: Tensor,
    value: Tensor,
    returns: Tensor,
    clip: float,
) -> Losses:
    """`place` is the move taken, and `before` its log probability when it was."""
    log_ratio = log_probabilities.gather(1, place[:, None]).squeeze(1) - before
    ratio = log_ratio.exp()
    policy_loss = -torch.min(advantages * ratio, advantages * ratio.clamp(1 - clip, 1 + clip)).mean()
    entropy = -(log_probabilities.exp() * log_probabilities).sum(1).mean()
    with torch.no_grad():
        approx_kl, clipped = (ratio - 1 - log_ratio).mean(), ((ratio - 1).abs() > clip).float().mean()
    return Losses(policy_loss, torch.nn.functional.mse_loss(value, returns), entropy, approx_kl, clipped)


def role_losses(logits: Tensor, roles: Tensor) -> tuple[Tensor, Tensor]:
    """Cross-entropy and accuracy, from logits as [decisions, roles, other seats]."""
    return torch.nn.functional.cross_entropy(logits, roles), (logits.max(1).indices == roles).float().mean()
