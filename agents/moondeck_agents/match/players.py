"""An agent in a line-up: asking it for moves, and saying where it failed."""

import inspect
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moondeck import IllegalActionError
from moondeck.authoring import brief
from moondeck_agents.engine import FOR_AGENT, FOR_RESAMPLE, derived_seed, restored
from moondeck_agents.match.views import Views, behind, rows_of

_ATTACHED = "moondeck_fault"


class Place(NamedTuple):
    """A decision in a game. The agent was shown `game.replay(seed, actions).resample(seat, resample_seed)`."""

    seed: int
    move: int  # counted from 1, over all seats; 0 for `reset`
    seat: int
    actions: list[int]
    agents: list[str]  # by seat

    @property
    def resample_seed(self) -> int:
        return derived_seed(self.seed, self.move, FOR_RESAMPLE)


def fault_in(error: BaseException) -> tuple[str, Place] | None:
    """A message and a place, if an agent caused this error."""
    return getattr(error, _ATTACHED, None)


@dataclass(eq=False)
class Player:
    name: str
    agent: Any = None  # None for the caller
    build: Callable[[int], Any] | None = None  # gives another instance, from a seed
    index: int | None = None  # its agent index, if that is fixed
    rule: Callable[..., int] | None = None  # the heuristic's
    grain: int = 0  # for one of ours, which needs no checks: the most rows that a thread takes at once
    side: str = "opponent"
    concurrency: int = 0  # for a language model: how many games may wait on it at once
    is_shared: bool = False  # one instance with a memory has to play all of its games

    @cached_property
    def one_by_one(self) -> bool:
        """A wrapper that has its own `act` is not bypassed for an `act_many` that it only forwards."""
        act, act_many = (inspect.getattr_static(self.agent, name, None) for name in ("act", "act_many"))
        return self.agent is not None and not act_many and bool(act or not hasattr(self.agent, "act_many"))

    def ask(self, views: Views, place_of: Callable[[int], Place] | None = None) -> NDArray[np.int64]:
        """Its `act_many`, with the answer checked, and any failure traced to a row's place."""
        if self.grain:
            return self.agent.act_many(views)  # type: ignore[no-any-return]
        row = None
        try:
            actions = checked_actions(self.agent.act_many(views), len(views), "act_many must return")
            engine, states, moves, _ = behind(views)
            engine.drivers.screen.run(moves, screened := actions.copy())
            if screened.min() < 0:
                row = int(screened.argmin())
                raise restored(engine, states[row : row + 1].tobytes())._refusal(int(actions[row]))
        except (Exception, SystemExit) as error:
            if place_of:
                row = self._failing_row(views) if row is None else row
                more = f", the first of {len(views)} in one call" if row is None else ""
                self.blame(error, self.agent, place_of(row or 0), more)
            raise
        return actions

    def blame(self, error: BaseException, agent: Any, place: Place, more: str = "") -> None:
        when = f"at move {place.move}" if place.move else "at the start"
        who = type(agent).__name__ + f" in seat {place.seat}" * (len(place.agents) > 1)
        where, last = (
            f"{who}, {when} of the game with seed {place.seed}{more}",
            traceback.extract_tb(error.__traceback__),
        )
        what = f"{type(error).__name__}: {error} ({last[-1].filename}, line {last[-1].lineno})"
        error.add_note(f"Caused by the {self.side} {where}")
        vars(error)[_ATTACHED] = f"{where}: {error if isinstance(error, IllegalActionError) else what}", place

    def _failing_row(self, views: Views) -> int | None:
        """By asking again, for half of the rows at a time. None if no one row makes it raise."""
        rows = np.arange(len(views))
        while len(rows) > 1:
            for half in np.array_split(rows, 2):
                try:
                    self.agent.act_many(rows_of(views, half))
                except (Exception, SystemExit):
                    rows = half
                    break
            else:
                return None
        return int(rows[0])


def outside_seed(seed: int, index: int) -> int:
    """`seed` may name a deal, so an outside agent gets a hash of it, short enough for any library's generator."""
    return derived_seed(seed, 256 + index, FOR_AGENT) % 2**31  # the first indices draw the line-up


def checked_actions(given: Any, count: int, duty: str) -> NDArray[np.int64]:
    actions = np.asarray(given)
    if actions.shape != (count,) or (count and actions.dtype.kind not in "iu"):
        found = f"{actions.dtype} of shape {actions.shape}" if actions.ndim else brief(given)
        raise IllegalActionError(f"{duty} a whole number for each row of the views, as shape ({count},), not {found}")
    return actions.astype(np.int64)
