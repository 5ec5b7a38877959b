import json
import threading
from collections import Counter
from pathlib import Path

import pytest

import moondeck
import moondeck_agents
from moondeck_agents import evaluate
from moondeck_agents.agents.learned import LearnedAgent
from tests.play import walk


@pytest.fixture
def game(with_mole):
    return moondeck.load("mole")


def first_move(game):
    return moondeck_agents.from_policy(lambda observation, mask: mask.argmax(), game)


def test_every_agent_gets_the_same_deals_in_the_same_seats(game):
    seeds = moondeck.evaluation_seeds(1100, seed=3)  # over one batch
    dealt = Counter(game.role_names[game.new_state(seed).roles()[k % 4]] for k, seed in enumerate(seeds))
    for agent in ("heuristic", "random", first_move(game)):
        result = evaluate(agent, game, 1100, seed=3)
        assert {role: part["episodes"] for role, part in result.by_role.items()} == dealt and result.mean_length == 8


def test_the_heuristic_in_every_seat_wins_what_it_wins_move_by_move(game):
    heuristic = moondeck_agents.load("heuristic", game)
    finals = [[*walk(game, seed, heuristic)][-1] for seed in moondeck.evaluation_seeds(50)]
    assert evaluate(heuristic, game, 50).wins == sum(state.returns()[k % 4] > 0 for k, state in enumerate(finals))


def test_a_role_that_was_never_drawn_is_still_listed(game, cli):
    by_role = evaluate("random", game, 1).by_role
    assert list(by_role) == ["crew", "mole"] and {"episodes": 0, "win_rate": 0, "ci95": [0, 1]} in by_role.values()
    assert "no games" in cli("evaluate", "mole", "--episodes", 1)


def test_opponents_may_be_an_object_and_seats_share_no_memory(game):
    class Mindful:
        def reset(self, player):
            self.seat = player

        def act(self, state):
            assert state.player == self.seat and state.seed is None
            return state.legal_actions()[0]

    assert evaluate("random", game, 40, opponents=Mindful()) == evaluate("random", game, 40, opponents=first_move(game))
    assert evaluate("random", game, 40, opponents=moondeck_agents.load("heuristic", game)) == evaluate(
        "random", game, 40
    )
    locked = Mindful()
    locked.lock = threading.Lock()
    larger = moondeck_agents.load("random", moondeck.load("mole", players=5))
    for opponents, message in ((locked, "cannot be copied"), (7, "needs a method act"), (larger, "players=5")):
        with pytest.raises(ValueError, match=message):
            evaluate("random", game, 1, opponents=opponents)


@pytest.mark.parametrize(("flags", "greedy"), [([], False), (["--greedy"], True), (["--sample"], False)])
def test_the_command_tells_the_opponents_how_to_play_and_records_them(game, cli, monkeypatch, flags, greedy):
    Path("mine.toml").write_text('game = "mole"\nsteps = 1\nnum_envs = 4')
    cli("train", "mine.toml", "--out", "run")
    styles, choose = set(), LearnedAgent.act_many
    monkeypatch.setattr(LearnedAgent, "act_many", lambda self, shown: styles.add(self.greedy) or choose(self, shown))
    printed = cli("evaluate", "mole", "--opponents", "run", "--episodes", 20, "--json", "r.json", *flags)
    assert styles == {greedy} and "against run" in printed and "as mole" in printed
    assert json.loads(Path("r.json").read_text())["opponents"] == "run"
