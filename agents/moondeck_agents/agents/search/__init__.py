"""One search for every game: try the likely moves in several determinizations, and drop those that fall behind."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moondeck import Game, State
from moondeck_agents.agents.analysis import Analysis, Analyst, analysis, views_by_sight
from moondeck_agents.agents.base import RandomAgent
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.agents.past import Source
from moondeck_agents.agents.rollouts import Rollouts
from moondeck_agents.agents.search.settings import SearchSettings
from moondeck_agents.engine import Positions
from moondeck_agents.match.players import Player
from moondeck_agents.match.threads import GRAIN, spread
from moondeck_agents.match.views import Views, behind, by_row, positions_of, rows_of

FIRST_SHARE = 1 / 16, 1 / 4  # of the budget: the least and the most for the first round
FIRST_DETERMINIZATIONS = 8  # for each move in that round, as far as those shares allow
ROLLOUTS_AT_ONCE = 16_384  # the budgets of the positions that are searched together
MIN_DETERMINIZATIONS = 2  # for each move in the first round
AFTERWARDS = 4  # roll-outs for each move that an analysis finds untried
FOR_REGRET = 32  # determinizations, in each of which both moves are played out
NEGLIGIBLE = 16.0  # a move is tried if the policy's odds for it are over one in this many times the budget
EDGE = 3.0  # the log odds of its own move against each other, for a policy that gives no probabilities
TIE = 1e-4  # what one unit of the policy's log odds is worth in reward, where the roll-outs have no error
WORTHWHILE = 0.002  # a lead, in reward


class Caution(NamedTuple):
    """In standard errors of the roll-outs."""

    trust: float  # what one unit of the policy's log odds is worth
    hope: float  # a move stays in while so many would give it a worthwhile lead


WITH_ODDS = Caution(trust=0.4, hope=1.0)
WITHOUT_ODDS = Caution(trust=0.6, hope=2.0)  # nothing marks the bad moves, so they get ahead by luck more often


class _Root:
    """The search of one position. `field` is the moves still in, the best first, and `values` their roll-outs."""

    def __init__(self, legal: NDArray[np.int64], prior: NDArray[Any], field: NDArray[np.intp], seed: int) -> None:
        self.legal, self.prior, self.field, self.rng = legal, prior, field, np.random.default_rng(seed)
        self.values, self.means = np.zeros((len(field), 0)), np.zeros(len(legal))
        self.rollouts = np.zeros(len(legal), np.int64)
        self._gaps = [(np.arange(len(legal)), field[0], prior - prior[field[0]])]  # in log odds, behind a leader

    def next_round(self, budget: int) -> int:
        """Determinizations for each move still in. A few show up a blunder, so they start few, and double."""
        moves, so_far = self.values.shape
        if so_far:
            room = (budget - int(self.rollouts.sum())) // moves
            return 0 if moves == 1 or room < so_far // 2 else min(so_far, room)
        least, most = (int(budget * share) // moves for share in FIRST_SHARE)
        return max(min(FIRST_DETERMINIZATIONS, most), least, MIN_DETERMINIZATIONS)

    def add(self, more: NDArray[np.float64], caution: Caution) -> None:
        """Keep the best move, and those of the better half that might overtake it."""
        values, field = np.hstack([self.values, more]), self.field
        self.means[field], self.rollouts[field], count = values.mean(1), values.shape[1], values.shape[1]
        # The noisier the roll-outs, the more they must show before they overrule the policy.
        temperature = caution.trust * (values - values.mean(0)).std(1, ddof=1).mean() / math.sqrt(count) + TIE
        scores = self.means[field] + temperature * self.prior[field]
        best, *rest = np.argsort(-scores, kind="stable")[: len(scores) // 2 + 1]
        hopes = scores + caution.hope * (values - values[best]).std(1, ddof=1) / math.sqrt(count)
        kept = [best, *(move for move in rest if hopes[move] > scores[best] + WORTHWHILE)]
        self._gaps.append((field, field[best], (scores - scores[best]) / temperature))
        self.field, self.values = field[kept], values[kept]

    def analysis(self) -> Analysis:
        """The policy's odds times exp(value / temperature). A move keeps its gap from the round that it went out in."""
        logits, settled = np.zeros(len(self.legal)), np.zeros(len(self.legal), np.bool_)
        for moves, leader, gaps in reversed(self._gaps):
            logits[moves] = np.where(settled[moves], logits[moves], logits[leader] + gaps)
            settled[moves] = True
        return analysis(self.legal, logits, self.means, self.rollouts)


class SearchAgent(Analyst):
    """`guide` proposes the moves, and plays the searcher's seat in the roll-outs."""

    name = "search"

    def __init__(self, guide: Player, rollouts: Rollouts, game: Game, seed: int | None, settings: SearchSettings):
        self._guide, self.guide, self._rollouts, self.settings = guide, guide.agent, rollouts, settings
        self._at_once = min(max(ROLLOUTS_AT_ONCE // (settings.rollouts + 1), 1), GRAIN)
        self.grain = self._at_once if rollouts.own.grain and rollouts.others.grain else 0  # an outsider needs checks
        self.past = self.guide.past if isinstance(self.guide, LearnedAgent) else None
        self._caution = WITH_ODDS if isinstance(self.guide, LearnedAgent) else WITHOUT_ODDS
        super().__init__(game, seed)

    def act_many(self, views: Views) -> NDArray[np.int64]:
        return np.array([root.legal[root.field[0]] for root in self._searched(views, valued=False)], np.int64)

    def choose(self, positions: Positions, source: Source | None = None) -> NDArray[np.int64]:
        return self.act_many(self.recalled(views_by_sight(positions, self._rng.random(len(positions.states))), source))

    def regrets(self, states: Sequence[State], actions: Sequence[int], threads: int = 1) -> list[tuple[int, float]]:
        """For each position: its own move, and by how much that beats the given one.

        The roll-outs that chose its move were lucky for it, so both are valued by new ones. One regret may thus be
        below 0, and their mean has no bias.
        """
        views, found = self.recalled(views_by_sight(positions_of(states), 0.0), states), dict[int, tuple[int, float]]()

        def work(part: slice) -> None:
            some, rows = rows_of(views, part), range(part.start, part.stop)
            best, seeds, requests = self.act_many(some).tolist(), self._seeds(some), []
            for k, row in enumerate(rows):
                found[row] = best[k], 0.0
                if best[k] != actions[row]:
                    drawn = self._rollouts.determinizations(some, k, FOR_REGRET, np.random.default_rng([seeds[k], 1]))
                    requests.append((k, np.array([best[k], actions[row]]), drawn))
            for (k, _, _), (own, given) in zip(requests, self._rollouts.values(some, requests), strict=True):
                found[rows[k]] = best[k], float((own - given).mean())

        spread(work, len(views), threads if self.grain else 1, self._at_once)
        return [found[row] for row in range(len(views))]

    def _analyses(self, views: Views) -> list[Analysis]:
        """A move that the search did not try gets a few roll-outs afterwards, which change no probability."""
        roots, requests = self._searched(views, valued=True), []
        for row, root in enumerate(roots):
            if not root.rollouts.all():
                seeds = self._rollouts.determinizations(views, row, AFTERWARDS, root.rng)
                requests.append((row, root.legal[root.rollouts == 0], seeds))
        for (row, _, _), values in zip(requests, self._rollouts.values(views, requests), strict=True):
            untried = roots[row].rollouts == 0
            roots[row].means[untried], roots[row].rollouts[untried] = values.mean(1), AFTERWARDS
        return [root.analysis() for root in roots]

    def _searched(self, views: Views, valued: bool) -> list[_Root]:
        """With `valued`, even a position that has one candidate gets a round."""
        rollouts, roots = self._rollouts, self._roots(views)
        rows = [row for row, root in enumerate(roots) if valued or len(root.field) > 1]
        while counts := {row: count for row in rows if (count := roots[row].next_round(self.settings.rollouts))}:
            requests = [
                (row, roots[row].legal[roots[row].field], rollouts.determinizations(views, row, count, roots[row].rng))
                for row, count in counts.items()
            ]
            for row, values in zip(counts, rollouts.values(views, requests), strict=True):
                roots[row].add(values, self._caution)
        return roots

    def _roots(self, views: Views) -> list[_Root]:
        budget, seeds, learned = self.settings.rollouts, self._seeds(views), isinstance(self.guide, LearnedAgent)
        if learned:
            priors = self.guide.scores(views).astype(np.float64)
        else:
            edge = 0.0 if isinstance(self.guide, RandomAgent) else EDGE
            priors = edge * (views.move_ids == self._guide.ask(views)[views.move_row])
        stalled = behind(views).states["core"]["idle"] >= self.game.engine.sizes.patience  # any roll-out would be cut
        most, roots = max(int(budget * FIRST_SHARE[1]) // MIN_DETERMINIZATIONS, 1), []
        for row, (legal, prior) in enumerate(zip(by_row(views, views.move_ids), by_row(views, priors), strict=True)):
            field = np.argsort(-prior, kind="stable")[: 1 if stalled[row] else most]
            if learned:
                field = field[prior[field] >= prior.max() - math.log(NEGLIGIBLE * budget + 1)]
            roots.append(_Root(legal, prior, field, int(seeds[row])))
        return roots
