import functools

import gymnasium
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecFrameStack, VecNormalize, VecVideoRecorder

import moondeck
from moondeck_agents import make_sb3_env
from moondeck_agents.sb3 import MoveScoringPolicy
from tests.contract.test_single_agent import OUTSIDE
from tests.play import START_METHODS, random_legal

SMALL = {"n_steps": 16, "batch_size": 16, "n_epochs": 1, "seed": 0, "device": "cpu"}


def untimed(step):
    """Without the clock's part of an episode's statistics, and with its reward to float32's precision."""
    *rest, infos = step
    episodes = [info.get("episode") for info in infos]
    plain = [{key: value for key, value in info.items() if key != "episode"} for info in infos]
    return *rest, plain, [each and (round(each["r"], 4), each["l"]) for each in episodes]


def strict(game, **options):
    return moondeck.load(game.name, illegal="raise", **options)


@pytest.mark.filterwarnings("ignore::moondeck.IllegalActionWarning", "ignore:.*unconventional shape")
@pytest.mark.parametrize("mode", ["vector", "dict", "features"])
def test_sb3s_checker_passes(make, mode):
    check_env(make(obs_mode=mode))


def test_masks_work_through_wrappers(make):
    env = gymnasium.wrappers.FlattenObservation(Monitor(make(illegal="raise", obs_mode="dict", max_episode_steps=9)))
    assert MaskablePPO("MlpPolicy", env, **SMALL).learn(32).num_timesteps == 32


@pytest.mark.parametrize("method", START_METHODS)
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
    theirs, rng, kept = DummyVecEnv([lambda: Monitor(make(**options))] * 4), np.random.default_rng(0), []
    assert ours.seed(2) == theirs.seed(2)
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
        np.testing.assert_equal(untimed(got), untimed(expected))
    assert {info["TimeLimit.truncated"] for got, _ in kept for info in got[3] if "terminal_observation" in info} == {
        True,
        False,
    }


def test_plain_predict_ends_at_the_step_cap_with_a_warning(solo):
    env = make_sb3_env(moondeck.load(solo.name, max_steps=20), num_envs=1)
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


@pytest.mark.parametrize(("name", "opponents"), [("solitaire", None), ("alien", None), ("alien", OUTSIDE)])
def test_environments_with_different_seeds_share_no_deals(name, opponents):
    def deals(seed):
        env, seen = make_sb3_env(moondeck.load(name), 8, seed, opponents), set()
        for _ in range(3):
            env.reset()
            seen |= set(env.games.vector.arrays.episode_seed)
        return seen

    assert deals(0) == deals(0) and len(deals(0) | deals(1) | deals(7)) == 3 * 3 * 8


def test_it_has_what_make_vec_env_gives(tmp_path):
    game = moondeck.load("solitaire", max_steps=4)
    ours, theirs = make_sb3_env(game, 2), make_vec_env(game.id, 2, seed=0, env_kwargs={"max_steps": 4})
    for env in (ours, theirs):
        assert [info["l"] for info in MaskablePPO("MlpPolicy", env, **SMALL).learn(32).ep_info_buffer] == [4] * 8
    for name in ("metadata", "render_mode", "observation_space", "action_space"):
        assert getattr(ours, name) == getattr(theirs, name) and ours.get_attr(name) == theirs.get_attr(name)
    for name in ("get_episode_rewards", "get_episode_lengths", "get_total_steps"):
        assert ours.has_attr(name) and ours.env_method(name) == theirs.env_method(name)
    assert ours.env_is_wrapped(Monitor) == [True, True] and ours.get_attr("spec")[0].id == game.id
    video = VecVideoRecorder(make_sb3_env(game, 1), str(tmp_path), lambda step: step == 0, video_length=1)
    video.reset()
    video.close()
    assert [path.suffix for path in tmp_path.iterdir()] == [".mp4"]


@pytest.mark.parametrize(
    ("wrap", "keys", "cause"),
    [
        (VecNormalize, {}, "rescaled.*VecNormalize.*norm_obs_keys"),
        (functools.partial(VecFrameStack, n_stack=2), {}, "VecFrameStack"),
        (lambda env: env, {"net_arch": [512]}, "no use for net_arch.*width"),
        (lambda env: env, {"activation_fn": torch.nn.Tanh}, "no use for activation_fn"),
        (lambda env: env, {"columns": [0, 399]}, "columns go up to 399, and the observation has 399"),
    ],
)
def test_the_move_scoring_policy_refuses_by_name_what_it_cannot_honour(wrap, keys, cause):
    env = wrap(make_sb3_env(moondeck.load("solitaire"), 2, obs_mode="features"))
    with pytest.raises(ValueError, match=cause):
        MaskablePPO(MoveScoringPolicy, env, policy_kwargs=keys, **SMALL).learn(32)


def test_the_move_scoring_policy_refuses_other_fields_than_its_own():
    """SB3 would cut each row of 399 numbers into 57 rows of these 7."""
    game = moondeck.load("solitaire")
    lean, whole = (make_sb3_env(game, 2, obs_mode="features", fields=each) for each in (["colonies", "piles"], None))
    with pytest.raises(ValueError, match="reads observations of 7 numbers, not 399"):
        MaskablePPO(MoveScoringPolicy, lean, **SMALL).predict(whole.reset())


def test_the_move_scoring_policy_takes_an_optimizer_and_is_saved_alone(tmp_path):
    env = make_sb3_env(moondeck.load("solitaire"), 2, obs_mode="features")
    keys = {"optimizer_class": torch.optim.SGD, "optimizer_kwargs": {"momentum": 0.5}, "width": 8}
    MaskablePPO(MoveScoringPolicy, env, policy_kwargs=keys, **SMALL).policy.save(tmp_path / "policy")
    policy = MoveScoringPolicy.load(tmp_path / "policy")
    assert (policy.width, policy.optimizer.defaults["momentum"]) == (8, 0.5)


@pytest.mark.parametrize(("policy", "mode"), [("MlpPolicy", "vector"), ("MultiInputPolicy", "dict")])
def test_stock_policies_train_on_stacked_frames(policy, mode):
    env = VecFrameStack(make_sb3_env(strict(moondeck.load("solitaire"), max_steps=5), 2, obs_mode=mode), 3)
    assert MaskablePPO(policy, env, **SMALL).learn(32).num_timesteps == 32
