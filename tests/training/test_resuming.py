"""--resume goes on with the run that is meant, and only if that run's files belong together."""

import json
import shutil
from pathlib import Path

import pytest
import torch

from moondeck_agents.networks.tensor_file import read_tensors, write_tensors
from moondeck_agents.training import configs
from moondeck_agents.training.checkpoint import Progress, checkpoint_of, restore
from moondeck_agents.training.run import build_learner
from moondeck_agents.training.settings import Settings
from tests.training.tools import RELEASED, TINY, files, rows

MINE = 'game = "solitaire"\nsteps = 128\ngamma = 0.9\n[options]\nfleet = "open"\n'


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))


def refused(cli, folder, *command):
    before, error = files(folder), cli(*command, status=2)
    assert error.count("\n") == 1 and files(folder) | {Path(folder, ".lock"): b""} == before | {
        Path(folder, ".lock"): b""
    }
    return error


def test_the_newest_run_of_the_named_config_is_resumed(cli):
    small, folders = ["--num-envs", 4, "--rollout-steps", 4, "--width", 8, "--steps", 16], {}
    for config in ("long-cold-coop", "long-cold", "long-cold-campaign"):
        cli("train", config, *small)
        [folders[config]] = set(Path("runs").iterdir()) - set(folders.values())
    for config in ("long-cold", "long-cold-coop"):
        assert f"Saved 32 steps in {folders[config]}\n" in cli("train", config, "--resume", "--steps", 32)
    assert "no run of long-cold-pretrained" in cli("train", "long-cold-pretrained", "--resume", status=2)
    solo = folders["long-cold"]
    assert "as in long-cold-coop" in refused(cli, solo, "train", "long-cold-coop", "--out", solo, "--resume")


def newest(cli, *command):
    """Trains a run under runs/, and leaves it as the first release did: with no record in its policy.json."""
    before = set(Path("runs").glob("*"))
    cli("train", *command, *TINY[:6], "--steps", 128)
    [folder] = set(Path("runs").iterdir()) - before
    model_config = json.loads((folder / "policy.json").read_text())
    (folder / "policy.json").write_text(
        json.dumps({key: model_config[key] for key in model_config.keys() - {"run", "rules_revision"}})
    )
    return folder


def test_a_released_run_is_taken_to_be_of_the_config_that_it_is_nearest(cli):
    Path("mine.toml").write_text(MINE)
    plain, tuned = (newest(cli, configs.RELEASED_CONFIGS / f"solitaire{end}.toml") for end in ("", "-pretrained"))
    _, mine = newest(cli, "mine.toml"), newest(cli, "mine.toml", "--seed", 3)
    assert f"{mine} --resume" in refused(cli, mine, "train", "mine.toml", "--resume", *TINY[:6])
    assert f"steps in {mine}\n" in cli("train", "mine.toml", "--resume", *TINY[:6], "--seed", 3, "--steps", 256)
    for config, folder in (("solitaire", plain), ("solitaire-pretrained", tuned)):
        assert f"Saved 256 steps in {folder}\n" in cli("train", config, "--resume", "--steps", 256)


def test_released_and_new_seeds_are_one_group_and_old_rules_stay_on_record(cli):
    old = newest(cli, "solitaire", "--seed", 1)
    cli("train", "solitaire", *TINY[:6], "--steps", 128, "--out", "new")
    assert "and its other seeds" in cli("evaluate", "solitaire", "--agents", old, "new", "--episodes", 2)
    cli("train", shutil.copytree(RELEASED / "alien-run", "run"), "--resume", "--steps", 257)
    cli("evaluate", "run", "--episodes", 1, "--json", "r.json")
    assert json.loads(Path("r.json").read_text())["results"][0]["trained_with"]["rules_revision"][0] == 0


def test_a_released_run_whose_options_are_now_refused_is_told_how_to_go_on(cli):
    folder = newest(cli, "luna")
    edit(folder / "config.toml", "wave_offset = 0", "wave_offset = 3")
    assert f"--start-from {folder}" in refused(cli, folder, "train", folder, "--resume")


def test_edits_to_a_shipped_config_count_too(cli, monkeypatch):
    monkeypatch.setattr(configs, "CONFIGS", Path(shutil.copytree(configs.CONFIGS, "configs")))
    cli("train", "solitaire", *TINY, "--steps", 128)
    edit("configs/solitaire.toml", "minutes = 3", "steps = 256")
    assert "Saved 256 steps" in cli("train", "solitaire", "--resume")
    edit("configs/solitaire.toml", "stall_penalty = 0.05", "stall_penalty = 0.5")
    assert "its stall_penalty is 0.05, not 0.5" in cli("train", "solitaire", "--resume", status=2)


def test_edits_to_the_named_config_count_as_flags_do(cli):
    Path("mine.toml").write_text(MINE)
    cli("train", "mine.toml", *TINY, "--out", "m")
    again = ["train", "mine.toml", "--out", "m", "--resume"]
    assert "has spent its budget" in cli(*again)  # the first command's flags are no edits
    for old, new, message in (
        ("0.9", "0.8", "its gamma is 0.9, not 0.8 as in mine.toml"),
        ("gamma = 0.9", "", "its gamma is 0.9, not 0.997"),
        ("open", "draw", "its options have fleet="),
    ):
        Path("mine.toml").write_text(MINE.replace(old, new))
        assert message in refused(cli, "m", *again)
    Path("mine.toml").write_text(MINE.replace("128", "256"))
    assert "Saved 256 steps" in cli(*again) and "Saved 384 steps" in cli(*again, "--steps", 384)


@pytest.mark.parametrize("name", ["checkpoint.safetensors", "policy.safetensors", "policy.json", "metrics.csv"])
@pytest.mark.parametrize(
    "other", [["--seed", 2, "--steps", 512], ["--steps", 128]], ids=["a sibling", "a shorter twin"]
)
def test_another_runs_file_is_refused_before_any_is_replaced(cli, name, other):
    cli("train", "solitaire", *TINY, "--steps", 512, "--option", "max_steps=5", "--out", "run")
    cli("train", "solitaire", *TINY, *other, "--option", "max_steps=4", "--out", "other")
    shutil.copy(Path("other", name), "run")
    error = refused(cli, "run", "train", "run", "--resume", "--steps", 1024)
    assert name in error or name == "policy.json"
    if name.startswith("policy"):
        assert "policy.safetensors is not of the run" in cli("evaluate", "run", status=2)


@pytest.mark.parametrize("released", [False, True])
def test_an_edited_config_in_the_folder_is_refused_but_for_the_budget(cli, released):
    shutil.copytree(RELEASED / "alien-run", "run")
    if not released:
        cli("train", "run/config.toml", "--out", "new")
        shutil.rmtree("run")
        Path("new").rename("run")
    edit("run/config.toml", "players = 5", "players = 8")
    assert "players=5, not 8" in refused(cli, "run", "train", "run", "--resume", "--steps", 257)
    edit("run/config.toml", "players = 8", "players = 5")
    edit("run/config.toml", "steps = 256", "steps = 257")
    assert "Saved 288 steps" in cli("train", "run", "--resume")


def test_a_released_run_is_known_by_the_policy_in_its_checkpoint(cli):
    path = Path(shutil.copytree(RELEASED / "luna-run", "run"), "checkpoint.safetensors")
    arrays, notes = read_tensors(path)
    write_tensors(path, arrays | {"network/move.bias": arrays["network/move.bias"] + 1}, notes)
    assert "does not hold the policy" in refused(cli, "run", "train", "run", "--resume", "--steps", 257)
    Path("run/policy.safetensors").unlink()
    assert "Saved 288 steps" in cli("train", "run", "--resume", "--steps", 257)


def test_a_folder_without_its_config_is_named_as_such(cli):
    Path(shutil.copytree(RELEASED / "luna-run", "run"), "config.toml").unlink()
    assert "run holds no run to resume: it has no config.toml" in cli("train", "run", "--resume", status=2)
    assert "run is a folder" in cli("train", "run", status=2)


def test_sb3_trains_when_a_rollout_is_one_more_than_a_minibatch(cli):
    sizes = ["--num-envs", 11, "--rollout-steps", 3, "--minibatch", 32, "--width", 8]
    cli("train", "solitaire", "--algo", "sb3", *sizes, "--steps", 66, "--out", "run")
    assert abs(float(rows("run")[-1]["policy_loss"])) < 1


def test_a_checkpoint_keeps_the_generator_of_a_gpu(monkeypatch):
    """With stand-ins for the device's three functions, so that it needs none."""
    learner = build_learner(Settings(game="solitaire", steps=1, num_envs=2, width=4, seed=5))
    on_the_cpu, calls = checkpoint_of(learner, Progress(steps=64)), []
    learner.settings = learner.settings.model_copy(update={"device": "cuda"})
    monkeypatch.setattr(torch.cuda, "get_rng_state", lambda: torch.tensor([1, 2, 3], dtype=torch.uint8))
    monkeypatch.setattr(torch.cuda, "set_rng_state", lambda state: calls.append(state.tolist()))
    monkeypatch.setattr(torch.cuda, "manual_seed", calls.append)
    for stored in (checkpoint_of(learner, Progress(steps=64)), on_the_cpu):
        restore(stored, learner, Path("checkpoint"))
    assert calls[0] == [1, 2, 3] and calls[1] != learner.settings.seed
