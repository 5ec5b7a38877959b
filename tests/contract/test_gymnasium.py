import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import moondeck
from tests.play import mid_game, random_legal, walk

MODES = ["vector", "dict", "features"]


def play_out(env, info, rng):
    steps = []
    while not steps or not any(steps[-1][2:4]):
        steps.append(env.step(random_legal(info["action_mask"], rng)))
        info = steps[-1][4]
    return steps


@pytest.mark.parametrize("mode", MODES)
def test_gymnasiums_checker_passes(make, mode):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", moondeck.IllegalActionWarning)
        check_env(make(obs_mode=mode, render_mode="ansi").unwrapped)


@pytest.mark.parametrize("mode", MODES)
def test_an_episode_is_the_game_of_its_seed(solo, make, mode):
    env = make(obs_mode=mode, render_mode="ansi")
    (observation, info), reward, terminated, truncated = env.reset(seed=5), 0, False, False
    for state in walk(solo, 5):
        if state.history:
            observation, reward, terminated, truncated, info = env.step(state.history[-1])
        legal = state.legal_actions() or [0]
        assert observation in env.observation_space and env.render() == state.text(0)
        assert np.array_equal(observation if mode == "vector" else observation["observation"], state.observation(0))
        assert (reward, terminated, truncated) == (state.returns()[0], state.is_terminal, False)
        masks = [info.pop("action_mask"), env.get_wrapper_attr("action_masks")()]
        for mask in masks + ([] if mode == "vector" else [observation["action_mask"]]):
            assert mask.dtype == np.int8 and np.flatnonzero(mask).tolist() == legal
            assert env.action_space.sample(mask) in legal
        assert info.pop("stats", None) == (state.stats(0) if state.is_terminal else None)
        assert info == {"illegal_action": 0, "is_success": reward > 0, "end_reason": state.end_reason}
        if mode == "features":
            assert [action for action in observation["action_ids"] if action >= 0] == legal
            assert np.array_equal(observation["action_features"][: len(state.legal_actions())], state.action_features())


def test_each_call_returns_fresh_arrays(make):
    env = make(obs_mode="features")
    first = env.reset(seed=1)
    kept = copy.deepcopy(first)
    play_out(env, first[1], np.random.default_rng(0))
    np.testing.assert_equal(first, kept)


def test_any_episode_replays_from_its_own_seed(solo, make):
    env, rng, seeds = make(), np.random.default_rng(0), set()
    env.reset(seed=1)
    for _ in range(4):
        last = play_out(env, env.reset()[1], rng)[-1]
        state = env.unwrapped.game_state
        assert np.array_equal(solo.replay(state.seed, state.history).observation(0), last[0])
        seeds.add(state.seed)
    assert len(seeds) == 4


def test_ignored_actions_warn_once_and_run_into_the_step_cap(solo, make):
    env = make(max_steps=5)
    first, info = env.reset(seed=1)
    with pytest.warns(moondeck.IllegalActionWarning, match="not given the mask") as caught:
        steps = [env.step(info["action_mask"].argmin()) for _ in range(5)]
    assert len(caught) == 1 and env.unwrapped.game_state.history == []
    assert [step[1:4] for step in steps] == [(0, False, False)] * 4 + [(0, False, True)]
    assert all(np.array_equal(step[0], first) for step in steps[:-1])
    assert all(step[4]["illegal_action"] for step in steps) and env.unwrapped.game_state.is_truncated
    assert solo.end_reasons[steps[-1][4]["end_reason"]] == "step_cap"
    assert np.flatnonzero(steps[-1][4]["action_mask"]).tolist() == [0]


def test_a_strict_environment_raises(make):
    env = make(illegal="raise")
    _, info = env.reset(seed=1)
    with pytest.raises(moondeck.IllegalActionError, match="not legal now"):
        env.step(info["action_mask"].argmin())
    play_out(env, info, np.random.default_rng(0))
    with pytest.raises(moondeck.IllegalActionError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize("action", [-1, 10**6, 10**30, 1.5, "draw", None, True, [1, 2]])
def test_an_action_outside_the_space_always_raises(make, action):
    env = make().unwrapped
    env.reset(seed=1)
    with pytest.raises(moondeck.IllegalActionError, match="outside the space"):
        env.step(action)


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_keeps_its_options_its_game_and_its_future(make, copier):
    env = make(max_steps=9, reward="shaped", obs_mode="dict")
    info = env.step(env.reset(seed=2)[1]["action_mask"].argmax())[4]
    twin = copier(env)
    futures = [
        (play_out(each, info, np.random.default_rng(0)), each.reset(), each.reset(seed=3)) for each in (env, twin)
    ]
    np.testing.assert_equal(*futures)
    assert len(futures[1][0]) == 8 and twin.unwrapped.game.options == env.unwrapped.game.options


def test_reset_starts_from_a_copy_of_a_chosen_state(solo, make):
    env, state = make(reward="shaped"), mid_game(solo)
    observation, info = env.reset(options={"state": state})
    assert np.array_equal(observation, state.observation(0))
    play_out(env, info, np.random.default_rng(0))
    assert len(state.history) == 4 and env.unwrapped.game_state.history[:4] == state.history


def test_an_unknown_reset_option_only_warns(make):
    env = make()
    with pytest.warns(UserWarning, match="'stat'. Did you mean 'state'"):
        np.testing.assert_equal(env.reset(seed=1, options={"stat": 1}), env.reset(seed=1))


def test_the_id_sets_no_time_limit_of_its_own(solo):
    assert gymnasium.spec(solo.id).max_episode_steps is None
