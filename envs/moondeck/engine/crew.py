"""Sharing one step of a batch among threads.

A step takes about as long as waking a sleeping thread, so helpers wait for the next one inside the kernel, spinning,
and only then sleep. Games are claimed a few at a time, and the caller takes whatever no helper has: a step never
waits for a helper to wake, and still works in a forked process, which has none.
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
Board = Array[Array[int]]


def new_board(threads: int, games: int) -> NDArray[np.int64]:
    """A row per thread, with the next unclaimed game of its share and the share's end, and a row for games done."""
    board = np.zeros((threads + 1, 16), np.int64)  # rows wide enough to share no cache line
    board[:-1, 0] = board[:-1, 1] = np.arange(1, threads + 1) * games // threads
    board[-1, :2] = games
    return board


@rule
def post(board: Board) -> None:
    threads = len(board) - 1
    atomic_swap(board[threads], 0)
    for share in range(threads):
        atomic_swap(board[share], board[threads][1] * share // threads)


@rule
def claim(board: Board, thread: int) -> tuple[int, int]:
    """The next games for this thread to step, from its own share first. An empty range if all are taken."""
    threads = len(board) - 1
    for other in range(thread, thread + threads):
        share = board[other if other < threads else other - threads]
        if atomic_read(share) < share[1]:
            first = atomic_add(share, GAMES_PER_CLAIM)
            if first < share[1]:
                return first, min(first + GAMES_PER_CLAIM, share[1])
    return 0, 0


@rule
def report_and_wait(board: Board, thread: int, games: int) -> bool:
    """Spin until the step is done, or as a helper until there is another. Returns whether there is more to do."""
    done = board[len(board) - 1]
    atomic_add(done, games)
    for _ in range(SPINS):
        if thread == CALLER:
            if atomic_read(done) == done[1]:
                break
        elif atomic_read(board[thread]) < board[thread][1]:
            return True
    return False


class Crew:
    """The helper threads of one batch. They end when it is closed or dropped."""

    def __init__(self, board: NDArray[np.int64], work: Callable[[int], object]) -> None:
        self._done, self._games = board[-1].data, int(board[-1, 1])
        self._errors: list[Exception] = []
        self._bells = [threading.Lock() for _ in range(len(board) - 2)]
        closed = threading.Event()
        helpers = []
        for thread, bell in enumerate(self._bells, start=1):
            bell.acquire()
            helpers.append(threading.Thread(target=_help, args=(work, thread, bell, closed, self._errors), daemon=True))
            helpers[-1].start()
        self.close = weakref.finalize(self, _dismiss, helpers, self._bells, closed)

    def wake(self) -> None:
        _ring(self._bells)

    def wait(self) -> None:
        while self._done[0] != self._games:
            if self._errors:
                raise self._errors.pop()
            time.sleep(0)


def _ring(bells: list[threading.Lock]) -> None:
    for bell in bells:
        if bell.locked():
            bell.release()


def _help(
    work: Callable[[int], object], thread: int, bell: threading.Lock, closed: threading.Event, errors: list[Exception]
) -> None:
    while not closed.is_set() and bell.acquire() and not closed.is_set():
        try:
            work(thread)
        except Exception as error:
            errors.append(error)


def _dismiss(helpers: list[threading.Thread], bells: list[threading.Lock], closed: threading.Event) -> None:
    closed.set()
    _ring(bells)
    for helper in helpers:
        if helper is not threading.current_thread():
            helper.join()
