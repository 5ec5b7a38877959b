"""Sharing the rows of one compiled call among threads.

A call takes about as long as waking a sleeping thread, so workers wait for the next one in compiled code, spinning, and
only then sleep. Rows are claimed a few at a time, and the caller takes whatever no worker has: a call never waits for a
worker to wake, and still works in a forked process, which has none.
"""

import ctypes
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.kernel import Kernel, compiler_is_on
from moondeck.engine.jit.tasks import (
    atomic_add,
    atomic_read,
    call_c,
    compare_exchange,
    function_of,
    raise_from,
    task_maker,
)
from moondeck.engine.records import Array

ROWS_PER_CLAIM = 32
SPINS, SPINS_PER_YIELD = 2**19, 2**11  # a few hundred microseconds; and between offers of the core to other threads

# A pool's memory has a row of 128 bytes for each thread, with the next unclaimed row of its share and the share's end.
# Its last row has these words.
_BUSY, _GATE, _TASK, _YIELD, _OPENMP, _THREAD_NUMBER = range(6)
# The gate counts the workers at the task, says whether more may join, and numbers the tasks.
_OPEN, _NEXT_TASK = 1 << 16, 1 << 17
Memory = Array[Array[int]]
Work = Callable[[Any, int, int, int], None]


@rule
def _claim(pool: Memory, thread: int) -> tuple[int, int]:
    """The next rows for this thread, from its own share first. An empty range if all are taken."""
    threads = len(pool) - 1
    for other in range(thread, thread + threads):
        share = pool[other if other < threads else other - threads]
        if atomic_read(share, 0) < share[1]:
            first = atomic_add(share, 0, ROWS_PER_CLAIM)
            if first < share[1]:
                return first, min(first + ROWS_PER_CLAIM, share[1])
    return 0, 0


@rule
def _spin(words: Array[int], spins: int) -> int:
    if words[_YIELD] and spins & SPINS_PER_YIELD - 1 == SPINS_PER_YIELD - 1:
        call_c(words[_YIELD], 0, 0, 0, 0)
    return spins + 1


@rule
def _run_on_all(pool: Memory, task: int, rows: int) -> None:
    threads = len(pool) - 1
    words = pool[threads]
    for share in range(threads):
        pool[share][0], pool[share][1] = rows * share // threads, rows * (share + 1) // threads
    if words[_OPENMP]:
        call_c(words[_OPENMP], function_of(task), task, threads, 0)
    else:
        words[_TASK], spins = task, 0
        atomic_add(words, _GATE, _NEXT_TASK + _OPEN)
        call_c(function_of(task), task, 0, 0, 0)
        atomic_add(words, _GATE, -_OPEN)
        while atomic_read(words, _GATE) & _OPEN - 1:
            spins = _spin(words, spins)
    atomic_add(words, _BUSY, -1)
    raise_from(task)


def _serve(pool: Any, thread: int) -> None:
    words, spins, last = pool[len(pool) - 1], 0, 0
    while spins < SPINS:
        gate, spins = atomic_read(words, _GATE), _spin(words, spins)
        if gate & _OPEN and gate >> 17 != last and compare_exchange(words, _GATE, gate, gate + 1):
            call_c(function_of(words[_TASK]), words[_TASK], thread, 0, 0)
            atomic_add(words, _GATE, -1)
            spins, last = 0, gate >> 17


_SERVE = Kernel(_serve, label="the threads", jit=compiler_is_on())


def in_parallel(work: Work) -> Callable[[Memory, int, Any], None]:
    """Gives the rule `(pool, rows, arguments)`, which shares the rule `work(arguments, first, stop, thread)`.

    While a pool is busy with the call of another Python thread, the caller works alone, as thread 0.
    """

    @rule
    def take_part(given: Any, number: int) -> None:
        pool, arguments = given
        words = pool[len(pool) - 1]
        thread = call_c(words[_THREAD_NUMBER], 0, 0, 0, 0) & 0xFFFF if words[_OPENMP] else number
        while True:
            first, stop = _claim(pool, thread)
            if first == stop:
                return
            work(arguments, first, stop, thread)

    new_task = task_maker(take_part)

    @rule
    def shared(pool: Memory, rows: int, arguments: Any) -> None:
        if len(pool) > 2 and rows > ROWS_PER_CLAIM and compare_exchange(pool[len(pool) - 1], _BUSY, 0, 1):
            _run_on_all(pool, new_task((pool, arguments)), rows)
        else:
            work(arguments, 0, rows, 0)

    return shared


class ThreadPool:
    """Its workers end when it is closed or dropped.

    With `openmp` it has none, and borrows the caller's OpenMP threads, if torch has loaded that library. Those spin on
    the other cores between torch's calls, so threads of its own would get no time there.
    """

    def __init__(self, threads: int, openmp: bool = False) -> None:
        self.threads, self.memory = threads, np.zeros((threads + 1, 16), np.int64)
        words, closed = self.memory[-1], threading.Event()
        if threads > 1:
            words[_YIELD] = _c_function("sched_yield")
            if openmp and (number := _c_function("omp_get_thread_num")):
                words[_OPENMP], words[_THREAD_NUMBER] = _c_function("GOMP_parallel"), number
        self.borrows = bool(words[_OPENMP])
        self._wake_locks = [threading.Lock() for _ in range(0 if self.borrows else threads - 1)]
        workers = []
        for thread, lock in enumerate(self._wake_locks, start=1):
            if thread == 1:
                _SERVE.run(self.memory, thread)  # so that no worker compiles
            lock.acquire()
            workers.append(threading.Thread(target=_work, args=(self.memory, thread, lock, closed), daemon=True))
            workers[-1].start()
        self.close = weakref.finalize(self, _stop, workers, self._wake_locks, closed)

    def run(self, kernel: Kernel, *args: Any) -> Any:
        """Of a kernel that takes a pool's memory first."""
        _wake(self._wake_locks)
        return kernel.run(self.memory, *args)


def _c_function(name: str) -> int:
    """Its address in this process, or 0."""
    function = None if sys.platform == "win32" else getattr(ctypes.CDLL(None), name, None)
    return (ctypes.cast(function, ctypes.c_void_p).value or 0) if function else 0


def _wake(wake_locks: list[threading.Lock]) -> None:
    for lock in wake_locks:
        if lock.locked():
            with suppress(RuntimeError):  # another caller was first
                lock.release()


def _work(memory: NDArray[np.int64], thread: int, lock: threading.Lock, closed: threading.Event) -> None:
    while not closed.is_set() and lock.acquire() and not closed.is_set():
        _SERVE.run(memory, thread)


def _stop(workers: list[threading.Thread], wake_locks: list[threading.Lock], closed: threading.Event) -> None:
    closed.set()
    _wake(wake_locks)
    for worker in workers:
        if worker is not threading.current_thread():
            worker.join()


ALONE = ThreadPool(1)
