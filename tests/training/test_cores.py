"""How fast trainers are side by side is for benchmarks/busy_machine.py. These check how they come to be."""

import itertools
import os
import threading
from contextlib import contextmanager

import psutil
import pytest
import torch

from moondeck_agents.training import cores
from tests.training.tools import TINY, weights

pytestmark = pytest.mark.linux  # only there does the trainer watch the load


def test_threads_spin_only_while_there_is_a_core_for_each(monkeypatch):
    sleeping, seen = [], []

    @contextmanager
    def not_spinning():
        sleeping.append(True)
        yield
        sleeping.pop()

    def free_cores(done):
        for free in (1.0, 2.0, 1.9, 1.0, 1.2, 3.0, 2.0):
            seen.append(bool(sleeping))
            yield free
        done.set()

    monkeypatch.setattr(cores, "_not_spinning", not_spinning)
    monkeypatch.setattr(cores, "_free_cores", free_cores)
    cores._watch(2, threading.Event())
    assert seen == [True, True, False, False, True, True, False] and not sleeping


def test_to_stop_the_spinning_openmp_gets_more_threads_than_there_are_cores():
    def threads():
        return {thread.id for thread in psutil.Process().threads()}

    before, wait = threads(), threading.Event().wait
    with cores._not_spinning():
        assert any(len(threads() - before) > len(os.sched_getaffinity(0)) or wait(0.01) for _ in range(3000))
    assert any(not threads() - before or wait(0.01) for _ in range(3000))


def test_the_load_changes_no_result(cli, monkeypatch, request):
    request.addfinalizer(lambda: torch.set_num_threads(1))
    for name, loads in {"busy": [1.0], "changing": [1.0, 2.0]}.items():

        def free_cores(done, loads=loads):
            return itertools.takewhile(lambda _: not done.wait(0.005), itertools.cycle(loads))

        monkeypatch.setattr(cores, "_free_cores", free_cores)
        cli("train", "solitaire", "--steps", 512, *TINY, "--width", 256, "--threads", 2, "--out", name)
    assert weights("busy") == weights("changing")
