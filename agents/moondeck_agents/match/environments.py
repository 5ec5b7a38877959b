"""One seat as a Gymnasium environment, alone or in a vector. A step lasts until that seat is next to move."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from moondeck import State
from moondeck.authoring import NOBODY, RUNNING
from moondeck_agents.engine import (
    FORFEIT_AT,
    HOLD,
    JUDGE,
    NEXT_GAME,
    WASTE,
    Flags,
    GameEnv,
    GameVectorEnv,
    Outcome,
    checked_seed,
    forfeit,
    view,
)
from moondeck_agents.match.kernels import CALLER
from moondeck_agents.match.lineup import MAX_DEALS, Lineup
from moondeck_agents.match.referee import Referee
from moondeck_agents.match.runner import Runner
from moondeck_agents.match.views import Rows


class SeatEnv(GameEnv):
    """`seat` is the learner's, in the game now in play."""

    def __init__(self, lineup: Lineup) -> None:
        self.lineup, self._referee = lineup, Referee(lineup.players, lineup.game.num_players)
        super().__init__(lineup.game)

    def _deal(self, seed: int | None, start: dict[str, Any]) -> None:
        table, chosen_state, afresh = self._table, "state" in start, seed is not None
        if seed is not None:
            self.lineup.reseed(seed)
        for attempt in range(1 if chosen_state else MAX_DEALS):
            super()._deal(None if attempt else seed, start)
            roles, mover = np.array([table.state.roles()]), [table.state.player] if chosen_state else None
            [seating], [seat] = self.lineup.seat(roles, np.array([table.seed]), movers=mover)
            if seat != NOBODY:
                self._referee.begin(table.state, table.seed, seating.tolist(), afresh)
                self.seat, afresh = int(seat), False
                self._let_others_move([0.0] * self.game.num_players)
                if table.end_reason == RUNNING:
                    return
        raise self.lineup.failure(chosen_state)

    def _play(self, action: Any) -> tuple[list[float], bool]:
        if self._table.state.player != self.seat and self._table.end_reason == RUNNING:
            raise ResetNeeded("another seat is to move, as after an error in an opponent: call reset()")
        rewards, ignored = self._table.play(action)
        self._let_others_move(rewards)
        return rewards, ignored

    def _let_others_move(self, rewards: list[float]) -> None:
        """Adds what their moves pay the learner to its entry in `rewards`."""
        table, state = self._table, self._table.state
        while table.end_reason == RUNNING and state.player != self.seat:
            self._referee.move(state)
            table.end_reason = state.end_reason
            rewards[self.seat] += state._reward.item(self.seat)


class SeatVectorEnv(GameVectorEnv):
    """`final_role` and `final_length` are of the games that the last step ended."""

    def __init__(
        self, lineup: Lineup, num_envs: int, autoreset_mode: AutoresetMode | str, threads: int = 1, openmp: bool = False
    ) -> None:
        super().__init__(lineup.game, num_envs, autoreset_mode, threads, _openmp=openmp)
        self.lineup, self.runner = lineup, Runner(self.vector, lineup.players, logged=True)
        self.runner.asked_if_forced[CALLER] = True
        self._last = Outcome._make(np.zeros_like(array) for array in super().outcome())
        self._ignored, self.final_role, self.final_length = np.zeros((3, self.num_envs), np.int32)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if (first := self._seeds(seed)[0]) is not None and "reset_mask" not in (options or {}):
            self.lineup.reseed(checked_seed(first))
        return super().reset(seed=seed, options=options)

    def advance(self, actions: Any) -> Flags:
        orders, arrays, last = self._orders(actions), self.vector.arrays, self._last
        illegal, restarting, own = orders == WASTE, orders == NEXT_GAME, self.runner.seating == CALLER
        arrays.reward[:], self._started, seats = 0, False, own.argmax(1)  # an opponent's error calls for a reset
        self.runner.play_to_caller(moving := np.flatnonzero(orders >= 0), orders[moving])
        last.reward[:] = arrays.reward[own]
        self._ignored += illegal
        for i in np.flatnonzero(illegal & (self._ignored == FORFEIT_AT)).tolist():
            last.reward[i] = forfeit(self.game.engine, view(arrays.states)[i])[seats[i]]
        self.vector.obey(np.where(restarting, HOLD, JUDGE))
        last.terminated[:], last.truncated[:] = arrays.terminated & ~restarting, arrays.truncated & ~restarting
        if len(ended := np.flatnonzero(last.terminated | last.truncated)):
            self._note_endings(ended, seats[ended])
            restarting[ended] = self.autoreset_mode == AutoresetMode.SAME_STEP
        if restarting.any():
            self._deal(restarting, {}, arrays.slots["first_seed"], arrays.slots["games"])
        self._started = True
        return illegal  # type: ignore[no-any-return]

    def outcome(self) -> Outcome:
        return self._last

    def _state(self, i: int) -> State:
        self._histories._actions = self.runner.history
        return super()._state(i)

    def _note_endings(self, ended: Rows, seats: Rows) -> None:
        arrays, last, self.runner.playing[ended] = self.vector.arrays, self._last, False
        self.final_role[ended] = self.runner.reveal(ended).roles[np.arange(len(ended)), seats]
        self.final_length[ended], last.end_reason[ended] = arrays.episode_length[ended], arrays.end_reason[ended]
        last.returns[ended], last.won[ended] = arrays.returns[ended, seats], arrays.winners[ended] >> seats & 1
        last.stats[ended] = arrays.stats[ended, seats]
        arrays.observation[ended] = last.final_observation[ended] = arrays.final_observation[ended, seats]

    def _deal(self, chosen: Flags, start: Mapping[str, Any], first_seeds: NDArray[Any], games: NDArray[Any]) -> None:
        slots, deal = self.vector.arrays.slots, super()._deal

        def deal_next(tables: Rows) -> None:
            nonlocal first_seeds, games
            deal(np.isin(np.arange(self.num_envs), tables), start, first_seeds, games)
            first_seeds, games = slots["first_seed"], slots["games"]

        self.runner.deal_to_caller(np.flatnonzero(chosen), self.lineup, deal_next, start.get("state"))
        self.vector.obey(np.where(chosen, JUDGE, HOLD))
        self._ignored[chosen] = 0
