"""Rules of thumb, compiled. Each game has a module of its name here, with a rule `choose(s, t, moves, rng)`."""

import importlib
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck import Game
from moondeck.authoring import GameSpec
from moondeck_agents.agents.base import BuiltInAgent, RandomAgent
from moondeck_agents.agents.past import Source
from moondeck_agents.engine import (
    FOR_AGENT,
    Drivers,
    Kernel,
    Positions,
    call_heuristic,
    is_ours,
    seed_generator,
)
from moondeck_agents.match.kernels import HEURISTIC
from moondeck_agents.match.players import Player
from moondeck_agents.match.views import Views, behind


def has_heuristic(spec: GameSpec) -> bool:
    return bool(spec.heuristic) or is_ours(spec.name)


def heuristic_rule(spec: GameSpec) -> Callable[..., int]:
    """A game from outside the package brings its own."""
    if not has_heuristic(spec):
        raise ValueError(f"the game {spec.name} has no heuristic: name another agent, such as 'random'")
    choose: Callable[..., int] = (
        spec.heuristic or importlib.import_module(f"{__name__}.{spec.name.replace('-', '_')}").choose
    )
    return choose


def baseline(game: Game) -> str:
    """The name of the agent that commands put in the other seats, unless they are told otherwise."""
    return HeuristicAgent.name if has_heuristic(game.engine.spec) else RandomAgent.name


@cache
def _kernel(drivers: Drivers) -> Kernel:
    def heuristic(choose: Any, states: Any, tables: Any, moves: Any, generator: Any, seeds: Any, actions: Any) -> None:
        for i in range(len(states)):
            if len(seeds):
                seed_generator(generator[0], seeds[i], FOR_AGENT)
            actions[i] = call_heuristic(choose, states[i], tables[states[i].core.variant], moves[i], generator[0])

    return drivers.kernel(heuristic)


class HeuristicAgent(BuiltInAgent):
    name = "heuristic"

    def __init__(self, game: Game, seed: int | None = 0) -> None:
        game.engine.drivers.expect_heuristic(heuristic_rule(game.engine.spec))  # a game without one is refused now
        super().__init__(game, seed)

    def act_many(self, views: Views) -> NDArray[np.int64]:
        return _chosen(behind(views), self.generator.copy(), self._seeds(views))

    def choose(self, positions: Positions, source: Source | None = None) -> NDArray[np.int64]:
        return _chosen(positions, self.generator, np.zeros(0, np.int64))

    def player(self) -> Player:
        """In a match it moves in compiled code, with a generator for each game that the game's seed starts."""
        build, rule = partial(HeuristicAgent, self.game), heuristic_rule(self.game.engine.spec)
        return Player(self.name, self, build, HEURISTIC, rule, self.grain)


def _chosen(positions: Positions, generator: NDArray[Any], seeds: NDArray[np.int64]) -> NDArray[np.int64]:
    engine, actions = positions.engine, np.empty(len(positions.states), np.int64)
    choose = engine.drivers.heuristic(heuristic_rule(engine.spec))
    _kernel(engine.drivers).run(choose, positions.states, engine.tables, positions.moves, generator, seeds, actions)
    return actions
