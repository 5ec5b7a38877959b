"""Each example against the real library, in the environment that `make test-integrations` made for it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "integrations"
# Loads a data set, and plays its first episodes again in an environment of its own making.
READ_BACK = """
import sys, minari, numpy, moondeck, moondeck_agents
data, game = minari.load_dataset("test/set-v0"), moondeck.load(sys.argv[1], obs_mode="dict")
env = data.recover_environment() if game.num_players == 1 else moondeck_agents.single_agent(game)
for seed, episode in enumerate(data):
    seen = [env.reset(seed=seed)[0], *(env.step(action)[0] for action in episode.actions)]
    assert numpy.array_equal([each["observation"] for each in seen], episode.observations["observation"])
    assert episode.observations["action_mask"][range(len(episode)), episode.actions].all()
    assert episode.terminations[-1] != episode.truncations[-1]
print(data.total_episodes)
"""


def test_rllib_trains_a_policy_for_each_role(run):
    found = re.findall(r"(\w+): a return of (\S+) at first, and (\S+) at", run("rllib", EXAMPLES / "with_rllib.py"))
    gains = {role: float(after) - float(before) for role, before, after in found}
    assert list(gains) == ["good", "bad", "alien"] and gains["alien"] > 0.1


@pytest.mark.parametrize("name", ["with_sb3", "with_torchrl", "with_tianshou", "one_file_ppo"])
def test_a_trainer_learns_without_an_illegal_move(run, name):
    random, trained = map(float, re.findall(r"wins ([\d.]+)%", run("trainers", EXAMPLES / f"{name}.py")))
    assert random < 5 and trained > 50


@pytest.mark.parametrize(
    ("game", "agent"), [("luna", "pretrained"), ("alien", "heuristic"), ("solitaire", "mine:First")]
)
def test_minari_records_any_agent(run, tmp_path, monkeypatch, game, agent):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (tmp_path / "mine.py").write_text(
        "class First:\n    def __init__(self, game, seed): pass\n"
        "    def act(self, state): return state.action_name(state.legal_actions()[-1])\n"
    )
    assert "5 episodes" in run("trainers", EXAMPLES / "with_minari.py", game, agent, 5, "test/set-v0")
    assert run("trainers", "-c", READ_BACK, game) == "5\n"


def test_the_recurrent_ppo_learns_and_is_scored_under_the_protocol(run):
    printed = run("trainers", EXAMPLES.parent / "recurrent_ppo.py", 250_000)
    recurrent, _, random = map(float, re.findall(r"wins ([\d.]+)%", printed))
    assert recurrent > random + 5


def test_a_network_learns_from_searchs_data_set_which_is_recorded_once(run, tmp_path):
    printed = run("trainers", EXAMPLES.parent / "distil_search.py", 3000, "data.npz")
    student, _, random = map(float, re.findall(r"wins ([\d.]+)%", printed))
    assert student > random + 10 and run("trainers", EXAMPLES.parent / "distil_search.py", 1, "data.npz") == printed


def test_a_real_language_model_plays(run):
    printed = run("trainers", EXAMPLES / "language_model.py", "solitaire", "HuggingFaceTB/SmolLM2-135M-Instruct", 1, 6)
    assert int(re.search(r"(\d+) its own", printed)[1]) > 0


def test_the_benchmark_charts_us_beside_the_peers(tmp_path):
    """Here, for JAX takes a while to compile and does not bear forking."""
    flags = "solitaire --only speed ranks peers --rounds 1 --seconds 0.01 --json all.json --chart all.png"
    subprocess.run([sys.executable, "-m", "moondeck_agents", "bench", *flags.split()], cwd=tmp_path, check=True)
    figures = {each["what"]: each["value"] for each in json.loads((tmp_path / "all.json").read_text())["figures"]}
    pgx, yardstick = figures["Pgx backgammon, batch of 1,024"], figures["OpenSpiel solitaire (the yardstick)"]
    assert figures["Pgx backgammon, batch of 1,024 / yardstick"] == pytest.approx(pgx / yardstick)
    assert 0 < figures["time in the exchange, waiting included"] < 100
    assert (tmp_path / "all.png").read_bytes().startswith(b"\x89PNG")
