"""Playing the games of an evaluation. The k-th deal has the agent in the k-th of the seats that will do, in rotation.

A deal in which no seat has the agent's role is passed over, and the held-out seeds that follow make up for it.
"""

import threading

import numpy as np

from moondeck import State
from moondeck.authoring import DRAW, NOBODY
from moondeck_agents.agents.language.usage import usage_of
from moondeck_agents.engine import view
from moondeck_agents.evaluation.journal import Journal
from moondeck_agents.evaluation.one_by_one import Tables
from moondeck_agents.evaluation.replays import Recorder
from moondeck_agents.evaluation.result import Outcomes, Played, Scoreboard
from moondeck_agents.match.lineup import MAX_DEALS, Lineup
from moondeck_agents.match.players import Place
from moondeck_agents.match.referee import Referee
from moondeck_agents.match.runner import Runner, new_tables
from moondeck_agents.match.threads import spread, useful
from moondeck_agents.match.views import Rows


class Games:
    """Where all the agents are ours, each thread has a runner of its own, and never waits for another's step."""

    def __init__(self, lineup: Lineup, seeds: range, board: Scoreboard, recorder: Recorder | None) -> None:
        self.lineup, self.seeds, self.board, self.recorder = lineup, seeds, board, recorder
        self._dealt, self._begun, self._stopped, self._lock = 0, 0, False, threading.Lock()

    def play(self, batch_size: int, threads: int, journal: Journal | None = None) -> None:
        players = [player for player in self.lineup.players.values() if player.agent is not None]
        if any(player.one_by_one for player in players):
            self._one_by_one(Tables(self.lineup, len(self.seeds), batch_size, journal))
            return
        grain = min(player.grain for player in players)
        runners = useful(threads, len(self.seeds), grain) if grain else 1
        size = min(batch_size, -(-len(self.seeds) // runners))
        try:
            spread(lambda _: self._in_batches(size, batch_size, threads // runners), runners, runners, 1, apart=True)
        finally:
            self._stopped = True  # as by Ctrl-C, which must not wait for another thread's search

    def _in_batches(self, size: int, batch_size: int, threads: int) -> None:
        game, logged = self.lineup.game, bool(self.recorder or self.board.keeps)
        runner = Runner(new_tables(game.engine, size, threads), self.lineup.players, logged or None)
        runner.num_slots = batch_size * game.num_players  # so that an agent's memory fits any number of games
        numbers, own = np.zeros((2, size), np.intp)
        try:
            while not self._stopped and (self._begun < len(self.seeds) or runner.playing.any()):
                with self._lock:
                    if len(free := np.flatnonzero(~runner.playing)[: len(self.seeds) - self._begun]):
                        turns = self._dealt + np.arange(len(free))
                        runner.deal(free, self.seeds[0] + turns)
                        own[free] = runner.seat(free, self.lineup, turns)
                        numbers[free] = self._numbered(own[free])
                if len(ended := runner.step()):
                    with self._lock:
                        self._score(runner, ended, numbers[ended], own[ended])
        except BaseException:
            self._stopped = True
            raise

    def _score(self, runner: Runner, ended: Rows, numbers: Rows, seats: Rows) -> None:
        arrays, roles = runner.arrays, runner.reveal(ended).roles[np.arange(len(ended)), seats]
        won, drawn = arrays.winners[ended] >> seats & 1 != 0, arrays.winners[ended] == DRAW
        outcomes = Outcomes(won, drawn, arrays.returns[ended, seats], arrays.stats[ended, seats])
        self.board.add(numbers, outcomes, roles, arrays.end_reason[ended], arrays.episode_length[ended])
        self.board.add_scenarios(view(arrays.states), ended.tolist(), seats.tolist(), won.tolist())
        for k, i in enumerate(ended.tolist() if self.recorder else ()):
            self._save(runner.place(i), won[k], drawn[k], arrays.returns[i].tolist())
        for k in np.flatnonzero(numbers < self.board.keeps).tolist():
            last = runner.place(ended[k])
            self.board.kept[int(numbers[k])] = Played(last.seed, int(seats[k]), last.actions)

    def _one_by_one(self, tables: Tables) -> None:
        def work(referee: Referee) -> None:
            while not tables.stopped:
                with tables.lock:
                    if not (begun := self._begin(referee)):
                        return
                tables.play(referee, state := begun[0])
                if state.is_terminal:
                    with tables.lock:
                        self._score_one(referee, *begun)

        tables.run(work)
        for index, counts in tables.counts.items():
            if index == self.lineup.own:
                self.board.usage = usage_of(counts)
            else:
                name, others = self.lineup.players[index].name, self.board.opponents_usage
                others[f"{name} ({len(others) + 1})" if name in others else name] = usage_of(counts)

    def _begin(self, referee: Referee) -> tuple[State, int, int] | None:
        """The next game, its number and the agent's seat."""
        while self._begun < len(self.seeds):
            state = self.lineup.game.new_state(seed := self.seeds[0] + self._dealt)
            seating, seats = self.lineup.seat(np.array([state.roles()]), np.array([seed]), turns=self._dealt)
            [number], [own] = self._numbered(seats).tolist(), seats.tolist()
            if own != NOBODY:
                referee.begin(state, seed, seating[0].tolist(), afresh=False)
                return state, number, own
        return None

    def _score_one(self, referee: Referee, state: State, number: int, own: int) -> None:
        won, stats = own in state.winners(), np.array([*state.stats(own).values()], np.float32)
        outcomes = Outcomes(won, state.is_draw, np.float32(state.returns()[own]), stats)
        self.board.add(number, outcomes, state.roles()[own], state.end_reason, len(state.history))
        self.board.add_scenarios(view(state.record), [0], [own], [won])
        self._save(referee.place(state), won, state.is_draw, state.returns())
        if number < self.board.keeps:
            self.board.kept[number] = Played(referee.seed, own, state.history)

    def _numbered(self, own: Rows) -> Rows:
        """Count the next deals, in which the agent has these seats. Returns their numbers among the games."""
        numbers: Rows = self._begun + np.cumsum(own != NOBODY) - 1
        for k in np.flatnonzero(own != NOBODY).tolist() if self.recorder else ():
            self.recorder.begun[self.seeds[0] + self._dealt + k] = int(numbers[k]), int(own[k])  # type: ignore[union-attr]
        self._dealt, self._begun = self._dealt + len(own), int(numbers[-1]) + 1
        if self._dealt >= MAX_DEALS * (self._begun + 1):
            raise self.lineup.failure()
        return numbers

    def _save(self, last: Place, won: bool, drawn: bool, returns: list[float]) -> None:
        if self.recorder:
            self.recorder.save(last, "won" if won else "drawn" if drawn else "lost", returns)
