"""From starting Python to the first step, with an empty cache of compiled code and with a full one."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import moondeck
from moondeck_agents.apps.bench import Figure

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
    return figures


def _seconds_to_run(program: str, cache: str) -> float:
    start, env = time.perf_counter(), {**os.environ, "NUMBA_CACHE_DIR": cache}
    subprocess.run([sys.executable, "-c", program], env=env, check=True, capture_output=True)
    return time.perf_counter() - start
