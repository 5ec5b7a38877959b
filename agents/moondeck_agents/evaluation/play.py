"""Playing the games of an evaluation. The k-th deal has the agent in the k-th of the seats that will do, in rotation.

A deal in which no seat has the agent's role is passed over, and the held-out seeds that follow make up for it.
"""

import numpy as np

from moondeck.authoring import DRAW, NOBODY
from moondeck_agents.engine import GameVector, view
from moondeck_agents.evaluation.replays import Recorder
from moondeck_agents.evaluation.result import Outcomes, Scoreboard
from moondeck_agents.match.lineup import MAX_DEALS, Lineup
from moondeck_agents.match.referee import Referee
from moondeck_agents.match.runner import Runner


def play_in_batches(
    lineup: Lineup, seeds: range, board: Scoreboard, recorder: Recorder | None, batch_size: int, threads: int
) -> None:
    vector = GameVector(lineup.game.engine, min(batch_size, len(seeds)))
    runner, arrays, records = (
        Runner(vector, lineup.players, threads, bool(recorder) or None),
        vector.arrays,
        view(vector.arrays.states),
    )
    runner.num_slots = batch_size * lineup.game.num_players  # so that an agent's memory fits any number of games
    (numbers, own), dealt, begun = np.zeros((2, vector.size), np.intp), 0, 0
    while begun < len(seeds) or runner.playing.any():
        if len(free := np.flatnonzero(~runner.playing)[: len(seeds) - begun]):
            vector.deal(range(seeds[0] + dealt, seeds[0] + dealt + len(free)), free)
            own[free] = runner.seat(free, lineup, turns=dealt + np.arange(len(free)))
            dealt, free = dealt + len(free), free[own[free] != NOBODY]
            numbers[free], begun = begun + np.arange(len(free)), begun + len(free)
            if dealt >= MAX_DEALS * (begun + 1):
                raise lineup.failure()
            if recorder:
                recorder.begun.update(
                    zip(
                        arrays.episode_seed[free].tolist(),
                        zip(numbers[free].tolist(), own[free].tolist(), strict=True),
                        strict=True,
                    )
                )
        if not len(ended := runner.step()):
            continue
        seats, winners = own[ended], arrays.winners[ended]
        won, drawn, roles = (
            winners >> seats & 1 != 0,
            winners == DRAW,
            runner.reveal(ended).roles[range(len(ended)), seats],
        )
        outcomes = Outcomes(won, drawn, arrays.returns[ended, seats], arrays.stats[ended, seats])
        board.add(numbers[ended], outcomes, roles, arrays.end_reason[ended], arrays.episode_length[ended])
        for k, i in enumerate(ended.tolist() if recorder or lineup.game.engine.spec.scenario else ()):
            board.add_scenario(records[i], int(seats[k]), bool(won[k]))
            if recorder:
                recorder.save(runner.place(i), _in_a_word(won[k], drawn[k]), arrays.returns[i].tolist())


def play_one_by_one(lineup: Lineup, seeds: range, board: Scoreboard, recorder: Recorder | None, num_slots: int) -> None:
    referee, dealt, number = Referee(lineup.players, num_slots), 0, 0
    while number < len(seeds):
        state = lineup.game.new_state(seed := seeds[0] + dealt)
        seating, seats = lineup.seat(np.array([state.roles()]), np.array([seed]), turns=dealt)
        own, dealt = int(seats[0]), dealt + 1
        if own == NOBODY:
            if dealt >= MAX_DEALS * (number + 1):
                raise lineup.failure()
            continue
        if recorder:
            recorder.begun[seed] = number, own
        referee.begin(state, seed, seating[0].tolist(), afresh=False)
        while not state.is_terminal:
            referee.move(state)
        won, stats = own in state.winners(), list(state.stats(own).values())
        outcomes = Outcomes(won, state.is_draw, np.float32(state.returns()[own]), np.array(stats, np.float32))
        board.add(number, outcomes, state.roles()[own], state.end_reason, len(state.history))
        board.add_scenario(state._s, own, won)
        if recorder:
            recorder.save(referee.place(state), _in_a_word(won, state.is_draw), state.returns())
        number += 1


def _in_a_word(won: bool, drawn: bool) -> str:
    return "won" if won else "drawn" if drawn else "lost"
