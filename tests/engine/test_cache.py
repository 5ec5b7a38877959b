"""The cache of compiled code, in fresh processes on a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import moondeck

# Prints 1, for `pass` is not legal in that deal.
PROGRAM = "import moondeck; print(int(0 not in moondeck.load('solitaire').new_state(1).legal_actions()))"


@pytest.fixture
def install(tmp_path):
    shutil.copytree(Path(moondeck.__file__).parent, tmp_path / "moondeck", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path / "moondeck"


def start(install, program=PROGRAM, **variables):
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | variables
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", program], cwd=install.parent, env=env, text=True, **pipes)


def outcome(process):
    """What it printed, and how often it said that it was compiling."""
    out, err = process.communicate()
    assert process.returncode == 0, err
    return out.strip(), err.count("compiling solitaire")


def test_it_is_shared_by_cold_starts_and_never_stale(install):
    racers = [start(install) for _ in range(3)]
    assert [outcome(racer)[0] for racer in racers] == ["1"] * 3
    assert outcome(start(install)) == ("1", 0)
    assert outcome(start(install, NUMBA_BOUNDSCHECK="0")) == ("1", 1)
    rules = install / "games" / "solitaire" / "rules.py"
    rules.write_text(rules.read_text().replace("if moves.count == 0:", "if moves.count >= 0:"))
    assert outcome(start(install)) == ("0", 1)


def test_only_a_cold_start_imports_what_numba_compiles_with(install):
    program = f"{PROGRAM}; import sys; print('numba.np.arraymath' in sys.modules)"
    assert [outcome(start(install, program)) for _ in range(2)] == [("1\nTrue", 1), ("1\nFalse", 0)]


def test_a_damaged_entry_is_compiled_again(install):
    outcome(start(install))
    for entry in install.rglob("*.nb[ic]"):
        entry.write_bytes(entry.read_bytes()[:40])
    assert [outcome(start(install)) for _ in range(2)] == [("1", 1), ("1", 0)]


def test_it_survives_a_read_only_install_with_or_without_a_home(install, tmp_path):
    (install / "engine" / "__pycache__").write_text("a file in the folder's place stops even root")
    home = {"HOME": str(tmp_path / "home"), "XDG_CACHE_HOME": str(tmp_path / "home")}
    assert [outcome(start(install, **home)) for _ in range(2)] == [("1", 1), ("1", 0)]
    out, err = start(install, HOME=os.devnull, XDG_CACHE_HOME=os.devnull).communicate()
    assert out == "1\n" and "set NUMBA_CACHE_DIR" in err


def test_importing_compiles_nothing_and_leaves_torch_and_the_agents_alone(install):
    program = "import sys, moondeck; moondeck.load('solitaire'); print({'torch', 'moondeck_agents'} & set(sys.modules))"
    assert outcome(start(install, program)) == ("set()", 0)
