"""Two processes under the real torchrun, on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from moondeck_agents.apps.cli import main
from tests.registering import registered
from tests.training.test_self_play import MIXED
from tests.training.tools import TINY, rows, weights

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.linux  # whose loopback interface is called lo
# torchrun, made to fail if it asks getfqdn() where the ranks should meet. For its log, it passes a name.
NAMELESS = "import socket; from torch.distributed.run import main; socket.getfqdn = lambda name: name; main()"


def torchrun(folder, *words):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    meeting = ["--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}"]
    return launched(folder, "-m", "torch.distributed.run", *meeting, *words)


def launched(folder, *words):
    env = os.environ | {"GLOO_SOCKET_IFNAME": "lo", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, *map(str, words)]
    ran = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=600)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Self-play with a pool, where ranks get different numbers of minibatches. Only the first machine has files."""
    folder = tmp_path_factory.mktemp("ranks")
    for rank in range(2):
        (folder / f"machine-{rank}").mkdir()
    (config := folder / "machine-0" / "mixed.toml").write_text(MIXED)
    with registered("mole"):
        assert main(["train", str(config), "--out", str(config.with_name("single"))]) == 0
    torchrun(folder, "-m", "tests.training.rank_script")
    return folder


@pytest.fixture(scope="module")
def seen(home):
    """By command, then by rank."""
    first, second = (json.loads((home / f"rank-{rank}.json").read_text()) for rank in range(2))
    return {name: (first[name], second[name]) for name in first}


@pytest.mark.parametrize("name", ["whole", "resumed", "timed", "from one rank"])
def test_ranks_play_different_deals_and_hold_equal_weights(seen, name):
    first, second = seen[name]
    assert first["status"] == second["status"] == 0 and first["rollouts"]
    assert [each["weights"] for each in first["rollouts"]] == [each["weights"] for each in second["rollouts"]]
    ours, theirs = ({seed for each in rank["rollouts"] for seed in each["deals"]} for rank in seen[name])
    assert not ours & theirs


def test_each_has_the_configs_games_and_they_count_steps_together(home, seen):
    rollouts = seen["whole"][0]["rollouts"]
    assert [len(each["deals"]) for each in rollouts] == [16] * (1024 // (2 * 128))
    assert len({each["weights"] for each in rollouts}) == len(rollouts)
    last = rows(home / "machine-0" / "whole")[-1]
    assert last["steps"] == "1024"


def test_gradients_are_averaged(seen):
    assert seen["mean"] == (2, 2)


def test_a_users_network_trains_from_python_and_the_first_ranks_callback_stops_all(home, seen):
    first, second = seen["python"]
    assert (first["seen"], second["seen"]) == ([256, 512, 768, 1024], [])
    assert first["raised"].startswith("ZeroDivisionError") and "rank 0 has stopped: ZeroDiv" in second["raised"]
    assert len({*first["losses"], *second["losses"]}) == 1
    for policy in (".", "best"):
        assert weights(home / "machine-0" / "own-cut" / policy) == weights(home / "machine-0" / "own" / policy)


def test_only_the_first_rank_writes_or_prints(home, seen):
    assert not list((home / "machine-1").iterdir())
    assert "on 2 ranks" in seen["whole"][0]["printed"] and "steps" not in seen["whole"][1]["printed"]


def test_a_signal_to_any_rank_stops_all_and_resuming_gives_the_unbroken_run(home, seen):
    assert [(rank["status"], len(rank["rollouts"])) for rank in seen["cut"]] == [(130, 3)] * 2
    assert weights(home / "machine-0" / "cut") == weights(home / "machine-0" / "whole")


def test_a_run_of_two_ranks_goes_on_in_one(home, cli, with_mole):
    assert "Saved 1,408 steps" in cli("train", home / "machine-0" / "single", "--resume", "--steps", 1408)


@pytest.mark.parametrize(("name", "message"), [("taken", "whole holds a run"), ("sb3", "without torchrun")])
def test_a_refusal_reaches_every_rank(seen, name, message):
    assert all(rank["status"] == 2 and message in rank["printed"] for rank in seen[name])


def test_the_documented_command_trains_without_the_hosts_name(tmp_path):
    page = (ROOT / "docs" / "training.md").read_text()
    flags = re.search(r"^\$ torchrun (.*) train.py solitaire", page, re.MULTILINE)[1].split()
    printed = launched(tmp_path, "-c", NAMELESS, *flags, ROOT / "train.py", "solitaire", *TINY, "--steps", 256)
    [run] = (tmp_path / "runs").iterdir()
    assert printed.count("Saved 256 steps") == 1 and rows(run)[-1]["steps"] == "256"
