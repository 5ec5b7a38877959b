"""Evaluation in the course of a run, and its best policy."""

import os
import re
import shutil
from pathlib import Path

import pytest

import moondeck
import moondeck_agents
from moondeck.engine.chance import (
    HELD_OUT,
    MAX_EPISODES,
    MAX_EVALUATION_SEED,
    MAX_SEED,
    held_out_seeds,
    validation_seeds,
)
from moondeck_agents.evaluation.report.curves import learning_curves
from moondeck_agents.evaluation.validation import Validation
from tests.training.test_faults import copies_before_each
from tests.training.tools import files, stop_at, train, weights

pytestmark = pytest.mark.usefixtures("cli", "with_cue")
OFTEN = {"eval_every": 128, "eval_episodes": 2}


def scoring(monkeypatch, *rates):
    """Validation finds these win rates in turn."""
    rates = iter(rates)
    monkeypatch.setattr(Validation, "__call__", lambda *_: {"eval_win_rate": next(rates)})


def test_its_seeds_are_neither_trained_on_nor_in_any_evaluation():
    seeds = validation_seeds(MAX_EPISODES)
    assert HELD_OUT < held_out_seeds(MAX_EPISODES, MAX_EVALUATION_SEED)[-1] < seeds[0] < seeds[-1] <= MAX_SEED


def test_it_comes_as_often_as_asked_and_at_the_end_and_changes_no_weight():
    seen = []
    run = train("cue", "run", steps=640, eval_every=200, eval_episodes=50, network="recurrent", callback=seen.append)
    train("cue", "plain", steps=640, network="recurrent")
    assert weights("run") == weights("plain")
    for metrics in (seen, run.metrics):
        assert [each["steps"] for each in metrics if "eval_win_rate" in each] == [256, 512, 640]
    agent, wins = run.agent(), 0
    for seed in validation_seeds(50):
        state = run.game.new_state(seed)
        while not state.is_terminal:
            state.apply(agent.act(state))
        wins += len(state.winners())
    assert run.metrics[-1]["eval_win_rate"] == wins / 50


def test_it_plays_missions_that_training_does_not(cli):
    held_out = ["--option", "mission=1-1", "--eval-options", "mission=1-2,2-1", "max_steps=7", "pack=none"]
    cli(
        "train",
        "luna",
        *held_out,
        "--num-envs",
        4,
        "--steps",
        1,
        "--eval-every",
        1,
        "--eval-episodes",
        20,
        "--out",
        "run",
    )
    run = moondeck_agents.train("run", resume=True, steps=512, quiet=True)
    assert [name for name in run.metrics[-1] if "_in_" in name] == ["eval_win_rate_in_1-2", "eval_win_rate_in_2-1"]
    assert run.metrics[-1]["eval_mean_length"] <= 7 and run.game.options["mission"] == "1-1"


def test_a_config_names_the_validation_pack_from_its_own_folder_and_the_run_keeps_it():
    shutil.copytree(Path(__file__).parents[2] / "examples", "there", ignore=shutil.ignore_patterns("*.py", "new_game"))
    Path("there/mine.toml").write_text('game = "luna"\neval_every = 1\n[eval_options]\npack = "outpost.toml"')
    train("there/mine.toml", "run", eval_episodes=1, steps=1)
    shutil.rmtree("there")
    run = moondeck_agents.train("run", resume=True, steps=256, quiet=True)
    assert run.settings["eval_options"]["pack"]["cards"] and run.game.options["pack"] is None


def test_the_best_is_kept_beside_the_last_across_a_resumption(cli, monkeypatch):
    scoring(monkeypatch, 0.1, 0.5, 0.2, 0.4)
    train("cue", "run", steps=512, callback=stop_at(256), **OFTEN)
    best = weights("run")
    shutil.rmtree("run/best")  # the checkpoint has it too
    run = train("cue", "run", steps=512, resume=True)
    assert weights("run/best") == best != weights("run")
    trained = [moondeck_agents.evaluate(run.agent(which), run.game, 2).training for which in ("best", "last")]
    assert [(each["steps"], each["finished"]) for each in trained] == [(256, True), (512, True)]
    assert "256, its best" in cli("evaluate", "run/best", "--episodes", 2, "--report", "page.html")
    assert "Validation games won" in Path("page.html").read_text()
    with pytest.raises(ValueError, match="no best policy"):
        train("cue", "run", overwrite=True).agent("best")
    assert not Path("run/best").exists()


def test_a_kill_during_any_write_leaves_a_best_policy_that_opens(monkeypatch):
    scoring(monkeypatch, 0.1, 0.5)
    with copies_before_each(os, "fsync", monkeypatch) as copies:
        run = train("cue", "run", steps=256, checkpoint_seconds=0, **OFTEN)
    with_best = [Path(folder, "best") for folder in copies if Path(folder, "best/policy.safetensors").exists()]
    assert {moondeck_agents.load(best, run.game).policy.save.steps for best in with_best} == {128, 256}


def test_a_users_own_folder_of_that_name_is_never_replaced():
    train("cue", "run")
    shutil.copytree(train("cue", "mine").folder, "run/best")
    before = files("run")
    for how in ("resume", "overwrite"):
        with pytest.raises(ValueError, match="holds something else"):
            train("cue", "run", steps=512, eval_every=1, **{how: True})
    assert files("run") == before
    train("cue", "run", overwrite=True)
    assert weights("run/best") == weights("mine")


def test_the_report_draws_seeds_as_their_mean_and_range(cli, monkeypatch):
    scoring(monkeypatch, 0.1, 0.2, 0.4, 0.3, 0.6, 1.0)
    folders = {name: train("cue", name, seed=seed, **OFTEN).folder for seed, name in enumerate("ab")}
    [validation, _] = learning_curves(folders, ["player"], {"both": ["a", "b"]}).charts
    assert (validation.steps[-1], validation.rates[-1]) == ("400", "100%")
    line, band = validation.curves["both"]
    assert [x for x, _ in line] == [0.32, 0.64, 0.96] and [y for _, y in line] == pytest.approx([0.2, 0.4, 0.7])
    assert [y for _, y in band] == [0.1, 0.2, 0.4, 1.0, 0.6, 0.3]
    cli("evaluate", "cue", "--agents", "a", "b", "a/best", "b/best", "--episodes", 2, "--report", "page.html")
    assert len(re.findall("<polygon", Path("page.html").read_text())) == 2 * 2


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"eval_options": {"players": 2}}, "needs 'eval_every'"),
        ({"eval_options": {"playrs": 2}, "eval_every": 1}, "in eval_options: unknown option 'playrs'"),
        ({"eval_every": -1}, "'eval_every' should be greater"),
    ],
)
def test_bad_settings_are_refused_before_training(settings, message):
    with pytest.raises(ValueError, match=message):
        train(moondeck.load("cue"), "run", **settings)
    assert not Path("run").exists()
