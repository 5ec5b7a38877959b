"""`moondeck compile`, and what a first use says."""

import os
import re
import subprocess
import sys

import pytest

from moondeck.engine.jit import disk

# Any kernel or unit that is not on disk fails here.
USES = """
from moondeck.engine.jit import disk
disk.write = None

import gymnasium, moondeck, moondeck_agents
from moondeck_agents.apps.cli import main

game = moondeck.load("solitaire", max_steps=20)
for arguments in ({"features": True, "all_seats": True}, {"features": "ragged", "fields": ["piles"], "threads": 2}):
    batch = game.batch(64, **arguments)
    batch.step(moondeck_agents.load("pretrained", game).act_batch(batch))
vectors = gymnasium.make_vec(game.id, 2), moondeck_agents.make_vec(game, 2)
for env in (gymnasium.make(game.id, obs_mode="features"), *vectors):
    env.reset(seed=1)
    env.step(env.action_space.sample() * 0)
    env.step(env.action_space.sample())
scoring = "evaluate solitaire --option fleet=draw --option max_steps=9 --episodes 2 --replays games --agents"
assert not main([*scoring.split(), "pretrained", "heuristic", "random", "search:rollouts=4"])
moondeck_agents.train("solitaire", "run", steps=64, num_envs=8, rollout_steps=8, minibatch=32, warm_start=0.5)
"""


def run(*arguments, cache, **variables):
    env = os.environ | {"NUMBA_CACHE_DIR": str(cache)} | variables
    return subprocess.run([sys.executable, *arguments], env=env, cwd=cache, capture_output=True, text=True)


def test_after_it_nothing_is_compiled(tmp_path):
    done = run("-m", "moondeck_agents", "compile", "Solitaire", "solitaire", cache=tmp_path)
    assert re.match(rf"Ready after \d+ seconds: solitaire\. The code is in {re.escape(str(tmp_path))}", done.stdout)
    assert done.stderr.strip().splitlines()[-1] == "[6/6] solitaire: kernels"
    used = run("-c", USES, cache=tmp_path)
    assert used.returncode == 0 and "moondeck: " not in used.stderr, used.stderr


def test_a_first_use_says_what_it_compiles_and_for_about_how_long(tmp_path):
    said = run("-c", "import moondeck; moondeck.load('solitaire').new_state(1)", cache=tmp_path).stderr
    assert re.fullmatch(
        r"moondeck: compiling solitaire \(rules\), which takes about \d+ seconds; later runs .*\n", said
    )


def test_an_unknown_game_is_refused_before_any_work(cli):
    assert "did you mean 'luna'" in cli("compile", "solitaire", "lunna", status=2).lower()


@pytest.mark.parametrize(
    ("name", "words"), [("compiler_is_on", "NUMBA_DISABLE_JIT is set"), ("cache_folder", "set NUMBA_CACHE_DIR")]
)
def test_it_is_refused_where_nothing_would_be_kept(cli, monkeypatch, name, words):
    monkeypatch.setattr(f"moondeck_agents.apps.cli.compile.{name}", lambda: None)
    assert words in cli("compile", "solitaire", status=2)


def test_a_folder_that_cannot_be_written_is_still_read(tmp_path, monkeypatch):
    """As a container's image is, by another user than the one who built it."""
    monkeypatch.setattr(disk, "_folders", lambda: [tmp_path / "image", tmp_path / "home"])
    for writable in ("image", "home"):
        (tmp_path / writable).mkdir()
        monkeypatch.setattr(disk, "folder", lambda writable=writable: tmp_path / writable)
        disk.write(writable, writable.encode())
    assert [disk.read(name) for name in ("image", "home", "other")] == [b"image", b"home", None]
