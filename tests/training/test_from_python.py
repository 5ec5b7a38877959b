"""`train` itself: its arguments, its callback, and what it leaves of the caller's state."""

import gc
import random
import signal
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import torch

import moondeck
import moondeck_agents
from moondeck_agents.training.ppo.learner import PPO
from tests.training.networks import Plain
from tests.training.tools import TINY, during_rollout, files, rows, stop_at, train, weights

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder


def test_it_trains_what_the_command_does_and_is_quiet_if_asked(cli, capsys):
    cli("train", "solitaire", *TINY, "--steps", 384, "--entropy", 0.5, "--option", "fleet=draw", "--out", "shell")
    run = train("solitaire", Path("run"), width=8, entropy=np.float32(0.5), options={"Fleet": "draw"}, role=None)
    assert capsys.readouterr() == ("", "") and weights("run") == weights("shell")
    assert (run.folder, run.steps, run.finished, run.game.options["fleet"]) == (Path("run"), 384, True, "draw")
    assert [row["steps"] for row in run.metrics] == [int(row["steps"]) for row in rows("run")] == [128, 384]
    train(Path("run/config.toml"), "again", quiet=False)
    assert "done 100%" in capsys.readouterr().out and weights("again") == weights("run")


def test_a_game_stands_for_all_its_options():
    game = moondeck.load("solitaire", empty_column="any")
    assert train(game, "run", steps=1).game.options == game.options
    assert train(game, "draw", steps=1, options={"fleet": "draw"}).game.options["max_steps"] == 5000


def test_the_callback_sees_every_update_and_may_stop_a_run_that_resumes_as_if_unbroken():
    seen = []
    train("solitaire", "whole", options={"max_steps": 4}, callback=lambda metrics: seen.append(metrics) or 0)
    assert [(each["steps"], each["games"], each["mean_length"]) for each in seen] == [
        (128 * k, 32 * k, 4) for k in (1, 2, 3)
    ]
    assert len({each["policy_loss"] for each in seen}) == 3
    cut = train("solitaire", "cut", options={"max_steps": 4}, callback=lambda metrics: np.bool_(metrics["steps"] < 256))
    assert (cut.steps, cut.finished, cut.metrics[-1]["games"]) == (256, False, 64)
    assert moondeck_agents.train("cut", resume=True, quiet=True).finished and weights("cut") == weights("whole")


def test_a_false_tensor_stops_a_run_too_and_its_steps_stay_whole_numbers():
    assert train("solitaire", "run", callback=lambda _: torch.tensor(1.0) > 2).steps == 128
    assert [repr(row["steps"]) for row in train("solitaire", "run", resume=True).metrics] == ["128", "384"]


def test_an_option_among_the_settings_is_pointed_to_its_place():
    with pytest.raises(ValueError, match=r"unknown setting 'mission'.*options=\{"):
        train("luna", "run", mission="1-2")


def test_a_run_is_not_overwritten_by_one_that_fails_at_once():
    first, before = train("solitaire", "run"), files("run")
    with pytest.raises(KeyError) as raised:
        train("solitaire", "run", overwrite=True, reward=lambda steps: steps.changes["terain_turned"])
    assert files("run") == before and raised.value.__notes__[-1] == "run has not been overwritten"
    train("solitaire", "run", resume=True, steps=512)
    assert first.agent().policy.save.steps == 512
    train("solitaire", "run", overwrite=True, seed=2)
    train("solitaire", "fresh", seed=2)
    assert weights("run") == weights("fresh") and len(rows("run")) == len(rows("fresh"))
    with pytest.raises(ValueError, match="overwritten by another run"):
        first.agent()


def test_a_callback_that_raises_loses_nothing_and_its_error_can_be_caught():
    train("solitaire", "whole")
    with pytest.raises(ZeroDivisionError) as raised:
        train("solitaire", "cut", callback=lambda metrics: 1 / (256 - metrics["steps"]))
    cause, kept = raised.value.__notes__
    assert "Raised by the callback" in cause and __file__ in cause and "cut keeps" in kept
    assert rows("cut")[-1]["steps"] == "256"
    train("solitaire", "cut", resume=True)
    assert weights("cut") == weights("whole")


def test_weights_from_the_callback_deal_later_games_and_outlast_a_resumption(monkeypatch):
    def missions(learner):
        return {learner.vector.get_state(i).to_dict()["mission"] for i in range(16)}

    seen, short = [], {"options": {"mission": "1-1,1-2,1-3", "max_steps": 4}}
    for number in (1, 3):
        during_rollout(monkeypatch, PPO, number, lambda learner: seen.append(missions(learner)))
    verdicts = iter([{"mission": {"1-2": 1}}, False])
    train("luna", "run", callback=lambda _: next(verdicts), **short)
    monkeypatch.setattr("moondeck_agents.training.checkpoint._games_in", lambda *_: None)  # as on other ranks
    train("luna", "run", resume=True, **short)
    assert seen == [{"1-1", "1-2", "1-3"}, {"1-2"}]
    with pytest.raises(ValueError, match=r"callback returns sets the weights.*unknown weight 'steps'"):
        train("luna", "other", callback=lambda metrics: metrics)


def global_state():
    generators = random.getstate(), np.random.get_state()[1].tolist(), torch.get_rng_state().tolist()  # noqa: NPY002
    settings = torch.get_num_threads(), torch.is_grad_enabled(), torch.get_default_dtype()
    return (
        generators,
        settings,
        threading.active_count(),
        signal.getsignal(signal.SIGINT),
        signal.getsignal(signal.SIGTERM),
    )


@pytest.mark.parametrize("settings", [{"algo": "sb3"}, {"network": Plain, "eval_every": 128, "eval_episodes": 2}])
def test_the_callers_state_neither_changes_nor_counts(settings, request):
    train("solitaire", "plain", threads=2, **settings)
    request.addfinalizer(lambda: torch.set_default_dtype(torch.float32))
    torch.set_default_dtype(torch.float64)
    torch.manual_seed(5)
    expected, drawn = [torch.rand(()) for _ in range(4)], []
    torch.manual_seed(5)
    with torch.no_grad():
        train("solitaire", "run", threads=2, callback=lambda _: drawn.append(torch.rand(())), **settings)
        assert [*drawn, torch.rand(())] == expected and weights("run") == weights("plain")
        before = global_state()
        train("solitaire", "other", threads=2, **settings).agent()
        with pytest.raises(IndexError):
            train("solitaire", "failed", threads=2, callback=lambda _: [].pop(), **settings)
        assert global_state() == before


@pytest.fixture
def heeding_ctrl_c():
    """A shell starts a background job with it ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_saves_and_then_reaches_the_caller(monkeypatch, heeding_ctrl_c):
    during_rollout(monkeypatch, PPO, 2, lambda _: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        train("solitaire", "run")
    assert rows("run")[-1]["steps"] == "256"


@pytest.mark.parametrize("ending", [False, "error"])
def test_ctrl_c_at_a_runs_very_end_is_not_swallowed(ending, heeding_ctrl_c):
    with pytest.raises(KeyboardInterrupt):
        train("solitaire", "run", callback=lambda _: signal.raise_signal(signal.SIGINT) or (ending and int(ending)))
    assert rows("run")[-1]["steps"] == "128"


def test_runs_in_threads_give_what_they_do_alone_and_leave_no_learner_behind(monkeypatch):
    train("solitaire", "alone", seed=1)
    learners = weakref.WeakSet()
    during_rollout(monkeypatch, PPO, 1, learners.add)
    with ThreadPoolExecutor(2) as threads:
        runs = list(threads.map(lambda seed: train("solitaire", f"run-{seed}", seed=seed, callback=len), (1, 2)))
    gc.collect()
    assert weights(runs[0].folder) == weights("alone") != weights(runs[1].folder) and not learners


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"lerning_rate": 1}, "Did you mean 'learning_rate'"),
        ({"options": "fleet=draw"}, "'options' takes a dict"),
        ({"callback": "print"}, "callback must be a function"),
        ({"resume": "yes"}, "resume must be True or False"),
        ({"resume": True, "overwrite": True}, "either resumed or overwritten"),
        ({}, "overwrite=True"),
    ],
)
def test_bad_arguments_are_refused_by_name(arguments, message):
    train("solitaire", "run", callback=stop_at(0))
    before = files("run")
    with pytest.raises(ValueError, match=message):
        train("solitaire", "run", **arguments)
    assert files("run") == before
