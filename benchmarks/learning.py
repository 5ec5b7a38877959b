"""Wins against minutes of training, for the shipped configs and the first release's. It needs two idle cores.

Usage: python benchmarks/learning.py [GAME...]

The runs come one after the other, and are scored under the protocol. Each result is kept under runs/learning/, so the
command can be stopped, and run again for the rest. It ends with a table, and with docs/pictures/learning.png.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from harness import MAXRSS_BYTES, ROOT, checkout, importing_from, keep_to_two_cores
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import moondeck
import moondeck_agents
from moondeck_agents.apps.bench.memory import peak_memory
from moondeck_agents.apps.cli.common import print_table
from moondeck_agents.evaluation.protocol import PROTOCOLS

RESULTS, CHART = ROOT / "runs" / "learning", ROOT / "docs" / "pictures" / "learning.png"
TODAY, RELEASE = "today", "b6c30d9"
POINTS = 40  # of a curve


class Race(NamedTuple):
    earlier_minutes: float
    minutes: float
    flags: tuple[str, ...] = ()
    documented: tuple[float, ...] = ()  # the first release's wins by role, on one thread, in place of a run


RACES = {
    "solitaire": Race(10, 2),
    "luna": Race(30, 6),
    "long-cold": Race(30, 6, ("--option", "mission=all")),
    "alien": Race(30, 10, documented=(0.628, 0.383, 0.457)),
    "airstrike": Race(58, 58 / 3, documented=(0.727, 0.676)),
}


def trained(tree: Path, game: str, minutes: float, seed: int, threads: int) -> dict[str, Any]:
    env = {name: value for name, value in importing_from(tree).items() if not name.startswith(("OMP_", "GOMP_"))}
    with tempfile.TemporaryDirectory() as folder:
        run, flags = Path(folder, "run"), ["--minutes", str(minutes), "--seed", str(seed), *RACES[game].flags]
        command = [sys.executable, str(tree / "train.py"), game, *flags, "--threads", str(threads), "--out", str(run)]
        with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as trainer:
            if sys.platform == "win32":
                peak, status = peak_memory(trainer), trainer.wait()
            else:
                _, status, usage = os.wait4(trainer.pid, 0)
                peak = usage.ru_maxrss * MAXRSS_BYTES
        if status:
            raise ChildProcessError("a trainer failed, with the message above")
        rows = list(csv.DictReader((run / "metrics.csv").read_text().splitlines()))
        scored = moondeck.load(game, **PROTOCOLS[game].options)
        result = moondeck_agents.evaluate(run, scored, protocol=1, threads=threads)
    rates = [name for name in rows[-1] if name.startswith("win_rate_as_")] or ["win_rate"]
    curve = [row for row in rows if all(row[name] for name in rates)]
    return {
        "minutes": minutes,
        "cores": threads,
        "steps": int(rows[-1]["steps"]),
        "megabytes": peak / 2**20,
        "wins": [each["win_rate"] for each in result.by_role.values()] or [result.win_rate],
        "curve": [(float(row["seconds"]) / 60, sum(float(row[name]) for name in rates) / len(rates)) for row in curve],
    }


def kept(tree: Path, version: str, game: str, minutes: float, seed: int, threads: int) -> dict[str, Any]:
    if not (path := RESULTS / f"{game} {version} {seed}.json").exists():
        found = trained(tree, game, minutes, seed, threads)
        RESULTS.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(found | {"game": game, "version": version, "seed": seed}))
    stored: dict[str, Any] = json.loads(path.read_text())
    return stored


def raced(release: Path, game: str) -> list[dict[str, Any]]:
    race = RACES[game]
    if race.documented:
        first = {"game": game, "version": RELEASE, "seed": 1, "cores": 1, "minutes": race.earlier_minutes}
        return [first | {"wins": race.documented, "curve": []}, kept(ROOT, TODAY, game, race.minutes, 1, 1)]
    first = kept(release, RELEASE, game, race.earlier_minutes, 1, 2)
    return [first, *(kept(ROOT, TODAY, game, race.minutes, seed, 2) for seed in (1, 2))]


def draw(results: list[dict[str, Any]]) -> None:
    """Lines are the training games, in which the policy samples its moves. Dots are the protocol's."""
    games = list(dict.fromkeys(each["game"] for each in results))
    figure = Figure(figsize=(3.2 * len(games), 3.2), layout="constrained")
    for axes, game in zip(figure.subplots(1, len(games), squeeze=False)[0], games, strict=True):
        for each in (each for each in results if each["game"] == game):
            colour, label = ("#2a6fbb", TODAY) if each["version"] == TODAY else ("#8a8a8a", "first release")
            if curve := each["curve"]:
                means = np.array([part.mean(0) for part in np.array_split(np.array(curve), min(POINTS, len(curve)))])
                axes.plot(*means.T, color=colour, linewidth=1)
            label *= each["seed"] == 1
            axes.plot(each["minutes"], np.mean(each["wins"]), "o", color=colour, label=label)
        axes.set(title=game, xlabel="minutes of training", xlim=0, ylim=0)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("games won")
    figure.axes[0].legend(loc="lower right")
    figure.savefig(CHART, dpi=110)


def main(games: list[str]) -> None:
    keep_to_two_cores()
    results = []
    with checkout(RELEASE) as earlier:
        for game in games or RACES:
            results += raced(earlier, game)
    rows = [
        [
            *(str(each[key]) for key in ("game", "version", "seed", "cores")),
            *(f"{each[key]:,.0f}" if key in each else "" for key in ("minutes", "steps", "megabytes")),
            ", ".join(f"{rate:.1%}" for rate in each["wins"]),
        ]
        for each in results
    ]
    print_table(["game", "version", "seed", "cores", "minutes", "steps", "peak MB", "wins"], rows)
    draw(results)


if __name__ == "__main__":
    main(sys.argv[1:])
