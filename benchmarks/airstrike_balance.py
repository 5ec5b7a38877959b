"""Airstrike's balance: how often the heroes win, and how games end, with the heuristic or random play on each side.

Usage: python benchmarks/airstrike_balance.py [GAMES [OPTION=VALUE ...]]
"""

import sys
from collections import Counter
from itertools import product

import numpy as np

import moondeck
import moondeck_agents
from moondeck_agents.typed_text import typed


def endings(game: moondeck.Game, heroes: str, zombies: str, games: int) -> tuple[Counter[str], float]:
    """How many games ended in each way, and their mean length."""
    batch, playing, ended, steps = game.batch(games), np.ones(games, bool), Counter[str](), 0
    batch.reset(moondeck.evaluation_seeds(games))
    agents = {name: moondeck_agents.load(name, game, seed=1) for name in (heroes, zombies)}
    while playing.any():
        actions = {name: agent.act_batch(batch) for name, agent in agents.items()}
        batch.step(np.where(batch.player == game.num_players - 1, actions[zombies], actions[heroes]))
        over = playing & (batch.terminated | batch.truncated)
        ended.update(game.end_reasons[reason] for reason in batch.end_reason[over])
        playing, steps = playing & ~over, steps + int(batch.episode_length[over].sum())
    return ended, steps / games


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 4000
    options = {key: typed(value) for key, value in (given.split("=") for given in sys.argv[2:])}
    for heroes, zombies in product(("heuristic", "random"), repeat=2):
        counts, length = endings(moondeck.load("airstrike", **options), heroes, zombies, count)
        shares = ", ".join(f"{name} {number:,} ({number / count:.1%})" for name, number in counts.most_common())
        print(f"{heroes} heroes, {zombies} zombies: {shares}; {length:.0f} steps")
