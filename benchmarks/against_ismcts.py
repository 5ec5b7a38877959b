"""Our search beside OpenSpiel's IS-MCTS, with the same processor time a move, on the same held-out games.

Usage: python benchmarks/against_ismcts.py [MILLISECONDS [GAMES [GAME...]]]
"""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

import moondeck
import moondeck_agents
from moondeck.openspiel import BotAgent
from moondeck_agents.apps.cli.common import print_table

UCT_C, TRIAL_GAMES, TRIALS, MOST = 1.0, 4, 3, 20_000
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


def contestants(game: moondeck.Game) -> dict[str, Callable[[int], Any]]:
    """Each is built from its budget: simulations, or roll-outs."""

    def theirs(evaluator: Any, budget: int) -> BotAgent:
        rng = np.random.RandomState(0)
        return BotAgent(game, lambda spiel, _: ismcts.ISMCTSBot(spiel, evaluator, UCT_C, budget, random_state=rng))

    return {
        "IS-MCTS, random roll-outs": lambda n: theirs(mcts.RandomRolloutEvaluator(1, np.random.RandomState(1)), n),
        "IS-MCTS, the heuristic's roll-outs": lambda n: theirs(HeuristicRollouts(game), n),
        "search:policy=heuristic": lambda n: moondeck_agents.load(f"search:policy=heuristic,rollouts={n}", game),
        "search": lambda n: moondeck_agents.load(f"search:rollouts={n}", game),
    }


def budget_for(build: Callable[[int], Any], game: moondeck.Game, seconds: float) -> int:
    """Found on other games than those that are scored."""
    moondeck_agents.evaluate(Timed(build(budget := 16)), game, 1, seed=1)  # it compiles
    for _ in range(TRIALS):
        moondeck_agents.evaluate(timed := Timed(build(budget)), game, TRIAL_GAMES, seed=1)
        budget = min(max(round(budget * seconds * timed.moves / timed.seconds), 2), MOST)
    return budget


def main(milliseconds: str = "100", games: str = "128", *names: str) -> None:
    for game in (moondeck.load(name, **OPTIONS.get(name, {})) for name in names or ("solitaire", "luna")):
        rows = []
        for name, build in contestants(game).items():
            budget = budget_for(build, game, int(milliseconds) / 1000)
            result = moondeck_agents.evaluate(timed := Timed(build(budget)), game, int(games))
            wins = "{:.1%} ({:.1%} to {:.1%})".format(result.win_rate, *result.ci95)
            rows.append([name, f"{budget:,}", f"{1000 * timed.seconds / timed.moves:.0f}", wins])
            print(*rows[-1], sep=", ", file=sys.stderr, flush=True)
        for name in ("heuristic", "pretrained"):
            rows.append([name, "", "", f"{moondeck_agents.evaluate(name, game, int(games)).win_rate:.1%}"])
        print_table([game.name, "budget", "ms a move", "wins"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
