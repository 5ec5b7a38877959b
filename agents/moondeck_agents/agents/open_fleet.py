"""Solitaire's shipped policy and its search, under options that the policy never met.

Once the whole fleet has been seen, `fleet="draw"` is the open game with some turning of cards before each move. So
both agents decide in the open game, and then turn to the card that they chose.
"""

import zlib
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck import Game
from moondeck.authoring import PASS
from moondeck.games.solitaire.content import CARDS
from moondeck_agents.agents.analysis import Analysis
from moondeck_agents.agents.heuristics import HeuristicAgent
from moondeck_agents.agents.heuristics.solitaire import toward
from moondeck_agents.agents.learned import LearnedAgent, looked_ahead
from moondeck_agents.agents.search import SearchAgent
from moondeck_agents.engine import Drivers, Engine, Kernel, Positions
from moondeck_agents.match.views import Rows, Views, behind, rows_of, slots_of
from moondeck_agents.networks.policy import Floats, Policy

NEVER = -30.0  # the logit of a move that leads to nothing that the policy would choose
REMEMBERED = 8192  # decisions of a search, so that it is run once for all the turns toward one card


def open_game(game: Game) -> Game:
    return Game(game.engine.changed(fleet="open"), game.id, game.adapter_options)


@cache
def _toward(drivers: Drivers) -> Kernel:
    def first_steps(states: Any, tables: Any, rows: Any, actions: Any) -> None:
        for k in range(len(rows)):
            actions[k] = toward(states[rows[k]], tables[0], actions[k])

    return drivers.kernel(first_steps)


def _seen_under(engine: Engine, views: Views) -> Views:
    """The same tables, with the moves and observations that these other options give."""
    positions = behind(views)
    states, moves = positions.states.copy(), positions.moves.copy()
    if not positions.engine.t.open_fleet:
        states["core"]["idle"] = 0  # or turning toward a card could change the choice of card
    engine.drivers.relist.run(states, engine.tables, moves)
    return Views(Positions(engine, states, moves), views.noise.copy(), slots_of(views))


def _first_steps(positions: Positions, rows: NDArray[np.intp], actions: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each action, in the position of its row: the legal move that leads to it."""
    steps, engine = actions.copy(), positions.engine
    _toward(engine.drivers).run(positions.states, engine.tables, rows, steps)
    return steps


def _for_the_heuristic(positions: Positions) -> NDArray[np.bool_]:
    """It looks through the fleet, and finds the way out where play has stalled."""
    states = positions.states
    left: NDArray[np.bool_] = states["core"]["idle"] >= positions.engine.sizes.patience
    return left | (states["undrawn"] < CARDS)


class PretrainedSolitaire(LearnedAgent):
    """The policy is shown the rules that it learned: an open fleet, and no way back from a colony."""

    def __init__(self, name: str, policy: Policy, game: Game, seed: int | None, greedy: bool | None) -> None:
        super().__init__(name, policy, game, seed, greedy)
        self._learned_rules = game.engine.changed(fleet="open", colony_return=False)
        self._heuristic, self.depth = HeuristicAgent(game), 0 if game.engine.t.open_fleet else None

    def scores(self, views: Views) -> Floats:
        t, stuck = behind(views).engine.t, _for_the_heuristic(behind(views))
        if t.open_fleet and not t.colony_return:
            scores = self.policy.scores(views)
        else:
            seen, scores = _seen_under(self._learned_rules, views), np.full(len(views.move_ids), np.float32(NEVER))
            stuck |= behind(seen).moves["actions"][:, 0] == PASS
            if len(rows := np.flatnonzero(~stuck)):
                self._score(scores, views, rows, rows_of(seen, rows))
        if len(rows := np.flatnonzero(stuck)):
            scores[stuck[views.move_row]] = NEVER
            scores[_moves_of(views, rows, self._heuristic.act_many(rows_of(views, rows)))] = 0
        return scores

    def _score(self, scores: Floats, views: Views, rows: Rows, seen: Views) -> None:
        """A control scores as the best move that it leads to. A sum could favour each direction in turn."""
        theirs, rows = self.policy.scores(seen), rows[seen.move_row]
        best = np.full(len(seen), -np.inf, np.float32)
        np.maximum.at(best, seen.move_row, theirs)
        steps = _first_steps(behind(views), rows, seen.move_ids)
        np.maximum.at(scores, _moves_of(views, rows, steps), theirs - best[seen.move_row])


def _moves_of(views: Views, rows: Rows, actions: NDArray[np.int64]) -> Rows:
    """The place among all legal moves of each row's action."""
    return np.searchsorted(views.move_row << 16 | views.move_ids, rows << 16 | actions)


class TurningSearch(SearchAgent):
    """For `fleet="draw"`. It searches the open game, and values its moves by the roll-outs of the game itself."""

    def __init__(self, in_the_open: SearchAgent, plain: SearchAgent, seed: int | None) -> None:
        super().__init__(in_the_open._guide, plain._rollouts, plain.game, seed, plain.settings)
        self._open, self._heuristic, self._choices = in_the_open, HeuristicAgent(plain.game), dict[bytes, int]()

    def act_many(self, views: Views) -> NDArray[np.int64]:
        actions, seen = self._heuristic.act_many(views), _seen_under(self._open.game.engine, views)
        rows = np.flatnonzero(~_for_the_heuristic(behind(views)) & (behind(seen).moves["actions"][:, 0] != PASS))
        actions[rows] = _first_steps(behind(views), rows, self._wanted(rows_of(seen, rows)))
        return actions

    def _wanted(self, seen: Views) -> NDArray[np.int64]:
        """Its determinizations follow from what it sees, so that it wants the same card at each turn toward it."""
        keys = [observation.tobytes() for observation in seen.observation]
        seen.noise[:] = [zlib.crc32(key) / 2**32 for key in keys]
        wanted = np.array([self._choices.get(key, PASS) for key in keys], np.int64)
        if len(rows := np.flatnonzero(wanted == PASS)):
            wanted[rows] = self._open.act_many(rows_of(seen, rows))
            if len(self._choices) > REMEMBERED:
                self._choices.clear()
            self._choices.update((keys[row], int(wanted[row])) for row in rows)
        return wanted

    def _analyses(self, views: Views) -> list[Analysis]:
        logits = np.where(views.move_ids == self.act_many(views)[views.move_row], 0.0, NEVER)
        return looked_ahead(self._rollouts, views, self._seeds(views), logits)
