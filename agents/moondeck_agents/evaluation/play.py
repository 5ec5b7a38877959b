"""Playing the games of an evaluation. Game number k is dealt from seeds[k], with the agent in seat k % players."""

from collections.abc import Sequence

import numpy as np

from moondeck import Game
from moondeck.authoring import DRAW
from moondeck_agents import referee
from moondeck_agents.agents.base import Agent, BatchAgent
from moondeck_agents.agents.heuristics import HeuristicAgent
from moondeck_agents.engine import HOLD, view
from moondeck_agents.evaluation.replays import Recorder
from moondeck_agents.evaluation.result import Outcomes, Scoreboard
from moondeck_agents.seated import HEURISTIC, Seated

GAMES_AT_ONCE = 1024


def play_in_batches(
    game: Game, movers: Sequence[BatchAgent], seeds: range, scoreboard: Scoreboard, recorder: Recorder | None
) -> None:
    """`movers` are the agent and, with several players, its opponent."""
    agent_indices = [HEURISTIC if type(mover) is HeuristicAgent else k for k, mover in enumerate(movers)]
    seated = Seated(game.engine, size := min(GAMES_AT_ONCE, len(seeds)), HEURISTIC in agent_indices)
    arrays, records = seated.vector.arrays, view(seated.vector.arrays.states)
    numbers, live, dealt = np.zeros(size, np.intp), np.zeros(size, np.bool_), 0
    histories: list[list[int]] = [[] for _ in range(size)]
    while dealt < len(seeds) or live.any():
        if len(free := np.flatnonzero(~live)[: len(seeds) - dealt]):
            seated.vector.deal(seeds[dealt : dealt + len(free)], free)
            numbers[free], live[free], dealt = dealt + np.arange(len(free)), True, dealt + len(free)
            own = numbers[free, None] % game.num_players == np.arange(game.num_players)
            seated.agent_indices[free] = np.where(own, agent_indices[0], agent_indices[-1])
        orders, waiting_on = np.full(size, HOLD, np.int64), seated.waiting_on()
        for agent_index, mover in enumerate(movers):
            if len(games := np.flatnonzero(waiting_on == agent_index)):
                orders[games] = mover.choose(seated.positions(games))
        seated.play(orders, histories if recorder else ())

        ended = np.flatnonzero(live & (arrays.terminated | arrays.truncated))
        live[ended], seats = False, numbers[ended] % game.num_players
        roles = seated.roles(ended)[np.arange(len(ended)), seats]
        won, drawn = arrays.winners[ended] >> seats & 1 != 0, arrays.winners[ended] == DRAW
        outcomes = Outcomes(won, drawn, arrays.returns[ended, seats])
        scoreboard.add(numbers[ended], outcomes, roles, arrays.end_reason[ended], arrays.episode_length[ended])
        for i, seat, win, draw in zip(ended.tolist(), seats.tolist(), won.tolist(), drawn.tolist(), strict=True):
            scoreboard.add_scenario(records[i], seat, win)
            if recorder:
                recorder.save(
                    numbers[i], _in_a_word(win, draw), seeds[numbers[i]], seat, histories[i], arrays.returns[i].tolist()
                )
                histories[i] = []


def _in_a_word(won: bool, drawn: bool) -> str:
    return "won" if won else "drawn" if drawn else "lost"


def play_one_by_one(
    game: Game, agent: Agent, others: Sequence[Agent], seeds: range, scoreboard: Scoreboard, recorder: Recorder | None
) -> None:
    for number, seed in enumerate(seeds):
        own, state, ending = number % game.num_players, game.new_state(seed), "stopped"
        table = {seat: agent if seat == own else others[seat] for seat in range(game.num_players)}
        try:
            referee.begin(table, state)
            while not state.is_terminal:
                referee.move(table[state.player], state)
            won = own in state.winners()
            ending = _in_a_word(won, state.is_draw)
        finally:
            if recorder:
                recorder.save(number, ending, seed, own, state.history, state.returns() if state.is_terminal else None)
        outcome = Outcomes(won, state.is_draw, np.float32(state.returns()[own]))
        scoreboard.add(number, outcome, state.roles()[own], state.end_reason, len(state.history))
        scoreboard.add_scenario(view(state.record)[0], own, won)
