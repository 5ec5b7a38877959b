"""Stepping in this checkout against an earlier commit, taking turns: python benchmarks/against_commit.py COMMIT"""

import subprocess
import sys
from pathlib import Path

from harness import ROOT, checkout, importing_from

import moondeck
from moondeck_agents.apps.bench import Race, Work

ROUNDS, SECONDS = 31, 0.25
WORKER = """
import sys, time, moondeck
from moondeck_agents.{bench} import speed

game = moondeck.load(sys.argv[1])
one = speed.single_play(game) if game.num_players == 1 else speed.aec_play(game.id)
programs = {
    "batch": speed.batch_play(game.batch(1024, seed=1)),
    "with features": speed.batch_play(game.batch(1024, seed=1, features=True)),
    "environment": one,
}
for line in sys.stdin:
    steps, stop = 0, time.perf_counter() + 0.05
    while time.perf_counter() < stop:
        steps += programs[line.strip()]()
    print(steps, flush=True)
"""


def worker(tree: Path, game: str) -> subprocess.Popen[str]:
    env = importing_from(tree)
    bench = "apps.bench" if (tree / "agents/moondeck_agents/apps").is_dir() else "bench"
    command = [sys.executable, "-c", WORKER.replace("{bench}", bench), game]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env)


def work_of(process: subprocess.Popen[str], program: str) -> Work:
    def work() -> int:
        assert process.stdin and process.stdout
        print(program, file=process.stdin, flush=True)
        return int(process.stdout.readline())

    return work


def main(commit: str, games: list[str]) -> None:
    with checkout(commit) as earlier:
        for game in games or moondeck.names():
            with worker(ROOT, game) as now, worker(earlier, game) as then:
                for program in ("batch", "with features", "environment"):
                    race = Race({"now": work_of(now, program), "then": work_of(then, program)}, ROUNDS, SECONDS)
                    print(f"{game}, {program}: {race.ratio('', 'now', 'then').value:.2f}x the speed of {commit}")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
