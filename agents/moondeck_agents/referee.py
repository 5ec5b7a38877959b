"""Asking for moves one game at a time, so that an outside agent cannot peek and its faults can be found again."""

import os
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from moondeck import Game, IllegalActionError, State
from moondeck_agents.agents.base import Agent, BatchAgent
from moondeck_agents.agents.loading import Name, load_for_evaluation
from moondeck_agents.agents.outside import for_one_seat
from moondeck_agents.engine import FOR_RESAMPLE, derived_seed

_ATTACHED = "moondeck_fault"


@dataclass(frozen=True)
class Fault:
    """The agent was shown `game.replay(seed, actions).resample(seat, resample_seed)`."""

    message: str
    seed: int
    move: int  # counted from 1, over all seats; 0 for `reset`
    seat: int
    actions: list[int]
    resample_seed: int


def fault_in(error: BaseException) -> Fault | None:
    """If an agent caused this error."""
    return getattr(error, _ATTACHED, None)


def one_per_seat(given: Agent | Name, game: Game, seed: int, greedy: bool | None) -> list[Agent]:
    seats = range(game.num_players)
    if isinstance(given, str | os.PathLike):
        first = load_for_evaluation(given, game, seed + 1, greedy)
        if isinstance(first, BatchAgent):
            return [first for _ in seats]
        return [load_for_evaluation(given, game, seed + 1 + seat, greedy) if seat else first for seat in seats]
    return [for_one_seat(given) for _ in seats]


def begin(table: Mapping[int, Agent], state: State) -> None:
    for seat, agent in table.items():
        if hasattr(agent, "reset"):
            with _blamed(agent, state, seat, 0):
                agent.reset(seat)


def move(agent: Agent, state: State) -> None:
    seat, number = state.player, len(state.history) + 1
    shown = state if isinstance(agent, BatchAgent) else state.resample(seat, _resample_seed(state, number))
    with _blamed(agent, state, seat, number):
        state.apply(agent.act(shown))


def _resample_seed(state: State, number: int) -> int:
    return derived_seed(state.seed or 0, number, FOR_RESAMPLE)


@contextmanager
def _blamed(agent: Agent, state: State, seat: int, number: int) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        when = f"at move {number}" if number else "at the start"
        who = type(agent).__name__ + (f" in seat {seat}" if state.engine.sizes.players > 1 else "")
        where, last = f"{who}, {when} of the game with seed {state.seed}", traceback.extract_tb(error.__traceback__)[-1]
        what = f"{type(error).__name__}: {error} ({last.filename}, line {last.lineno})"
        message = f"{where}: {error if isinstance(error, IllegalActionError) else what}"
        error.add_note(f"Caused by the agent {where}")
        vars(error)[_ATTACHED] = Fault(
            message, state.seed or 0, number, seat, state.history, _resample_seed(state, number)
        )
        raise
