import numpy as np
import pytest
import torch

import moondeck
import moondeck_agents
from moondeck_agents.training.configs import config_path, read_settings, shipped_configs
from moondeck_agents.training.ppo.learner import PPO
from moondeck_agents.training.settings import Settings


@pytest.mark.parametrize("algo", ["ppo", "sb3"])
def test_a_short_run_learns_solitaire(cli, algo):
    cli(
        "train",
        "solitaire",
        "--algo",
        algo,
        "--steps",
        160_000,
        "--num-envs",
        256,
        "--rollout-steps",
        16,
        *(["--minibatch", 256] if algo == "ppo" else []),
        "--out",
        "run",
    )
    assert moondeck_agents.evaluate("run", moondeck.load("solitaire"), 1000).win_rate > 0.08  # random play wins 1%


@pytest.mark.parametrize("network", ["moves", "flat"])
def test_self_play_finds_the_winning_line_of_a_two_player_game(with_duel, tmp_path, network):
    small = {"steps": 40_000, "num_envs": 64, "rollout_steps": 8, "minibatch": 128}
    moondeck_agents.train("duel", tmp_path, network=network, gamma=1, **small)
    game = moondeck.load("duel")
    agent = moondeck_agents.load(tmp_path, game, greedy=True)
    assert moondeck_agents.evaluate(agent, game, 200, opponents="random").by_role["first"]["win_rate"] == 1


def constant_critic(**settings):
    """A learner whose critic always says 1, so that each step's target is its reward plus what it bootstraps from."""
    settings = Settings(game="solitaire", steps=1, gamma=1, gae_lambda=0, **settings)
    learner = PPO(settings.load_game(), settings)
    with torch.no_grad():
        learner.network.critic[-1].weight.zero_()
        learner.network.critic[-1].bias.fill_(1)
    return learner


def test_a_rollout_bootstraps_at_the_step_cap_and_holds_no_row_between_games():
    learner = constant_critic(num_envs=8, rollout_steps=6, options={"max_steps": 2, "fleet": "draw"})
    rollout = learner.play().steps
    assert [step.returns.tolist() for step in rollout] == [[1] * 8] * 6 and learner.tally["games"] == 24
    assert all((step.choices.action_ids != 0).all() for step in rollout)  # a finished game's row would offer `pass`


def test_a_stalled_game_is_cut_as_lost_with_its_penalty():
    learner = constant_critic(num_envs=64, rollout_steps=200, stall_penalty=0.25, options={"colony_return": True})
    targets, stalled = (
        torch.cat([step.returns for step in learner.play().steps]).numpy(),
        learner.game.engine.observation.fields["idle"].start,
    )
    assert set(np.unique(targets)) == {-0.25, 0, 1} and learner.vector.arrays.observation[:, stalled].max() < 1


@pytest.mark.parametrize("name", shipped_configs())
def test_each_shipped_config_trains(cli, name):
    assert "Saved" in cli("train", name, "--steps", 1, "--num-envs", 8)


@pytest.mark.parametrize("name", moondeck.names())
def test_each_game_has_a_config_for_each_algorithm(name):
    assert [read_settings(config_path(name, algo)).algo for algo in ("ppo", "SB3")] == ["ppo", "sb3"]


def test_the_flat_network_gets_its_own_config_and_so_the_whole_observation():
    assert read_settings(config_path("solitaire", "ppo", "Flat")).inputs == []
