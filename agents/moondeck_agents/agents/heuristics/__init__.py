"""Rules of thumb, compiled. Each game has a module of its name here, with a rule `choose(s, t, moves, rng)`."""

import importlib
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck import Game
from moondeck.authoring import GameSpec
from moondeck_agents.agents.base import BatchAgent, RandomAgent
from moondeck_agents.engine import Drivers, Kernel, Positions, is_ours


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
    choose = heuristic_rule(drivers.spec)

    def heuristic(states: Any, tables: Any, moves: Any, generator: Any, actions: Any) -> None:
        for i in range(len(states)):
            actions[i] = choose(states[i], tables[0], moves[i], generator[0])

    return drivers.kernel(heuristic)


class HeuristicAgent(BatchAgent):
    name = "heuristic"

    def __init__(self, game: Game, seed: int | None = 0) -> None:
        heuristic_rule(game.engine.spec)  # a game without one is refused now, and not in mid-game
        super().__init__(game, seed)

    def choose(self, positions: Positions) -> NDArray[np.int64]:
        engine, actions = positions.engine, np.empty(len(positions.states), np.int64)
        _kernel(engine.drivers).run(positions.states, engine.tables, positions.moves, self.generator, actions)
        return actions
