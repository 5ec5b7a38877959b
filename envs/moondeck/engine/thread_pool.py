"""Sharing one step of a batch among threads.

A step takes about as long as waking a sleeping thread, so workers wait for the next one inside the kernel, spinning,
and only then sleep. Games are claimed a few at a time, and the caller takes whatever no worker has: a step never
waits for a worker to wake, and still works in a forked process, which has none.
"""

import threading
import time
import weakref
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.intrinsics import atomic_add, atomic_read, atomic_swap
from moondeck.engine.records import Array

CALLER = 0
GAMES_PER_CLAIM = 16
SPINS = 400_000  # a few hundred microseconds
WorkQueue = Array[Array[int]]


def new_work_queue(threads: int, games: int) -> NDArray[np.int64]:
    """A row per thread, with the next unclaimed game of its share and the share's end, and a row for games done."""
    queue = np.zeros((threads + 1, 16), np.int64)  # rows wide enough to share no cache line
    queue[:-1, 0] = queue[:-1, 1] = np.arange(1, threads + 1) * games // threads
    queue[-1, :2] = games
    return queue


@rule
def fill_queue(queue: WorkQueue) -> None:
    threads = len(queue) - 1
    atomic_swap(queue[threads], 0)
    for share in range(threads):
        atomic_swap(queue[share], queue[threads][1] * share // threads)


@rule
def claim(queue: WorkQueue, thread: int) -> tuple[int, int]:
    """The next games for this thread to step, from its own share first. An empty range if all are taken."""
    threads = len(queue) - 1
    for other in range(thread, thread + threads):
        share = queue[other if other < threads else other - threads]
        if atomic_read(share) < share[1]:
            first = atomic_add(share, GAMES_PER_CLAIM)
            if first < share[1]:
                return first, min(first + GAMES_PER_CLAIM, share[1])
    return 0, 0


@rule
def report_and_wait(queue: WorkQueue, thread: int, games: int) -> bool:
    """Spin until the step is done, or as a worker until there is another. Returns whether there is more to do."""
    done = queue[len(queue) - 1]
    atomic_add(done, games)
    for _ in range(SPINS):
        if thread == CALLER:
            if atomic_read(done) == done[1]:
                break
        elif atomic_read(queue[thread]) < queue[thread][1]:
            return True
    return False


class ThreadPool:
    """The worker threads of one batch. They end when it is closed or dropped."""

    def __init__(self, queue: NDArray[np.int64], work: Callable[[int], object]) -> None:
        self._done, self._games = queue[-1].data, int(queue[-1, 1])
        self._errors: list[Exception] = []
        self._wake_locks = [threading.Lock() for _ in range(len(queue) - 2)]
        closed = threading.Event()
        workers = []
        for thread, lock in enumerate(self._wake_locks, start=1):
            lock.acquire()
            workers.append(
                threading.Thread(target=_serve, args=(work, thread, lock, closed, self._errors), daemon=True)
            )
            workers[-1].start()
        self.close = weakref.finalize(self, _stop, workers, self._wake_locks, closed)

    def wake(self) -> None:
        _wake(self._wake_locks)

    def wait(self) -> None:
        while self._done[0] != self._games:
            if self._errors:
                raise self._errors.pop()
            time.sleep(0)


def _wake(wake_locks: list[threading.Lock]) -> None:
    for lock in wake_locks:
        if lock.locked():
            lock.release()


def _serve(
    work: Callable[[int], object], thread: int, lock: threading.Lock, closed: threading.Event, errors: list[Exception]
) -> None:
    while not closed.is_set() and lock.acquire() and not closed.is_set():
        try:
            work(thread)
        except Exception as error:
            errors.append(error)


def _stop(workers: list[threading.Thread], wake_locks: list[threading.Lock], closed: threading.Event) -> None:
    closed.set()
    _wake(wake_locks)
    for worker in workers:
        if worker is not threading.current_thread():
            worker.join()
