"""Memory: the size of a game, growth over a long run, and the peak of training."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import moondeck
from moondeck_agents import extras
from moondeck_agents.apps.bench import Figure
from moondeck_agents.apps.bench.speed import batch_play

LONG_RUN = 10_000_000


def measure(game: moondeck.Game, rounds: int, seconds: float) -> list[Figure]:
    extras.require("bench", "measuring memory", "psutil")
    extras.require("train", "measuring memory")
    import psutil

    work, process = batch_play(game.batch(1024, seed=1, threads=2, features=True)), psutil.Process()
    for _ in range(2000):  # pages count once touched, and some are touched only by rare positions
        work()
    before, steps = process.memory_info().rss, 0
    while steps < LONG_RUN:
        steps += work()
    growth = process.memory_info().rss - before
    return [
        Figure("one game's state", game.engine.spec.state.dtype.itemsize, "bytes"),
        Figure("growth over 10 million steps", growth / 1e6, "MB"),
        Figure("peak of training, shipped config", _training_peak(game, rounds * seconds * 4) / 1e6, "MB"),
    ]


def _training_peak(game: moondeck.Game, seconds: float) -> int:
    with tempfile.TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "moondeck_agents",
            "train",
            game.name,
            f"--minutes={seconds / 60}",
            "--out",
            folder,
        ]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
            peak = peak_memory(child)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return peak


def peak_memory(child: "subprocess.Popen[bytes]") -> int:
    """In bytes, sampled until it ends."""
    import psutil

    peak = 0
    while child.poll() is None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(child.pid)
            launched = process.children() if sys.platform == "win32" else []  # a venv's python.exe starts the real one
            peak = max(peak, *(each.memory_info().rss for each in (process, *launched)))
        time.sleep(0.02)
    return peak
