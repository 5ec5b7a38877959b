"""The win rates in docs/win-rates.md: trains the shipped solitaire configs, and scores each run on 10,000 deals.

Takes about 25 minutes, on a quiet machine. The runs are kept under runs/.
"""

import subprocess
import sys
import time
from pathlib import Path

import moondeck
import moondeck_agents

EPISODES = 10_000
RUNS = {
    "ppo-seed-1": "solitaire --minutes 3 --seed 1",
    "ppo-seed-2": "solitaire --minutes 3 --seed 2",
    "ppo-seed-3": "solitaire --minutes 3 --seed 3",
    "flat": "solitaire-flat --minutes 3 --seed 1",
    "sb3": "solitaire --algo sb3 --minutes 10 --seed 1",
}


def report(label: str, agent: str | Path) -> None:
    result = moondeck_agents.evaluate(agent, moondeck.load("solitaire"), EPISODES)
    low, high = result.ci95
    print(
        f"{label:<44} wins {result.win_rate:6.1%} ({low:.1%} to {high:.1%}) in {result.mean_length:.0f} moves",
        flush=True,
    )


if __name__ == "__main__":
    report("random", "random")
    report("heuristic", "heuristic")
    parent = Path("runs", f"learning-{time.strftime('%Y%m%d-%H%M%S')}")
    for name, arguments in RUNS.items():
        command = [sys.executable, "-m", "moondeck_agents", "train", *arguments.split(), "--out", str(parent / name)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        report(arguments, parent / name)
