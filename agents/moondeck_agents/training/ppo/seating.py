"""Who sits where in a training game."""

import numpy as np
from numpy.typing import NDArray

from moondeck_agents.seated import HEURISTIC
from moondeck_agents.training.settings import Settings

LEARNER, FIRST_FROZEN = 0, 1  # agent indices: the pool's policies are numbered from FIRST_FROZEN


def draw_agent_indices(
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
    return np.where(own, LEARNER, others).astype(np.int8)
