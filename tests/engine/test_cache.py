"""The cache of compiled code, in fresh processes on a copy of the package and of the example game."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import moondeck
from tests import tutorial

EXAMPLE = Path(__file__).parents[2] / "examples" / "new_game" / "salvage"
# Prints whether `pass` is legal at the start, and whether the process imported what Numba compiles with.
PROGRAM = (
    "import sys, moondeck, salvage; state = moondeck.load('salvage').new_state(1); "
    "print(0 in state.legal_actions(), 'numba.np.arraymath' in sys.modules)"
)
COLD, WARM = ("False True", 1), ("False False", 0)
# It stops for good while it has the turn to compile.
STUCK = (
    "import time; from moondeck.engine.jit import units; "
    f"units.emitted = lambda rules: (print(flush=True), time.sleep(600)); {PROGRAM}"
)


@pytest.fixture
def install(tmp_path):
    for source in (Path(moondeck.__file__).parent, EXAMPLE):
        shutil.copytree(source, tmp_path / source.name, ignore=shutil.ignore_patterns("*.nbc"))
    return tmp_path


def start(install, program=PROGRAM, **variables):
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | variables
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", program], cwd=install, env=env, text=True, **pipes)


def outcome(process):
    """What it printed, and how often it said that it was compiling."""
    out, err = process.communicate()
    assert process.returncode == 0, err
    return out.strip(), err.count("compiling salvage")


@pytest.mark.linux
def test_of_eight_cold_starts_one_compiles_even_in_a_read_only_install(install):
    shutil.rmtree(beside := install / "moondeck" / "engine" / "jit" / "__pycache__", ignore_errors=True)
    beside.write_text("a file in the folder's place stops even root")
    home = {"HOME": str(install / "home"), "XDG_CACHE_HOME": str(install / "home")}
    racers = [outcome(racer) for racer in [start(install, **home) for _ in range(8)]]
    assert sum(notices for _, notices in racers) == 1 and all(out.startswith("False") for out, _ in racers)
    assert outcome(start(install, **home)) == WARM
    out, err = start(install, HOME=os.devnull, XDG_CACHE_HOME=os.devnull).communicate()
    assert out == "False True\n" and "set NUMBA_CACHE_DIR" in err


def test_a_process_that_is_killed_while_it_compiles_leaves_nobody_waiting(install):
    with start(install, STUCK) as first:
        try:
            first.stdout.readline()
            second = start(install)
            assert "waiting for another process to compile salvage" in second.stderr.readline()
        finally:
            first.kill()
    assert second.communicate(timeout=120)[0] == "False True\n"
    assert outcome(start(install)) == WARM


@pytest.mark.posix
def test_nor_does_one_that_is_suspended(install):
    impatient = "from moondeck.engine.jit import disk; disk.turn.__wrapped__.__defaults__ = (0.2,); "
    with start(install, STUCK) as first:
        try:
            first.stdout.readline()
            first.send_signal(signal.SIGSTOP)
            assert start(install, impatient + PROGRAM).communicate(timeout=120)[0] == "False True\n"
        finally:
            first.kill()


def test_a_damaged_entry_or_another_bounds_check_flag_compiles_again(install):
    assert outcome(start(install)) == COLD
    for entry in install.rglob("*.nbc"):
        entry.write_bytes(entry.read_bytes()[:40])
    assert [outcome(start(install)) for _ in range(2)] == [COLD, WARM]
    assert outcome(start(install, NUMBA_BOUNDSCHECK="0")) == COLD


def test_an_edit_in_a_sibling_folder_or_a_data_file_is_noticed_and_one_to_words_compiles_nothing(install):
    """`legal` comes to read a rule, a constant and a file, none of which is in the folder that holds `apply`."""
    sibling = {
        "tuning/__init__.py": "",
        "tuning/least.txt": "1",
        "tuning/numbers.py": "from pathlib import Path\nLEAST = int(Path(__file__).with_name('least.txt').read_text())",
        "tuning/limits.py": "from moondeck.authoring import rule\nfrom tuning import numbers\n"
        "@rule\ndef least() -> int:\n    return numbers.LEAST  # parts\n",
    }
    tutorial.write(install, sibling)

    def change(name, old, new):
        text = (install / name).read_text()
        assert old in text
        (install / name).write_text(text.replace(old, new))

    change("salvage/rules.py", "if s.carried:", "if s.carried >= limits.least():")
    change("salvage/rules.py", "OPEN = 1", "from tuning import limits\nOPEN = 1")
    assert outcome(start(install)) == COLD
    change("salvage/text.py", "A wreck", "An old wreck")
    change("tuning/limits.py", "# parts", "# the fewest parts")
    assert outcome(start(install)) == WARM
    change("tuning/least.txt", "1", "0")
    assert outcome(start(install)) == ("True True", 1)
    change("tuning/limits.py", "numbers.LEAST", "numbers.LEAST + 2")
    assert outcome(start(install)) == COLD


def test_a_users_own_numba_code_is_never_linked_to_our_private_functions(install):
    """LLVM changes how those are called, so their names must differ from those of the user's copies."""
    program = """
import numba, moondeck
from moondeck.authoring import clear
from moondeck.games.solitaire.rules.flow import apply, legal

@numba.njit
def play(states, tables, moves):
    for _ in range(5):
        clear(states[-1].events)
        apply(states[-1], tables[0], moves[0].actions[0])
        moves[0].count = 0
        legal(states[-1], tables[0], moves[0])

ours, theirs = (moondeck.load("solitaire").new_state(1) for _ in range(2))
for _ in range(5):
    ours.apply(ours.legal_actions()[0])
play(theirs.record, theirs.engine.tables, theirs.moves)
print(theirs.legal_actions() == ours.legal_actions(), theirs.to_dict()["columns"] == ours.to_dict()["columns"])
"""
    assert outcome(start(install, program))[0] == "True True"


def test_importing_compiles_nothing_and_leaves_torch_and_the_agents_alone(install):
    program = "import sys, moondeck; moondeck.load('solitaire'); print({'torch', 'moondeck_agents'} & set(sys.modules))"
    assert start(install, program).communicate() == ("set()\n", "")


def test_numbas_own_switch_turns_the_compiler_off():
    program = """
import moondeck, moondeck_agents
game = moondeck.load("solitaire", max_steps=5)
batch = game.batch(2, seed=1, threads=2, features=True)
batch.step(moondeck_agents.load("pretrained", game).act_batch(batch))
print(game.engine.jit, moondeck_agents.evaluate("heuristic", game, 2).mean_length)
"""
    env = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    assert (
        subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True).stdout == "False 5.0\n"
    )
