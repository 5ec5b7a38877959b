"""The privileged critic input: hidden state that a critic reads besides the observation. The actor never gets it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck import Game

AGENT_KINDS = 3  # the heuristic, the learner, a frozen policy


def privileged_size(game: Game, fields: Sequence[str], room: int = 0) -> int:
    """With room for this many seats, or for those of the game if it has more."""
    seats = max(room, game.num_players)
    return seats * (1 + len(game.role_names) + AGENT_KINDS) + game.engine.global_state.configured(fields).size


def from_seat(by_seat: NDArray[Any], seats: NDArray[np.intp]) -> NDArray[Any]:
    """Each row turned so that its own seat comes first."""
    rows, players = by_seat.shape
    places = (seats[:, None] + np.arange(players)) % players + players * np.arange(rows)[:, None]
    turned: NDArray[Any] = by_seat.take(places)
    return turned


def privileged_input(
    game: Game,
    seats: NDArray[np.intp],
    roles: NDArray[np.int64],
    agent_indices: NDArray[np.int8],
    whole: NDArray[np.float32],
    room: int = 0,
) -> NDArray[np.float32]:
    """Which seat it is; each seat's role and kind of agent, counted from this one; and the global state."""
    room, role_count, places = max(room, game.num_players), len(game.role_names), np.arange(game.num_players)
    flags = room * (1 + role_count + AGENT_KINDS)
    found = np.zeros((len(seats), flags + whole.shape[1]), np.float32)
    starts, kinds = found.shape[1] * np.arange(len(seats))[:, None], np.sign(agent_indices) + 1
    found.put(starts[:, 0] + seats, 1)
    found.put(starts + room + role_count * places + from_seat(roles, seats), 1)
    found.put(starts + room * (1 + role_count) + AGENT_KINDS * places + from_seat(kinds, seats), 1)
    found[:, flags:] = whole
    return found
