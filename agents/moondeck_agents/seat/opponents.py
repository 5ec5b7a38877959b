"""The agents in the other seats of one game."""

import copy
import os

import numpy as np

from moondeck import Game, IllegalActionError, State
from moondeck_agents.agents.base import Agent, BatchAgent
from moondeck_agents.agents.loading import load
from moondeck_agents.agents.outside import checked_agent, for_one_seat
from moondeck_agents.engine import FOR_AGENT, HELD_OUT, derived_seed

Given = Agent | str | os.PathLike[str]


def resolved(given: Given, game: Game) -> Agent:
    """The agent that was named or given. One of ours is copied, so that reseeding leaves the user's alone."""
    if isinstance(given, str | os.PathLike):
        return load(given, game)
    if isinstance(given, BatchAgent):
        game.engine.require_same_rules(given.game.engine, "the opponents' game")
        return copy.copy(given)
    return checked_agent(given)


def opponents_seed(seed: int, seat: int = 0) -> int:
    return derived_seed(seed, 1 + seat, FOR_AGENT)  # index 0 draws the learner's seat


class Opponents:
    """One of ours plays every seat. An outside agent has an instance for each, and is handed resampled states."""

    def __init__(self, given: Given, game: Game) -> None:
        self.game, self._given = game, given
        first = resolved(given, game)
        self._ours = first if isinstance(first, BatchAgent) else None
        self._by_seat: list[Agent] = []
        self._rng = np.random.default_rng(0)

    def begin(self, seed: int, learner: int, afresh: bool) -> None:
        """Start a game. `afresh` builds outside agents anew, which is the only way to seed them."""
        if self._ours:
            self._ours.reseed(opponents_seed(seed))
            return
        if afresh or not self._by_seat:
            self._by_seat = [self._built(opponents_seed(seed, seat)) for seat in range(self.game.num_players)]
        self._rng = np.random.default_rng(opponents_seed(seed))
        for seat, agent in enumerate(self._by_seat):
            if seat != learner and hasattr(agent, "reset"):
                agent.reset(seat)

    def move(self, state: State) -> None:
        seat = state.player
        if self._ours:
            state.apply(self._ours.act(state))
            return
        agent = self._by_seat[seat]
        action = agent.act(state.resample(seat, int(self._rng.integers(HELD_OUT))))
        try:
            state.apply(action)
        except IllegalActionError as error:
            raise IllegalActionError(f"the opponent {type(agent).__name__} in seat {seat}: {error}") from None

    def _built(self, seed: int) -> Agent:
        if isinstance(self._given, str | os.PathLike):
            return load(self._given, self.game, seed)
        return for_one_seat(self._given)
