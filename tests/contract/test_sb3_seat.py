"""Stable-Baselines3 on one seat of a game of several players."""

import functools

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv

import moondeck
import moondeck_agents
from moondeck_agents import make_sb3_env, single_agent
from moondeck_agents.networks.tensor_file import write_tensors
from moondeck_agents.sb3 import MoveScoringPolicy
from moondeck_agents.training.checkpoint import Progress, checkpoint_of, read_checkpoint, restore
from moondeck_agents.training.run import build_learner
from moondeck_agents.training.settings import Settings
from tests.contract.conftest import SEVERAL
from tests.contract.test_sb3 import SMALL, untimed
from tests.contract.test_single_agent import OUTSIDE, episode
from tests.play import START_METHODS, effort, half_a_game, illegal_action, mid_game, random_legal


class Clockwork:
    """Draws from the views' noise alone, so it plays the same alone and in a batch."""

    def __init__(self, game):
        pass

    def act_many(self, views):
        return views.choose(views.move_ids % 3)


def steps_of(env, count):
    """Kept as they were given, so that an array reused in place would show."""
    first, rng = env.reset(), np.random.default_rng(0)
    steps = [(masks := get_action_masks(env), *env.step(random_legal(masks, rng))) for _ in range(count)]
    return dict(first) if isinstance(first, dict) else first, steps


def assert_same_steps(ours, theirs, count):
    (first, got), (their_first, expected) = steps_of(ours, count), steps_of(theirs, count)
    np.testing.assert_allclose(*([step[2] for step in steps] for steps in (got, expected)), atol=1e-5)
    np.testing.assert_equal(*([untimed(step[:2] + step[3:]) for step in steps] for steps in (got, expected)))
    np.testing.assert_equal(first, their_first)
    return [info for step in got for info in step[4] if "terminal_observation" in info]


def tiny(game, **changes):
    sizes = {"steps": 32, "num_envs": 4, "rollout_steps": 8, "minibatch": 16, "width": 8, "threads": 1}
    return Settings(game=game.name, algo="sb3", options=game.options, **sizes | changes)


@pytest.mark.filterwarnings("ignore::moondeck.IllegalActionWarning", "ignore:.*unconventional shape")
@pytest.mark.parametrize("mode", ["vector", "dict", "features"])
def test_sb3s_checker_passes(several_with, mode):
    check_env(single_agent(several_with(obs_mode=mode)))


@pytest.mark.parametrize("capped", [False, True])
def test_the_batch_equals_dummy_vec_env(several, several_with, capped):
    changes = {"max_steps": half_a_game(several), "obs_mode": "features"} if capped else {}
    game = several_with(reward="shaped", **changes)
    role = game.role_names[game.new_state(1).roles()[0]] if capped else None
    ours = make_sb3_env(game, 3, 2, Clockwork(game), role=role)
    theirs = DummyVecEnv([lambda: Monitor(single_agent(game, Clockwork(game), role))] * 3)
    assert ours.seed(2) == theirs.seed(2)
    endings = assert_same_steps(ours, theirs, 120)
    assert capped in {info["TimeLimit.truncated"] for info in endings}


@pytest.mark.parametrize("opponents", [None, OUTSIDE])
def test_a_seed_repeats_exactly(several_with, opponents):
    game = several_with(max_steps=30)
    assert assert_same_steps(*(make_sb3_env(game, 2, 1, opponents) for _ in range(2)), 30)


@pytest.mark.filterwarnings("ignore::moondeck.IllegalActionWarning")
def test_a_forfeit_and_a_chosen_state_are_as_in_one_environment(several):
    envs = [make_sb3_env(several, 2, 1, Clockwork(several))]
    envs.append(DummyVecEnv([lambda: Monitor(single_agent(several, Clockwork(several)))] * 2))
    runs = []
    for env in envs:
        env.seed(1)
        env.set_options([{"state": mid_game(several, steps=3)}, {}])
        env.reset()
        runs.append([env.step(np.array(list(map(illegal_action, get_action_masks(env))))) for _ in range(101)])
    np.testing.assert_equal(*(list(map(untimed, run)) for run in runs))
    assert [step[1].tolist() for step in runs[0]] == [[0, 0]] * 99 + [[-1, -1], [0, 0]]


def test_maskable_ppo_trains_on_one_environment_and_on_the_batch(several_with):
    game = several_with(illegal="raise")
    assert MaskablePPO("MlpPolicy", Monitor(single_agent(game)), **SMALL).learn(32).num_timesteps == 32
    model = MaskablePPO(MoveScoringPolicy, make_sb3_env(game, 2, obs_mode="features"), **SMALL).learn(64)
    assert all(parameter.isfinite().all() for parameter in model.policy.parameters())


@pytest.mark.parametrize("method", effort(["spawn"], START_METHODS))
def test_a_subprocess_worker_gives_masks(with_test_games, method):
    make = functools.partial(single_agent, moondeck.load([*SEVERAL, "trio"][0]), "random")
    mask, env = make().reset(seed=4)[1]["action_mask"], SubprocVecEnv([make], start_method=method)
    try:
        env.seed(4)
        env.reset()
        assert np.array_equal(get_action_masks(env)[0], mask)
    finally:
        env.close()


def test_a_resumed_learner_gets_the_weights_of_an_unbroken_one(several, tmp_path):
    unbroken = build_learner(tiny(several))
    unbroken.iterate(0.01)
    write_tensors(path := tmp_path / "checkpoint", *checkpoint_of(unbroken, Progress(steps=32)))
    unbroken.iterate(0.01)
    resumed = build_learner(tiny(several))
    restore(read_checkpoint(path, several.id), resumed, path)
    resumed.iterate(0.01)
    assert all(map(torch.equal, unbroken.network.parameters(), resumed.network.parameters()))


def test_the_tally_counts_the_learners_seat_by_role(several):
    learner, rng, expected = build_learner(tiny(several)), np.random.default_rng(0), []
    env = learner.env
    while len(expected) < 12:
        states = env.get_attr("game_state")
        *_, ended, infos = env.step(random_legal(env.action_masks(), rng))
        expected += [(states[i].roles()[states[i].player], infos[i]["is_success"]) for i in np.flatnonzero(ended)]
    tally = learner.tally
    assert (tally["games"], tally["seats"], tally["wins"]) == (len(expected),) * 2 + (sum(won for _, won in expected),)
    for role, name in enumerate(several.role_names):
        results = [won for own, won in expected if own == role]
        assert (tally[f"seats_as_{name}"], tally[f"wins_as_{name}"]) == (len(results), sum(results))


def test_a_trained_policy_is_an_opponent_that_repeats(with_test_games, tmp_path):
    game = moondeck.load("trio")
    assert moondeck_agents.train(**tiny(game).model_dump(), out=tmp_path / "run").finished
    env = single_agent(game, tmp_path / "run")
    np.testing.assert_equal(*([episode(env, seed) for seed in range(5)] for _ in range(2)))
    assert assert_same_steps(*(make_sb3_env(game, 4, 1, tmp_path / "run") for _ in range(2)), 30)


@pytest.mark.parametrize("arguments", [{"opponents": "random"}, {"role": "good"}])
def test_a_solo_game_takes_no_opponents_or_role(solo, arguments):
    with pytest.raises(ValueError, match="has one player"):
        make_sb3_env(solo, 2, **arguments)
