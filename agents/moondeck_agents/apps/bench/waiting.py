"""From starting Python to the first step, with an empty cache of compiled code and with a full one."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import moondeck
from moondeck_agents.apps.bench import Figure

TOGETHER = 8
OF_A_BATCH = "b = game.batch(1024, seed=1); b.step(b.random_actions())"
THROUGH_GYM = "import gymnasium; e = gymnasium.make(game.id); e.step(e.reset(seed=1)[1]['action_mask'].argmax())"
THROUGH_PETTINGZOO = (
    "import pettingzoo; e = pettingzoo.make('aec', game.id); e.reset(seed=1); "
    "e.step(e.last()[0]['action_mask'].argmax())"
)


def measure(game: moondeck.Game, rounds: int, seconds: float) -> list[Figure]:
    figures = []
    adapter = {"gym.make": THROUGH_GYM} if game.num_players == 1 else {"pettingzoo.make": THROUGH_PETTINGZOO}
    for what, code in (adapter | {"a batch": OF_A_BATCH}).items():
        program = f"import moondeck; game = moondeck.load({game.name!r}); {code}"
        with tempfile.TemporaryDirectory() as cache:
            cold, *warm = (_seconds_to_run(program, cache) for _ in range(4))
        figures += [Figure(f"first step of {what}, cold", cold, "s")]
        figures += [Figure(f"first step of {what}, warm", statistics.median(warm), "s")]
    with tempfile.TemporaryDirectory() as cache:  # the last program is the batch's
        together = _seconds_to_run(program, cache, TOGETHER)
    return [*figures, Figure(f"{TOGETHER} batches that start cold together / one", together / cold, "x")]


def _seconds_to_run(program: str, cache: str, processes: int = 1) -> float:
    """Until the last has ended."""
    start, env = time.perf_counter(), {**os.environ, "NUMBA_CACHE_DIR": cache}
    run = partial(subprocess.run, env=env, check=True, capture_output=True)
    with ThreadPoolExecutor(processes) as threads:
        list(threads.map(run, [[sys.executable, "-c", program]] * processes))
    return time.perf_counter() - start
