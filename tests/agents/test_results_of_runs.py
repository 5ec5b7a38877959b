"""What results say of the policies that they score."""

import json
import shutil
import signal
from pathlib import Path

import moondeck
from moondeck_agents import compare, evaluate, load
from moondeck_agents.training.ppo.learner import PPO
from tests.training.tools import RELEASED, TINY, during_rollout

GAME = moondeck.load("solitaire", max_steps=20)


def test_an_unfinished_run_is_shown_as_such_and_grouped_only_when_asked(cli, monkeypatch):
    for seed in "12":
        cli("train", "solitaire", *TINY, "--steps", 256, "--seed", seed, "--out", seed)
    during_rollout(monkeypatch, PPO, 1, lambda _: signal.raise_signal(signal.SIGINT))
    cli("train", "solitaire", *TINY, "--steps", 256, "--seed", 3, "--out", "3", status=130)
    outputs = ["--json", "r.json", "--report", "r.html"]
    printed = cli("evaluate", "solitaire", "--episodes", 5, "--agents", *"123", *outputs)
    written = json.loads(Path("r.json").read_text())
    progress = [[each["training"][key] for key in ("steps", "budget_steps", "finished")] for each in written["results"]]
    assert progress == [[256, 256, True], [256, 256, True], [128, 256, False]]
    assert printed.count("256 steps, unfinished") == Path("r.html").read_text().count("256 steps, unfinished") == 1

    def groups(agents, **named):
        return [group["agents"] for group in compare(agents, GAME, 5, **named).groups]

    assert groups(list("123")) == [["1", "2"]] == [group["agents"] for group in written["groups"]]
    assert groups([load(name, GAME) for name in "123"]) == [["1", "2"]] and groups(list("12"), groups={}) == []
    assert groups(list("123"), groups={"all": list("123")}) == [["1", "2", "3"]]


def test_a_policy_that_is_scored_without_its_pack_says_so_everywhere(cli):
    shutil.copytree(RELEASED / "luna-run", "run")
    outputs = ["--episodes", 2, "--json", "r.json", "--report", "r.html"]
    printed = cli("evaluate", "luna", "--agents", "run", "search:policy=run,rollouts=0", "heuristic", *outputs)
    policy, search, heuristic = json.loads(Path("r.json").read_text())["results"]
    assert set(policy["trained_with"]) == {"mission", "pack"} and search["trained_with"] == policy["trained_with"]
    assert policy["training"]["steps"] == 256 and heuristic["trained_with"] == heuristic["training"] == {}
    assert all(text.count("mission=outpost pack=(given)") == 2 for text in (printed, Path("r.html").read_text()))
    assert "mission=outpost pack=(given)" not in cli("evaluate", "run", "--episodes", 2).partition("Trained")[2]


def test_results_and_runs_record_the_revision_of_the_rules(cli):
    game = moondeck.load("alien")
    shutil.copytree(RELEASED / "alien-run", "run")
    old = evaluate("run", game, 1)
    assert (old.rules_revision, old.trained_with["rules_revision"]) == (game.rules_revision, 0)
    cli("train", "run", "--resume", "--steps", 257)
    model_config = json.loads(Path("run/policy.json").read_text())
    assert (model_config["rules_revision"], model_config["run"]["earlier_rules_revisions"]) == (
        game.rules_revision,
        [0],
    )
    assert f"rules revision {game.rules_revision}" in cli("evaluate", "run", "--episodes", 1, "--json", "r.json")
    assert json.loads(Path("r.json").read_text())["rules_revision"] == game.rules_revision
