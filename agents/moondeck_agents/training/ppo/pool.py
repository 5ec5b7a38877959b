"""Frozen copies of the policy as it was, to play against."""

import copy
from typing import cast

import torch
from torch import Tensor, nn

from moondeck_agents.networks.modules import Network


class Pool(nn.Module):
    """Once it is full, each new policy replaces the oldest, in the games under way too."""

    added: Tensor

    def __init__(self, network: Network, size: int) -> None:
        super().__init__()
        self.places = nn.ModuleList(copy.deepcopy(network).requires_grad_(False) for _ in range(size))
        self.register_buffer("added", torch.tensor(0))

    def members(self) -> list[Network]:
        return cast(list[Network], list(self.places))[: int(self.added)]

    def add(self, network: Network) -> None:
        self.places[int(self.added) % len(self.places)].load_state_dict(network.state_dict())
        self.added += 1
