"""One seat in each game of a batch. Between steps the learner is to move everywhere, so no seats are stored."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from moondeck import Game, State
from moondeck.authoring import NOBODY
from moondeck_agents.agents.base import BatchAgent
from moondeck_agents.engine import (
    FORFEIT_AT,
    HOLD,
    JUDGE,
    WASTE,
    Flags,
    GameVectorEnv,
    Outcome,
    checked_seed,
    episode_seed,
    forfeit,
    view,
)
from moondeck_agents.seat.opponents import opponents_seed
from moondeck_agents.seat.rollout import rollout_kernel
from moondeck_agents.seat.seating import MAX_DEALS, Seating

ENDLESS_PATIENCE = 2**31


class SeatVectorEnv(GameVectorEnv):
    def __init__(self, game: Game, num_envs: int, opponents: BatchAgent, role: str | None) -> None:
        self._seating, self.opponents = Seating(game, role), opponents
        super().__init__(game, num_envs, AutoresetMode.SAME_STEP)
        self.vector.episode_rules.restart_at_once = False  # a new game needs a seat, and the opponents' first moves
        self._last = Outcome._make(np.zeros_like(array) for array in super().outcome())
        self._ignored = np.zeros(self.num_envs, np.int32)
        # Of the games that the last step ended.
        self.final_role, self.final_length = np.zeros((2, self.num_envs), np.int32)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if (first := self._seeds(seed)[0]) is not None:
            self.opponents.reseed(opponents_seed(checked_seed(first)))
        return super().reset(seed=seed, options=options)

    def advance(self, actions: Any) -> Flags:
        orders, arrays, last = self._orders(actions), self.vector.arrays, self._last
        illegal: Flags = orders == WASTE
        seats = arrays.player.copy()
        last.reward[:] = 0
        self._obey(np.where(illegal, HOLD, orders), seats, last.reward)
        self._let_others_move(~illegal, seats, last.reward)
        self._ignored += illegal
        if (forfeited := self._ignored == FORFEIT_AT).any():
            for i in np.flatnonzero(forfeited).tolist():
                last.reward[i] = forfeit(self.game.engine, view(arrays.states)[i])[seats[i]]
            self.vector.obey(np.where(forfeited, JUDGE, HOLD))
        last.terminated[:], last.truncated[:] = arrays.terminated, arrays.truncated
        if (ended := last.terminated | last.truncated).any():
            self._note_endings(ended, seats)
            self._deal(ended, {}, arrays.slots["first_seed"], arrays.slots["games"])
        return illegal

    def outcome(self) -> Outcome:
        return self._last

    def _state(self, i: int) -> State:
        """With no seed or history, since the opponents move in compiled code that keeps none."""
        return self.vector.get_state(i)

    def _note_endings(self, ended: Flags, seats: NDArray[np.int32]) -> None:
        arrays, last, engine = self.vector.arrays, self._last, self.game.engine
        records = view(arrays.states)
        for i in np.flatnonzero(ended).tolist():
            seat = int(seats[i])
            self.final_role[i], self.final_length[i] = (
                engine.spec.role(records[i], engine.t, seat),
                records[i].core.steps,
            )
            last.returns[i], last.end_reason[i] = arrays.returns[i, seat], arrays.end_reason[i]
            last.won[i] = arrays.winners[i] >> seat & 1
            last.final_observation[i] = arrays.final_observation[i, seat]

    def _deal(self, chosen: Flags, start: Mapping[str, Any], first_seeds: NDArray[Any], games: NDArray[Any]) -> None:
        arrays, chosen_state = self.vector.arrays, "state" in start
        records, seats = view(arrays.states), np.full(self.num_envs, NOBODY, np.int32)
        for _ in range(1 if chosen_state else MAX_DEALS):
            super()._deal(chosen, start, first_seeds, games)
            first_seeds, games = arrays.slots["first_seed"], arrays.slots["games"]
            for i in np.flatnonzero(chosen).tolist():
                seed = episode_seed(int(first_seeds[i]), int(games[i]) - 1)
                seats[i], self._ignored[i] = self._seating.draw(records[i], seed, mover_first=chosen_state), 0
            self._let_others_move(chosen & (seats != NOBODY), seats, np.zeros(self.num_envs, np.float32))
            chosen = chosen & ((seats == NOBODY) | arrays.terminated | arrays.truncated)
            if not chosen.any():
                return
        raise self._seating.failure(chosen_state)

    def _let_others_move(self, where: Flags, seats: NDArray[np.int32], paid: NDArray[np.float32]) -> None:
        """Until each of these games ends, or its learner is to move. `paid` gains what the learner is paid."""
        vector, arrays, engine = self.vector, self.vector.arrays, self.game.engine
        kernel = rollout_kernel(self.opponents, engine.drivers)
        while (waiting := where & (arrays.player != seats) & ~(arrays.terminated | arrays.truncated)).any():
            orders = np.full(self.num_envs, HOLD, np.int64)
            if kernel:
                patience = engine.sizes.patience if vector.episode_rules.cut_stalled else ENDLESS_PATIENCE
                games = arrays.states, engine.tables, arrays.moves
                reward = np.zeros(self.game.num_players, np.float32)
                kernel.run(*games, self.opponents.generator, waiting, seats, patience, reward, paid)
                orders[waiting] = JUDGE
            else:
                orders[waiting] = self.opponents.choose(vector.positions.only(waiting))
                if len(wrong := np.flatnonzero(waiting & (vector.screened(orders) == WASTE))):
                    raise vector.refusal(int(wrong[0]), int(orders[wrong[0]]))
            self._obey(orders, seats, paid)

    def _obey(self, orders: NDArray[np.int64], seats: NDArray[np.int32], paid: NDArray[np.float32]) -> None:
        self.vector.obey(orders)
        moved = np.flatnonzero(orders != HOLD)
        paid[moved] += self.vector.arrays.reward[moved, seats[moved]]
