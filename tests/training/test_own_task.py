"""A role, opponents and a reward of the user's choosing."""

from pathlib import Path

import numpy as np
import pytest

import moondeck
import moondeck_agents
from tests import mole
from tests.training.tools import rows, stop_at, train, weights

pytestmark = pytest.mark.usefixtures("cli", "with_mole", "with_cue")


class Worker:
    """It always works, and notes whose seats it is given."""

    def __init__(self, game=None, seed=0):
        self.as_mole = set()

    def act_many(self, views):
        self.as_mole |= set(views.observation[:, 0].tolist())
        return np.where(views.action_ids[:, 0] == mole.WORK, mole.WORK, views.action_ids[:, 0]) + 0 * views.slot


def recorded(seen):
    return lambda steps: seen.append(steps) or steps.reward


@pytest.mark.parametrize(("role", "team", "theirs", "seats"), [("Mole", False, {0}, 1), ("crew", True, {1}, 3)])
def test_only_that_role_is_trained_against_those_agents(role, team, theirs, seats):
    worker, seen = Worker(), []
    lineup = {"role": role, "team": team, "opponents": {"crew": [worker], "mole": worker}}
    run = train("mole", "run", reward=recorded(seen), eval_every=128, eval_episodes=8, **lineup)
    assert worker.as_mole == theirs and {*np.concatenate([steps.role for steps in seen])} == {role == "Mole"}
    assert sum(steps.terminated.sum() for steps in seen) == seats * run.metrics[-1]["games"]
    assert sum(steps.decided.sum() for steps in seen) == run.steps
    assert [name for name in run.metrics[-1] if "_as_" in name] == [f"eval_win_rate_as_{role.lower()}"]


def test_a_role_learns_to_beat_fixed_agents_from_a_config_and_resumes_as_if_unbroken(cli):
    """The heuristic's mole shirks and always loses. One that works is missed by all three in 8 games of 27."""
    Path("mine.toml").write_text('game = "mole"\nrole = "mole"\n[opponents]\ncrew = "heuristic"\n0 = "Heuristic"')
    run = train("mine.toml", "whole", steps=3072, learning_rate=0.02)
    assert moondeck_agents.evaluate(run.agent(), run.game, 2000, role="mole").win_rate == pytest.approx(
        8 / 27, abs=0.04
    )
    train("mine.toml", "cut", steps=3072, learning_rate=0.02, callback=stop_at(512))
    cli("train", "cut", "--resume")
    assert weights("cut") == weights("whole")
    cli("evaluate", "cut", "--episodes", 2, "--report", "page.html")
    assert "Training games won" in Path("page.html").read_text()


def test_a_line_up_replaces_a_configs_shares_and_takes_the_shells_words(cli):
    words = ["--role", "alien", "--opponents", "bad=random", "pretrained", "--num-envs", 4, "--rollout-steps", 4]
    cli("train", "alien", *words, "--steps", 1, "--out", "run")
    assert "Saved 32 steps" in cli("train", "run", "--resume", "--steps", 32)
    assert "pool_share = 0.0" in Path("run/config.toml").read_text()


@pytest.mark.parametrize(
    "opponents",
    [Worker(), f"{__name__}:Worker", type("Worker", (), {"act": lambda _, state: state.legal_actions()[0]})()],
)
def test_outside_opponents_must_be_given_again_to_resume(opponents):
    train("mole", "run", opponents=opponents, callback=stop_at(0))
    with pytest.raises(ValueError, match=r"Worker as the opponents.*opponents=\.\.\."):
        moondeck_agents.train("run", resume=True)
    assert moondeck_agents.train("run", resume=True, opponents=opponents, quiet=True).finished


@pytest.mark.parametrize("players", [1, 2])
def test_a_function_is_shown_what_each_step_did(players):
    seen = []
    train("cue", "run", options={"players": players}, reward=recorded(seen), num_envs=1, steps=40, rollout_steps=40)
    for seat in range(players):
        hums = 0
        for steps in seen:
            hums += steps.changes["hums"][seat]
            assert steps.stats["hums"][seat] == hums <= 3 and steps.changes["hums"][seat] <= steps.decided[seat]
            assert steps.won[seat] == (steps.reward[seat] == 1)
            hums *= not steps.terminated[seat]
    assert any(steps.won.any() for steps in seen) and any(steps.stats["hums"].max() > 1 for steps in seen)


def hums(steps):
    return steps.reward + 0.5 * steps.changes["hums"]


def test_weights_in_a_config_in_the_shell_and_as_a_function_pay_the_same(cli):
    small = ["--num-envs", 16, "--rollout-steps", 8, "--minibatch", 64, "--steps", 384]
    Path("mine.toml").write_text('game = "cue"\n[reward]\nHums = 0.5')
    train("mine.toml", "config")
    cli("train", "cue", *small, "--reward", "hums=0.5", "game_reward=1", "--out", "shell")
    cli("train", "cue", *small, "--reward", f"{__name__}:hums", "--out", "function")
    train("cue", "plain")
    assert weights("config") == weights("shell") == weights("function") != weights("plain")


@pytest.mark.parametrize(("players", "weight", "hummed"), [(1, 1, 3), (2, -1, 0)])
def test_it_learns_what_it_is_paid_for_and_search_ignores_that_critic(players, weight, hummed):
    reward = {"hums": weight, "game_reward": 0}
    run = train("cue", "run", options={"players": players}, reward=reward, steps=1024, learning_rate=0.02)
    stats = moondeck_agents.evaluate(run.agent(greedy=True), run.game, 20, opponents="random").stats
    assert stats["hums"]["lost"] == hummed and run.metrics[0]["reward_per_step"] * weight > 0.2
    [found] = run.agent().analyse([run.game.new_state(1)])
    assert np.abs(found.values).max() <= 1 and run.agent()._rollouts.depth is None  # whole games, for their wins


@pytest.mark.parametrize(
    ("fault", "error", "message"),
    [
        (lambda steps: steps.changes["hum"], KeyError, "Did you mean 'hums'"),
        (lambda steps: 1.0, ValueError, "a number for each row"),
        (lambda steps: None, ValueError, "not None"),
        (lambda steps: steps.reward * np.nan, ValueError, "not finite"),
    ],
)
def test_a_reward_that_fails_is_named_and_the_last_checkpoint_stays(fault, error, message):
    calls = iter(range(99))
    with pytest.raises(error, match=message) as raised:
        train(
            "cue", "run", reward=lambda steps: fault(steps) if next(calls) > 16 else hums(steps), checkpoint_seconds=0
        )
    assert f"the reward {__name__}:lambda" in f"{raised.value} {raised.value.__notes__}"
    assert (
        rows("run")[-1]["steps"] == "128" and moondeck_agents.load("run", moondeck.load("cue")).policy.save.steps == 256
    )


@pytest.mark.parametrize(
    ("game", "settings", "message"),
    [
        ("cue", {"reward": {"hum": 1}}, "Did you mean 'hums'"),
        ("cue", {"reward": {"hums": "much"}}, "must be a number"),
        ("cue", {"reward": {"hums": float("nan")}}, "must be a number"),
        ("cue", {"reward": "shaped"}, "goes among the options"),
        ("cue", {"reward": {"hums": 1}, "algo": "sb3"}, "'reward' is for algo 'ppo' only"),
        ("cue", {"opponents": "random"}, "'opponents' is for games of several players"),
        ("mole", {"role": "mol"}, "Did you mean 'mole'"),
        ("mole", {"opponents": "heuristc"}, "Did you mean 'heuristic'"),
        ("mole", {"opponents": []}, "takes an agent, a list"),
        ("mole", {"opponents": Worker}, "give an instance"),
        ("mole", {"opponents": {"crew": "random"}}, "no agent for the role 'mole'"),
        ("mole", {"opponents": "random", "pool_share": 0.5}, "'pool_share' does not go with"),
    ],
)
def test_a_bad_task_is_refused_by_name(game, settings, message):
    with pytest.raises(ValueError, match=message):
        train(game, "run", **settings)
    assert not Path("run").exists()
