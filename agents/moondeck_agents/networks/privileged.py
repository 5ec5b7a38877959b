"""The privileged critic input: hidden state that a critic reads besides the observation. The actor never gets it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck import Game

AGENT_KINDS = 3  # the heuristic, the learner, a frozen policy


def privileged_size(game: Game, fields: Sequence[str]) -> int:
    return (
        game.num_players * (1 + len(game.role_names) + AGENT_KINDS) + game.engine.global_state.configured(fields).size
    )


def from_seat(by_seat: NDArray[Any], seats: NDArray[np.intp]) -> NDArray[Any]:
    """Each row turned so that its own seat comes first."""
    players = by_seat.shape[1]
    return np.take_along_axis(by_seat, (seats[:, None] + np.arange(players)) % players, axis=1)


def privileged_input(
    game: Game,
    seats: NDArray[np.intp],
    roles: NDArray[np.int64],
    agent_indices: NDArray[np.int8],
    whole: NDArray[np.float32],
) -> NDArray[np.float32]:
    """Which seat it is; each seat's role and kind of agent, counted from this one; and the global state."""
    parts = (
        _one_hot(seats[:, None], game.num_players),
        _one_hot(from_seat(roles, seats), len(game.role_names)),
        _one_hot(np.sign(from_seat(agent_indices, seats)) + 1, AGENT_KINDS),
    )
    return np.concatenate((*parts, whole), axis=1)


def _one_hot(values: NDArray[Any], size: int) -> NDArray[np.float32]:
    return np.eye(size, dtype=np.float32).take(values, axis=0).reshape(len(values), values.shape[1] * size)
