"""Protocol 2: its rows, its pool, its tracks, and the command that runs it all."""

import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck_agents.agents.pretrained import HERE, POOLS, pretrained_folder
from moondeck_agents.evaluation import protocol
from moondeck_agents.evaluation.intervals import mean_of_tasks
from moondeck_agents.evaluation.suite import tasks
from moondeck_agents.evaluation.trial import Trial
from moondeck_agents.networks.model_config import read_model_config
from moondeck_agents.training.configs import CONFIGS, read_settings
from moondeck_agents.training.settings import model_config_for

POOL_DIGEST = "16349542dc0a2967"  # published results rest on these files
TINY = {"steps": 32, "num_envs": 4, "rollout_steps": 8, "quiet": True}


def summary():
    return json.loads(Path("out/summary.json").read_text())


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    for seed in (1, 2, 3):
        moondeck_agents.train("solitaire", folder / f"s{seed}", seed=seed, **TINY, eval_every=32, eval_episodes=1)
    return folder


@pytest.fixture
def runs(cli, trained):
    return shutil.copytree(trained, Path("runs"))


@pytest.mark.parametrize("name", moondeck.names())
def test_it_has_the_first_protocols_games_with_the_pool_in_the_other_seats(name):
    first, second = protocol.rows_of(name, 1), protocol.rows_of(name, 2)
    assert [row[:3] for row in first] == [row[:3] for row in second[: len(first)]]
    assert {row.opponents for row in first} == {"heuristic"}
    for row in second[: len(first)]:
        trial = Trial(moondeck.load(name, **row.options), protocol=2).checked()
        assert trial.game.num_players == 1 or trial.opponents == POOLS[name]
    held_out = [row.options for row in second[len(first) :]]
    assert held_out == [{"card_sets": "test"}, {"card_sets": "test-novel"}] * (name == "luna")


def test_the_held_out_rows_are_not_in_protocol_1_and_play_each_set_alike():
    game = moondeck.load("luna", card_sets="test", detailed=True)
    trial = Trial(game, protocol=2).checked()
    assert trial.game.options == game.options
    assert set(np.bincount([seed % 500 for seed in moondeck.evaluation_seeds(trial.episodes, trial.seed)])) == {32}
    with pytest.raises(ValueError, match=r"protocol 1 fixes .* card_sets='test'"):
        Trial(game, protocol=1).checked()
    with pytest.raises(ValueError, match="choose from: card_sets=test, card_sets=test-novel"):
        Trial(moondeck.load("luna", card_sets=3), protocol=2).checked()


def test_every_row_is_in_one_task():
    rows = [(game, row.options) for task, game in tasks.TASKS.items() for row in tasks.task_rows(task)]
    assert sorted(map(str, rows)) == sorted(
        str((name, row.options)) for name in moondeck.names() for row in protocol.rows_of(name, 2)
    )


def test_the_pools_files_never_change():
    files = sorted((HERE / "pool").rglob("*.safetensors"))
    assert len(files) == 9 and hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16] == POOL_DIGEST


@pytest.mark.parametrize(("name", "member"), [(name, member) for name, pool in POOLS.items() for member in pool])
def test_a_member_of_the_pool_is_what_its_config_describes(name, member):
    folder = pretrained_folder(moondeck.load(name), member)
    settings, config = read_settings(CONFIGS / "pool" / f"{folder.name}.toml"), read_model_config(folder)
    expected = model_config_for(settings.load_game(), settings)
    assert config == expected.model_copy(update={"rules_revision": config.rules_revision})


def test_no_shipped_config_meets_the_pool_and_no_run_may(tmp_path):
    assert not [path for path in CONFIGS.rglob("*.toml") if "pool-" in path.read_text()]
    for settings in ({"opponents": {"bad": ["heuristic", "Pool-Worker"]}}, {"start_from": "pool-worker"}):
        with pytest.raises(ValueError, match="pool-worker is held out for protocol 2"):
            moondeck_agents.train("alien", tmp_path / "run", steps=1, **settings)
    with pytest.raises(ValueError, match="pool-worker is not in the pool of airstrike, which has pool-cautious"):
        moondeck_agents.load("pool-worker", moondeck.load("airstrike"))


def test_the_pool_plays_alike_whether_or_not_the_agent_is_greedy(monkeypatch):
    monkeypatch.setitem(protocol.PROTOCOLS, "alien", protocol.Protocol({"players": 5}, 20))
    game = moondeck.load("alien")
    usual, greedy = (moondeck_agents.evaluate("random", game, protocol=2, greedy=each) for each in (None, True))
    assert usual == greedy == moondeck_agents.evaluate("random", game, 20, opponents=POOLS["alien"])
    assert usual != moondeck_agents.evaluate("random", game, protocol=1)


def test_the_command_plays_every_row_and_its_overall_score_weighs_the_tasks_alike(cli):
    printed = cli("protocol", "heuristic", "--episodes", 6, "--out", "out")
    found = summary()
    [entry] = found["entries"]
    assert (found["protocol"], found["complete"], found["shortened"], len(found["rows"])) == (2, True, True, 12)
    by_task = {}
    for row in found["rows"]:
        game, opponents = moondeck.load(row["id"], **row["options"]), row["opponents"] or "heuristic"
        rate = moondeck_agents.evaluate("heuristic", game, 6, opponents=opponents).win_rate
        assert entry["rows"][row["name"]]["win_rate"] == rate
        by_task.setdefault(row["task"], []).append(rate)
    low, high = entry["overall"]["ci95"]
    assert low < entry["overall"]["win_rate"] == pytest.approx(np.mean([*map(np.mean, by_task.values())])) and high < 1
    cell = f"{100 * entry['overall']['win_rate']:.1f} ({100 * low:.1f} to {100 * high:.1f})"
    for text in (printed, Path("out/summary.md").read_text(), Path("out/summary.tex").read_text()):
        assert cell in text and "Only the first 6 games" in text
    assert "exists: pass --overwrite" in cli("protocol", "random", "--out", "out", status=2) and summary() == found


def test_a_folder_of_runs_is_one_entry_on_a_track(cli, runs):
    cli("protocol", "runs", "random", "--track", "10m", "--tasks", "solitaire", "luna", "--episodes", 5, "--out", "out")
    ours, baseline = summary()["entries"]
    assert (ours["track"], ours["steps_checked"], ours["overall"], baseline["track"]) == ("10M", True, None, None)
    assert [(task, score["runs"]) for task, score in ours["tasks"].items()] == [("solitaire", 3)]
    assert [run["training"]["steps"] for run in ours["rows"]["solitaire"]["runs"]] == [32] * 3
    assert "runs (track 10M, 3 seeds)" in Path("out/summary.md").read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("runs/s1 --track 10M", "a track needs 3 training seeds or more, and runs/s1 has 1"),
        ("--group mine runs/s1 runs/s1 runs/s2", "each once"),
        ("runs --track 5M", "unknown track '5M'"),
        ("runs --tasks alien", "runs has no run for the tasks alien"),
        ("runs --tasks alein", "Did you mean 'alien'"),
        ("runs/s1/tensorboard", "holds no run"),
        ("heuristik", "Did you mean 'heuristic'"),
        ("random random", "different agents"),
        ("--group mine", "groups with their members"),
        ("", "name from 1 to 64"),
        ("random --episodes 0", "--episodes must be a whole number"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(cli, runs, words, message):
    assert message in cli("protocol", *words.split(), "--out", "out", status=2) and not Path("out").exists()


def test_runs_that_break_a_tracks_rules_are_refused(cli, runs, monkeypatch):
    def refusal(folder="runs"):
        return cli("protocol", folder, "--track", "10M", "--out", "out", status=2)

    for seed in (1, 2, 3):
        moondeck_agents.train("solitaire", f"later/{seed}", seed=seed, start_from="runs/s1", **TINY)
    assert "through start_from, so it is on no track" in refusal("later")
    with monkeypatch.context() as patch:
        patch.setitem(tasks.TRACKS, "10M", 31)
        assert "was trained for 32 steps, and the track 10M allows 31" in refusal()
    moondeck_agents.train("solitaire", "runs/s4", seed=4, gamma=0.5, **TINY)
    assert "differ in their seed and in nothing else" in refusal()


def test_a_policy_that_was_picked_on_the_test_sets_is_refused(cli):
    watched = {"eval_every": 32, "eval_episodes": 1, "eval_options": {"card_sets": "test"}}
    moondeck_agents.train("luna-generalist", "run", options={"card_sets": 1}, **TINY, **watched)
    assert "was picked by its wins on test sets" in cli("protocol", "run/best", "--out", "out", status=2)
    cli("protocol", "run", "--tasks", "luna-generalist", "--episodes", 2, "--out", "out")
    assert [*summary()["entries"][0]["rows"]] == ["luna card_sets=test", "luna card_sets=test-novel"]


def test_classes_declare_their_track_their_names_stay_text_and_a_failure_keeps_what_was_played(cli):
    source = "class A:\n def __init__(self, game, seed): self.fails = game.name == 'luna'\n"
    source += " def act(self, state): return 1 / 0 if self.fails else state.legal_actions()[0]\n"
    Path("seeds_of_mine.py").write_text(source + "class B(A): pass\nclass C(A): pass\n")
    words = ["--group", "a|b_$&<i>\n%", *(f"seeds_of_mine:{each}" for each in "ABC"), "--track", "100M"]
    assert "ZeroDivisionError" in cli("protocol", *words, "--episodes", 1, "--out", "out", status=2)
    assert not summary()["complete"] and [*summary()["entries"][0]["tasks"]] == ["solitaire"]
    assert r"| a\|b\_\$\&\<i\> % (track 100M as declared, 3 seeds) |" in Path("out/summary.md").read_text()
    assert r"a\textbar{}b\_\$\&\textless{}i\textgreater{} \% (track" in Path("out/summary.tex").read_text()


@pytest.mark.parametrize(("runs", "spread"), [(1, 0.0), (3, 0.0), (3, 0.03), (3, 0.1)])
def test_the_overall_interval_covers_the_truth_and_is_not_much_wider(runs, spread):
    """Simulated: each run has a skill of its own, and all runs meet the same deals."""
    rng, means, games, hits, errors, widths = np.random.default_rng(1), [0.3, 0.5, 0.6], 500, 0, [], []
    for _ in range(400):
        played = [
            (rng.random(games) < mean + spread * rng.standard_normal((runs, 1))).mean(1, keepdims=True)
            for mean in means
        ]
        found = mean_of_tasks([(rates, [games]) for rates in played])
        hits += found["ci95"][0] <= np.mean(means) <= found["ci95"][1]
        errors.append(found["win_rate"] - np.mean(means))
        widths.append(np.diff(found["ci95"])[0])
    assert hits >= 0.925 * 400 and np.mean(widths) < 1.5 * 3.92 * np.std(errors)
