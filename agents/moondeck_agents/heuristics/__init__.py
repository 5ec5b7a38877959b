"""Rules of thumb, compiled. Each game has a module of its name here, with a rule `choose(s, t, moves, rng)`."""

import importlib
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck.authoring import GameSpec
from moondeck.engine.drivers import Drivers
from moondeck.engine.jit.hooks import require_rule
from moondeck.engine.jit.kernel import Kernel
from moondeck.engine.positions import Positions
from moondeck.games import CATALOG
from moondeck_agents.base import BatchAgent


def heuristic_rule(spec: GameSpec) -> Callable[..., int]:
    """A game from outside the package keeps it in its own module."""
    ours = f"{__name__}.{spec.name.replace('-', '_')}"
    module = importlib.import_module(ours if find_spec(ours) else CATALOG[spec.name].module)
    if not hasattr(module, "choose"):
        raise ValueError(f"the game {spec.name} has no heuristic: {module.__name__} needs a rule `choose`")
    require_rule(f"{spec.name}: choose", module.choose)
    choose: Callable[..., int] = module.choose
    return choose


@cache
def _kernel(drivers: Drivers) -> Kernel:
    choose = heuristic_rule(drivers.spec)

    def heuristic(states: Any, tables: Any, moves: Any, generator: Any, actions: Any) -> None:
        for i in range(len(states)):
            actions[i] = choose(states[i], tables[0], moves[i], generator[0])

    return drivers.kernel(heuristic)


class HeuristicAgent(BatchAgent):
    name = "heuristic"

    def choose(self, positions: Positions) -> NDArray[np.int64]:
        engine, actions = positions.engine, np.empty(len(positions.states), np.int64)
        _kernel(engine.drivers).run(positions.states, engine.tables, positions.moves, self.generator, actions)
        return actions
