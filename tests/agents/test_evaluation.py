import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import moondeck
import moondeck_agents
from tests.play import walk

GAME = moondeck.load("solitaire", max_steps=100)
AGENTS = """
class First:
    def __init__(self, game, seed=0): pass
    def act(self, state): return state.action_name(state.legal_actions()[0])

class Cheat(First):
    def act(self, state): return "pass"

class Rigid(First):
    def __init__(self): pass

class Needy(First):
    def __init__(self, game, seed=0): {}["weights"]
"""


def test_every_held_out_seed_is_played_once():
    agent = moondeck_agents.load("heuristic", GAME)
    finals = [[*walk(GAME, seed, agent)][-1] for seed in moondeck.evaluation_seeds(1100, seed=3)]  # over one batch
    result = moondeck_agents.evaluate(agent, GAME, 1100, seed=3)
    assert (result.episodes, result.wins) == (1100, sum(state.returns()[0] for state in finals))
    assert result.mean_length == pytest.approx(np.mean([len(state.history) for state in finals]))
    assert Counter(result.end_reasons) == Counter(GAME.end_reasons[state.end_reason] for state in finals)


def test_the_heuristic_far_outplays_random_moves():
    heuristic, random = (moondeck_agents.evaluate(name, GAME, 2000) for name in ("Heuristic", "random"))
    assert heuristic.ci95[0] > 0.15 and random.ci95[1] < 0.03


def test_an_outside_agent_plays_the_same_games_and_cannot_peek():
    class Peeker:
        def __init__(self):
            self.inner, self.deals = moondeck_agents.load("heuristic", GAME), []

        def reset(self, player):
            self.deals.append(None)

        def act(self, state):
            assert state.seed is None
            self.deals[-1] = self.deals[-1] or state.to_dict()
            return self.inner.act(state)

        def act_batch(self, batch):
            raise AssertionError("a batch would show it the real deal")

    peeker = Peeker()
    result = moondeck_agents.evaluate(peeker, GAME, 20)
    assert result == replace(moondeck_agents.evaluate("heuristic", GAME, 20), agent="Peeker")
    for shown, seed in zip(peeker.deals, moondeck.evaluation_seeds(20), strict=True):
        truth = GAME.new_state(seed).to_dict()
        assert shown["fleet"] == truth["fleet"] and shown["columns"] != truth["columns"]


@pytest.mark.parametrize("mode", ["vector", "dict", "features"])
def test_from_policy_gets_what_the_environment_gives(mode):
    given = []
    agent = moondeck_agents.from_policy(lambda *inputs: given.append(inputs) or inputs[1].argmax(), GAME, mode)
    observation, info = gymnasium.make(GAME.id, obs_mode=mode).reset(seed=1)
    assert agent.act(GAME.new_state(1)) == GAME.new_state(1).legal_actions()[0]
    np.testing.assert_equal(given[0], (observation, info["action_mask"]))
    batch = GAME.batch(3, seed=1)
    assert np.array_equal(agent.act_batch(batch), batch.action_mask.argmax(1))


def test_from_policy_refuses_an_answer_that_is_not_one_action():
    with pytest.raises(ValueError, match="must return one action number"):
        moondeck_agents.from_policy(lambda observation, mask: (1, None), GAME).act(GAME.new_state(1))


def test_with_several_players_the_agent_takes_each_seat_in_turn(with_duel):
    class Perfect:
        def act(self, state):
            return (state.to_dict()["stones"] - 1) % 3 or 1

    game = moondeck.load("duel")
    perfect = moondeck_agents.evaluate(Perfect(), game, 100, opponents="random")
    assert perfect.by_role["first"]["win_rate"] == 1 > perfect.by_role["second"]["win_rate"] > 0.5
    aimless = moondeck_agents.evaluate("random", game, 3000, opponents="random")
    assert [part["episodes"] for part in aimless.by_role.values()] == [1500, 1500]
    assert aimless.ci95[0] < 0.5 < aimless.ci95[1]


def test_the_command_prints_a_table_and_writes_json_in_order(cli):
    Path("my_agents.py").write_text(AGENTS)
    arguments = ["Solitaire", "--agents", "RANDOM", "my_agents:First", "heuristic", "--episodes", "3e1", "--seed", 2]
    printed = cli("evaluate", *arguments, "--option", "Max_Steps=100", "colony_return=False", "--json", "out/r.json")
    written = json.loads(Path("out/r.json").read_text())
    assert (written["format"], written["game"], written["options"]) == (1, "solitaire", GAME.options)
    assert [result["agent"] for result in written["results"]] == ["random", "my_agents:First", "heuristic"]
    assert written["results"][2] == asdict(moondeck_agents.evaluate("heuristic", GAME, 30, seed=2))
    assert f"{written['results'][2]['win_rate']:.1%}" in printed.splitlines()[4]
    assert "--overwrite" in cli("evaluate", "solitaire", "--json", "out/r.json", status=2)
    assert json.loads(Path("out/r.json").read_text()) == written
    cli("evaluate", "solitaire", "--episodes", 1, "--json", "out/r.json", "--overwrite")
    assert json.loads(Path("out/r.json").read_text())["results"][0]["episodes"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evalute solitaire", "Did you mean 'evaluate'"),
        ("evaluate solitare", "Did you mean 'solitaire'"),
        ("evaluate .", "no policy.json"),
        ("evaluate solitaire --episode 3", "Did you mean '--episodes'"),
        ("evaluate solitaire --agents heurstic", "Did you mean 'heuristic'"),
        ("evaluate solitaire --agents nowhere:Agent", "No module named 'nowhere'"),
        ("evaluate solitaire --agents faulty_agents:Frist", "Did you mean 'First'"),
        ("evaluate solitaire --agents faulty_agents:Rigid", "must take the arguments (game, seed=...)"),
        ("evaluate solitaire --agents faulty_agents:Needy", "cannot build the agent 'faulty_agents:Needy': KeyError"),
        ("evaluate solitaire --agents faulty_agents:Cheat", f"move 1 of the game with seed {2**62}"),
        ("evaluate solitaire --agents unfinished:Agent", "unfinished.py, line 1"),
        ("evaluate solitaire --episodes 0", "--episodes must be a whole number from 1"),
        ("evaluate solitaire --episodes many", "not 'many'"),
        ("evaluate solitaire --seed -1", "--seed must be"),
        ("evaluate solitaire --option fleet", "KEY=VALUE"),
        ("evaluate solitaire --option fleet=shut", "open, draw"),
        ("evaluate solitaire --opponents random", "has one player"),
        ("evaluate solitaire --json .", "is a folder"),
        ("bench --only sped", "Did you mean 'speed'"),
        ("bench --seconds nan", "--seconds must be"),
    ],
)
def test_bad_input_gets_one_message(cli, arguments, message):
    Path("faulty_agents.py").write_text(AGENTS)
    Path("unfinished.py").write_text("def (")
    error = cli(*arguments.split(), status=2)
    assert message in error and error.count("\n") == 1


def test_list_shows_games_options_and_configs(cli):
    printed = cli("list")
    assert all(word in printed for word in (GAME.id, "fleet=open|draw", "colony_return=False|True", "solitaire-flat"))
    assert all(word in printed for word in ("mission=1-1|all|1-2|", "boards=[]|Main Street|"))


def test_bench_reports_ratios_of_the_speeds_that_it_measured(cli):
    cli("bench", "solitaire", "--only", "speed", "--rounds", 1, "--seconds", 0.01, "--json", "bench.json")
    figures = {figure["what"]: figure["value"] for figure in json.loads(Path("bench.json").read_text())["figures"]}
    ratio = figures["batch of 1,024"] / figures["OpenSpiel solitaire (the yardstick)"]
    assert figures["batch of 1,024 / yardstick"] == pytest.approx(ratio)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_leaves_early_is_no_error_and_the_results_are_still_written(tmp_path, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    script, results = Path(__file__).parents[2] / "evaluate.py", tmp_path / "results.json"
    command = [sys.executable, script, "solitaire", "--agents", "random", "--episodes", "3", "--json", results]
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True, env=environment)
    os.close(writer)
    assert "pipe" not in done.stderr.lower()
    assert json.loads(results.read_text())["results"][0]["episodes"] == 3
