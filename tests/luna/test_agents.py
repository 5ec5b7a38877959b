import pytest

import moondeck
import moondeck_agents
from tests.play import effort


def heuristics_move(table):
    return table.state.action_name(moondeck_agents.load("heuristic", table.game).act(table.state))


def test_the_heuristic_far_outplays_random_moves():
    game = moondeck.load("luna")
    heuristic, random = (moondeck_agents.evaluate(name, game, 1000) for name in ("heuristic", "random"))
    assert heuristic.win_rate > 0.9 and random.win_rate < 0.05


def test_the_heuristic_fights_rather_than_take_a_fatal_wound(table):
    table.arrange(enemies=["Heretics"], prepared=["War Hound"], wounds=["arm", "leg"])
    assert heuristics_move(table) == "use War Hound"


def test_the_heuristic_ends_the_turn_once_the_goal_is_met(table):
    table.arrange("1-2", saved=4, hand=["Civilian", "Fallback", "Barricade"])
    assert heuristics_move(table) == "pass"


@pytest.mark.parametrize(("mission", "wanted"), [("1-3", "Service Shaft"), ("3-2", "Armored Rover")])
def test_the_heuristic_retrieves_the_card_that_the_goal_names(table, mission, wanted):
    table.arrange(mission, hand=["Fallback", "Fallback"], explored=["Service Shaft", "Armored Rover"])
    assert heuristics_move(table) == f"retrieve {wanted}"


@pytest.mark.parametrize("algo", effort(["ppo"], ["ppo", "sb3"]))
def test_a_short_run_learns_the_first_mission(cli, algo):
    small = ["--steps", 100_000, "--num-envs", 256, "--rollout-steps", 16, "--minibatch", 512, "--width", 64]
    cli("train", "luna", "--algo", algo, "--option", "mission=1-1", *small, "--out", "run")
    assert moondeck_agents.evaluate("run", moondeck.load("luna"), 500).win_rate > 0.6  # random play wins 1%
