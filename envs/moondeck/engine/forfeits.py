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
    shortfalls = [spec.least_progress - spec.progress(s, t, seat) if losers >> seat & 1 else 0 for seat in seats]
    forget(s.events)
    finish(s.core, list(engine.endings).index(FORFEIT), (1 << len(seats)) - 1 & ~losers)
    per_point = spec.reward_per_point if t.limits.shaped else 0.0
    return [engine.drivers.payoff(s, t, seat) + per_point * min(shortfalls[seat], 0) for seat in seats]


def _same_role(spec: GameSpec, s: Any, t: Any, seat: int) -> int:
    if len(spec.role_names) == 1:
        return 1 << seat
    return sum(1 << other for other in range(t.limits.players) if spec.role(s, t, other) == spec.role(s, t, seat))
