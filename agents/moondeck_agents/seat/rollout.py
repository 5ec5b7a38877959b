"""Compiled opponents play all their moves in one call, so a learner that is out early holds no batch up."""

from collections.abc import Callable
from functools import cache
from typing import Any

from moondeck.authoring import RUNNING, Generator, Moves, below, rule
from moondeck_agents.agents.base import BatchAgent, RandomAgent
from moondeck_agents.agents.heuristics import HeuristicAgent, heuristic_rule
from moondeck_agents.engine import Drivers, Kernel, is_offered


@rule
def _any_move(s: Any, t: Any, moves: Moves, rng: Generator) -> int:
    return moves.actions[below(rng, moves.count)]


def rollout_kernel(agent: BatchAgent, drivers: Drivers) -> Kernel | None:
    """None for an agent that is not compiled."""
    if type(agent) is RandomAgent:
        return _kernel(drivers, _any_move)
    return _kernel(drivers, heuristic_rule(drivers.spec)) if type(agent) is HeuristicAgent else None


@cache
def _kernel(drivers: Drivers, choose: Callable[..., int]) -> Kernel:
    advance, list_moves = drivers.advance, drivers.list_moves

    def roll_out(
        states: Any, tables: Any, moves: Any, rng: Any, where: Any, seats: Any, patience: int, reward: Any, paid: Any
    ) -> None:
        """Play each game until it ends, stalls, or its seat is to move. `paid` gains what that seat is paid."""
        t = tables[0]
        for i in range(len(states)):
            s, core = states[i], states[i].core
            while where[i] and core.end_reason == RUNNING and core.player != seats[i] and core.idle < patience:
                action = choose(s, t, moves[i], rng[0])
                if not is_offered(moves[i], action):
                    raise RuntimeError("the opponents chose an illegal action")
                advance(s, t, action, reward)
                list_moves(s, t, moves[i])
                paid[i] += reward[seats[i]]

    return drivers.kernel(roll_out)
