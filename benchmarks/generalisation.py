"""Wins on training sets and on held-out ones, against the number of training sets, as in docs/card-sets.md.

Usage: python benchmarks/generalisation.py [SEEDS]

Each run takes about three minutes of one core. They are kept under runs/generalisation/, so the command can be stopped
and run again. It ends with a table, and with docs/pictures/generalisation.png.
"""

import sys
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray
from tracks import RUNS, trained

import moondeck
import moondeck_agents
from moondeck_agents.apps.cli.common import print_table

CHART = Path(__file__).parents[1] / "docs" / "pictures" / "generalisation.png"
COUNTS, STEPS, EPISODES = (1, 10, 100, 1000), 20_000_000, 4000
LINES = {"its training sets": "#8a8a8a", "test": "#2a6fbb", "test-novel": "#d0722a"}


def scores(count: int, seed: int) -> list[float]:
    folder = RUNS / "generalisation" / f"{count}-{seed}"
    run = trained("luna-generalist", folder, STEPS, seed=seed, options={"card_sets": count})
    games = [moondeck.load("luna", card_sets=sets) for sets in (count, *list(LINES)[1:])]
    return [moondeck_agents.evaluate(run, game, EPISODES).win_rate for game in games]


def draw(wins: NDArray[np.float64], heuristic: float) -> None:
    """`wins` is [counts, seeds, lines]. A line joins the means, and a dot is a run."""
    figure = Figure(figsize=(5.6, 3.6), layout="constrained")
    axes = figure.subplots()
    for k, (label, colour) in enumerate(LINES.items()):
        axes.plot(COUNTS, wins[..., k].mean(1), color=colour, label=label)
        axes.plot(COUNTS, wins[..., k], "o", color=colour, markersize=3)
    axes.axhline(heuristic, color="#2a6fbb", linestyle=":", linewidth=1, label="the heuristic on test")
    axes.set(xscale="log", xlabel="training sets", ylabel="games won", ylim=(0, 1))
    axes.set_xticks(COUNTS, [f"{count:,}" for count in COUNTS])
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(alpha=0.3)
    axes.legend(loc="upper right")
    figure.savefig(CHART, dpi=110)


def main(seeds: int) -> None:
    wins = np.array([[scores(count, seed) for count in COUNTS] for seed in range(1, seeds + 1)]).swapaxes(0, 1)
    rows = [
        [count, *(", ".join(f"{rate:.1%}" for rate in line) for line in runs.T)]
        for count, runs in zip(COUNTS, wins, strict=True)
    ]
    print_table(["sets", *LINES], rows)
    draw(wins, moondeck_agents.evaluate("heuristic", moondeck.load("luna", card_sets="test"), EPISODES).win_rate)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2)
