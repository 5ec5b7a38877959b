import copy
import itertools

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import moondeck
from tests.play import START_METHODS, effort, mid_game, random_legal

pytestmark = pytest.mark.filterwarnings("ignore::moondeck.IllegalActionWarning")


def pair(game, mode, size=5, **options):
    native = gymnasium.make_vec(game.id, size, autoreset_mode=mode, threads=2, **options)
    return native, gymnasium.make_vec(game.id, size, "sync", vector_kwargs={"autoreset_mode": mode}, **options)


def assert_same(envs, call):
    ours, theirs = (call(env) for env in envs)
    assert data_equivalence(ours, theirs, exact=True), (ours, theirs)
    return ours


def stories(env):
    return [(state.seed, state.history) for state in env.call("game_state")]


@pytest.mark.parametrize(
    ("mode", "obs_mode"), list(effort(zip, itertools.product)(AutoresetMode, ["vector", "features", "dict"]))
)
@pytest.mark.parametrize("limit", [{"max_steps": 35}, {"max_episode_steps": 35}], ids=["cap", "TimeLimit"])
def test_the_native_batch_equals_sync_vector_env(solo, mode, obs_mode, limit):
    envs = pair(solo, mode, obs_mode=obs_mode, reward="shaped", render_mode="ansi", **limit)
    assert type(envs[0]).__module__.startswith("moondeck") and envs[0].observation_space == envs[1].observation_space
    rng, endings = np.random.default_rng(0), np.zeros(2)
    assert_same(envs, lambda env: env.reset(seed=3))
    for step in range(110):
        masks = np.array(assert_same(envs, lambda env: env.call("action_masks")))
        actions = np.where(rng.random(5) < 0.1, masks.argmin(1), random_legal(masks, rng))
        _, _, terminated, truncated, _ = assert_same(envs, lambda env, actions=actions: env.step(actions))
        endings += terminated.sum(), truncated.sum()
        if mode == AutoresetMode.DISABLED and (ended := terminated | truncated).any():
            assert_same(envs, lambda env, ended=ended: env.reset(options={"reset_mask": ended}))
        if step % 11 == 0:
            assert_same(envs, stories)
        if step == 100:
            assert_same(envs, lambda env: env.reset())
            assert_same(envs, lambda env: env.render())
    assert endings.all()


def test_resets_with_seed_lists_and_states_equal_sync_vector_env(solo):
    envs, state = pair(solo, AutoresetMode.NEXT_STEP, 3), mid_game(solo)
    assert_same(envs, lambda env: env.reset(seed=[7, 7, 9]))
    assert_same(envs, lambda env: env.reset(seed=[None, 1, None]))
    assert_same(envs, lambda env: env.reset(options={"state": state, "reset_mask": np.array([True, False, True])}))
    for _ in range(3):
        assert_same(envs, lambda env: env.step(np.array(env.call("action_masks")).argmax(1)))
    assert assert_same(envs, stories)[0][1][: len(state.history)] == state.history
    assert_same(envs, lambda env: env.reset())


def test_bad_steps_raise_and_move_no_game(solo):
    env = gymnasium.make_vec(solo.id, 2, illegal="raise", autoreset_mode="disabled", max_steps=1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step([0, 0])
    masks = env.reset(seed=1)[1]["action_mask"]
    for bad, cause in ((masks[1].argmin(), "not legal"), (-1, "outside the space")):
        with pytest.raises(moondeck.IllegalActionError, match=f"game 1: .*{cause}"):
            env.step([masks[0].argmax(), bad])
    assert env.step(masks.argmax(1))[3].all()
    with pytest.raises(gymnasium.error.ResetNeeded, match="reset_mask"):
        env.step([0, 0])


def test_a_copy_goes_on_alike(solo):
    env = gymnasium.make_vec(solo.id, 3, max_steps=2)
    env.reset(seed=1)
    envs = (env, copy.deepcopy(env))
    for _ in range(6):
        assert_same(envs, lambda env: env.step(env.action_masks().argmax(1)))


@pytest.mark.parametrize("context", START_METHODS)
def test_async_workers_find_the_id_and_give_masks(context):
    solo = moondeck.load("solitaire")
    env = gymnasium.make_vec(f"moondeck:{solo.id}", 2, "async", vector_kwargs={"context": context})
    try:
        envs = (env, gymnasium.make_vec(solo.id, 2))
        assert_same(envs, lambda env: env.reset(seed=1))
        assert_same(envs, lambda env: env.step(np.argmax(env.call("action_masks"), 1)))
    finally:
        env.close()
