"""Trying a user's network on a few positions, so that one that could never learn is refused before a run begins."""

import numpy as np
import torch
from torch import Tensor

from moondeck_agents.match.views import Views
from moondeck_agents.networks.checked import CheckedNetwork
from moondeck_agents.networks.choices import Choices

GAMES, STEPS, EVERY = 16, 24, 4
NEGLIGIBLE = 1e-5  # as a share: all that rounding leaves of a gradient that cancels out


def require_learnable(network: CheckedNetwork) -> None:
    """It changes no weight, and draws from torch's generator."""
    _require_storable(network)
    choices = _some_choices(network)
    memory = torch.zeros(len(choices), network.memory_size)
    memory = network(choices, memory).memory.detach()
    scores, value, *_ = network(choices, memory)
    if not (scores.isfinite().all() and value.isfinite().all()):
        raise ValueError(f"{network.name} gives scores or values that are not finite, before any training")
    for what, output in (("scores", scores), ("value", value)):
        if not _gradient(network, output):
            raise ValueError(
                f"no gradient reaches the parameters of {network.name} from its {what}: look for detach(), no_grad(), "
                "frozen parameters, or layers that are kept in a plain list"
            )
    differ = (choices.features != choices.features[choices.first[choices.row]]).any()
    log_probabilities = choices.log_probabilities(scores)[choices.row, choices.place]
    if differ and _gradient(network, log_probabilities) < NEGLIGIBLE * _gradient(network, scores):
        raise ValueError(
            f"{network.name} gives all the moves of a decision the same score, so its policy has no gradient: make the "
            "scores depend on decisions.action_features or decisions.action_ids"
        )
    if choices.privileged is not None:
        _require_blind_actor(network, choices, memory)


def _require_storable(network: CheckedNetwork) -> None:
    for name, tensor in network.module.state_dict().items():
        if not isinstance(tensor, Tensor) or tensor.dtype == torch.bfloat16 or tensor.is_complex() or tensor.is_sparse:
            raise ValueError(f"{network.name} has {name!r} in its state_dict, which is no plain tensor to store")


def _some_choices(network: CheckedNetwork) -> Choices:
    batch, size, parts = network.game.batch(GAMES, seed=0), network.config.critic_secrets, []
    for step in range(STEPS):
        if step % EVERY == 0:
            privileged = np.random.default_rng(step).random((GAMES, size), np.float32) if size else None
            parts.append(network.choices(Views.of(batch), privileged))
        batch.step(batch.random_actions())
    return Choices.joined(parts)


def _gradient(network: CheckedNetwork, output: Tensor) -> float:
    """Its length, for a random mix of the outputs."""
    parameters = [each for each in network.module.parameters() if each.requires_grad]
    if not (parameters and output.requires_grad):
        return 0.0
    found = torch.autograd.grad(output, parameters, torch.randn_like(output), retain_graph=True, allow_unused=True)
    return sum(float(each.norm()) for each in found if each is not None)


@torch.no_grad()
def _require_blind_actor(network: CheckedNetwork, choices: Choices, memory: Tensor) -> None:
    """With random weights, as a layer that starts at zero would hide a leak."""
    probe = network.frozen()
    for parameter in probe.module.parameters():
        parameter.add_(0.05 * torch.randn_like(parameter))
    blind = Choices(choices.observation, choices.counts, choices.action_ids, choices.features)
    with torch.random.fork_rng(devices=[]):
        shown = probe(choices, memory)._asdict()
    for name, output in probe(blind, memory)._asdict().items():
        if name != "value" and output is not None and not torch.allclose(output, shown[name], atol=1e-6):
            raise ValueError(f"{network.name} lets decisions.privileged reach its {name}: only the value may read it")
