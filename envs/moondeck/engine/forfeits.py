"""Ending a game because one seat will not make a legal move."""

from typing import Any

from moondeck.engine.core import finish, forget
from moondeck.engine.engine import FORFEIT, Engine
from moondeck.engine.spec import GameSpec


def forfeit(engine: Engine, s: Any) -> list[float]:
    """End the game of this State record, against the side of the seat to move. Returns each seat's reward.

    That side gets the worst that any game can pay, shaped rewards included, and all other seats win.
    """
    spec, t, seats = engine.spec, engine.t_of(s), range(engine.sizes.players)
    losers = spec.side(s, t, s.core.player) if spec.side else _same_role(spec, s, t, s.core.player)
    taken_back = [_taken_back(spec, s, t, seat) if losers >> seat & 1 else 0.0 for seat in seats]
    forget(s.events)
    finish(s.core, list(engine.endings).index(FORFEIT), (1 << len(seats)) - 1 & ~losers)
    return [engine.drivers.payoff(s, t, seat) + taken_back[seat] for seat in seats]


def lone_forfeit(engine: Engine, s: Any) -> float:
    """The reward of a solo game that is given up, which has no such ending: the worst that any game can pay."""
    spec = engine.spec
    return (spec.score_range[0] if spec.score_range else 0.0) + _taken_back(spec, s, engine.t_of(s), 0)


def _taken_back(spec: GameSpec, s: Any, t: Any, seat: int) -> float:
    return spec.reward_per_point * min(spec.least_progress - spec.progress(s, t, seat), 0) if t.limits.shaped else 0.0


def _same_role(spec: GameSpec, s: Any, t: Any, seat: int) -> int:
    if len(spec.role_names) == 1:
        return 1 << seat
    return sum(1 << other for other in range(t.limits.players) if spec.role(s, t, other) == spec.role(s, t, seat))
