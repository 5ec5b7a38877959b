"""A torch network's weights, to and from plain arrays."""

from pathlib import Path

import torch

from moondeck_agents.networks.policy import require_shapes
from moondeck_agents.networks.tensor_file import Arrays


def weights_of(network: torch.nn.Module) -> Arrays:
    return {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}


def set_weights(network: torch.nn.Module, weights: Arrays, path: Path) -> None:
    require_shapes(weights, {name: tuple(tensor.shape) for name, tensor in network.state_dict().items()}, path)
    network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
