import functools

import gymnasium
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecMonitor, VecNormalize

import moondeck
from moondeck_agents import make_sb3_env
from moondeck_agents.sb3 import MoveScoringPolicy
from tests.play import random_legal

SMALL = {"n_steps": 16, "batch_size": 16, "n_epochs": 1, "seed": 0, "device": "cpu"}


def strict(game, **options):
    return moondeck.load(game.name, illegal="raise", **options)


@pytest.mark.filterwarnings("ignore::moondeck.IllegalActionWarning", "ignore:.*unconventional shape")
@pytest.mark.parametrize("mode", ["vector", "dict", "features"])
def test_sb3s_checker_passes(make, mode):
    check_env(make(obs_mode=mode))


def test_masks_work_through_wrappers(make):
    env = gymnasium.wrappers.FlattenObservation(Monitor(make(illegal="raise", obs_mode="dict", max_episode_steps=9)))
    assert MaskablePPO("MlpPolicy", env, **SMALL).learn(32).num_timesteps == 32


@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
def test_subprocess_workers_give_masks(method):
    solo = moondeck.load("luna")
    env = SubprocVecEnv([functools.partial(gymnasium.make, f"moondeck:{solo.id}")], start_method=method)
    try:
        env.seed(4)
        env.reset()
        assert np.flatnonzero(get_action_masks(env)[0]).tolist() == solo.new_state(4).legal_actions()
    finally:
        env.close()


@pytest.mark.parametrize("mode", ["vector", "features"])
def test_the_batch_equals_dummy_vec_env(solo, make, mode):
    options = {"max_steps": 30, "reward": "shaped", "obs_mode": mode}
    ours = make_sb3_env(moondeck.load(solo.name, **options), num_envs=4, seed=2)
    theirs, rng, kept = DummyVecEnv([lambda: make(**options)] * 4), np.random.default_rng(0), []
    theirs.seed(2)
    np.testing.assert_equal(ours.reset(), dict(theirs.reset()) if mode == "features" else theirs.reset())
    for _ in range(100):
        masks = get_action_masks(ours)
        assert np.array_equal(masks, get_action_masks(theirs))  # on an ending step too: the new game's
        kept.append(
            [
                env.step(random_legal(masks, np.random.default_rng(seed)))
                for seed in [rng.integers(99)]
                for env in (ours, theirs)
            ]
        )
    for got, expected in kept:  # compared afterwards, so that an array reused in place would show
        np.testing.assert_equal(got, expected)
    assert {info["TimeLimit.truncated"] for got, _ in kept for info in got[3] if "terminal_observation" in info} == {
        True,
        False,
    }


def test_plain_predict_ends_at_the_step_cap_with_a_warning(solo):
    env = VecMonitor(make_sb3_env(moondeck.load(solo.name, max_steps=20), num_envs=1))
    model = MaskablePPO("MlpPolicy", env, **SMALL)
    with pytest.warns(moondeck.IllegalActionWarning, match="action_masks=mask"):
        _, lengths = evaluate_policy(model, env, 2, use_masking=False, return_episode_rewards=True)
    assert lengths == [20, 20]


@pytest.mark.parametrize(("policy", "mode"), [("MlpPolicy", "vector"), (MoveScoringPolicy, "features")])
def test_sharply_peaked_logits_train_on(solo, policy, mode):
    model = MaskablePPO(policy, make_sb3_env(strict(solo, max_steps=10), 8, obs_mode=mode), **SMALL)
    last = model.policy.network.head[-1] if mode == "features" else model.policy.action_net
    with torch.no_grad():
        last.weight *= 5000
    model.learn(256)
    assert all(parameter.isfinite().all() for parameter in model.policy.parameters())


def test_the_move_scoring_policy_is_finite_on_a_finished_game(solo):
    env = make_sb3_env(strict(solo, max_steps=1), 1, obs_mode="features")
    policy = MaskablePPO(MoveScoringPolicy, env, **SMALL).policy
    env.reset()
    final = env.step(get_action_masks(env).argmax(1))[3][0]["terminal_observation"]
    value, log_probability, entropy = policy.evaluate_actions(policy.obs_to_tensor(final)[0], torch.zeros(1).long())
    assert value.isfinite().all() and log_probability == 0 and entropy == 0


def test_the_move_scoring_policy_agrees_with_itself_and_survives_saving(solo, tmp_path):
    env = VecNormalize(make_sb3_env(strict(solo), 8, obs_mode="features"), norm_obs_keys=["observation"])
    model = MaskablePPO(MoveScoringPolicy, env, policy_kwargs={"width": 16}, **SMALL).learn(128)
    observations, masks = env.reset(), get_action_masks(env)
    tensors = model.policy.obs_to_tensor(observations)[0]
    actions, _, log_probabilities = model.policy(tensors, action_masks=masks)
    assert torch.allclose(model.policy.evaluate_actions(tensors, actions)[1], log_probabilities)
    assert torch.allclose(model.policy.get_distribution(tensors).log_prob(actions), log_probabilities, atol=1e-6)
    model.save(tmp_path / "model.zip")
    unmasked = MaskablePPO.load(tmp_path / "model.zip").predict(observations, deterministic=True)[0]
    assert np.array_equal(unmasked, model.predict(observations, deterministic=True, action_masks=masks)[0])
    only_last = np.eye(solo.num_actions)[last := observations["action_ids"].max(1)]
    assert np.array_equal(model.predict(observations, action_masks=only_last)[0], last)


def test_the_move_scoring_policy_names_the_mode_that_it_needs(solo):
    with pytest.raises(ValueError, match='obs_mode="features"'):
        MaskablePPO(MoveScoringPolicy, make_sb3_env(solo, 2), **SMALL)
