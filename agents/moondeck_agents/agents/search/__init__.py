"""One search for every game: try the likely moves in several determinizations, and drop those that fall behind."""

import copy
import math
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from moondeck import Game, State
from moondeck_agents.agents.base import BatchAgent, RandomAgent
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.agents.search.rollouts import Rollouts
from moondeck_agents.agents.search.settings import SearchSettings
from moondeck_agents.engine import HELD_OUT, Positions

ROUNDS = (0.25, 0.25, 0.5)  # shares of the budget
MIN_DETERMINIZATIONS = 2  # for each move in the first round
NEGLIGIBLE = 2.0  # a move is tried if the policy's odds for it are over one in this many times the budget
HEURISTIC_EDGE = 3.0  # the log odds of the heuristic's move against each other
TRUST = 0.6  # what one unit of the policy's log odds is worth, in standard errors of the roll-outs
TIE = 1e-4  # and in reward, where they have no error
HOPE = 2.0  # a move stays in while this many standard errors would give it a worthwhile lead
WORTHWHILE = 0.002  # in reward
DRAWS_PER_DETERMINIZATION = 16  # where beliefs choose among them


def _contenders(values: NDArray[np.float64], prior: NDArray[Any]) -> NDArray[np.intp]:
    """The best move, then those of the better half that might overtake it. `values` is [moves, determinizations]."""
    count = values.shape[1]
    # The noisier the roll-outs, the more they must show before they overrule the policy.
    noise = (values - values.mean(0)).std(1, ddof=1).mean() / math.sqrt(count)
    scores = values.mean(1) + (TRUST * noise + TIE) * prior
    best, *rest = np.argsort(-scores, kind="stable")[: len(scores) // 2 + 1]
    hopes = scores + HOPE * (values - values[best]).std(1, ddof=1) / math.sqrt(count)
    return np.array([best, *(move for move in rest if hopes[move] > scores[best] + WORTHWHILE)])


class SearchAgent(BatchAgent):
    name = "search"

    def __init__(self, guide: BatchAgent, game: Game, seed: int | None, settings: SearchSettings) -> None:
        self.guide, self.settings = guide, settings
        self._learned = guide if isinstance(guide, LearnedAgent) else None
        self._rollouts = Rollouts(game, self._learned, settings)
        super().__init__(game, seed)

    def reseed(self, seed: int) -> None:
        super().reseed(seed)
        self.guide = copy.copy(self.guide)  # a copy of this agent may share the old one
        self.guide.reseed(int(self._rng.integers(HELD_OUT)))

    def choose(self, positions: Positions) -> NDArray[np.int64]:
        priors, actions = self._priors(positions), np.empty(len(positions.states), np.int64)
        for i, count in enumerate(positions.counts()):
            legal = positions.moves["actions"][i, :count].astype(np.int64)
            actions[i] = self._best(positions.states[i : i + 1], positions.observation[i], legal, priors[i, :count])
        return actions

    def action_value(self, state: State, action: int, count: int) -> float:
        """A move's mean value to the seat that makes it, over `count` determinizations."""
        root = self._running(state)
        drawn = self._determinizations(root.states, root.observation[0], count)
        return float(self._rollouts.values(root.states, np.array([action]), drawn).mean())

    def _priors(self, positions: Positions) -> NDArray[Any]:
        """Log odds, as [positions, slots]."""
        if self._learned:
            return self._learned.logits(positions)
        edge = 0.0 if isinstance(self.guide, RandomAgent) else HEURISTIC_EDGE
        return np.asarray(edge * (positions.moves["actions"] == self.guide.choose(positions)[:, None]))

    def _best(
        self, root: NDArray[Any], observation: NDArray[np.float32], legal: NDArray[np.int64], prior: NDArray[Any]
    ) -> int:
        budget = self.settings.rollouts
        field = np.argsort(-prior, kind="stable")[: max(int(budget * ROUNDS[0]) // MIN_DETERMINIZATIONS, 1)]
        if self._learned:
            field = field[prior[field] >= prior.max() - math.log(NEGLIGIBLE * budget + 1)]
        if root["core"]["idle"][0] >= self.game.engine.sizes.patience:  # every roll-out would be cut at once
            field = field[:1]
        values = np.zeros((len(field), 0))
        for share in ROUNDS:
            if len(field) == 1:
                break
            drawn = self._determinizations(root, observation, int(budget * share) // len(field))
            values = np.hstack([values, self._rollouts.values(root, legal[field], drawn)])
            kept = _contenders(values, prior[field])
            field, values = field[kept], values[kept]
        return int(legal[field[0]])

    def _determinizations(self, root: NDArray[Any], observation: NDArray[np.float32], count: int) -> NDArray[np.int64]:
        """Draw their seeds. `resample` ignores how the others have behaved; role beliefs, if any, make up for that."""
        if not (self._learned and self._learned.policy.config.roles):
            return self._rng.integers(HELD_OUT, size=count)
        players, drawn = self.game.num_players, self._rng.integers(HELD_OUT, size=count * DRAWS_PER_DETERMINIZATION)
        others = (int(root["core"]["player"][0]) + np.arange(1, players)) % players
        logits = self._learned.policy.role_logits(observation[None], players)[0].astype(np.float64)
        likelihood = logits[self._rollouts.roles(root, drawn)[:, others], np.arange(players - 1)].sum(1)
        steps = (self._rng.random() + np.arange(count)) / count  # evenly spaced, so that few are drawn twice
        return drawn[np.searchsorted(scipy.special.softmax(likelihood).cumsum()[:-1], steps)]
