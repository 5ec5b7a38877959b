"""Default trainers side by side, and one alone against an earlier commit's. It needs two otherwise idle cores.

Usage: python benchmarks/busy_machine.py COMMIT [GAME...]
"""

import csv
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT, checkout, importing_from, keep_to_two_cores

import moondeck

ROUNDS, MINUTES = 5, 0.2


def speed(tree: Path, game: str, *flags: str, trainers: int = 1) -> float:
    """Steps a second of the slowest of these trainers, which start together."""
    env = {name: value for name, value in importing_from(tree).items() if not name.startswith(("OMP_", "GOMP_"))}
    command = [sys.executable, str(tree / "train.py"), game, "--minutes", str(MINUTES), *flags]
    with tempfile.TemporaryDirectory() as folder:
        runs = [Path(folder, str(number)) for number in range(trainers)]
        started = [subprocess.Popen([*command, "--out", run], env=env, stdout=subprocess.DEVNULL) for run in runs]
        if any([process.wait() for process in started]):  # noqa: C419 (all must end)
            raise ChildProcessError("a trainer failed, with the message above")
        rows = [list(csv.DictReader((run / "metrics.csv").read_text().splitlines()))[-1] for run in runs]
    return min(float(row["steps"]) / float(row["seconds"]) for row in rows)


def main(commit: str, games: list[str]) -> None:
    keep_to_two_cores()
    with checkout(commit) as earlier:
        for game in games or moondeck.names():
            for tree in (ROOT, earlier):
                speed(tree, game, "--minutes", "0.01")  # to compile
            shared, alone = [], []
            for _ in range(ROUNDS):
                shared.append(speed(ROOT, game, trainers=2) / speed(ROOT, game, "--threads", "1"))
                alone.append(speed(ROOT, game) / speed(earlier, game))
            print(
                f"{game}: each of two trainers has {statistics.median(shared):.2f}x the speed of a lone one of one "
                f"thread, and a lone one {statistics.median(alone):.2f}x that of {commit}",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
