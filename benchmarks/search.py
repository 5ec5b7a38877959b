"""Wins and thinking time on the protocol's first games, one game at a time, as in docs/protocol.md.

Usage: OMP_NUM_THREADS=1 python benchmarks/search.py GAME EPISODES AGENT...
"""

import sys
from time import process_time

import numpy as np

import moondeck
import moondeck_agents
from moondeck_agents.apps.cli.common import print_table
from moondeck_agents.evaluation.protocol import PROTOCOLS
from moondeck_agents.evaluation.report import tables


class Timed:
    def __init__(self, name: str, game: moondeck.Game) -> None:
        warming = moondeck.load(game.name, **game.options | {"max_steps": 40})
        moondeck_agents.evaluate(name, warming, game.num_players)  # compiles, before the clock starts
        self.agent, self.seconds = moondeck_agents.load(name, game), list[float]()

    def reset(self, player: int) -> None:
        self.seconds.append(0.0)

    def act(self, state: moondeck.State) -> int:
        start = process_time()
        action: int = self.agent.act(state)
        self.seconds[-1] += process_time() - start
        return action


if __name__ == "__main__":
    name, episodes, *names = sys.argv[1:]
    fixed = PROTOCOLS[name]
    game = moondeck.load(name, **fixed.options)
    agents = {name: Timed(name, game) for name in names}
    found = moondeck_agents.compare(agents, game, int(episodes), fixed.seed, fixed.opponents)
    for table in (tables.win_rates("Wins", found.results), *tables.across_agents(found)):
        print_table(table.headings, table.rows)
    print_table(
        ["agent", "CPU seconds a game: mean", "slowest"],
        [[name, f"{np.mean(agent.seconds):.2f}", f"{max(agent.seconds):.2f}"] for name, agent in agents.items()],
    )
