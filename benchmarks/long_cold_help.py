"""Do two players of The Long Cold help each other? Each agent plays both seats of the first mission.

Usage: python benchmarks/long_cold_help.py AGENT...
"""

import sys

import numpy as np

import moondeck
import moondeck_agents
from moondeck.engine.core import Event
from moondeck.games.deckbuilder.common.rules.events import PER_SEAT
from moondeck.games.deckbuilder.long_cold.rules.state import ColdEventKind
from moondeck_agents.apps.cli.common import print_table
from moondeck_agents.evaluation.report.tables import rate_cells

EPISODES, WATCHED = 10_000, 1000  # games that are scored, and the first of them in which help is counted


def times_helped(agent_name: str, game: moondeck.Game) -> list[int]:
    """Per game: the effects that a player aimed at the other's zombies or wounds."""
    agent, counts = moondeck_agents.load(agent_name, game), []
    for seed in moondeck.evaluation_seeds(WATCHED):
        state = game.new_state(seed)
        while not state.is_terminal:
            state.apply(agent.act(state))
        kinds = np.frombuffer(bytes(state._log), Event.dtype)["kind"] % PER_SEAT
        counts.append(int(np.sum(kinds == ColdEventKind.HELPED)))
    return counts


if __name__ == "__main__":
    pair, rows = moondeck.load("long-cold", players=2), []
    for name in sys.argv[1:] or ["heuristic"]:
        result, helps = moondeck_agents.evaluate(name, pair, EPISODES, opponents=name), times_helped(name, pair)
        rows.append(
            [name, *rate_cells(result.win_rate, result.ci95), f"{np.mean(helps):.1f}", f"{np.mean(np.sign(helps)):.1%}"]
        )
    print_table(["both seats", "win rate", "95% interval", "helps a game", "games with any"], rows)
