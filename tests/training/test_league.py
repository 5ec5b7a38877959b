"""The league, its exploiters, and training at several sizes of table."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import torch

import moondeck
import moondeck_agents
from moondeck_agents.match.kernels import CALLER, HEURISTIC
from moondeck_agents.training.checkpoint import read_checkpoint, restore
from moondeck_agents.training.configs import read_config, read_settings
from moondeck_agents.training.ppo.league import FIRST_FROZEN
from moondeck_agents.training.run import build_learner
from tests import mole
from tests.training.test_self_play import HEADS, SMALL, learner_with, observed
from tests.training.tools import RELEASED, train

pytestmark = pytest.mark.usefixtures("with_mole", "with_duel")


def league_after(*win_rates):
    """With a member for each, and 1,000 games against it."""
    learner = learner_with(pool_share=1, pool_size=len(win_rates))
    league = learner.pool
    for place in range(len(win_rates)):
        league.add(learner.network, place)
    with league.playing():
        for place, rate in enumerate(win_rates):
            won = np.arange(1000)[:, None] < [1000 * rate, 1000]
            league.record(np.tile(np.int8([CALLER, FIRST_FROZEN + place]), (1000, 1)), won)
        league.record(np.int8([[CALLER, HEURISTIC], [CALLER, CALLER]]), np.ones((2, 2), bool))
    return learner, league


def test_opponents_are_drawn_by_the_square_of_the_losses_against_them():
    _, league = league_after(0.8, 0.2, 0.6)
    assert league.results.tolist() == [[1000, 800], [1000, 200], [1000, 600], [0, 0]]
    rng = np.random.default_rng(0)
    drawn = np.bincount([league.draw(rng) - FIRST_FROZEN for _ in range(3000)])
    assert drawn / 3000 == pytest.approx(np.array([4, 64, 16]) / 84, abs=0.025)


def test_the_member_that_is_beaten_most_is_dropped_and_keeps_its_place_while_it_plays():
    learner, league = league_after(0.3, 0.9, 0.5)
    league.add(learner.network, league.free_place(set()))
    assert league.members().tolist() == [0, 2, 3] and league.win_rates() == pytest.approx([0.3, 0.5, 0.5], abs=0.01)
    assert league.free_place({FIRST_FROZEN + 1}) is None and league.free_place({FIRST_FROZEN}) == 1


def test_no_opponent_changes_in_the_course_of_a_game():
    """A rollout is shorter than a game here, and a policy is due after each."""
    learner = learner_with(pool_share=1, pool_size=1, pool_every=1, num_envs=16, rollout_steps=1, minibatch=8)
    league, runner, met = learner.pool, learner.games[0].runner, {}
    for _ in range(30):
        learner.iterate(1e-2)
        for seed, index in zip(learner.vector.arrays.episode_seed, runner.seating.max(1), strict=True):
            if index >= FIRST_FROZEN:
                weights = league.places[index - FIRST_FROZEN].move.weight.numpy().tobytes()
                met.setdefault(int(seed), set()).add(weights)
    assert {len(each) for each in met.values()} == {1} and len(set.union(*met.values())) > 3


def test_its_policies_play_their_seats_and_the_results_reach_the_metrics():
    learner = learner_with(pool_share=1, network="flat")
    learner.pool.add(learner.network, 0)
    learner.pool.places[0].actor[-1].bias[mole.SHIRK] = 99
    learner.games[0].deal(0)
    seen = observed(learner, learner.play())
    shirked = seen["shirked"][seen["accusing"] == 1]
    assert shirked[:, 1:4].all() and 0.3 < shirked[:, 0].mean() < 0.7
    metrics, tally = learner.iterate(1e-3), learner.tally
    assert metrics["league_win_rate"] == metrics["league_worst_win_rate"] == (tally["wins"] + 1) / (tally["seats"] + 2)


def test_an_exploiter_beats_the_policy_and_leaves_it_as_it_was():
    learner = learner_with(game="duel", pool_share=1, exploiter_steps=6000, pool_every=512, gamma=1)
    learner.iterate(1e-9)
    before = learner.network.move.weight.clone()
    learner.learn = lambda *_: {}
    learner.iterate(1e-2)
    assert torch.equal(learner.network.move.weight, before) and learner.steps == 1024
    for _ in range(16):
        learner.play()
    against_itself, against_exploiter = learner.pool.win_rates()
    assert against_exploiter < 0.3 and against_itself == pytest.approx(0.5, abs=0.12)


def test_the_pool_of_a_released_run_becomes_its_league(tmp_path):
    folder = shutil.copytree(RELEASED / "alien-run", tmp_path / "run")
    learner = build_learner(read_settings(folder / "config.toml").overridden({}))
    stored = read_checkpoint(folder / "checkpoint.safetensors", learner.game.id)
    restore(stored, learner, folder)
    [place] = learner.pool.members()
    assert np.array_equal(learner.pool.places[place].move.weight, stored.part("pool")["places.0.move.weight"])


def test_each_value_of_a_varied_option_gets_its_share_of_the_games():
    learner = learner_with(**HEADS, vary={"players": [3, 6, 3, 3]}, num_envs=66)
    assert [(games.game.num_players, games.vector.size) for games in learner.games] == [(3, 49), (6, 17)]
    roles = torch.cat([step.roles for step in learner.play().steps])
    assert roles.shape == (66 * 8, 5) and (roles >= 0).sum(1).unique().tolist() == [2, 5]
    assert (roles[:, -1] >= 0).float().mean() == pytest.approx(0.25, abs=0.01)


def test_a_policy_of_several_tables_has_beliefs_and_a_critic_at_each(tmp_path):
    settings = SMALL | HEADS | {"steps": 30_000, "heuristic_share": 1, "vary": {"players": [3, 6]}, "quiet": True}
    run = moondeck_agents.train(out=tmp_path, **settings)
    for players in (3, 6):
        game = moondeck.load("mole", players=players)
        agent, heuristic = run.agent(game=game), moondeck_agents.load("heuristic", game)
        assert moondeck_agents.evaluate(agent, game, 2).trained_with == {}
        assert moondeck_agents.load(f"search:policy={tmp_path},depth=1", game)._rollouts.depth == 1
        for seed in range(6):
            state = game.new_state(seed)
            for _ in range(players + seed % players):
                state.apply(heuristic.act(state))
            assert agent.beliefs(state).argmax(1).tolist() == state.roles()
    assert moondeck_agents.evaluate(tmp_path, moondeck.load("mole"), 2).trained_with == {"players": [3, 6]}


def test_an_option_or_a_line_up_that_the_user_gives_is_not_varied(cli):
    config = read_config("alien")
    assert set(config.overridden({}).vary["players"]) == {4, 5, 6, 7, 8}
    assert config.overridden({"options": {"players": 6}}).vary == config.overridden({"role": "bad"}).vary == {}
    assert train("mole", "run", vary={"Players": [3, 5]}).settings["vary"] == {"players": [3, 5]}
    cli("train", "run/config.toml", "--vary", "none", "--out", "plain")
    assert read_settings(Path("plain/config.toml")).vary == {}
