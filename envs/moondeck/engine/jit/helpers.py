"""Processes that compile units on the other cores, while this one compiles its first.

They only fill the cache on disk. So whatever one fails at, or has not yet come to, is compiled by whoever needs it.
"""

import atexit
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import Any

from moondeck.engine.jit import disk

_PROGRAM = """
import gc, pickle, sys
gc.disable()
sys.path[:], recipes = pickle.loads(bytes.fromhex(sys.argv[1]))
for function, *arguments in map(pickle.loads, recipes):
    function(*arguments).compile_if_free()
"""


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start(recipes: list[tuple[Any, ...]]) -> int:
    """Returns how many were started. Each takes those of the units that are still free, in order."""
    count = min(cores() - 1, len(recipes)) if disk.folder() and not getattr(sys, "frozen", False) else 0
    work = pickle.dumps((sys.path, [*map(pickle.dumps, recipes)])).hex()
    for _ in range(count):
        with suppress(OSError):
            silent: Any = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
            atexit.register(_end, subprocess.Popen([sys.executable, "-P", "-c", _PROGRAM, work], **silent))
    return count


def _end(helper: "subprocess.Popen[bytes]") -> None:
    helper.kill()
    helper.wait()
