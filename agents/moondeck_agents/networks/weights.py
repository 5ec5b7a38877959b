"""A torch module's weights, to and from plain arrays."""

from pathlib import Path

import torch

from moondeck_agents.networks.tensor_file import Arrays, require_finite, require_shapes


def weights_of(module: torch.nn.Module) -> Arrays:
    """Copies, which further training leaves alone."""
    return {name: tensor.cpu().numpy().copy() for name, tensor in module.state_dict().items()}


def set_weights(module: torch.nn.Module, weights: Arrays, source: Path | str) -> None:
    require_shapes(weights, {name: tuple(tensor.shape) for name, tensor in module.state_dict().items()}, source)
    # Not the buffers: a mask may well hold infinities.
    require_finite({name: weights[name] for name, _ in module.named_parameters() if name in weights}, source)
    module.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
