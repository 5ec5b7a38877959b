"""Scores agents on each of The Long Cold's missions and chapters, solo, as in docs/win-rates.md.

Usage: python benchmarks/long_cold_missions.py AGENT... [--only NAME...] [--episodes N]
"""

import argparse

import moondeck
import moondeck_agents
from moondeck.games.deckbuilder.common.content.reading import own_catalog
from moondeck.games.deckbuilder.long_cold.content.catalog import CHAPTERS, ColdCatalog
from moondeck_agents.apps.cli.common import print_table

NAMES = [*own_catalog(ColdCatalog).missions, *CHAPTERS]


def wins(agent: str, name: str, episodes: int) -> int:
    """Each mission and chapter has seeds of its own, so that their luck is independent."""
    game = moondeck.load("long-cold", **{"campaign" if name in CHAPTERS else "mission": name})
    return round(episodes * moondeck_agents.evaluate(agent, game, episodes, seed=100 + NAMES.index(name)).win_rate)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="+", metavar="AGENT")
    parser.add_argument("--only", nargs="+", choices=NAMES, default=NAMES, metavar="NAME")
    parser.add_argument("--episodes", type=int, default=2000, help="of each mission or chapter")
    args = parser.parse_args()
    won = {name: [wins(agent, name, args.episodes) for agent in args.agents] for name in args.only}
    print_table(
        ["games", *args.agents],
        [[name, *(f"{count / args.episodes:.1%} ({count})" for count in counts)] for name, counts in won.items()],
    )
    print("Won by none of them:", ", ".join(name for name, counts in won.items() if not any(counts)) or "nothing")
