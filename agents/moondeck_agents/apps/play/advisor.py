"""What an agent thinks of a position, from what the seat to move may know and nothing else."""

from functools import cached_property
from typing import Any

import numpy as np

from moondeck import Game, State
from moondeck_agents.agents import pretrained
from moondeck_agents.agents.base import BatchAgent, RandomAgent
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.agents.loading import Name, load, proper_name
from moondeck_agents.agents.search import SearchAgent
from moondeck_agents.agents.search.settings import SearchSettings
from moondeck_agents.apps.play import blamed
from moondeck_agents.engine import PACK

DETERMINIZATIONS = 64  # for one value


def usual_advisor(game: Game) -> str:
    """Random moves would be no hints, so a game with nothing better gets a search."""
    name = pretrained.or_baseline(game)
    return SearchAgent.name if name == RandomAgent.name else name


class Advisor:
    """It says the same each time. Its seeds are fixed, since ones drawn from the game's would tell of that."""

    def __init__(self, name: Name, game: Game) -> None:
        self.name, self._game = proper_name(name), game
        self._agent: Any = load(name, game, seed=0)
        guide = self._agent.guide if isinstance(self._agent, SearchAgent) else self._agent
        self._learned = guide if isinstance(guide, LearnedAgent) else None

    @property
    def label(self) -> str:
        """Its name, with a warning if it learned other rules than these."""
        free = ("rules_revision", PACK, *self._game.engine.options.SET_UP_ONLY)
        trained = self._learned.policy.config.trained_with(self._game) if self._learned else {}
        others = [f"{key}={value}" for key, value in trained.items() if key not in free]
        return f"{self.name} (trained with {', '.join(others)})" if others else self.name

    def probabilities(self, state: State) -> list[float]:
        """One for each legal move. An agent that has none gives 1 for its choice."""
        shown, legal = state.resample(state.player, seed=len(state.history)), state.legal_actions()
        with blamed(f"the agent {self.name}"):
            if isinstance(self._agent, BatchAgent):
                self._agent.reseed(len(state.history))
            elif hasattr(self._agent, "reset"):
                self._agent.reset(state.player)
            if not hasattr(self._agent, "probabilities"):
                shown.apply(self._agent.act(shown.clone()))
                return [float(action == shown.history[-1]) for action in legal]
            given = np.asarray(self._agent.probabilities(shown), np.float64)
            if given.shape != (len(legal),) or not np.isfinite(given).all():
                raise ValueError(f"probabilities(state) must give one number for each of the {len(legal)} legal moves")
            return [round(each, 4) for each in given.tolist()]

    def value(self, state: State) -> float | None:
        """The reward to come, as the policy was trained to count it. None for an agent with no critic."""
        if not self._learned:
            return None
        if not self._learned.policy.config.critic_secrets:
            return round(float(self._learned.policy.value(state.observation(state.player)[None])[0]), 3)
        # This critic reads hidden cards, so it is shown determinizations.
        self._one_step_search.reseed(len(state.history))
        likeliest = state.legal_actions()[int(self._learned.probabilities(state).argmax())]
        return round(self._one_step_search.action_value(state, likeliest, DETERMINIZATIONS), 3)

    def beliefs(self, state: State) -> list[list[float]] | None:
        """[seats][roles], for a policy that learned to predict roles at a table of this size."""
        if not (self._learned and (config := self._learned.policy.config).roles):
            return None
        if config.options.get("players") != self._game.options.get("players"):
            return None
        rows: list[list[float]] = self._learned.beliefs(state).astype(np.float64).round(3).tolist()
        return rows

    @cached_property
    def _one_step_search(self) -> SearchAgent:
        assert self._learned
        return SearchAgent(
            self._learned, self._game, 0, SearchSettings.model_validate({"policy": self.name, "depth": 0})
        )
