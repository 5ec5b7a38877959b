import gc
import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest

import moondeck
from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.kernel import Kernel
from moondeck.engine.thread_pool import ThreadPool, in_parallel


def test_helpers_end_with_their_batch():
    gc.collect()
    before = threading.active_count()
    batch = moondeck.load("solitaire").batch(64, seed=1, threads=4)
    batch.step(batch.random_actions())
    assert threading.active_count() == before + 3
    del batch
    assert threading.active_count() == before


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.linux
def test_a_threaded_batch_goes_on_in_a_forked_process():
    batch = moondeck.load("solitaire").batch(64, seed=1, threads=2)
    context = multiprocessing.get_context("fork")
    answers = context.Queue()

    def play():
        for _ in range(20):
            batch.step(batch.random_actions())
        return batch.observation

    child = context.Process(target=lambda: answers.put(play()), daemon=True)
    child.start()
    assert np.array_equal(answers.get(timeout=60), play())
    child.join()


@rule
def _visit(given: Any, first: int, stop: int, thread: int) -> None:
    visits, threads, faulty_thread = given
    if thread == faulty_thread:
        raise OverflowError("on this thread")
    for row in range(first, stop):
        visits[row], threads[row] = visits[row] + 1, thread


_visit_all = in_parallel(_visit)
VISIT = Kernel(lambda pool, given: _visit_all(pool, len(given[0]), given), label="tests", jit=True)


def visit(pool, rows, faulty_thread=-1):
    """How often each row was worked on, and the threads that took part."""
    visits, threads = np.zeros((2, rows), np.int64)
    pool.run(VISIT, (visits, threads, faulty_thread))
    return set(visits.tolist()), set(threads.tolist())


@pytest.fixture(params=["its own threads", "OpenMP's"])
def pool(request):
    if openmp := request.param == "OpenMP's":
        pytest.importorskip("torch")
    pool = ThreadPool(3, openmp)
    if pool.borrows != openmp:
        pytest.skip("this torch has no GNU OpenMP")
    yield pool
    pool.close()


@pytest.mark.parametrize("rows", [1, 32, 33, 95, 97, 5000])
def test_each_row_is_worked_on_once(pool, rows):
    for _ in range(50):
        visits, threads = visit(pool, rows)
        assert visits == {1} and threads <= {0, 1, 2}


def test_a_fault_on_a_worker_reaches_the_caller_and_the_pool_goes_on(pool):
    with pytest.raises(OverflowError, match="on this thread"):
        for _ in range(100_000):  # until that worker gets a core in time
            visit(pool, 20_000, faulty_thread=1)
    assert visit(pool, 5000)[0] == {1}


def test_callers_on_several_threads_can_share_a_pool(pool):
    with ThreadPoolExecutor(4) as callers:
        assert all(visits == {1} for visits, _ in callers.map(lambda _: visit(pool, 3000), range(200)))


def test_a_closed_pool_leaves_the_work_to_the_caller():
    (pool := ThreadPool(3)).close()
    assert visit(pool, 500) == ({1}, {0})
