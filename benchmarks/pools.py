"""The strength and the style of each member of protocol 2's pools, as in docs/protocol-2.md.

Usage: python benchmarks/pools.py. Each has one seat, among the heuristic, and its stats are means over its games.
"""

import moondeck
import moondeck_agents
from moondeck_agents.agents.pretrained import POOLS
from moondeck_agents.apps.cli.common import print_table

EPISODES = 1000
STATS = {
    "alien": ["attacks_made", "accusations_made", "conferences", "tests_made", "work_done", "searches_made"],
    "long-cold": ["helps_given", "cards_retrieved", "cards_exchanged"],
    "airstrike": ["fights_won", "shots_fired", "searches_made", "cards_played"],
}


def row(agent: str, game: moondeck.Game) -> list[str]:
    result = moondeck_agents.evaluate(agent, game, EPISODES, seed=1)
    shares = {"won": result.win_rate, "lost": 1 - result.win_rate}
    means = [sum((result.stats[stat][end] or 0) * share for end, share in shares.items()) for stat in STATS[game.name]]
    return [agent, f"{result.win_rate:.1%}", *(f"{mean:.2f}" for mean in means)]


if __name__ == "__main__":
    for name, pool in POOLS.items():
        played = moondeck.load(name, **{"players": 2} if name == "long-cold" else {})
        print_table([name, "wins", *STATS[name]], [row(agent, played) for agent in ("heuristic", *pool)])
