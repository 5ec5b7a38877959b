"""Kills, full disks, wrong files, second trainers and NaN: one message, and nothing lost."""

import errno
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import moondeck
import moondeck_agents
from moondeck_agents.networks import tensor_file
from moondeck_agents.training import run as run_module
from moondeck_agents.training.ppo.learner import PPO
from moondeck_agents.training.sb3 import SB3Learner
from tests.training.tools import TINY, during_rollout, files, rows, weights

TWO_ROLLOUTS = ["train", "solitaire", *TINY, "--steps", 256, "--checkpoint-seconds", 0]


@contextmanager
def copies_before_each(owner, name, monkeypatch):
    """What a kill would leave of the folder `run` just before each call."""
    call, copies = getattr(owner, name), []

    def copying(*args, **named):
        copies.append(shutil.copytree("run", f"killed-{name}-{len(copies)}"))
        return call(*args, **named)

    with monkeypatch.context() as patch:
        patch.setattr(owner, name, copying)
        yield copies


@pytest.mark.posix
def test_a_kill_during_any_write_leaves_a_run_that_ends_as_if_unbroken(cli, monkeypatch):
    monkeypatch.setattr(run_module, "STEPS_PER_ROW", 128)
    with copies_before_each(os, "fsync", monkeypatch) as copies:
        cli(*TWO_ROLLOUTS, "--out", "run")
    assert len(copies) > 12
    for folder in copies:
        begun = Path(folder, "config.toml").exists()  # before that, the same command simply starts again
        for path in Path(folder).glob("tensorboard/*"):  # they are read in the order of their names, which hold seconds
            path.rename(path.with_name("events.out.tfevents.0"))
        cli(*TWO_ROLLOUTS, "--out", folder, *["--resume"] * begun)
        assert weights(folder) == weights("run") and [row["steps"] for row in rows(folder)] == ["128", "256"]
        events = EventAccumulator(f"{folder}/tensorboard").Reload().Scalars("games")
        assert [event.step for event in events] == [128, 256]
        assert not list(Path(folder).glob(".*partial"))


@pytest.mark.posix
def test_a_kill_while_a_run_is_replaced_never_resumes_half_of_the_old_one(cli, monkeypatch):
    cli(*TWO_ROLLOUTS, "--out", "run", "--seed", 1)
    with copies_before_each(Path, "unlink", monkeypatch) as copies:
        cli(*TWO_ROLLOUTS, "--out", "run", "--overwrite")
    halves = [folder for folder in copies if not Path(folder, "config.toml").exists()]
    assert Path(halves[0], "checkpoint.safetensors").exists()
    assert "no run to resume" in cli(*TWO_ROLLOUTS, "--out", halves[0], "--resume", status=2)
    for folder in (halves[0], halves[-1]):
        cli(*TWO_ROLLOUTS, "--out", folder, "--overwrite")
        assert weights(folder) == weights("run")


def test_a_second_trainer_is_refused_until_the_first_is_killed(cli):
    command = [sys.executable, "-m", "moondeck_agents", "train", "solitaire", *TINY, "--checkpoint-seconds", "0"]
    with subprocess.Popen([*command, "--out", "run"], stdout=subprocess.PIPE, text=True) as first:
        try:
            assert "Training" in first.stdout.readline() and "done" in first.stdout.readline()
            for flag in ("--resume", "--overwrite"):
                assert "another trainer is using run" in cli(*TWO_ROLLOUTS, "--out", "run", flag, status=2)
            assert first.poll() is None
        finally:
            first.kill()
    steps = tensor_file.read_tensors(Path("run/checkpoint.safetensors"))[1]["progress"]["steps"]
    assert f"Saved {steps + 128:,} steps" in cli("train", "run", "--resume", "--steps", steps + 1)


@pytest.mark.parametrize("room", [0, 400, 3000])
@pytest.mark.posix
def test_a_full_disk_gets_one_message_and_the_run_resumes(cli, monkeypatch, room):
    """The system refuses to let any file grow past `room` bytes, as it does on a full disk."""
    import resource

    cli(*TWO_ROLLOUTS, "--out", "whole")
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    during_rollout(monkeypatch, PPO, 2, lambda _: resource.setrlimit(resource.RLIMIT_FSIZE, (room, limit[1])))
    try:
        error = cli(*TWO_ROLLOUTS, "--out", "run", status=2)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert error.count("\n") == 1 and all(
        each in error for each in ("write run/", os.strerror(errno.EFBIG), "--resume")
    )
    assert not list(Path("run").glob(".*partial"))
    cli("train", "run", "--resume")
    assert weights("run") == weights("whole")


def spoil_now(learner):
    learner.network.critic[0].bias.data.fill_(torch.nan)


def spoil_after_the_last_step(learner):
    steps, last = iter(range(1, 99)), [*learner.optimizers.values()][-1]
    last.register_step_post_hook(lambda *_: spoil_now(learner) if next(steps) == 2 else None)


@pytest.mark.parametrize("spoil", [spoil_now, spoil_after_the_last_step])
@pytest.mark.parametrize(("algo", "learner"), [("ppo", PPO), ("sb3", SB3Learner)])
def test_a_nan_stops_training_and_the_last_good_checkpoint_stays(cli, monkeypatch, algo, learner, spoil):
    command = [*TWO_ROLLOUTS, "--algo", algo, "--epochs", 1, "--actor-share", 1, "--critic-share", 1]
    cli(*command, "--out", "whole")
    during_rollout(monkeypatch, learner, 2, spoil)
    error = cli(*command, "--out", "run", status=2)
    assert "no longer finite, after 128 steps" in error and error.count("\n") == 1
    assert moondeck_agents.evaluate("run", moondeck.load("solitaire"), 2).episodes == 2
    cli("train", "run", "--resume")
    assert weights("run") == weights("whole")


def newer_text(path):
    path.write_text(path.read_text().replace("format = 1", "format = 2").replace('"format": 1', '"format": 2'))


def newer_tensors(path):
    contents = tensor_file.read_tensors(path)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tensor_file, "FORMAT", 2)
        tensor_file.write_tensors(path, *contents)


def of_luna(path):
    if path.suffix == ".json":
        path.write_text(json.dumps(json.loads(path.read_text()) | {"id": "moondeck/AssaultOnLuna-v0"}))
    else:
        arrays, notes = tensor_file.read_tensors(path)
        tensor_file.write_tensors(path, arrays, notes | {"id": "moondeck/AssaultOnLuna-v0"})


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("checkpoint.safetensors", lambda path: os.truncate(path, path.stat().st_size // 2), "is damaged"),
        ("checkpoint.safetensors", Path.unlink, "there is no file"),
        ("checkpoint.safetensors", of_luna, "a checkpoint of moondeck/AssaultOnLuna-v0"),
        ("policy.json", of_luna, "a policy for moondeck/AssaultOnLuna-v0"),
        ("checkpoint.safetensors", newer_tensors, "upgrade Moondeck"),
        ("config.toml", newer_text, "upgrade Moondeck"),
        ("policy.json", newer_text, "upgrade Moondeck"),
        ("metrics.csv", lambda path: path.write_text(path.read_text().replace(",1\n", ",2\n")), "upgrade Moondeck"),
    ],
)
def test_a_run_with_a_wrong_file_gets_one_message_and_is_left_alone(cli, name, change, message):
    cli("train", "solitaire", *TINY, "--steps", 1, "--out", "run")
    change(Path("run", name))
    before = files("run")
    error = cli("train", "run", "--resume", "--steps", 256, status=2)
    assert name in error and message in error and error.count("\n") == 1 and files("run") == before


def test_a_policy_of_another_game_is_refused_wherever_it_is_named(cli):
    cli("train", "solitaire", *TINY, "--steps", 1, "--out", "run")
    for command in (
        "evaluate luna --agents run",
        "evaluate alien --opponents run",
        "evaluate luna --agents search:policy=run",
        "train luna --start-from run --num-envs 2",
        "play luna --agent run --terminal",
    ):
        assert "is a policy for moondeck/LunarSolitaire-v0, not" in cli(*command.split(), status=2)


@pytest.mark.parametrize("command", ["train solitaire --steps 1 --out DIR", "evaluate solitaire --json DIR/r.json"])
def test_a_read_only_folder_is_named_as_such(cli, monkeypatch, command):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))  # the tests may run as root, whom no permission stops

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    error = cli(*command.replace("DIR", "locked").split(), status=2)
    assert "the folder locked cannot be written" in error and "read-only" in error
