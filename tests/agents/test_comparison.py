import json
import tracemalloc
from dataclasses import asdict
from pathlib import Path

import pytest

import moondeck
from moondeck_agents import compare, evaluate, load
from moondeck_agents.agents.loading import lineup_for
from moondeck_agents.evaluation import protocol
from moondeck_agents.match.kernels import CALLER
from moondeck_agents.match.players import Player
from moondeck_agents.training.ppo.response import best_response
from tests.play import walk

GAME = moondeck.load("solitaire", max_steps=100)
FAULTY = """
import signal, sys

class Crash:
    def __init__(self, game, seed=0): self.games = 0
    def reset(self, player): self.games, self.moves = self.games + 1, 0
    def act(self, state):
        self.moves += 1
        return self.fault() if (self.games, self.moves) == (3, 2) else state.legal_actions()[0]
    def fault(self): return {}["plan"]

class Cheat(Crash):
    def fault(self): return 9999

class Mute(Crash):
    def fault(self): return None

class Quitter(Crash):
    def fault(self): sys.exit(0)

class Impatient(Crash):
    def fault(self): raise KeyboardInterrupt

class Evicted(Crash):
    def fault(self): signal.raise_signal(signal.SIGTERM)
"""


@pytest.fixture
def mole(with_mole):
    return moondeck.load("mole")


def test_a_difference_counts_the_games_that_only_one_agent_won():
    def wins(name):
        agent = load(name, GAME)
        return {seed for seed in moondeck.evaluation_seeds(300) if [*walk(GAME, seed, agent)][-1].returns()[0]}

    ours, theirs = wins("pretrained"), wins("heuristic")
    found = compare(["pretrained", "heuristic", "heuristic"], GAME, 300)
    assert found.results[1] == evaluate("heuristic", GAME, 300)
    gap, _, none = found.differences
    assert (gap["agent"], gap["versus"], gap["difference"]) == (
        "pretrained",
        "heuristic",
        (len(ours) - len(theirs)) / 300,
    )
    assert gap["ci95"][1] - gap["ci95"][0] == pytest.approx(2 * 1.96 * len(ours ^ theirs) ** 0.5 / 300, rel=0.1)
    assert (none["versus"], none["difference"], none["p_value"]) == ("heuristic (3)", 0, 1)


def test_differences_are_given_by_role(mole):
    found = compare({"clever": "heuristic", "aimless": load("random", mole)}, mole, 1100)
    for role, gap in found.differences[0]["by_role"].items():
        first, second = (result.by_role[role] for result in found.results)
        assert gap["episodes"] == first["episodes"]
        assert gap["difference"] == pytest.approx(first["win_rate"] - second["win_rate"])


def test_memory_does_not_grow_with_the_episodes():
    def peak(episodes):
        tracemalloc.start()
        evaluate("heuristic", GAME, episodes)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    evaluate("heuristic", GAME, 1)
    assert peak(9000) - peak(2000) < 4 * 7000


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("Crash", "KeyError: 'plan' ("),
        ("Cheat", "action 9999 is not legal"),
        ("Mute", "not None"),
        ("Quitter", "SystemExit"),
    ],
)
def test_a_failing_agent_is_reported_and_the_others_are_kept(cli, kind, cause):
    Path("faulty.py").write_text(FAULTY)
    outputs = ["--json", "r.json", "--report", "r.html", "--replays", "games"]
    agents = ["heuristic", f"faulty:{kind}", "random"]
    error = cli("evaluate", "solitaire", "--agents", *agents, "--episodes", 5, *outputs, status=2)
    seed, written = moondeck.evaluation_seeds(3)[2], json.loads(Path("r.json").read_text())
    assert (
        f"move 2 of the game with seed {seed}" in error and cause in error and str(seed) in Path("r.html").read_text()
    )
    assert [(result["agent"], result["episodes"]) for result in written["results"]] == [
        *zip(agents, [5, 0, 5], strict=True)
    ]
    [failure] = written["failures"]
    assert (failure["seed"], failure["move"], failure["actions"]) == (seed, 2, GAME.new_state(seed).legal_actions()[:1])
    assert "stops before" in cli("replay", *Path("games").glob("02-*/000002-stopped.json"))


def test_a_failure_gives_the_very_state_that_the_agent_saw(mole):
    class Fussy:
        def act(self, state):
            self.shown = state
            assert state.legal_actions()[0] < 3, "no accusing"
            return state.legal_actions()[0]

    [failure] = compare([fussy := Fussy()], mole, 3).failures
    again = mole.replay(failure["seed"], failure["actions"]).resample(failure["seat"], failure["resample_seed"])
    assert again.record.tobytes() == fussy.shown.record.tobytes() and failure["move"] == 5
    with pytest.raises(AssertionError, match="no accusing"):
        evaluate(fussy, mole, 3)


@pytest.mark.parametrize("kind", ["Impatient", "Evicted"])
def test_an_interruption_keeps_the_agents_that_have_finished(cli, kind):
    Path("faulty.py").write_text(FAULTY)
    printed = cli(
        "evaluate",
        "solitaire",
        "--agents",
        "random",
        f"faulty:{kind}",
        "--episodes",
        5,
        "--json",
        "r.json",
        status=130,
    )
    written = json.loads(Path("r.json").read_text())
    assert [result["agent"] for result in written["results"]] == ["random"] and not written["complete"]
    assert f"Interrupted before faulty:{kind} had a score" in printed


def test_runs_that_differ_only_in_their_seed_are_summed_up(cli):
    for name, flags in {"a": "--seed 1", "b": "--seed 2", "c": "--seed 3", "wide": "--seed 4 --width 8"}.items():
        cli("train", "solitaire", "--steps", 1, "--num-envs", 4, "--out", name, *flags.split())
    common = ["evaluate", "solitaire", "--episodes", 200, "--option", "max_steps=80", "--json", "r.json", "--overwrite"]
    assert "interquartile mean" in cli(*common, "--agents", "a", "b", "c", "wide", "heuristic")
    assert [group["agents"] for group in json.loads(Path("r.json").read_text())["groups"]] == [["a", "b", "c"]]
    cli(*common, "--agents", "random", "--group", "mixed", "Random", "heuristic", "pretrained", "a")
    written = json.loads(Path("r.json").read_text())
    [group], rates = written["groups"], sorted(result["win_rate"] for result in written["results"])
    assert (
        group["ci95"][0] < group["iqm"] == pytest.approx((rates[1] + rates[2]) / 2) and group["iqm"] < group["ci95"][1]
    )


def test_cross_play_rates_the_better_agent_higher(with_duel):
    class Perfect:
        def act(self, state):
            return (state.to_dict()["stones"] - 1) % 3 or 1

    duel = moondeck.load("duel")
    found = compare(["random", Perfect()], duel, 200, opponents="random", cross_play=True)
    cells = {(cell["agent"], cell["opponents"]): cell["win_rate"] for cell in found.cross_play}
    assert (
        len(cells) == 4
        and cells["Perfect", "Perfect"] == 0.5
        and cells["random", "random"] == found.results[0].win_rate
    )
    aimless, perfect = found.ratings
    assert aimless["ci95"][1] < 0 < perfect["ci95"][0] and aimless["rating"] == pytest.approx(-perfect["rating"])


def test_a_best_response_exploits_what_can_be_exploited(with_duel):
    class Timid:
        """It also checks that it is shown the whole of each game, and none of the truth."""

        def reset(self, player):
            self.seat, self.told = player, 0

        def act(self, state):
            assert state.player == self.seat and state.seed is None and len(state.events(self.seat)) > self.told
            self.told = len(state.events(self.seat))
            return "take 1"

    class Perfect:
        def act(self, state):
            return (state.to_dict()["stones"] - 1) % 3 or 1

    found = compare([Timid(), Perfect(), "random"], moondeck.load("duel"), 200, opponents="random", exploit=3000)
    timid, perfect, aimless = found.exploitability
    assert found.failures == [] and timid["steps"] >= 3000
    assert timid["own_win_rate"] == perfect["own_win_rate"] == 0.5
    assert perfect["gain"]["difference"] <= 0 and perfect["gain"]["by_role"]["second"]["difference"] == 0
    assert timid["gain"]["difference"] == pytest.approx(timid["response_win_rate"] - 0.5)
    assert 3000 <= aimless["steps"] < 3300


def test_a_longer_budget_finds_the_hole_in_a_heuristic(mole):
    """Its mole always shirks, and its crew accuses whoever did: a mole that works gains."""
    [found] = compare(["heuristic"], mole, 1000, exploit=150_000).exploitability
    assert found["gain"]["by_role"]["mole"]["ci95"][0] > 0


def test_a_response_starts_from_the_pretrained_policy_at_any_table(cli):
    flags = ["--episodes", 4, "--exploit", 32, "--cross-play", "--json", "r.json"]
    printed = cli("evaluate", "alien", "--option", "players=4", "--agents", "pretrained", "heuristic", *flags)
    assert [each["started_from"] for each in json.loads(Path("r.json").read_text())["exploitability"]] == [
        "pretrained"
    ] * 2
    assert "Exploitability" in printed and "against pretrained" in printed


def test_the_protocol_fixes_the_games_whatever_a_run_was_trained_on(cli, monkeypatch):
    assert set(protocol.PROTOCOLS) == set(moondeck.names())
    monkeypatch.setitem(protocol.PROTOCOLS, "solitaire", protocol.Protocol({}, 7, seed=5))
    cli("train", "solitaire", "--steps", 1, "--num-envs", 4, "--option", "empty_column=any", "--out", "run")
    cli("evaluate", "run", "--protocol", "--json", "r.json")
    written, game = json.loads(Path("r.json").read_text()), moondeck.load("solitaire")
    assert (written["protocol"], written["options"]) == (1, game.options)
    assert written["results"][1] == asdict(evaluate("heuristic", game, 7, seed=5))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solitaire --protocol --episodes 5", "--protocol fixes --episodes"),
        ("solitaire --protocol --option fleet=draw", "has no row with fleet='draw'"),
        ("long-cold --protocol --option campaign=all", "choose from: campaign=airstrike, campaign=journey"),
        ("solitaire --protocol --seed 0", "--protocol fixes --seed"),
        ("solitaire --cross-play", "need several players"),
        ("solitaire --exploit", "need several players"),
        ("alien --cross-play --agents random", "two agents or more"),
        ("alien --exploit lots", "exploit must be a whole number"),
        ("alien --opponents heurstic", "Did you mean 'heuristic'"),
        ("solitaire --group mine random", "needs two different agents"),
        ("solitaire --group a random heuristic --group a random heuristic", "same name"),
        ("solitaire --json r --report ./r", "both name r"),
        ("solitaire --replays games --episodes 1e6", "at most 100,000"),
        ("solitaire --agents" + " random" * 65, "from 1 to 64"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, arguments, message):
    assert message in cli("evaluate", *arguments.split(), status=2) and not any(Path().iterdir())


def test_a_best_response_seeds_no_generator_of_the_callers(with_duel, monkeypatch):
    import torch

    seeded, before = [], torch.get_rng_state()
    for name in ("manual_seed", "manual_seed_all"):
        monkeypatch.setattr(torch.cuda, name, seeded.append)
    compare(["random"], moondeck.load("duel"), 4, opponents="random", exploit=64)
    assert seeded == [] and torch.equal(before, torch.get_rng_state())


def test_a_best_response_learns_from_the_reward_that_its_critic_knows_and_plays_its_likeliest_moves():
    game = moondeck.load("airstrike")
    lineup = lineup_for(game, "pretrained", 0, own=Player("a best response", index=CALLER))
    response = best_response(lineup, 32, 0).agent
    assert load("pretrained", game).policy.config.options["reward"] == "shaped"
    assert response.policy.config.options["reward"] == "shaped" and response.game.options["reward"] == "win"
    state = game.new_state(1)
    for _ in range(100):
        odds, action = response.probabilities(state), response.act(state)
        assert odds[state.legal_actions().index(action)] == pytest.approx(odds.max(), abs=1e-4)
        state.apply(action)
