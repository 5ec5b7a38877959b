"""Playing the games of an evaluation. Game number k is dealt from seeds[k], with the agent in seat k % players."""

from collections.abc import Sequence

import numpy as np

from moondeck import Game, IllegalActionError
from moondeck.engine.arena import Arena
from moondeck.engine.batch_driver import HOLD
from moondeck.engine.chance import HELD_OUT
from moondeck.engine.records import view
from moondeck_agents.base import Agent, BatchAgent
from moondeck_agents.evaluation.result import Scoreboard

GAMES_AT_ONCE = 1024


def play_in_batches(game: Game, agent: BatchAgent, opponent: BatchAgent, seeds: range, scoreboard: Scoreboard) -> None:
    game.engine.require_same_rules(agent.game.engine, "the agent's game")
    arena = Arena(game.engine, min(GAMES_AT_ONCE, len(seeds)), all_seats=game.num_players > 1)
    arena.policy.restart_at_once = False
    arrays, records, dealt = arena.arrays, view(arena.arrays.states), 0
    seats, live = np.zeros(arena.size, np.intp), np.zeros(arena.size, np.bool_)
    while dealt < len(seeds) or live.any():
        if len(free := np.flatnonzero(~live)[: len(seeds) - dealt]):
            arena.deal(seeds[dealt : dealt + len(free)], free)
            seats[free], live[free] = (dealt + np.arange(len(free))) % game.num_players, True
            dealt += len(free)
        orders, own_turn = np.full(arena.size, HOLD, np.int64), arrays.player == seats
        for mover, turn in ((agent, live & own_turn), (opponent, live & ~own_turn)):
            if turn.any():
                orders[turn] = mover.choose(arena.positions.only(turn))
        arena.step_some(orders, live)
        ended = np.flatnonzero(live & (arrays.terminated | arrays.truncated))
        roles = arrays.final_roles[ended, seats[ended]] if arena.all_seats else np.zeros_like(ended)
        scoreboard.add(
            arrays.returns[ended, seats[ended]], roles, arrays.end_reason[ended], arrays.episode_length[ended]
        )
        for i in ended.tolist():
            scoreboard.add_scenario(records[i], int(seats[i]), float(arrays.returns[i, seats[i]]))
        live[ended] = False


def play_one_by_one(game: Game, agent: Agent, others: Sequence[Agent], seeds: range, scoreboard: Scoreboard) -> None:
    """Each agent is handed a resampled state, so that it cannot peek."""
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
                action = mover.act(state.resample(state.player, int(rng.integers(HELD_OUT))))
            except Exception as error:
                error.add_note(f"Raised by the agent {where}")
                raise
            try:
                state.apply(action)
            except IllegalActionError as error:
                raise IllegalActionError(f"the agent {where}: {error}") from None
        scoreboard.add(state.returns()[own], state.roles()[own], state.end_reason, moves)
        scoreboard.add_scenario(view(state.record)[0], own, state.returns()[own])
