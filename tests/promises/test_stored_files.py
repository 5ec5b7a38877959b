"""What users stored with a release opens, whole, in every later one.

Each folder holds files as a release wrote them, and in `expected.json` what they meant then. None is ever edited or
written again: a new format gets a folder beside the old ones.
"""

import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck.engine.files import FORMAT
from moondeck_agents.evaluation.replays import read_replay
from moondeck_agents.networks.tensor_file import read_tensors
from moondeck_agents.training.checkpoint import read_checkpoint, restore
from moondeck_agents.training.configs import read_settings
from moondeck_agents.training.run import build_learner

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))


def each_stored(kind):
    cases = [
        pytest.param(folder / name, expected, id=f"{folder.name}/{name}")
        for folder in FOLDERS
        for name, expected in json.loads((folder / "expected.json").read_text())[kind].items()
    ]
    assert cases
    return pytest.mark.parametrize(("path", "expected"), cases)


def test_each_format_has_its_files():
    assert [folder.name for folder in FOLDERS] == [f"format-{number}" for number in range(1, FORMAT + 1)]


@each_stored("policies")
def test_a_policy_plays_as_it_did(path, expected):
    game = moondeck.load(expected["game"])
    state = game.replay(expected["seed"], expected["actions"])
    assert moondeck_agents.load(path, game).probabilities(state) == pytest.approx(expected["probabilities"], abs=1e-5)


@each_stored("runs")
def test_a_run_goes_on_from_its_weights_optimizer_and_metrics(cli, path, expected):
    shutil.copytree(path, "run")
    before, rows = read_tensors(path / "checkpoint.safetensors")[0], (path / "metrics.csv").read_text().count("\n")
    budget = expected["steps"] + 1  # so little is left that the learning rate is almost 0
    assert f"Saved {expected['steps'] + expected['rollout']} steps" in cli(
        "train", "run", "--resume", "--steps", budget
    )
    after = read_tensors(Path("run/checkpoint.safetensors"))[0]
    assert all(np.allclose(after[key], before[key], atol=2e-3) for key in before if key.startswith("network"))
    assert after["optimizer0/step"] > before["optimizer0/step"] > 0
    assert Path("run/metrics.csv").read_text().count("\n") == rows + 1
    assert "win rate" in cli("evaluate", "run", "--episodes", 2)


def test_the_games_in_progress_of_a_released_luna_run_go_on_as_they_would_have():
    """The digest is what the release showed for them, over 60 steps of the last legal move."""
    folder, digest = FOLDERS[0] / "luna-run", hashlib.sha256()
    learner = build_learner(read_settings(folder / "config.toml").overridden({}))
    restore(read_checkpoint(folder / "checkpoint.safetensors", learner.game.id), learner, folder)
    vector, arrays = learner.vector, learner.vector.arrays
    vector.episode_rules.cut_stalled = False
    for _ in range(60):
        digest.update(vector.positions.observe(learner.game.shown).tobytes() + arrays.action_mask.tobytes())
        vector.step(learner.game.num_actions - 1 - arrays.action_mask[:, ::-1].argmax(1))
    assert digest.hexdigest()[:16] == "4993a3be42d23a16"
    assert learner.game.options["without"] == []


def test_solitaires_games_in_progress_are_stored_as_the_release_stored_them():
    """A checkpoint holds this fingerprint. If it changes, `training/migrations.py` needs to convert them."""
    assert moondeck.load("solitaire").engine.fingerprint[:16] == "aa79a00e6966227b"


@each_stored("replays")
def test_a_replay_is_the_same_game(path, expected):
    saved = read_replay(path)
    final = saved.state_after(len(saved.actions))
    assert [saved.game.end_reasons[final.end_reason], final.returns(), len(final.history)] == expected


@each_stored("configs")
def test_a_config_gives_the_same_settings(path, expected):
    found = read_settings(path).overridden({}).model_dump()
    options, found_options = expected["options"], found["options"]
    assert found | expected | {"options": found_options} == found and found_options | options == found_options


@each_stored("packs")
def test_a_pack_gives_the_same_game(path, expected):
    game = moondeck.load(expected["game"], pack=path, **expected["options"])
    final = game.replay(expected["seed"], expected["moves"])
    assert final.is_terminal and final.returns() == expected["returns"]
