"""Trying a user's network on a few positions, so that a faulty one is refused before a run begins."""

import copy

import numpy as np
import torch
from torch import Tensor

from moondeck_agents.match.views import Views
from moondeck_agents.networks.checked import CheckedNetwork
from moondeck_agents.networks.choices import Choices
from moondeck_agents.networks.isolation import isolated
from moondeck_agents.networks.policy_file import Build

GAMES, STEPS, EVERY = 16, 24, 4
NEGLIGIBLE = 1e-5  # as a share: all that rounding leaves of a gradient that cancels out
ROUNDING = 1e-3  # likewise, of a difference between outputs


def require_sound(network: CheckedNetwork, build: Build) -> None:
    """It changes no weight, and draws from torch's generator."""
    _require_storable(network)
    probe, choices = network.frozen(), _some_choices(network)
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
    log_probabilities = choices.log_probabilities(scores)
    if differ and _gradient(network, log_probabilities) < NEGLIGIBLE * _gradient(network, scores):
        raise ValueError(
            f"{network.name} gives all the moves of a decision the same score, so its policy has no gradient: make the "
            "scores depend on decisions.action_features or decisions.action_ids"
        )
    with torch.no_grad():
        for parameter in probe.module.parameters():  # a layer that starts at zero would hide a fault
            parameter.add_(0.05 * torch.randn_like(parameter))
        _require_all_stored(probe, build, choices, memory)
        _require_separate_rows(probe, choices, memory)
        if choices.privileged is not None:
            _require_blind_actor(probe, choices, memory)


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


def _outputs(network: CheckedNetwork, choices: Choices, memory: Tensor) -> dict[str, Tensor]:
    """A row for each decision. Every call draws the same random numbers."""
    with isolated(), torch.no_grad():
        scores, value, after, role_logits = network(choices, memory)
    padded = scores.new_zeros(len(choices), int(choices.counts.max()))
    padded[choices.row, choices.place] = scores - scores[choices.first[choices.row]]  # only their gaps matter
    found = {"scores": padded, "value": value, "memory": after, "role logits": role_logits}
    return {name: output for name, output in found.items() if output is not None and output.numel()}


def _changed(before: dict[str, Tensor], after: dict[str, Tensor], rows: slice = slice(None)) -> list[str]:
    gaps = {name: (before[name] - after[name])[rows].abs().max() for name in before}
    return [name for name in before if gaps[name] > ROUNDING * before[name][rows].abs().max()]


def _require_all_stored(probe: CheckedNetwork, build: Build, choices: Choices, memory: Tensor) -> None:
    loaded = CheckedNetwork(probe.game, probe.config, lambda game: copy.deepcopy(build(game)))
    loaded.module.load_state_dict(probe.module.state_dict())
    for name in _changed(_outputs(probe, choices, memory), _outputs(loaded, choices, memory)):
        raise ValueError(
            f"{probe.name} gives other {name} once it is built anew and given its state_dict, so its run could not be "
            "loaded. Keep layers in an nn.ModuleList or an nn.ModuleDict, and random tensors with register_buffer"
        )


def _require_separate_rows(probe: CheckedNetwork, choices: Choices, memory: Tensor) -> None:
    """Every other decision is changed, and the shapes stay as they are."""
    observation, features, others = choices.observation.clone(), choices.features.clone(), memory.clone()
    observation[::2], features[choices.row % 2 == 0], others[::2] = choices.observation[1], 0, 0
    changed = Choices(observation, choices.counts, choices.action_ids, features, choices.privileged)
    for name in _changed(_outputs(probe, choices, memory), _outputs(probe, changed, others), slice(1, None, 2)):
        raise ValueError(
            f"{probe.name} lets other decisions reach the {name} of a decision, and those are other seats'. "
            "Look for a softmax or a mean over the first axis, or a layer that takes it for time, as nn.LSTM does "
            "and nn.LSTMCell does not"
        )


def _require_blind_actor(probe: CheckedNetwork, choices: Choices, memory: Tensor) -> None:
    blind = Choices(choices.observation, choices.counts, choices.action_ids, choices.features)
    shown = _outputs(probe, choices, memory)
    for name, output in _outputs(probe, blind, memory).items():
        if name != "value" and not torch.allclose(output, shown[name], atol=1e-6):
            raise ValueError(f"{probe.name} lets decisions.privileged reach its {name}: only the value may read it")
