"""The chance of winning from a position, found by playing it out. A critic's value has no scale that people know."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from moondeck import Game, State
from moondeck_agents.agents.base import BuiltInAgent
from moondeck_agents.agents.heuristics import HeuristicAgent, has_heuristic
from moondeck_agents.agents.loading import Name, load, policy_of
from moondeck_agents.agents.rollouts import Rollouts
from moondeck_agents.agents.search import SearchAgent
from moondeck_agents.match.views import lone_views, positions_of

GAMES = 100


class Forecast(NamedTuple):
    share: float  # from the worst to the best that a game can end
    words: str


class Forecaster:
    """It has an agent of its own, so it may think in another thread than the one that gives hints.

    Only our agents play games out: what a user's would cost, in time or money, is not known.
    """

    def __init__(self, name: Name, game: Game, is_ours: bool) -> None:
        self._name, self._game, self._is_ours = name, game, is_ours
        self._scripted = game.num_players > 1 and has_heuristic(game.engine.spec)

    def forecast(self, state: State) -> Forecast | None:
        """For the seat to move. Each game deals anew all that it has not seen, from seeds that tell nothing."""
        if not self._is_ours:
            return None
        agent, rollouts, rng = self._agent, self._rollouts, np.random.default_rng(len(state.history))
        views = agent.recalled(lone_views(positions_of(state), rng), state)
        first, deals = agent.act_many(views), rollouts.determinizations(views, 0, GAMES, rng)
        [[returns]] = rollouts.values(views, [(0, first, deals)])
        others = ", with the heuristic in the other seats" * self._scripted
        if score_range := self._game.engine.spec.score_range:
            (least, most), mean = score_range, float(returns.mean())
            words = (
                f"Its mean score is {mean:.3g} in {GAMES} imagined games from here, on a scale of {least:g} to {most:g}"
            )
            return Forecast((mean - least) / (most - least), f"{words}{others}.")
        wins = int((returns > 0).sum())
        return Forecast(wins / GAMES, f"It wins {wins} of {GAMES} imagined games from here{others}.")

    @cached_property
    def _agent(self) -> BuiltInAgent:
        """A search would take too long, so the policy that it builds on stands in."""
        agent = load(self._name, self._game, seed=0)
        plain: BuiltInAgent = agent.guide if isinstance(agent, SearchAgent) else agent
        return plain

    @cached_property
    def _rollouts(self) -> Rollouts:
        own = self._agent.player()
        others = HeuristicAgent(self._game).player() if self._scripted else own
        return Rollouts(self._game, own, others, policy_of(self._agent), None, returns=True)
