"""Scores agents on each of Assault on Luna's 64 pairs of mission and character, as in docs/win-rates.md.

Usage: python benchmarks/luna_pairs.py AGENT... A policy takes about three minutes.
"""

import sys
from collections import Counter
from itertools import product
from statistics import mean

import moondeck
import moondeck_agents
from moondeck.games.deckbuilder.common.content.reading import own_catalog
from moondeck.games.deckbuilder.luna.content import LunaCatalog

EPISODES = 1000  # per pair
CATALOG = own_catalog(LunaCatalog)
PAIRS = list(product(CATALOG.missions, CATALOG.characters))


def results(agent: str) -> dict[tuple[str, str], moondeck_agents.Result]:
    """Each pair has seeds of its own, so that their luck is independent."""
    games = {pair: moondeck.load("luna", mission=pair[0], character=pair[1]) for pair in PAIRS}
    return {
        pair: moondeck_agents.evaluate(agent, game, EPISODES, seed=100 + number)
        for number, (pair, game) in enumerate(games.items())
    }


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    played = {agent: results(agent) for agent in sys.argv[1:] or ["random", "heuristic"]}
    rates = {agent: {pair: result.win_rate for pair, result in by_pair.items()} for agent, by_pair in played.items()}
    row("Mission", *rates)
    groups = {name: [pair for pair in PAIRS if name in pair] for name in [*CATALOG.missions, *CATALOG.characters]}
    for name, pairs in (groups | {"Mean": PAIRS}).items():
        row(name, *(f"{mean(by_pair[pair] for pair in pairs):.1%}" for by_pair in rates.values()))
    best = {pair: max(by_pair[pair] for by_pair in rates.values()) for pair in PAIRS}
    print(f"Pairs won by some agent: {sum(rate > 0 for rate in best.values())} of {len(PAIRS)}. The hardest:")
    for pair in sorted(PAIRS, key=best.__getitem__)[:5]:
        print(f"  {' with the '.join(pair)}: {round(best[pair] * EPISODES)} of {EPISODES} games")
    for agent, by_pair in played.items():
        endings = sum((Counter(result.end_reasons) for result in by_pair.values()), Counter[str]())
        print(f"How the games of {agent} ended: {dict(endings)}")
