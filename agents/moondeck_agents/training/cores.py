"""Sharing the processor with other programs.

Torch's OpenMP threads wait for each other by spinning. That is fastest while each has a core, and over ten times slower
once one of them has to wait for its core. Using fewer threads would change a run's result, so only the waiting changes.
"""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil

INTERVAL = 0.25  # seconds between looks at the load
SLACK = 0.25  # of a core, which others may take without a change


@contextmanager
def shared(threads: int) -> Iterator[None]:
    """Meanwhile, torch's threads sleep in place of spinning whenever other programs leave too few cores for them."""
    if threads == 1 or sys.platform != "linux":
        yield
        return
    done = threading.Event()
    watcher = threading.Thread(target=_watch, args=(threads, done), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


def _watch(threads: int, done: threading.Event) -> None:
    crowded = (free < threads - SLACK for free in _free_cores(done))
    while not done.is_set():
        with _not_spinning():  # at first too, for spinning in a crowd costs far more than sleeping alone
            all(crowded)  # until there is room
        any(crowded)  # until there is none


def _own_cores() -> set[int]:
    if sys.platform == "linux":
        return os.sched_getaffinity(0)
    else:
        return set(range(os.cpu_count() or 1))


def _free_cores(done: threading.Event) -> Iterator[float]:
    """For each interval: how many of this process's cores were idle, or at work for it."""
    cores = _own_cores()

    def seconds() -> float:
        times = [each for core, each in enumerate(psutil.cpu_times(percpu=True)) if core in cores]
        return time.process_time() + sum(each.idle + getattr(each, "iowait", 0.0) for each in times)

    then, had = time.perf_counter(), seconds()
    while not done.wait(INTERVAL):
        now, has = time.perf_counter(), seconds()
        yield (has - had) / (now - then)
        then, had = now, has


@contextmanager
def _not_spinning() -> Iterator[None]:
    """OpenMP reads its settings only once, but it hardly spins while it has more threads than there are cores.

    See GOMP_SPINCOUNT in libgomp's manual. These extra threads sleep, and end with the thread that started them.
    """
    openmp = ctypes.CDLL(None)  # torch has loaded it
    with ThreadPoolExecutor(1) as owner:
        if hasattr(openmp, "GOMP_parallel"):
            owner.submit(openmp.GOMP_parallel, openmp.omp_get_thread_num, None, len(_own_cores()) + 1, 0)
        yield
