"""Playing the games of an evaluation. Game number k is dealt from seeds[k], with the agent in seat k % players."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from moondeck import Game, IllegalActionError
from moondeck.engine.arena import Arena
from moondeck.engine.batch_driver import HOLD
from moondeck.engine.chance import HELD_OUT
from moondeck.engine.records import view
from moondeck_agents.base import Agent, BatchAgent
from moondeck_agents.evaluation.result import Scoreboard
from moondeck_agents.heuristics import HeuristicAgent
from moondeck_agents.seated import HEURISTIC, Rows, Seated

GAMES_AT_ONCE = 1024


def play_alone(game: Game, agent: BatchAgent, seeds: range, scoreboard: Scoreboard) -> None:
    arena = Arena(game.engine, min(GAMES_AT_ONCE, len(seeds)))
    arena.policy.restart_at_once = False
    for live, _ in _deals(arena, seeds):
        orders = np.full(arena.size, HOLD, np.int64)
        orders[live] = agent.choose(arena.positions.only(live))
        arena.step_some(orders, live)
        ended = _ended(arena, live)
        _score(scoreboard, arena, ended, seats=np.zeros_like(ended), roles=np.zeros_like(ended))


def play_seated(game: Game, agent: BatchAgent, opponent: BatchAgent, seeds: range, scoreboard: Scoreboard) -> None:
    movers = (agent, opponent)
    own, other = (HEURISTIC if type(mover) is HeuristicAgent else k for k, mover in enumerate(movers))
    seated = Seated(game.engine, min(GAMES_AT_ONCE, len(seeds)), with_heuristic=HEURISTIC in (own, other))
    for live, numbers in _deals(seated.arena, seeds):
        seats = numbers % game.num_players
        seated.sitters[:] = np.where(seats[:, None] == np.arange(game.num_players), own, other)
        orders, waiting_on = np.full(len(live), HOLD, np.int64), seated.waiting_on()
        for sitter, mover in enumerate(movers):
            if len(games := np.flatnonzero(waiting_on == sitter)):
                orders[games] = mover.choose(seated.positions(games))
        seated.play(orders)
        ended = _ended(seated.arena, live)
        roles = seated.reveal(ended)[0][np.arange(len(ended)), seats[ended]]
        _score(scoreboard, seated.arena, ended, seats[ended], roles)


def _deals(arena: Arena, seeds: range) -> Iterator[tuple[NDArray[np.bool_], Rows]]:
    """Before each step, fills the free places. Yields which hold a running game, and each one's number."""
    numbers, live, dealt = np.zeros(arena.size, np.intp), np.zeros(arena.size, np.bool_), 0
    while dealt < len(seeds) or live.any():
        if len(free := np.flatnonzero(~live)[: len(seeds) - dealt]):
            arena.deal(seeds[dealt : dealt + len(free)], free)
            numbers[free], live[free] = dealt + np.arange(len(free)), True
            dealt += len(free)
        yield live, numbers
        live[_ended(arena, live)] = False


def _ended(arena: Arena, live: NDArray[np.bool_]) -> Rows:
    return np.flatnonzero(live & (arena.arrays.terminated | arena.arrays.truncated))


def _score(scoreboard: Scoreboard, arena: Arena, ended: Rows, seats: Rows, roles: Rows) -> None:
    arrays, records = arena.arrays, view(arena.arrays.states)
    returns = arrays.returns[ended, seats]
    scoreboard.add(returns, roles, arrays.end_reason[ended], arrays.episode_length[ended])
    for i, seat, paid in zip(ended.tolist(), seats.tolist(), returns.tolist(), strict=True):
        scoreboard.add_scenario(records[i], seat, paid)


def play_one_by_one(game: Game, agent: Agent, others: Sequence[Agent], seeds: range, scoreboard: Scoreboard) -> None:
    """An outside agent is handed a resampled state, so that it cannot peek."""
    rng = np.random.default_rng(seeds[0])
    for number, seed in enumerate(seeds):
        own = number % game.num_players
        table = [agent if seat == own else others[seat] for seat in range(game.num_players)]
        for seat, sitter in enumerate(table):
            if hasattr(sitter, "reset"):
                sitter.reset(seat)
        state, moves = game.new_state(seed), 0
        while not state.is_terminal:
            mover, moves = table[state.player], moves + 1
            where = f"{type(mover).__name__}, at move {moves} of the game with seed {seed}"
            try:
                trusted = isinstance(mover, BatchAgent)
                action = mover.act(state if trusted else state.resample(state.player, int(rng.integers(HELD_OUT))))
            except Exception as error:
                error.add_note(f"Raised by the agent {where}")
                raise
            try:
                state.apply(action)
            except IllegalActionError as error:
                raise IllegalActionError(f"the agent {where}: {error}") from None
        scoreboard.add(state.returns()[own], state.roles()[own], state.end_reason, moves)
        scoreboard.add_scenario(view(state.record)[0], own, state.returns()[own])
