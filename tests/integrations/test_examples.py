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


def test_a_network_of_ones_own_in_thirty_lines_learns(run):
    assert len((EXAMPLES.parent / "own_network.py").read_text().splitlines()) <= 30
    printed = run("trainers", EXAMPLES.parent / "own_network.py")
    assert float(re.search(r"It wins ([\d.]+)%", printed)[1]) > 15  # random play wins 1%


def test_optuna_prunes_some_trials_and_finds_a_rate_that_learns(run, tmp_path):
    printed = run("trainers", EXAMPLES / "with_optuna.py", 8, 200_000)
    pruned, stopped = int(printed.split()[0]), 0
    for path in tmp_path.glob("runs/*/*/policy.json"):
        stopped += json.loads(path.read_text())["run"]["saves"][0]["steps"] < 200_000
    assert 0 < stopped <= pruned < 8 and float(re.search(r"([\d.]+)% under", printed)[1]) > 8


def test_weights_and_biases_gets_every_update_offline(run, tmp_path, monkeypatch):
    monkeypatch.setenv("WANDB_ERROR_REPORTING", "false")
    for name in ("CACHE", "CONFIG", "DATA"):
        monkeypatch.setenv(f"WANDB_{name}_DIR", str(tmp_path / name))
    run("trainers", EXAMPLES / "with_wandb.py", 8 * 32_768)
    [log] = tmp_path.glob("wandb/offline-run-*/*.wandb")
    logged = log.read_bytes()
    assert logged.count(b"approx_kl") >= 8 and logged.count(b"eval_win_rate") >= 4 and b"policy.safetensors" in logged


@pytest.mark.parametrize(("game", "network"), [("luna", None), ("alien", "recurrent"), ("luna", "attention")])
def test_exported_policies_choose_as_their_originals_do(run, game, network):
    if network:
        run("trainers", "-m", "moondeck_agents", "train", game, "--network", network, "--steps", 1, "--out", "run")
    printed = run("trainers", EXAMPLES / "with_onnx.py", game, "run" if network else "pretrained")
    assert printed.count("in 300 of 300 positions") == 2


def test_move_scoring_policy_also_exports_by_tracing(run):
    """As SB3's own guide does it."""
    script = (
        f"import sys, torch, moondeck; sys.path.append({str(EXAMPLES)!r}); import with_onnx\n"
        "export = torch.onnx.export\n"
        "names = ['observation', 'action_ids', 'action_features']\n"
        "axes = dict.fromkeys(names, {0: 'games'})\n"
        "torch.onnx.export = lambda *given, **_: export(*given, dynamo=False, input_names=names, dynamic_axes=axes)\n"
        "print(with_onnx.export_sb3(moondeck.load('solitaire'), 'traced.onnx'))"
    )
    assert run("trainers", "-c", script) == "300\n"


def test_a_notebook_gets_one_panel_that_is_kept_up_to_date(run):
    script = (
        "import json, nbclient, nbformat.v4 as v4\n"
        "cell = v4.new_code_cell('import moondeck_agents as m; run = m.train(\"solitaire\", steps=100_000)')\n"
        "nbclient.NotebookClient(v4.new_notebook(cells=[cell]), kernel_name='python3').execute()\n"
        "print(json.dumps(cell.outputs))"
    )
    [panel] = [each["data"] for each in json.loads(run("trainers", "-c", script)) if "data" in each]
    assert "100%" in panel["text/html"] and "131,072" in panel["text/html"]


def test_openspiels_learner_and_search_beat_random_play(run):
    random, learner, search = map(float, re.findall(r"wins ([\d.]+)%", run("trainers", EXAMPLES / "with_openspiel.py")))
    assert random < 5 and learner > 15 and search > 10


def test_the_benchmark_charts_us_beside_the_peers(tmp_path):
    """Here, for JAX takes a while to compile and does not bear forking."""
    flags = "solitaire --only speed ranks peers --rounds 1 --seconds 0.01 --json all.json --chart all.png"
    subprocess.run([sys.executable, "-m", "moondeck_agents", "bench", *flags.split()], cwd=tmp_path, check=True)
    figures = {each["what"]: each["value"] for each in json.loads((tmp_path / "all.json").read_text())["figures"]}
    pgx, yardstick = figures["Pgx backgammon, batch of 1,024"], figures["OpenSpiel solitaire (the yardstick)"]
    assert figures["Pgx backgammon, batch of 1,024 / yardstick"] == pytest.approx(pgx / yardstick)
    assert figures["two ranks / one"] > 0
    assert (tmp_path / "all.png").read_bytes().startswith(b"\x89PNG")
