"""Sharing rows of work among threads. Compiled code and NumPy release the interpreter's lock."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from moondeck_agents.engine import MAX_THREADS

GRAIN = 256
SHARES = 4  # on less than a grain over this, a thread would mostly wait for the interpreter's lock


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """It starts threads only as they are needed. A forked process has none of its parent's."""
    return ThreadPoolExecutor(MAX_THREADS, "moondeck")


def useful(threads: int, rows: int, grain: int) -> int:
    return max(min(threads, rows, SHARES * rows // grain), 1)


def spread(work: Callable[[slice], object], rows: int, threads: int, grain: int = GRAIN, apart: bool = False) -> None:
    """Call `work` on slices of at most `grain` rows.

    After an error it waits for the other threads, unless their work is `apart` from all that the caller may use next.
    """
    threads = useful(threads, rows, grain)
    count = -(-rows // (grain * threads)) * threads
    parts = iter([slice(rows * k // count, rows * (k + 1) // count) for k in range(count)])

    def serve() -> None:
        for part in parts:
            work(part)

    helpers = [_pool(os.getpid()).submit(serve) for _ in range(threads - 1)]
    try:
        serve()
        apart = False
    finally:
        deque(parts, maxlen=0)  # after an error, the others take no more
        for helper in helpers:
            if not (helper.cancel() or apart):
                helper.result()
