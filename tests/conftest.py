import gc
import importlib
import os
import sys
from pathlib import Path

os.environ["NUMBA_BOUNDSCHECK"] = "1"  # before Numba is imported; subprocesses inherit it
os.environ["OMP_NUM_THREADS"] = "1"  # the tests run side by side
os.environ["SDL_VIDEODRIVER"] = "dummy"  # so that render_mode="human" opens no window

import pytest
from hypothesis import settings

from moondeck_agents.apps.cli import main
from tests.play import effort
from tests.registering import registered

collect_ignore = ["integrations"]  # `make test-integrations` runs those
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=effort(30, 300))
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("linux") and sys.platform != "linux":
        pytest.skip("needs Linux")
    if item.get_closest_marker("posix") and sys.platform == "win32":
        pytest.skip("needs a POSIX system")


def pytest_collection_finish():
    gc.freeze()  # or each full collection goes through torch and thousands of tests


@pytest.fixture(autouse=True)
def curves_only_where_looked_at(request, monkeypatch):
    """Drawing a run's learning curve takes longer than a tiny run does."""
    metrics = sys.modules.get("moondeck_agents.training.metrics")
    if metrics and not request.node.get_closest_marker("draws_curves"):
        monkeypatch.setattr(metrics.Metrics, "_curve", lambda self: b"")


@pytest.fixture(autouse=True)
def threads_for_any_work(monkeypatch):
    """Or the tests' few games would all be played on one."""
    monkeypatch.setattr("moondeck_agents.match.threads.SHARES", 256)


@pytest.fixture
def with_duel():
    """Registers the two-player test game."""
    with registered("duel"):
        yield


@pytest.fixture
def with_mole():
    """Registers the hidden-role test game, which has a heuristic."""
    with registered("mole"):
        yield


@pytest.fixture
def with_cue():
    """Registers the test game that needs a memory."""
    with registered("cue"):
        yield


@pytest.fixture
def with_salvage(monkeypatch):
    """Registers the example game, which does so itself when it is first imported."""
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "examples" / "new_game")
    importlib.import_module("salvage")
    with registered("salvage", "salvage.game", "examples/Salvage-v0"):
        yield


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs `moondeck ...` in an empty folder, expecting an exit status. Returns what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def run(*arguments, status=0):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as exit_:
            code = exit_.code
        printed = capsys.readouterr()
        assert code == status, printed
        return printed.err if status == 2 else printed.out

    return run
