"""What a policy or a search thinks of a position."""

import copy
import zlib
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import NDArray

from moondeck import Batch, State
from moondeck.authoring import whole_number
from moondeck_agents.agents.base import BuiltInAgent
from moondeck_agents.engine import MAX_THREADS, Positions
from moondeck_agents.match.threads import spread
from moondeck_agents.match.views import Views, lone_views, positions_of, rows_of


@dataclass(frozen=True, eq=False)
class Analysis:
    """One position, from `agent.analyse`. The arrays have an entry for each legal move.

    Attributes:
        actions: The legal moves, ascending.
        probabilities: A policy's own, or a search's improvement of them, which is highest for the move that it plays.
        values: The discounted reward to come for the seat to move, after each move.
        rollouts: How many roll-outs each value is the mean of.
        value: The mean of the values, weighted by their probabilities.

    Example:
        >>> [found] = moondeck_agents.load("search:rollouts=32", game).analyse([state])
        >>> found.actions.tolist() == state.legal_actions(), round(found.probabilities.sum())
        (True, 1)
    """

    actions: NDArray[np.int64]
    probabilities: NDArray[np.float64]
    values: NDArray[np.float64]
    rollouts: NDArray[np.int64]
    value: float


def analysis(
    actions: NDArray[np.int64], logits: NDArray[np.float64], values: NDArray[np.float64], rollouts: NDArray[np.int64]
) -> Analysis:
    odds = scipy.special.softmax(logits)
    return Analysis(actions.copy(), odds, values, rollouts, float(odds @ values))


def views_by_sight(positions: Positions, draws: float | NDArray[np.float64]) -> Views:
    """Their noise follows from the draws and from what the seats see."""
    views = lone_views(positions, np.random.default_rng(0))
    views.noise[:] = (np.array([zlib.crc32(row) for row in views.observation]) / 2**32 + draws) % 1
    return views


class Analyst(BuiltInAgent):
    _at_once = 64  # positions whose roll-outs are played together

    @abstractmethod
    def _analyses(self, views: Views) -> list[Analysis]: ...

    def analyse(self, states: Sequence[State] | Batch | Views, threads: int = 1) -> list[Analysis]:
        """An `Analysis` of each position, from what its seat to move may know.

        Args:
            states: Running games: a list, a batch, or the views of a match. They are not changed.
            threads: How many share the work. The results do not depend on it.
        """
        threads = whole_number("threads", threads, 1, MAX_THREADS) if self.grain else 1
        if isinstance(states, list | tuple) and not states:
            return []
        if isinstance(states, Views):
            views = states
        else:  # with the draw that `act` would make next, so that no analysis depends on another
            views = self.recalled(views_by_sight(positions_of(states), copy.deepcopy(self._rng).random()), states)
        found: list[Analysis] = [None] * len(views)  # type: ignore[list-item]

        def work(part: slice) -> None:
            found[part] = self._analyses(rows_of(views, part))

        spread(work, len(views), threads, self._at_once)
        return found
