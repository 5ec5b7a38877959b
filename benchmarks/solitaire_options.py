"""Solitaire's agents under every value of its options: their wins, and their games that reach the step cap.

Usage: python benchmarks/solitaire_options.py GAMES AGENT...
"""

import itertools
import sys

import moondeck
import moondeck_agents

OPTIONS = {"fleet": ("open", "draw"), "empty_column": ("king", "any"), "colony_return": (False, True)}

if __name__ == "__main__":
    games, *agents = sys.argv[1:]
    for values in itertools.product(*OPTIONS.values()):
        game = moondeck.load("solitaire", **dict(zip(OPTIONS, values, strict=True)))
        for result in moondeck_agents.compare(agents, game, int(games)).results:
            capped = result.end_reasons.get("step_cap", 0) / result.episodes
            print(*values, result.agent, f"wins {result.win_rate:.1%}, capped {capped:.2%}", flush=True)
