"""The league: frozen policies to play against, the learner's results against each, and who meets whom in training."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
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
from moondeck_agents.training import ranks
from moondeck_agents.training.settings import Settings

ALL_ROWS = 2**32  # as a grain
FIRST_FROZEN = CALLER + 1  # the agent index of the policy in the league's first place
MEMORY = "the learner"  # the key of its memory. The league's policies use the same, for each seat has one agent.
KEPT = 0.5  # of the results so far, whenever a policy joins, since they were of a weaker learner


class _Frozen(NamedTuple):
    network: CheckedNetwork

    def act_many(self, views: Views) -> NDArray[np.int64]:
        slots, total, is_first, numbering = slots_of(views)
        memory, choices = SeatMemory(numbering, MEMORY, total, self.network.memory_size), self.network.choices(views)
        with torch.no_grad():
            scores, after = self.network.policy(choices, self.network.tensor(memory.recall(slots, is_first)))
        memory.latest[slots] = after.cpu().numpy()
        return choices.action_at(choices.sample(scores)[0]).cpu().numpy()


class League(nn.Module):
    """It has one place more than members, where a policy that has been dropped finishes its games. All ranks' agree."""

    added: Tensor
    joined: Tensor  # by place: its policy's number among those added, from 1; or 0 if it is no member
    results: Tensor  # by place: the learner's seats against it, and how many of them won

    def __init__(self, network: CheckedNetwork, size: int) -> None:
        super().__init__()
        self.size, self._networks = size, [network.frozen() for _ in range(size and size + 1)]
        self.places = nn.ModuleList(each.module for each in self._networks)
        self.register_buffer("added", torch.tensor(0))
        self.register_buffer("joined", torch.zeros(len(self.places), dtype=torch.int64))
        self.register_buffer("results", torch.zeros(len(self.places), 2, dtype=torch.float64))
        self._new_results = np.zeros((len(self.places), 2))

    def members(self) -> NDArray[np.intp]:
        """Their places, the oldest first."""
        joined = self.joined.numpy()
        return joined.argsort()[np.count_nonzero(joined == 0) :]

    def win_rates(self) -> NDArray[np.float64]:
        """The learner's against each of the members. One win and one loss are added, so a newcomer counts as even."""
        seats, wins = self.results.numpy()[self.members()].T
        rates: NDArray[np.float64] = (wins + 1) / (seats + 2)
        return rates

    def players(self) -> dict[int, Player]:
        """For all its places, filled or not. Each gets all its rows in one call, as torch's generator is shared."""
        places = enumerate(self._networks, FIRST_FROZEN)
        return {index: Player("an earlier policy", _Frozen(network), grain=ALL_ROWS) for index, network in places}

    def draw(self, rng: np.random.Generator) -> int | None:
        """A member's agent index, by the square of the learner's losses to it: prioritised fictitious self-play."""
        if not len(members := self.members()):
            return None
        odds = (1 - self.win_rates()) ** 2
        return FIRST_FROZEN + int(rng.choice(members, p=odds / odds.sum()))

    def record(self, seating: NDArray[np.int8], won: NDArray[np.bool_]) -> None:
        """Of games that have ended. Each had at most one of its policies."""
        own, opponent = seating == CALLER, seating.max(1)
        met = opponent >= FIRST_FROZEN
        np.add.at(self._new_results, opponent[met] - FIRST_FROZEN, np.stack([own.sum(1), (own & won).sum(1)], 1)[met])

    @contextmanager
    def playing(self) -> Iterator[None]:
        """For one rollout. Its results count from the next."""
        with ExitStack() as stack:
            for network in self._networks:
                stack.enter_context(network.acting())
            yield
        if self.size:
            self.results += torch.from_numpy(sum(ranks.gathered(self._new_results), np.zeros(1)))
            self._new_results[:] = 0

    def free_place(self, seated: set[int]) -> int | None:
        """One whose policy is no member, and has none of these agent indices of the games under way, on any rank."""
        seated = seated.union(*ranks.gathered(seated))
        return next((k for k, joined in enumerate(self.joined) if not joined and FIRST_FROZEN + k not in seated), None)

    def add(self, network: nn.Module, place: int) -> None:
        """If it is full, the member that the learner beats most often is dropped."""
        if len(members := self.members()) == self.size:
            self.joined[members[self.win_rates().argmax()]] = 0
        self.places[place].load_state_dict(network.state_dict())
        self.added += 1
        self.results *= KEPT
        self.joined[place], self.results[place] = self.added, 0


def draw_seating(
    roles: NDArray[np.int64], settings: Settings, opponent: int | None, rng: np.random.Generator
) -> NDArray[np.int8]:
    """Who plays each seat of games just dealt with these roles. With no `opponent`, the league's share is self-play."""
    games, players = roles.shape
    kind = rng.random((games, 1))
    heuristic = kind < settings.heuristic_share
    league = ~heuristic & (kind < settings.heuristic_share + settings.pool_share) & (opponent is not None)
    most = np.where(heuristic, settings.seats_vs_heuristic, settings.seats_vs_pool)
    seats = 1 + rng.integers(np.minimum(most, players - 1))

    # The learner's first seat has each role that was dealt equally often, however few seats share it.
    sharing = (roles[:, :, None] == roles[:, None, :]).sum(2)
    order = rng.random(roles.shape)
    order[np.arange(games), (rng.exponential(size=roles.shape) * sharing).argmin(1)] = -1
    own = (order.argsort(1).argsort(1) < seats) | ~(heuristic | league)
    return np.where(own, CALLER, np.where(heuristic, HEURISTIC, opponent or CALLER)).astype(np.int8)
