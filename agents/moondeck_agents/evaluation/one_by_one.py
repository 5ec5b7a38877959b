"""Games whose agents are handed states. Those with a language model run side by side, since they mostly wait."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from moondeck import State
from moondeck_agents.agents.language.agent import LanguageModelAgent
from moondeck_agents.evaluation.journal import Journal
from moondeck_agents.match.lineup import Lineup
from moondeck_agents.match.memory import Numbering
from moondeck_agents.match.referee import Referee


class Tables:
    """Each thread has a referee. Only language models move outside the lock, so no other agent need bear threads."""

    def __init__(self, lineup: Lineup, games: int, batch_size: int, journal: Journal | None) -> None:
        players, seats = lineup.players.values(), lineup.game.num_players
        at_once = 1 if any(each.is_shared for each in players) else max(each.concurrency for each in players)
        count, numbering = min(max(at_once, 1), games), Numbering()
        slots = max(batch_size, count) * seats
        self._referees = [Referee(lineup.players, slots, k * seats, numbering) for k in range(count)]
        self._journal, self.lock, self.stopped = journal, threading.Lock(), False
        self.counts = {index: Counter[str]() for index, player in lineup.players.items() if player.concurrency}

    def run(self, work: Callable[[Referee], None]) -> None:
        """After a failure it waits for the replies that are on their way, which are paid for. Ctrl-C does not wait."""
        if len(self._referees) == 1:
            work(self._referees[0])
            return
        errors = list[BaseException]()

        def serve(referee: Referee) -> None:
            try:
                work(referee)
            except BaseException as error:
                errors.append(error)
                self.stopped = True

        threads = [threading.Thread(target=serve, args=[each], daemon=True) for each in self._referees]
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
        finally:
            self.stopped = True
        if errors:
            raise errors[0]

    def play(self, referee: Referee, state: State) -> None:
        """A game that the referee has begun, to its end, unless another has failed."""
        with self._watched(referee) as models:
            while not (state.is_terminal or self.stopped):
                with nullcontext() if state.player in models else self.lock:
                    referee.move(state)

    @contextmanager
    def _watched(self, referee: Referee) -> Iterator[dict[int, LanguageModelAgent]]:
        agents = {seat: referee.instance(seat) for seat in range(len(referee.seating))}
        models = {seat: agent for seat, agent in agents.items() if isinstance(agent, LanguageModelAgent)}
        for seat, agent in models.items():
            player = referee.players[referee.seating[seat]]
            agent._journal = self._journal.of(player, referee.seed, seat) if self._journal else None
            agent._counts = Counter()
        try:
            yield models
        finally:
            with self.lock:
                for seat, agent in models.items():
                    agent._journal = None
                    self.counts[referee.seating[seat]].update(agent._counts)
