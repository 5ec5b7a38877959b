"""Frozen copies of the policy as it was, to play against, and who meets whom in training."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from moondeck_agents.match.kernels import CALLER, HEURISTIC
from moondeck_agents.match.memory import SeatMemory
from moondeck_agents.match.players import Player
from moondeck_agents.match.views import Views, slots_of
from moondeck_agents.networks.checked import CheckedNetwork
from moondeck_agents.networks.choices import sampled_places
from moondeck_agents.training.settings import Settings

ALL_ROWS = 2**32  # as a grain
FIRST_FROZEN = CALLER + 1  # the agent index of the pool's first policy
MEMORY = "the learner"  # the key of its memory. The pool's policies use the same, for each seat has one agent.


class _Frozen(NamedTuple):
    network: CheckedNetwork

    @torch.no_grad()
    def act_many(self, views: Views) -> NDArray[np.int64]:
        slots, total, is_first, numbering = slots_of(views)
        memory, choices = SeatMemory(numbering, MEMORY, total, self.network.memory_size), self.network.choices(views)
        outputs = self.network(choices, self.network.tensor(memory.recall(slots, is_first)))
        memory.latest[slots] = outputs.memory.cpu().numpy()
        log_probabilities = choices.log_probabilities(outputs.scores)
        return choices.action_at(sampled_places(log_probabilities, torch.rand_like(log_probabilities))).cpu().numpy()


class Pool(nn.Module):
    """Once it is full, each new policy replaces the oldest, in the games under way too."""

    added: Tensor

    def __init__(self, network: CheckedNetwork, size: int) -> None:
        super().__init__()
        self._networks = [network.frozen() for _ in range(size)]
        self.places = nn.ModuleList(each.module for each in self._networks)
        self.register_buffer("added", torch.tensor(0))

    def members(self) -> list[nn.Module]:
        return list(self.places)[: int(self.added)]

    def players(self) -> dict[int, Player]:
        """For all its places, filled or not. Each gets all its rows in one call, as torch's generator is shared."""
        places = enumerate(self._networks, FIRST_FROZEN)
        return {index: Player("an earlier policy", _Frozen(network), grain=ALL_ROWS) for index, network in places}

    def add(self, network: nn.Module) -> None:
        self.places[int(self.added) % len(self.places)].load_state_dict(network.state_dict())
        self.added += 1


def draw_seating(
    roles: NDArray[np.int64], settings: Settings, frozen: int, rng: np.random.Generator
) -> NDArray[np.int8]:
    """Who plays each seat of games just dealt with these roles. An empty pool's share goes to self-play."""
    games = len(roles)
    kind = rng.random((games, 1))
    heuristic = kind < settings.heuristic_share
    pool = ~heuristic & (kind < settings.heuristic_share + settings.pool_share) & (frozen > 0)
    others = np.where(heuristic, HEURISTIC, FIRST_FROZEN + rng.integers(max(frozen, 1), size=roles.shape))
    seats = 1 + rng.integers(np.where(heuristic, settings.seats_vs_heuristic, settings.seats_vs_pool))

    # The learner's first seat has each role that was dealt equally often, however few seats share it.
    sharing = (roles[:, :, None] == roles[:, None, :]).sum(2)
    order = rng.random(roles.shape)
    order[np.arange(games), (rng.exponential(size=roles.shape) * sharing).argmin(1)] = -1
    own = (order.argsort(1).argsort(1) < seats) | ~(heuristic | pool)
    return np.where(own, CALLER, others).astype(np.int8)
