import multiprocessing
import threading

import pytest

from moondeck_agents.match.threads import spread


@pytest.mark.parametrize(
    ("rows", "threads", "grain"), [(0, 2, 256), (1, 4, 1), (40, 2, 256), (1000, 3, 256), (9, 2, 4)]
)
def test_each_row_is_worked_on_once_in_parts_no_larger_than_the_grain(rows, threads, grain):
    parts = []
    spread(lambda part: parts.append(range(rows)[part]), rows, threads, grain)
    assert sorted(row for part in parts for row in part) == list(range(rows))
    assert all(0 < len(part) <= grain for part in parts)


def meet():
    """Returns only if two threads work at once."""
    barrier = threading.Barrier(2, timeout=60)
    spread(lambda _: barrier.wait(), 2, 2, grain=1)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.linux
def test_two_threads_work_at_once_and_in_a_forked_process_too():
    meet()
    child = multiprocessing.get_context("fork").Process(target=meet)
    child.start()
    child.join()
    assert child.exitcode == 0


@pytest.mark.parametrize("apart", [False, True])
def test_another_threads_error_reaches_the_caller(apart):
    barrier = threading.Barrier(2, timeout=60)

    def work(part):
        barrier.wait()
        assert threading.current_thread() is threading.main_thread(), "in the helper"

    with pytest.raises(AssertionError, match="in the helper"):
        spread(work, 2, 2, 1, apart)


def test_an_interruption_does_not_wait_for_work_that_is_apart():
    barrier, released, finished = threading.Barrier(2, timeout=60), threading.Event(), []

    def work(part):
        barrier.wait()
        if threading.current_thread() is threading.main_thread():
            raise KeyboardInterrupt
        finished.append(released.wait(60))

    with pytest.raises(KeyboardInterrupt):
        spread(work, 2, 2, 1, apart=True)
    assert not finished
    released.set()
