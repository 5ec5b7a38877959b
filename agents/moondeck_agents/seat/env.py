"""One seat as a Gymnasium environment. A step lasts until that seat is next to move."""

from typing import Any

from gymnasium.error import ResetNeeded

from moondeck import Game
from moondeck.authoring import NOBODY, RUNNING
from moondeck_agents.engine import GameEnv
from moondeck_agents.seat.opponents import Given, Opponents
from moondeck_agents.seat.seating import MAX_DEALS, Seating


class SeatEnv(GameEnv):
    """`seat` is the learner's, in the game now in play."""

    def __init__(self, game: Game, opponents: Given, role: str | None) -> None:
        self._seating = Seating(game, role)
        self._opponents = Opponents(opponents, game)
        super().__init__(game)

    def _deal(self, seed: int | None, start: dict[str, Any]) -> None:
        table, chosen_state, afresh = self._table, "state" in start, seed is not None
        for attempt in range(1 if chosen_state else MAX_DEALS):
            super()._deal(None if attempt else seed, start)
            seat = self._seating.draw(table.state._s, table.seed, mover_first=chosen_state)
            if seat != NOBODY:
                self._opponents.begin(table.seed, seat, afresh)
                self.seat, afresh = seat, False
                self._let_others_move([0.0] * self.game.num_players)
                if table.end_reason == RUNNING:
                    return
        raise self._seating.failure(chosen_state)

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
            self._opponents.move(state)
            table.end_reason = state.end_reason
            rewards[self.seat] += state._reward.item(self.seat)
