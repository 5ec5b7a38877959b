"""Runs whose code has one name are not taken for each other."""

from argparse import Namespace
from functools import partial

import numpy as np
import pytest
import torch

import moondeck_agents
from moondeck_agents.networks.provenance import arguments_of, digest_of
from tests.training.networks import Plain
from tests.training.tools import files, stop_at, train

pytestmark = pytest.mark.usefixtures("cli", "with_mole")


def scaled(steps, by=1.0, log=None, **rest):
    return by * steps.reward


def closure(value):
    return lambda steps: value * steps.reward


class Reward:
    def __init__(self, weight):
        self.weight = weight

    def __call__(self, steps):
        return self.weight * steps.reward


def in_a_script(number):
    exec(f"K = {number}\nclass Net:\n    def forward(self):\n        return K", names := {"__name__": "__main__"})
    return names["Net"]


@pytest.mark.parametrize(
    "make",
    [
        lambda k: partial(scaled, by=k),
        lambda k: partial(scaled, log={"weights": [k]}),
        lambda k: partial(Plain, width=k),
        closure,
        lambda k: closure(Namespace(width=k)),
        lambda k: closure(np.arange(2000) == 1000 + k),
        lambda k: closure([torch.tensor([k]), torch.ones(1, requires_grad=True), torch.nn.UninitializedParameter()]),
        lambda k: partial(scaled, log=f"run {k}"),
        Reward,
        lambda k: Reward(k).__call__,
        lambda k: eval(f"lambda steps: {k} * steps.reward"),
        lambda k: type("Net", (Plain,), {"dropout": k}),
        in_a_script,
    ],
)
def test_the_digest_follows_whatever_the_code_holds(make):
    assert digest_of(make(1)) == digest_of(make(1)) != digest_of(make(2))


def test_code_that_holds_itself_has_a_digest():
    (cycle := []).append(cycle)
    assert digest_of(closure(cycle)) != digest_of(closure([]))


def test_arguments_are_alike_however_they_are_given_and_whatever_a_run_adds_to_them():
    assert arguments_of(scaled) == arguments_of(partial(scaled, by=1)) != arguments_of(partial(scaled, more=1))
    assert arguments_of(partial(scaled, log=[])) == arguments_of(partial(scaled, log=[1]))


@pytest.mark.parametrize("settings", [lambda k: {"network": partial(Plain, width=k)}, lambda k: {"reward": closure(k)}])
def test_only_runs_of_the_same_code_are_seeds_of_one_experiment(settings):
    runs = [train("mole", str(seed), seed=seed, steps=1, **settings(k)) for seed, k in enumerate((4, 8, 4))]
    found = moondeck_agents.compare([run.agent() for run in runs], runs[0].game, 4)
    assert [group["agents"] for group in found.groups] == [["0", "2"]]


def test_no_text_among_the_arguments_reaches_a_runs_files():
    train("mole", "run", steps=1, reward=partial(scaled, log="hunter2", token=("hunter2",)))
    assert not any(b"hunter2" in contents for contents in files("run").values())


def test_a_run_resumes_only_with_its_rewards_arguments_and_its_opponents_weights():
    train("mole", "other", steps=1)
    given = {"reward": partial(scaled, by=0.1), "opponents": "other"}
    train("mole", "run", callback=stop_at(0), **given)
    before = files("run")
    with pytest.raises(ValueError, match=r"reward that had by=0\.1, not -0\.1"):
        train("mole", "run", resume=True, **given | {"reward": partial(scaled, by=-0.1)})
    train("mole", "other", steps=1, seed=5, overwrite=True)
    with pytest.raises(ValueError, match="against other, which has other weights now"):
        train("mole", "run", resume=True, **given)
    assert files("run") == before
    train("mole", "other", steps=1, overwrite=True)
    assert train("mole", "run", resume=True, **given).finished


def sharpened(factor):
    class Net(Plain):
        def heads(self, decisions, position):
            return super().heads(decisions, factor * position)

    return Net


@pytest.mark.parametrize("make", [sharpened, lambda k: lambda game: sharpened(k)(game)])
def test_an_opponent_is_not_played_by_the_learners_code_unless_that_is_its_own(make):
    game = train("mole", "other", network=make(1), steps=1).game
    with pytest.raises(ValueError, match=r"other was trained with .*name it yourself"):
        train("mole", "run", network=make(-5), opponents="other")
    train("mole", "run", network=make(1), opponents="other", callback=stop_at(0))
    loaded = moondeck_agents.load("other", game, network=make(1))
    assert train("mole", "run", network=make(2), opponents=loaded, resume=True).finished
    assert train("mole", "tuned", network=make(2), start_from="other", steps=1).finished


def test_of_two_networks_that_might_be_a_runs_neither_is_guessed(cli):
    train("mole", "run", network=lambda game: Plain(game), steps=1)
    command = ["evaluate", "run", "--episodes", 2, "--network", "tests.training.networks:Plain"]
    assert "no other that might be it" in cli(*command, "--network", f"{__name__}:Sharp", status=2)
    assert "win rate" in cli(*command)


Sharp = sharpened(3)
