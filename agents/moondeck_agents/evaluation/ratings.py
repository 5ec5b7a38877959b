"""Ratings from a cross-play table."""

import math
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from moondeck_agents.evaluation.intervals import LEVEL

ELO_PER_LOG_ODDS = 400 / math.log(10)
PRIOR_SPREAD = 10.0  # in log odds: wide enough to do nothing but keep an agent that never loses finite


def ratings(wins: NDArray[Any], games: NDArray[Any]) -> list[dict[str, Any]]:
    """From counts as [agent, opponents, role], on Elo's scale, with a mean of 0.

    The log odds of a win are the agent's rating, plus a term for each role among each opponents. Elo's own model
    would subtract the opponents' rating, but they are teammates too: weak ones can make a game harder to win.
    """
    agents, _, roles = wins.shape
    agent, setting = np.indices((agents, agents * roles)).reshape(2, -1)
    design = np.hstack([np.eye(agents)[agent], np.eye(agents * roles)[setting]])
    won, played, prior = wins.ravel(), games.ravel(), np.eye(design.shape[1]) / PRIOR_SPREAD**2

    def loss(x: NDArray[np.float64]) -> Any:
        odds = design @ x
        return played @ np.logaddexp(0, odds) - won @ odds + x @ prior @ x / 2

    def slope(x: NDArray[np.float64]) -> Any:
        return design.T @ (played * scipy.special.expit(design @ x) - won) + prior @ x

    def curvature(x: NDArray[np.float64]) -> Any:
        chance = scipy.special.expit(design @ x)
        return design.T * (played * chance * (1 - chance)) @ design + prior

    best = scipy.optimize.minimize(loss, np.zeros(len(prior)), jac=slope, hess=curvature, method="trust-exact").x
    centred = ELO_PER_LOG_ODDS * (np.eye(agents) - 1 / agents)
    errors = np.sqrt(np.diag(centred @ np.linalg.inv(curvature(best))[:agents, :agents] @ centred))
    reach = scipy.stats.norm.ppf((1 + LEVEL) / 2) * errors
    return [
        {"rating": rating, "ci95": [rating - half, rating + half]}
        for rating, half in zip((centred @ best[:agents]).tolist(), reach.tolist(), strict=True)
    ]
