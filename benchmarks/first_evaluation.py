"""A first evaluation, with nothing compiled, against a commit: python benchmarks/first_evaluation.py COMMIT"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import ROOT, checkout, importing_from

import moondeck

SECONDS = 60  # the two take turns until this has passed, since a short run is at the mercy of other programs


def seconds(tree: Path, game: str, cache: str) -> float:
    env = importing_from(tree)
    command = [sys.executable, "-m", "moondeck_agents", "evaluate", game, "--agents", "pretrained", "heuristic"]
    start = time.perf_counter()
    subprocess.run(command, env=env | {"NUMBA_CACHE_DIR": cache}, cwd=cache, check=True, capture_output=True)
    return time.perf_counter() - start


def cold_and_warm(tree: Path, game: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as cache:
        return seconds(tree, game, cache), seconds(tree, game, cache)


def main(commit: str, games: list[str]) -> None:
    with checkout(commit) as earlier:
        sources = [tree / root for tree in (ROOT, earlier) for root in ("envs", "agents")]
        subprocess.run([sys.executable, "-m", "compileall", "-q", *sources], check=True)  # as installing does
        for game in games or moondeck.names():
            rounds, stop = list[tuple[float, ...]](), time.monotonic() + SECONDS
            while time.monotonic() < stop:
                rounds.append((*cold_and_warm(ROOT, game), *cold_and_warm(earlier, game)))
            cold, warm, cold_then, warm_then = map(statistics.median, zip(*rounds, strict=True))
            print(f"{game}: cold {cold:.1f} s against {cold_then:.1f} s, {cold / cold_then:.2f}x", end="; ")
            print(f"warm {warm:.1f} s against {warm_then:.1f} s; rounds: {len(rounds)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
