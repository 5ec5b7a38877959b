"""PPO's losses."""

from typing import NamedTuple

import torch
from torch import Tensor

NO_ROLE = -100  # the label of a seat that a table lacks, which torch ignores


class Losses(NamedTuple):
    policy_loss: Tensor
    value_loss: Tensor
    entropy: Tensor
    approx_kl: Tensor
    clip_fraction: Tensor


def losses(
    log_probabilities: Tensor,
    taken: Tensor,
    before: Tensor,
    advantages: Tensor,
    value: Tensor,
    returns: Tensor,
    clip: float,
) -> Losses:
    """There is a log probability for each legal move. `taken` indexes those, and `before` is what it was then."""
    log_ratio = log_probabilities.index_select(0, taken) - before
    ratio = log_ratio.exp()
    policy_loss = -torch.min(advantages * ratio, advantages * ratio.clamp(1 - clip, 1 + clip)).mean()
    entropy = -(log_probabilities.exp() * log_probabilities).sum() / len(taken)
    with torch.no_grad():
        approx_kl, clipped = (ratio - 1 - log_ratio).mean(), ((ratio - 1).abs() > clip).float().mean()
    return Losses(policy_loss, torch.nn.functional.mse_loss(value, returns), entropy, approx_kl, clipped)


def role_losses(logits: Tensor, roles: Tensor) -> tuple[Tensor, Tensor]:
    """Cross-entropy and accuracy, from logits as [decisions, roles, other seats]."""
    accuracy = (logits.detach().max(1).indices == roles).sum() / (roles != NO_ROLE).sum()
    return torch.nn.functional.cross_entropy(logits, roles, ignore_index=NO_ROLE), accuracy
