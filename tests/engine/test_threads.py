import gc
import multiprocessing
import threading

import numpy as np
import pytest

import moondeck
from moondeck.engine.thread_pool import ThreadPool, new_work_queue


def test_helpers_end_with_their_batch():
    gc.collect()
    before = threading.active_count()
    batch = moondeck.load("solitaire").batch(64, seed=1, threads=4)
    batch.step(batch.random_actions())
    assert threading.active_count() == before + 3
    del batch
    assert threading.active_count() == before


@pytest.mark.filterwarnings("ignore:.*fork")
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


def test_a_fault_on_a_helper_reaches_the_caller():
    queue = new_work_queue(threads=2, games=10)
    pool = ThreadPool(queue, lambda thread: [][thread])
    queue[-1, 0] = 0  # as in the middle of a step
    pool.wake()
    with pytest.raises(IndexError):
        pool.wait()
