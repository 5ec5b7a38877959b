"""Trains our entry for a track of protocol 2: three seeds of each task's shipped config, on one thread.

Usage: python benchmarks/tracks.py 10M [TASK...]

The runs go to runs/10M/, and finished ones are kept, so the command can be stopped and run again. Score them with
`moondeck protocol runs/10M --track 10M --out results/10M`.
"""

import sys
from pathlib import Path
from typing import Any

import moondeck_agents
from moondeck.authoring import choice
from moondeck_agents.evaluation.suite.tasks import LEAST_SEEDS, TASKS, TRACKS
from moondeck_agents.training.configs import read_config
from moondeck_agents.training.folder import CONFIG

RUNS = Path(__file__).parents[1] / "runs"
OPTIONS = {"long-cold": {"mission": "all"}}  # its config trains the first mission alone


def trained(config: str, out: Path, steps: int, **settings: Any) -> Path:
    """For as many whole rollouts as fit into these steps. A run that is there already goes on to its end."""
    if (out / CONFIG).exists():
        return moondeck_agents.train(out, resume=True, quiet=True).folder
    steps -= steps % read_config(config).rollout_size
    return moondeck_agents.train(config, out=out, steps=steps, threads=1, quiet=True, **settings).folder


def main(track: str, tasks: list[str]) -> None:
    track = choice("track", track, TRACKS)
    for task in [choice("task", each, TASKS) for each in tasks] or TASKS:
        for seed in range(1, LEAST_SEEDS + 1):
            print(
                trained(task, RUNS / track / f"{task}-{seed}", TRACKS[track], seed=seed, options=OPTIONS.get(task, {}))
            )


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
