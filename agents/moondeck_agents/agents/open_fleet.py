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
from moondeck_agents.agents.base import BatchAgent
from moondeck_agents.agents.heuristics import HeuristicAgent
from moondeck_agents.agents.heuristics.solitaire import toward
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.agents.search import SearchAgent
from moondeck_agents.agents.search.settings import SearchSettings
from moondeck_agents.engine import FOR_AGENT, Drivers, Engine, Kernel, Positions, checked_seed, derived_seed
from moondeck_agents.networks.policy import Floats, Policy

NEVER = -30.0  # the logit of a move that leads to nothing that the policy would choose
REMEMBERED = 4096  # decisions of a search, so that it is run once for all the turns toward one card


def open_game(game: Game) -> Game:
    return Game(game.engine.changed(fleet="open"), game.id, game.adapter_options)


@cache
def _relist(drivers: Drivers) -> Kernel:
    list_moves = drivers.list_moves

    def relist_all(states: Any, tables: Any, moves: Any) -> None:
        for i in range(len(states)):
            list_moves(states[i], tables[0], moves[i])

    return drivers.kernel(relist_all)


@cache
def _toward(drivers: Drivers) -> Kernel:
    def first_steps(states: Any, tables: Any, rows: Any, actions: Any) -> None:
        for k in range(len(rows)):
            actions[k] = toward(states[rows[k]], tables[0], actions[k])

    return drivers.kernel(first_steps)


def _seen_under(engine: Engine, positions: Positions) -> Positions:
    """The same tables, with the moves and observations that these other options give."""
    states, moves = positions.states.copy(), positions.moves.copy()
    if not positions.engine.t.open_fleet:
        states["core"]["idle"] = 0  # or turning toward a card could change the choice of card
    _relist(engine.drivers).run(states, engine.tables, moves)
    return Positions(engine, states, moves, engine.observe(states, 0))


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

    def reseed(self, seed: int) -> None:
        super().reseed(seed)
        self._heuristic = HeuristicAgent(self.game, seed)

    def logits(self, positions: Positions) -> Floats:
        t, counts, stuck = positions.engine.t, positions.counts(), _for_the_heuristic(positions)
        if t.open_fleet and not t.colony_return:
            logits = self.policy.logits(positions)
        else:
            seen = _seen_under(self._learned_rules, positions)
            stuck |= seen.moves["actions"][:, 0] == PASS
            logits = np.where(np.arange(counts.max()) < counts[:, None], np.float32(NEVER), np.float32(-np.inf))
            if not stuck.all():
                self._score(logits, positions, np.flatnonzero(~stuck), seen.only(~stuck))
        if stuck.any():
            legal = positions.moves["actions"][stuck, : logits.shape[1]]
            chosen = legal == self._heuristic.choose(positions.only(stuck))[:, None]
            logits[stuck] = np.where(np.isinf(logits[stuck]), -np.inf, np.where(chosen, 0.0, NEVER))
        return logits

    def _score(self, logits: Floats, positions: Positions, rows: NDArray[np.intp], seen: Positions) -> None:
        """A control scores as the best move that it leads to. A sum could favour each direction in turn."""
        scores, rows = self.policy.logits(seen), np.repeat(rows, seen.counts())
        scores -= scores.max(1, keepdims=True)
        steps = _first_steps(positions, rows, seen.actions())
        slots = (positions.moves["actions"][rows, : logits.shape[1]] == steps[:, None]).argmax(1)
        np.maximum.at(logits, (rows, slots), scores[np.isfinite(scores)])


class TurningSearch(SearchAgent):
    """For `fleet="draw"`. `guide` is an agent of the open game."""

    def __init__(self, guide: BatchAgent, game: Game, seed: int | None, settings: SearchSettings) -> None:
        self._seed, self._choices = checked_seed(seed), dict[bytes, int]()
        super().__init__(guide, guide.game, self._seed, settings)
        self.game, self._heuristic = game, HeuristicAgent(game, self._seed)

    def choose(self, positions: Positions) -> NDArray[np.int64]:
        actions, seen = self._heuristic.choose(positions), _seen_under(self.guide.game.engine, positions)
        rows = np.flatnonzero(~_for_the_heuristic(positions) & (seen.moves["actions"][:, 0] != PASS))
        wanted = [self._choice(seen.only(np.arange(len(actions)) == row)) for row in rows]
        actions[rows] = _first_steps(positions, rows, np.array(wanted, np.int64))
        return actions

    def _choice(self, seen: Positions) -> int:
        """Its determinizations follow from what it sees, so that it wants the same card at each turn toward it."""
        if (key := seen.observation.tobytes()) not in self._choices:
            if len(self._choices) == REMEMBERED:
                self._choices.clear()
            self.reseed(derived_seed(self._seed, zlib.crc32(key), FOR_AGENT))
            self._choices[key] = int(super().choose(seen)[0])
        return self._choices[key]
