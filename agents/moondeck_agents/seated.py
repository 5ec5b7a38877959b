"""Many games in which forced moves and the heuristic's seats play themselves: for training, evaluation and search."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck.authoring import NOBODY, RUNNING, Generator, Moves, below, clear, rule
from moondeck_agents.agents.heuristics import heuristic_rule
from moondeck_agents.engine import (
    FOR_AGENT,
    HOLD,
    Buffers,
    Drivers,
    Engine,
    GameVector,
    Kernel,
    Positions,
    is_offered,
    judge_for,
    raw_bytes,
    seed_generator,
)

HEURISTIC = -1  # the heuristic's agent index. The caller numbers its own agents from 0.
LOG_LENGTH = 64  # the most moves of one game that one call of the kernel can log
Rows = NDArray[np.intp]


@rule
def _at_random(s: Any, t: Any, moves: Moves, rng: Generator) -> int:
    """It plays the heuristic's seats in a game that has none."""
    return moves.actions[below(rng, moves.count)]


@cache
def _play_on(drivers: Drivers, choose: Callable[..., int]) -> Kernel:
    advance, list_moves, judge = drivers.advance, drivers.list_moves, judge_for(drivers)

    def play_on(b: Buffers, orders: Any, agent_indices: Any, generators: Any, paid: Any, logs: Any) -> None:
        t = b.tables[0]
        for i in range(len(orders)):
            s, moves, action = b.states[i], b.moves[i], orders[i]
            clear(b.reward[i])
            if s.core.steps == 0:  # so that a deal meets the same heuristic, whatever is in the other places
                seed_generator(generators[i], b.episode_seed[i], FOR_AGENT)
            logged = 0
            while judge(b, i) == RUNNING and (len(logs) == 0 or logged < LOG_LENGTH):
                if action == HOLD:
                    if moves.count == 1:
                        action = moves.actions[0]
                    elif agent_indices[i][s.core.player] == HEURISTIC:
                        action = choose(s, t, moves, generators[i])
                    else:
                        break
                if not is_offered(moves, action):
                    raise ValueError("an agent chose an illegal action")
                advance(s, t, action, paid)
                if len(logs):
                    logs[i][logged], logged = action, logged + 1
                for seat in range(t.limits.players):
                    b.reward[i][seat] += paid[seat]
                list_moves(s, t, moves)
                action = HOLD
            b.player[i] = s.core.player

    return drivers.kernel(play_on)


@cache
def _observe(drivers: Drivers) -> Kernel:
    game_observe = drivers.spec.observe

    def observe_seats(states: Any, tables: Any, games: Any, seats: Any, views: Any) -> None:
        for k in range(len(games)):
            clear(views[k])
            game_observe(states[games[k]], tables[0], seats[k], views[k])

    return drivers.kernel(observe_seats)


@cache
def _reveal(drivers: Drivers) -> Kernel:
    role, game_reveal = drivers.spec.role, drivers.spec.reveal

    def reveal_games(states: Any, tables: Any, games: Any, roles: Any, zeroed: Any) -> None:
        for k in range(len(games)):
            for seat in range(tables[0].limits.players):
                roles[k][seat] = role(states[games[k]], tables[0], seat)
            if len(zeroed):
                game_reveal(states[games[k]], tables[0], zeroed[k])

    return drivers.kernel(reveal_games)


class Seated:
    """The vector deals and holds the results. Observations are written only on request: the vector's own go stale."""

    def __init__(self, engine: Engine, size: int, with_heuristic: bool) -> None:
        self._kernel = _play_on(engine.drivers, heuristic_rule(engine.spec) if with_heuristic else _at_random)
        self.engine, self.vector = engine, GameVector(engine, size)
        self.agent_indices = np.zeros((size, engine.sizes.players), np.int8)  # who plays each seat of each game
        self.generators = np.zeros(size, Generator.dtype)  # the heuristic's
        self._paid = np.zeros(engine.sizes.players, np.float32)

    def waiting_on(self) -> NDArray[np.int8]:
        """The index of the agent that has a choice to make in each game, or NOBODY."""
        arrays = self.vector.arrays
        movers = self.agent_indices[np.arange(self.vector.size), arrays.player]
        return np.where((arrays.moves["count"] > 1) & (movers != HEURISTIC), movers, np.int8(NOBODY))

    def play(self, orders: NDArray[np.int64], histories: Sequence[list[int]] = ()) -> None:
        """Each order is an action or HOLD. Forced moves and the heuristic's follow, and `reward` sums them all.

        A game that ends stays over until it is dealt again. Games past the last order are left alone.
        With `histories`, each game's moves are added to its list, and `reward` is not to be read.
        """
        logs = np.full((len(histories), LOG_LENGTH), HOLD, np.int32)
        self._kernel.run(self.vector.arrays, orders, self.agent_indices, self.generators, self._paid, logs)
        while histories and len(moved := np.flatnonzero(logs[:, 0] != HOLD)):
            for i in moved.tolist():
                histories[i].extend(logs[i, logs[i] != HOLD].tolist())
            logs[:] = HOLD
            waiting = np.full_like(orders, HOLD)
            self._kernel.run(self.vector.arrays, waiting, self.agent_indices, self.generators, self._paid, logs)

    def positions(self, games: Rows) -> Positions:
        arrays = self.vector.arrays
        observation = self.observe(games, arrays.player[games].astype(np.intp))
        return Positions(self.engine, arrays.states.take(games), arrays.moves.take(games), observation)

    def observe(self, games: Rows, seats: Rows) -> NDArray[np.float32]:
        engine, states = self.engine, self.vector.arrays.states
        views = np.empty((len(games), engine.observation.size), np.float32)
        _observe(engine.drivers).run(
            states, engine.tables, games.copy(), seats.copy(), engine.observation.records(views)
        )
        return views

    def reveal(self, games: Rows) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Each game's roles by seat, and its global state."""
        return self._revealed(games, len(games))

    def roles(self, games: Rows) -> NDArray[np.int64]:
        return self._revealed(games, 0)[0]

    def _revealed(self, games: Rows, wholes: int) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        engine, states = self.engine, self.vector.arrays.states
        roles = np.empty((len(games), engine.sizes.players), np.int64)
        whole = np.zeros((wholes, engine.global_state.size), np.float32)
        _reveal(engine.drivers).run(states, engine.tables, games.copy(), roles, engine.global_state.records(whole))
        return roles, whole

    def snapshot(self) -> dict[str, NDArray[np.uint8]]:
        own = {"sitters": self.agent_indices, "generators": self.generators}  # "sitters" is the name in checkpoints
        return self.vector.snapshot() | {name: raw_bytes(array).copy() for name, array in own.items()}

    def restore(self, snapshot: Mapping[str, NDArray[np.uint8]]) -> None:
        parts = dict(snapshot)
        raw_bytes(self.agent_indices)[:], raw_bytes(self.generators)[:] = parts.pop("sitters"), parts.pop("generators")
        self.vector.restore(parts)
