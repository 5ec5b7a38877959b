"""A user's network, wherever ours can go."""

import json
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import torch

import moondeck
import moondeck_agents
from moondeck_agents import Decisions, Views
from tests.training.networks import Fancy, Plain, Remembering
from tests.training.tools import files, rows, stop_at, train, weights

pytestmark = pytest.mark.usefixtures("cli", "with_mole")
PLAIN, REMEMBERING = "tests.training.networks:Plain", "tests.training.networks:Remembering"
POOL = {"heuristic_share": 0.3, "pool_share": 0.5, "pool_size": 2, "pool_every": 128}


@pytest.mark.parametrize(
    ("network", "settings"), [(Remembering, {"sequence_length": 2}), (Fancy, {"critic": "state", "role_weight": 1})]
)
def test_it_joins_the_pool_and_resumes_as_if_unbroken(network, settings):
    settings = settings | POOL | {"network": network, "steps": 640}
    whole = train("mole", "whole", **settings)
    train("mole", "cut", callback=stop_at(384), **settings)
    moondeck_agents.train("cut", resume=True, network=network, quiet=True)
    assert weights("cut") == weights("whole")
    state = whole.game.new_state(1)
    assert whole.agent().probabilities(state).tolist() == whole.agent().probabilities(state).tolist()  # no dropout
    if network is Fancy:
        assert whole.agent().beliefs(state).shape == (4, 2) and "role_loss" in whole.metrics[-1]


def test_it_learns_and_plays_as_its_forward_says():
    run = train("mole", "run", network=partial(Plain, width=32), heuristic_share=1, steps=12_000, learning_rate=0.02)
    agent, state = run.agent(), run.game.replay(1, ["work", "shirk", "work", "work"])
    scores, _, _ = agent.network(Decisions.of(state), torch.zeros(1, 0))
    assert agent.probabilities(state) == pytest.approx(scores.softmax(0).numpy())
    assert moondeck_agents.evaluate(agent, run.game, 400, threads=2).by_role["crew"]["win_rate"] > 0.9


def test_the_commands_take_it_wherever_they_take_a_run(cli, monkeypatch):
    small = ["--num-envs", 8, "--steps", 1, "--network"]
    assert f"Next: moondeck evaluate a --network {PLAIN}" in cli("train", "mole", "--out", "a", *small, PLAIN)
    cli("train", "mole", "--out", "b", *small, REMEMBERING)
    cli("train", "mole", "--out", "c", "--start-from", "b", "--opponents", "b", *small, REMEMBERING)
    both = ["--network", PLAIN, "--network", REMEMBERING]
    agents = ["--agents", "b", "search:policy=b,rollouts=8,opponents=a", "--opponents", "a", "c"]
    cli("evaluate", "a", *agents, *both, "--episodes", 4, "--report", "page.html", "--replays", "games")
    assert "best response" in cli("evaluate", "b", "--agents", "random", *both, "--episodes", 4, "--exploit", 32)
    monkeypatch.setattr(sys, "stdin", iter(["1\n", "hint\n", "1\n"]))
    monkeypatch.setattr("builtins.input", lambda _="": next(sys.stdin, "quit"))
    assert "%" in cli("play", "mole", "--terminal", "--opponents", "a", "--agent", "b", *both)


def test_one_network_is_trained_against_a_run_of_another(cli):
    train("mole", "b", network=Remembering, steps=1)
    command = ["train", "mole", "--opponents", "b", "--num-envs", 8, "--steps", 1, "--out", "a", "--network", PLAIN]
    assert "--opponent-network" in cli(*command, status=2)
    assert "--opponent-network" in cli(*command, "--network", REMEMBERING, status=2)
    assert f"evaluate a --network {PLAIN}" in cli(*command, "--opponent-network", REMEMBERING)


def test_no_file_makes_code_run(cli):
    Path("planted.py").write_text("open('ran', 'w')\nfrom tests.training.networks import Plain\nreward = Agent = Plain")
    train("mole", "run", network=Plain, callback=stop_at(0))
    for name in ("config.toml", "policy.json"):
        Path("run", name).write_text(Path("run", name).read_text().replace(PLAIN, "planted:Plain"))
    lines = (
        'reward = "planted:reward"',
        'opponents = ["planted:Agent"]',
        'opponents.crew = "search:policy=planted:Agent"',
    )
    for number, line in enumerate((*lines, 'start_from = "run"', 'opponents = "run"')):
        Path(f"{number}.toml").write_text(f'game = "mole"\n{line}')
    for command in (
        "evaluate run",
        "evaluate mole --opponents search:policy=run",
        "play mole --terminal --agent run",
        "train run --resume",
        "train run/config.toml",
        *(f"train {number}.toml" for number in range(5)),
    ):
        assert "never make code run" in cli(*command.split(), status=2)
    with pytest.raises(ValueError, match=r"load\(folder, game, network=Plain\)"):
        moondeck_agents.load("run", moondeck.load("mole"))
    assert not Path("ran").exists() and not Path("runs").exists()
    assert moondeck_agents.train("run", resume=True, network=Plain, quiet=True).finished


def test_a_network_other_than_the_runs_is_refused():
    game = train("mole", "run", network=Plain, callback=stop_at(0)).game
    before, twin = files("run"), type("Twin", (Plain,), {})
    reordered = type("Plain", (Plain,), {"inputs": ["shirked", "is_mole", "accusing"]})
    for network, message in (
        (twin, "Plain.*Twin"),
        (partial(Plain, width=3), "network that had width=16, not 3"),
        (lambda game: Plain(game, width=3), "does not fit the run's network"),
        (reordered, "whose inputs was"),
    ):
        with pytest.raises(ValueError, match=message):
            moondeck_agents.load("run", game, network=network)
        with pytest.raises(ValueError, match=message):
            moondeck_agents.train("run", resume=True, network=network)
    assert files("run") == before


def test_two_agents_share_no_module_even_if_their_function_gives_one():
    game = moondeck.load("mole")
    module = Plain(game)
    runs = [train("mole", name, network=lambda _: module) for name in "ab"]
    first, second = (run.agent() for run in runs)
    assert first.probabilities(game.new_state(1)).tolist() != second.probabilities(game.new_state(1)).tolist()


def changed(change):
    class Broken(Plain):
        def forward(self, decisions, memory):
            return change(decisions, *super().forward(decisions, memory))

    return Broken


class Listed(Plain):
    def __init__(self, game):
        super().__init__(game)
        self.hidden = [torch.nn.Linear(16, 16)]
        torch.nn.init.zeros_(self.score.weight)  # which hides that layer from the scores, at first

    def heads(self, decisions, position):
        return super().heads(decisions, self.hidden[0](position))[0], self.value(position)[:, 0]


class AcrossRows(Plain):
    def __init__(self, game):
        super().__init__(game)
        self.lstm = torch.nn.LSTM(16, 16)

    def heads(self, decisions, position):
        return super().heads(decisions, self.lstm(position)[0])


@pytest.mark.parametrize(
    "change",
    [
        lambda d, s, v, m: (s - s.max(), v, m),
        lambda d, s, v, m: (s.log_softmax(0), v, m),
        lambda d, s, v, m: (s + torch.randn_like(s), v + float(np.random.rand()), m),  # noqa: NPY002
        lambda d, s, v, m: (s.bfloat16().float(), v, m),
    ],
)
def test_noise_rounding_and_a_shift_of_all_scores_are_no_faults(change):
    assert train("mole", "run", network=changed(change), steps=1).finished


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            {"network": changed(lambda d, s, v, m: (s[:, None], v, m))},
            r"scores of .*Broken must be .*shape \[\d+\], one for",
        ),
        (
            {"network": changed(lambda d, s, v, m: (s, v[:, None], m))},
            r"value of .* not torch.float32 of shape \[96, 1\]",
        ),
        ({"network": changed(lambda d, s, v, m: (s.double(), v, m))}, "not torch.float64"),
        ({"network": changed(lambda d, s, v, m: (s, v, v[:, None]))}, r"memory of .*\[96, 0\], its memory_size"),
        ({"network": changed(lambda d, s, v, m: (s, v))}, "returned 2 things"),
        ({"network": changed(lambda d, s, v, m: (s.detach(), v, m))}, "no gradient .* from its scores"),
        ({"network": changed(lambda d, s, v, m: (s, v.detach(), m))}, "no gradient .* from its value"),
        ({"network": changed(lambda d, s, v, m: (v[d.row], v, m))}, "same score"),
        ({"network": changed(lambda d, s, v, m: (s / 0, v, m))}, "not finite"),
        ({"network": changed(lambda d, s, v, m: (s + d.observation.mul_(2).sum(), v, m))}, "in place"),
        ({"network": lambda game: Plain(game).requires_grad_(False)}, "no gradient"),
        ({"network": Listed}, "other scores once it is built anew"),
        ({"network": AcrossRows}, "other decisions reach the scores"),
        ({"network": changed(lambda d, s, v, m: (s.softmax(0), v, m))}, "other decisions reach the scores"),
        ({"network": changed(lambda d, s, v, m: (s, v - v.mean(), m))}, "other decisions reach the value"),
        ({"network": lambda game: "moves"}, "must be a torch.nn.Module"),
        ({"network": torch.nn.Linear(1, 1)}, "not an instance"),
        ({"network": type("Net", (Plain,), {"memory_size": -1})}, "memory_size of .* whole number"),
        ({"network": type("Net", (Plain,), {"inputs": ["shirkd"]})}, "Did you mean 'shirked'"),
        ({"network": "tests.training.networks:Plane"}, "Did you mean 'Plain'"),
        ({"network": "recurent"}, "Did you mean 'recurrent'"),
        ({"network": Plain, "width": 8}, "'width' shapes our networks"),
        ({"network": Plain, "role_weight": 1}, "fourth result"),
        ({"network": Plain, "algo": "sb3"}, "'moves' only"),
        ({"network": "attention", "precision": "bfloat16"}, "moves and flat only"),
        (
            {
                "network": changed(
                    lambda d, s, v, m: (s if d.privileged is None else s * d.privileged[d.row, 0], v, m)
                ),
                "critic": "state",
            },
            "lets decisions.privileged reach its scores",
        ),
    ],
)
def test_a_faulty_one_is_refused_before_anything_is_written(settings, message):
    with pytest.raises(ValueError, match=message):
        train("mole", "run", **settings)
    assert not Path("run").exists()


@pytest.mark.parametrize(("fault", "message"), [("1 / 0", "ZeroDivisionError"), ("scores[1:]", "the scores of")])
def test_a_fault_in_mid_run_is_named_and_the_last_checkpoint_stays(cli, fault, message):
    module = f"faulty_{len(fault)}"
    Path(f"{module}.py").write_text(
        "from tests.training import networks\n"
        "class Plain(networks.Plain):\n"
        "    updates = 0\n"
        "    def forward(self, *given):\n"
        "        scores, *rest = super().forward(*given)\n"
        "        self.updates += self.training\n"
        f"        return {fault} if self.updates > 2 else scores, *rest\n"
    )
    small = ["--num-envs", 16, "--rollout-steps", 8, "--minibatch", 64, "--steps", 384, "--checkpoint-seconds", 0]
    error = cli("train", "solitaire", *small, "--network", f"{module}:Plain", "--out", "run", status=2)
    assert message in error and f"the network {module}:Plain" in error and "run keeps its last good" in error
    assert rows("run")[-1]["steps"] == "128"
    cli("train", "run", "--resume", "--network", PLAIN)
    train("solitaire", "whole", network=Plain)
    assert weights("run") == weights("whole")


def test_a_shipped_config_drops_what_shapes_our_networks():
    run = train("alien", "run", network=Plain, steps=1)
    assert [run.settings[name] for name in ("trunk", "critic", "role_weight", "pool_share")] == [0, "seat", 0, 0.05]
    assert sum(json.loads(Path("run/policy.json").read_text())["inputs"].values()) == run.game.observation_size


def test_attention_scores_a_move_by_its_rivals_and_never_by_another_decision():
    game = moondeck.load("luna")
    network, batch = train("luna", "run", network="attention", steps=1).agent().network, game.batch(5, seed=1)
    torch.manual_seed(0)
    for weight in network.parameters():
        weight.normal_(0, 0.2)
    for _ in range(6):
        batch.step(batch.random_actions())

    def scores(decisions):
        return network(decisions, torch.zeros(len(decisions.observation), 0))[0].numpy()

    together = Decisions.of(Views.of(batch), network.inputs)
    alone = [Decisions.of(batch.get_state(i), network.inputs) for i in range(5)]
    assert scores(together) == pytest.approx(np.concatenate(list(map(scores, alone))), abs=1e-4)
    most = max(alone, key=lambda each: len(each.row))
    fewer = Decisions(most.observation, *(part[1:] for part in most[1:4]))
    assert np.abs(scores(fewer) - scores(most)[1:]).max() > 1e-3
