import json
import os
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import torch
from sb3_contrib import MaskablePPO
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import moondeck
import moondeck_agents
from moondeck.engine.engine import Engine
from moondeck_agents.training import configs, store
from moondeck_agents.training import run as run_module
from moondeck_agents.training.ppo.learner import PPO
from moondeck_agents.training.sb3 import SB3Learner
from tests.training.tools import TINY, during_rollout, files, rows, weights

GAME = moondeck.load("solitaire")


@pytest.fixture
def train(cli):
    return lambda out, *more, status=0: cli("train", "solitaire", *TINY, "--out", out, *more, status=status)


def test_a_run_starts_from_another_and_resumes_without_it(cli, train):
    train("1", "--steps", 256, "--seed", 1)
    before = files("1")
    train("tuned", "--steps", 128, "--start-from", "1", "--learning-rate", 1e-7, "--option", "empty_column=any")
    first, tuned = (moondeck_agents.load(name, GAME).policy.weights for name in ("1", "tuned"))
    assert all(tuned[name] == pytest.approx(first[name], abs=1e-5) for name in first)
    assert files("1") == before and weights("tuned") != weights("1")
    Path("1").rename("moved")
    assert "Saved 256 steps" in cli("train", "tuned", "--resume", "--steps", 256)


@pytest.mark.parametrize("name", moondeck.names())
def test_a_pretrained_policy_is_tuned_with_its_config(cli, name):
    small = ["--num-envs", 8, "--rollout-steps", 4, "--steps", 32, "--precision", "float32", "--learning-rate", 1e-7]
    cli("train", f"{name}-pretrained", "--start-from", "Pretrained", *small, "--out", "tuned")
    shipped, tuned = (
        moondeck_agents.load(each, moondeck.load(name)).policy.weights for each in ("pretrained", "tuned")
    )
    assert all(tuned[key] == pytest.approx(shipped[key], abs=1e-5) for key in shipped)


@pytest.mark.parametrize("name", ["solitaire", "luna", "alien", "long-cold"])
def test_a_config_of_the_first_release_still_starts_from_its_own_pretrained_policy(cli, name):
    small = ["--num-envs", 8, "--rollout-steps", 4, "--steps", 32, "--learning-rate", 1e-7]
    config = configs.RELEASED_CONFIGS / f"{name}-pretrained.toml"
    cli("train", config, "--start-from", "pretrained", *small, "--out", "tuned")
    first, tuned = (
        moondeck_agents.load(each, moondeck.load(name)).policy.weights for each in ("pretrained-v1", "tuned")
    )
    assert all(tuned[key] == pytest.approx(first[key], abs=1e-5) for key in first)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--start-from", "heuristic"], "cannot start from 'heuristic'"),
        (["--start-from", "nowhere"], "or a run's folder"),
        (["--start-from", "first", "--width", 16, "--trunk", 1], "differs in width, trunk"),
        (["--start-from", "first", "--algo", "sb3"], "'start_from' is for algo 'ppo' only"),
    ],
)
def test_a_start_that_does_not_fit_is_refused_and_nothing_is_lost(train, flags, message):
    train("first", "--steps", 128)
    before = files("first")
    assert message in train("first", "--overwrite", *flags, status=2)
    assert files("first") == before


@pytest.mark.draws_curves
def test_a_run_holds_its_config_metrics_and_policy(cli, train):
    printed = train("my run é [b]", "--steps", 1000, "--entropy", 0.5, "--option", "empty_column=ANY")
    run = Path("my run é [b]")
    assert all(word in printed for word in ("done 100%", "time left", "win rate", "steps/s", "learning", f"'{run}'"))
    assert "\x1b" not in printed
    config = tomllib.loads((run / "config.toml").read_text())
    assert (config["format"], config["steps"], config["entropy"], config["options"]["empty_column"]) == (
        1,
        1000,
        0.5,
        "any",
    )
    assert "minutes" not in config and rows(run)[-1]["steps"] == "1024"
    assert (run / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert EventAccumulator(str(run / "tensorboard")).Reload().Scalars("entropy")[-1].step == 1024
    assert "my run é [b]" in cli("evaluate", run, "--agents", "random", "--episodes", 20, "--json", "r.json")
    written = json.loads(Path("r.json").read_text())
    assert [result["agent"] for result in written["results"]] == [str(run), "random"]
    assert written["options"]["empty_column"] == "any"


def test_a_policy_is_greedy_alone_unless_told_to_sample(train):
    train("run", "--steps", 128)
    state, before = GAME.new_state(1), torch.get_rng_state()
    greedy, sampling = moondeck_agents.load("run", GAME), moondeck_agents.load("run", GAME, greedy=False)
    probabilities = greedy.probabilities(state)
    assert len(probabilities) == len(state.legal_actions()) and probabilities.sum() == pytest.approx(1)
    assert {greedy.act(state) for _ in range(5)} == {state.legal_actions()[probabilities.argmax()]}
    assert {sampling.act(state) for _ in range(200)} == set(state.legal_actions())
    batch = GAME.batch(5, seed=1)
    assert greedy.act_batch(batch).tolist() == [greedy.act(batch.get_state(i)) for i in range(5)]
    assert torch.equal(before, torch.get_rng_state())


@pytest.mark.parametrize(("algo", "learner"), [("ppo", PPO), ("sb3", SB3Learner)])
def test_one_seed_gives_one_result_even_across_ctrl_c(cli, train, monkeypatch, algo, learner):
    for out, seed in (("first", 1), ("second", 1), ("other", 2)):
        train(out, "--algo", algo, "--steps", 1024, "--seed", seed)
    assert weights("first") == weights("second") != weights("other")
    during_rollout(monkeypatch, learner, 3, lambda _: signal.raise_signal(signal.SIGINT))
    assert "--resume" in train("cut", "--algo", algo, "--steps", 1024, "--seed", 1, status=130)
    assert rows("cut")[-1]["steps"] == "384"
    cli("train", "solitaire", "--out", "cut", "--resume")
    assert weights("cut") == weights("first") and [row["steps"] for row in rows("cut")] == ["128", "384", "1024"]


def test_a_stored_step_cap_follows_changed_options_unless_it_was_chosen(cli, train):
    train("default", "--steps", 1)
    train("chosen", "--steps", 1, "--option", "max_steps=77")
    for run, cap in (("default", 5000), ("chosen", 77)):
        assert f"max_steps={cap} " in cli("evaluate", run, "--episodes", 1, "--option", "fleet=draw")
        cli("train", f"{run}/config.toml", "--option", "fleet=draw", "--out", f"{run}-draw")
        assert f"max_steps = {cap}\n" in Path(f"{run}-draw/config.toml").read_text()


def test_a_runs_own_config_trains_it_again(cli, train):
    train("first", "--steps", 256, "--seed", 5)
    cli("train", "first/config.toml", "--out", "again")
    assert weights("first") == weights("again")


def test_resuming_keeps_the_settings_and_may_raise_the_budget(cli):
    cli("train", "solitaire", *TINY, "--steps", 128)
    (run,) = Path("runs").iterdir()
    before = files(run)
    assert "has spent its budget" in cli("train", run, "--resume")
    assert "its width is 8" in cli("train", run, "--resume", "--width", 9, "--steps", 999, status=2)
    assert "its options" in cli("train", run, "--resume", "--option", "fleet=draw", status=2)
    assert files(run) == before
    assert "Saved 256 steps" in cli("train", "solitaire", "--resume", "--steps", 256, "--width", 8)


def test_a_run_resumes_with_new_games_where_the_stored_ones_no_longer_fit(cli, train, monkeypatch):
    train("run", "--steps", 128)
    monkeypatch.setattr(Engine, "fingerprint", "a later version's")
    assert "Saved 256 steps" in cli("train", "run", "--resume", "--steps", 256)


def test_a_run_is_replaced_only_with_overwrite_and_only_by_a_good_one(train):
    train("run", "--steps", 128, "--algo", "sb3")
    Path("run/notes.txt").write_text("mine")
    before = files("run")
    assert "--overwrite" in train("run", "--steps", 128, status=2)
    assert "observation field" in train("run", "--overwrite", "--inputs", "nothing", status=2)
    assert files("run") == before
    train("run", "--steps", 256, "--overwrite")
    assert Path("run/notes.txt").read_text() == "mine" and not Path("run/sb3_model.zip").exists()


def test_someone_elses_files_are_never_replaced(train):
    Path("config.toml").write_text("mine")
    assert "not a run's folder" in train(".", "--overwrite", status=2)
    assert "is a file" in train("config.toml", status=2)
    assert Path("config.toml").read_text() == "mine"


def test_checkpoints_come_at_least_once_a_minute(train, monkeypatch):
    clock, saves = [0.0], []
    iterate, save = PPO.iterate, store.save

    def slow(self, learning_rate):
        clock[0] += 25
        return iterate(self, learning_rate)

    monkeypatch.setattr(PPO, "iterate", slow)
    monkeypatch.setattr(run_module, "monotonic", lambda: clock[0])
    monkeypatch.setattr(store, "save", lambda *args: saves.append(clock[0]) or save(*args))
    train("run", "--minutes", 3, "--checkpoint-seconds", 60)
    assert sorted(set(saves)) == [0, 50, 100, 150, 200]


def test_sb3s_own_zip_plays_like_our_policy(train):
    train("run", "--steps", 512, "--algo", "sb3")
    model = MaskablePPO.load("run/sb3_model.zip")
    theirs = moondeck_agents.from_policy(lambda obs, _: model.predict(obs, deterministic=True)[0], GAME, "features")
    batch = GAME.batch(20, seed=1)
    assert theirs.act_batch(batch).tolist() == moondeck_agents.load("run", GAME).act_batch(batch).tolist()


@pytest.mark.posix
def test_a_terminal_gets_the_live_panel_and_a_real_ctrl_c_saves(tmp_path):
    ours, theirs = os.openpty()
    command = [sys.executable, Path(__file__).parents[2] / "train.py", "solitaire", *TINY, "--out", tmp_path]
    with subprocess.Popen(command, stdout=theirs, env=os.environ | {"TERM": "xterm"}) as child:
        os.close(theirs)
        screen = b""
        while b"Ctrl-C saves" not in screen:
            screen += os.read(ours, 4096)
        child.send_signal(signal.SIGINT)
        while b"--resume" not in screen:
            screen += os.read(ours, 4096)
    os.close(ours)
    assert child.returncode == 130
    assert all(word in screen for word in (b"done", b"time left", b"win rate", b"steps/s", b"learning"))
    assert f"Saved {int(rows(tmp_path)[-1]['steps']):,} steps".encode() in screen
