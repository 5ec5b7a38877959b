"""Training games in which one fixed opponent has every seat but the learner's."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from moondeck import Game, State
from moondeck_agents import referee
from moondeck_agents.agents.base import Agent, BatchAgent
from moondeck_agents.engine import HOLD
from moondeck_agents.seated import Rows
from moondeck_agents.training.learner import Tally
from moondeck_agents.training.ppo.games import Critic, Outcome
from moondeck_agents.training.ppo.pool import Pool
from moondeck_agents.training.ppo.seating import FIRST_FROZEN, LEARNER
from moondeck_agents.training.ppo.self_play import SelfPlayGames
from moondeck_agents.training.settings import Settings


class OpponentGames(SelfPlayGames):
    """Against one of our agents."""

    stand_in = FIRST_FROZEN

    def __init__(self, opponent: BatchAgent, game: Game, settings: Settings, tally: Tally, pool: Pool) -> None:
        super().__init__(game, settings, tally, pool)
        self.opponent = opponent

    def _frozen_moves(self) -> NDArray[np.int64]:
        orders = np.full(self.vector.size, HOLD, np.int64)
        if len(games := np.flatnonzero(self.seated.waiting_on() == self.stand_in)):
            orders[games] = self.opponent.choose(self.seated.positions(games))
        return orders


class OutsideOpponentGames(SelfPlayGames):
    """An outside agent may read a state's events and keep a memory, so each game is also played as a `State`."""

    stand_in = FIRST_FROZEN

    def __init__(
        self, table: Callable[[int], Sequence[Agent]], game: Game, settings: Settings, tally: Tally, pool: Pool
    ) -> None:
        super().__init__(game, settings, tally, pool)
        self._tables = [table(place) for place in range(settings.num_envs)]
        self._states: dict[int, State] = {}

    def step(self, games: Rows, actions: NDArray[np.int64], critic: Critic) -> Outcome:
        for i, action in zip(games.tolist(), actions.tolist(), strict=True):
            self._at_next_choice(i).apply(action)
        return super().step(games, actions, critic)

    def _seat(self, games: Rows) -> None:
        super()._seat(games)
        for i in games.tolist():
            self._states[i] = self.game.new_state(int(self.vector.arrays.episode_seed[i]))
            opponents = np.flatnonzero(self.seated.agent_indices[i] != LEARNER).tolist()
            referee.begin({seat: self._tables[i][seat] for seat in opponents}, self._states[i])

    def _frozen_moves(self) -> NDArray[np.int64]:
        orders = np.full(self.vector.size, HOLD, np.int64)
        for i in np.flatnonzero(self.seated.waiting_on() == self.stand_in).tolist():
            state = self._at_next_choice(i)
            referee.move(self._tables[i][state.player], state)
            orders[i] = state.history[-1]
        return orders

    def _at_next_choice(self, i: int) -> State:
        """The batch has played the forced moves already."""
        state = self._states[i]
        while len(legal := state.legal_actions()) == 1:
            if self.seated.agent_indices[i, state.player] == LEARNER:
                state.apply(legal[0])
            else:
                referee.move(self._tables[i][state.player], state)
        return state
