"""Our search beside OpenSpiel's IS-MCTS, with the same processor time a move, on the same held-out games.

Usage: python benchmarks/against_ismcts.py [MILLISECONDS [GAMES [GAME...]]]
"""

import sys
import time
from typing import Any

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

import moondeck
import moondeck_agents
from moondeck.openspiel import BotAgent
from moondeck_agents.apps.cli.common import print_table

UCT_C, TRIAL_GAMES, TRIALS, MOST = 1.0, 8, 3, 20_000
OPTIONS = {"luna": {"mission": "all"}}  # any search wins the first mission


class HeuristicRollouts(mcts.RandomRolloutEvaluator):  # type: ignore[misc]
    def __init__(self, game: moondeck.Game) -> None:
        super().__init__()
        self.heuristic = moondeck_agents.load("heuristic", game)

    def evaluate(self, state: Any) -> list[float]:
        ours: moondeck.State = state.unwrapped()
        while not ours.is_terminal:
            ours.apply(self.heuristic.act(ours))
        return ours.returns()


class Timed:
    """Both kinds are asked for one move at a time. Moves with no alternative are not counted."""

    def __init__(self, agent: Any) -> None:
        self.agent, self.seconds, self.moves = agent, 0.0, 0

    def reset(self, player: int) -> None:
        if isinstance(self.agent, BotAgent):
            self.agent.reset(player)

    def act(self, state: moondeck.State) -> Any:
        start, action = time.process_time(), self.agent.act(state)
        if len(state.legal_actions()) > 1:
            self.seconds, self.moves = self.seconds + time.process_time() - start, self.moves + 1
        return action


class OnTheClock(ismcts.ISMCTSBot):  # type: ignore[misc]
    """It takes a number of simulations, and no time limit, so that number is set anew from each search's pace."""

    seconds = 0.0

    def step(self, state: Any) -> Any:
        start, action = time.process_time(), super().step(state)
        if len(state.legal_actions()) > 1:
            pace = (time.process_time() - start) / self._max_simulations  # type: ignore[has-type]
            self._max_simulations = min(max(round(self.seconds / pace), 2), 2 * self._max_simulations)  # type: ignore[has-type]
        return action


def theirs(game: moondeck.Game, evaluator: Any, seconds: float) -> BotAgent:
    def make_bot(spiel_game: Any, player: int) -> OnTheClock:
        bot = OnTheClock(spiel_game, evaluator, UCT_C, 16, random_state=np.random.RandomState(0))
        bot.seconds = seconds
        return bot

    return BotAgent(game, make_bot)


def ours(game: moondeck.Game, name: str, seconds: float) -> Any:
    """Its budget is found on other games than those that are scored. It stops early where a decision is clear."""
    budget = 200
    for trial in range(1 + TRIALS):  # the first compiles
        timed = Timed(moondeck_agents.load(f"{name}rollouts={budget}", game))
        moondeck_agents.evaluate(timed, game, TRIAL_GAMES, seed=1)
        budget = min(round(budget * seconds * timed.moves / timed.seconds), MOST) if trial else budget
    return moondeck_agents.load(f"{name}rollouts={budget}", game)


def main(milliseconds: str = "100", games: str = "128", *names: str) -> None:
    seconds = int(milliseconds) / 1000
    for game in (moondeck.load(name, **OPTIONS.get(name, {})) for name in names or ("solitaire", "luna")):
        agents = {
            "IS-MCTS, random roll-outs": theirs(
                game, mcts.RandomRolloutEvaluator(1, np.random.RandomState(1)), seconds
            ),
            "IS-MCTS, the heuristic's roll-outs": theirs(game, HeuristicRollouts(game), seconds),
            "search:policy=heuristic": ours(game, "search:policy=heuristic,", seconds),
            "search": ours(game, "search:", seconds),
            **{name: moondeck_agents.load(name, game) for name in ("heuristic", "pretrained")},
        }
        rows = []
        for name, agent in agents.items():
            result = moondeck_agents.evaluate(timed := Timed(agent), game, int(games))
            wins = "{:.1%} ({:.1%} to {:.1%})".format(result.win_rate, *result.ci95)
            rows.append([name, f"{1000 * timed.seconds / timed.moves:.0f}", wins])
            print(*rows[-1], getattr(agent, "name", ""), sep=", ", file=sys.stderr, flush=True)
        print_table([game.name, "ms a move", "wins"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
