import copy
import pickle
import warnings
from collections import Counter
from itertools import islice

import gymnasium
import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test, state_test

import moondeck
from moondeck.engine.chance import episode_seed
from tests.contract.test_leaks import scrambled_pairs
from tests.play import effort, illegal_action, mid_game, novelty, random_legal, walk

MODES = ["vector", "dict", "features"]
each_kind = pytest.mark.parametrize("kind", ["aec", "parallel"])


def mover(env):
    return env.possible_agents[env.unwrapped.game_state.player]


def legal_mask(env):
    return np.isin(np.arange(env.game.num_actions), env.game_state.legal_actions())


def report(env):
    return (
        {agent: env.observe(agent) for agent in env.agents},
        env.rewards,
        env.terminations,
        env.truncations,
        env.infos,
    )


def begin(env, **arguments):
    """Either kind's reset, as observations and infos."""
    return env.reset(**arguments) or report(env)[::4]


def move(env, action):
    """Either kind's step, in the parallel form."""
    if isinstance(env, pettingzoo.ParallelEnv):
        return env.step(dict.fromkeys(env.agents, 0) | {mover(env): action})
    env.step(action)
    return report(env)


def play_on(env, most=10**6):
    steps, rng = [], np.random.default_rng(0)
    while not env.game_state.is_terminal and len(steps) < most:
        steps.append(move(env, random_legal(legal_mask(env), rng)))
    return steps


@pytest.mark.parametrize("mode", MODES)
def test_pettingzoos_checkers_pass(zoo, mode):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", moondeck.IllegalActionWarning)
        warnings.filterwarnings("ignore", "reset ignores the unknown option 'options'")
        if zoo("aec").possible_agents[-1] == "zombies":  # a side with one player is named for the side
            warnings.filterwarnings("ignore", "We recommend agents to be named")
        api_test(zoo("aec", obs_mode=mode), num_cycles=100)
        parallel_api_test(zoo("parallel", obs_mode=mode), num_cycles=50)
        seed_test(lambda: zoo("aec", obs_mode=mode), num_cycles=10)
        parallel_seed_test(lambda: zoo("parallel", obs_mode=mode), num_cycles=10)
        state_test(zoo("aec", obs_mode=mode), zoo("parallel", obs_mode=mode))


@each_kind
@pytest.mark.parametrize("mode", MODES)
def test_an_episode_is_the_game_of_its_seed_and_only_the_mover_sees_its_moves(several, zoo, kind, mode):
    env = zoo(kind, obs_mode=mode, render_mode="ansi")
    observations, infos = begin(env, seed=5)
    assert env.agents == env.possible_agents and len(set(env.agents)) == several.num_players
    is_new = novelty()
    for state in walk(several, 5):
        if state.history:
            observations, rewards, terminations, truncations, infos = move(env, state.history[-1])
            assert list(rewards.values()) == state.returns()
            assert set(truncations.values()) == {state.is_truncated}
            assert set(terminations.values()) == {state.is_terminal and not state.is_truncated}
        if not is_new(state):
            continue
        assert env.render() == state.text(state.player) and np.array_equal(env.state(), state.global_state())
        assert kind == "parallel" or state.is_terminal or env.agent_selection == mover(env)
        for seat, agent in enumerate(env.possible_agents):
            seen, info, legal = observations[agent], dict(infos[agent]), state.legal_actions() * (seat == state.player)
            vector, mask = (seen, info.pop("action_mask")) if mode == "vector" else list(seen.values())[:2]
            assert np.array_equal(vector, state.observation(seat))
            assert mask.dtype == np.int8 and np.flatnonzero(mask).tolist() == (legal or [0])
            assert info.pop("stats", None) == (state.stats(seat) if state.is_terminal else None)
            assert info == {
                "illegal_action": 0,
                "is_success": state.returns()[seat] > 0,
                "end_reason": state.end_reason,
            }
            if mode == "features":
                assert seen["action_ids"][seen["action_ids"] >= 0].tolist() == (legal or [0])
                assert not legal or np.array_equal(seen["action_features"][: len(legal)], state.action_features())
                assert not seen["action_features"][len(legal) :].any()
    assert all(observations[agent] in env.observation_space(agent) for agent in env.possible_agents)


@pytest.mark.parametrize("reward", ["win", "shaped"])
def test_rewards_and_last_agree_and_pay_every_agent(zoo, reward):
    env, rng = zoo("aec", reward=reward), np.random.default_rng(0)
    for seed in range(5):
        env.reset(seed=seed)
        by_rewards, by_last, retired = Counter(), Counter(), []
        for agent in env.agent_iter():
            observation, owed, terminated, truncated, _ = env.last()
            by_last[agent] += owed
            retired += [agent] * (terminated or truncated)
            env.step(None if terminated or truncated else random_legal(observation["action_mask"], rng))
            by_rewards.update(env.rewards)
        assert retired == env.possible_agents and dict(by_last) == pytest.approx(dict(by_rewards))
        assert reward == "shaped" or [by_last[agent] for agent in retired] == env.game_state.returns()


def test_no_observation_or_info_leaks(several, zoo):
    envs, differing = [zoo(kind, obs_mode=mode) for kind in ("aec", "parallel") for mode in MODES], 0
    stride = 11 if several.num_players > 3 else effort(3, 1)  # a prime, so that every seat comes up
    for seat, state, other in islice(scrambled_pairs(several, seeds=[2]), 0, None, stride):
        for env in () if state.is_terminal else envs:
            views = [
                [part[env.possible_agents[seat]] for part in begin(env, options={"state": s})] for s in (state, other)
            ]
            np.testing.assert_equal(*views)
            differing += state.to_dict() != other.to_dict()
    assert differing


@each_kind
def test_seeds_give_the_series_that_gymnasium_gets(several, zoo, kind):
    env, seeds = zoo(kind), []
    for seed in (7, None, None, 7):
        env.reset(seed=seed)
        play_on(env, 5)
        seeds.append(env.game_state.seed)
        assert several.replay(seeds[-1], env.game_state.history).to_dict() == env.game_state.to_dict()
    assert seeds == [episode_seed(7, number) for number in (0, 1, 2, 0)]


@each_kind
def test_max_cycles_is_the_step_cap(several, zoo, kind):
    options = {name: value for name, value in several.options.items() if name != "max_steps"}
    env = pettingzoo.make(kind, several.id, max_cycles=2, **options)
    env.reset(seed=1)
    _, (_, rewards, terminations, truncations, infos) = play_on(env)
    assert not any(rewards.values()) and not any(terminations.values()) and all(truncations.values())
    assert several.end_reasons[infos[env.possible_agents[0]]["end_reason"]] == "step_cap"
    with pytest.raises(ValueError, match="another name for max_steps"):
        zoo(kind, max_cycles=2)


@each_kind
def test_a_seats_hundredth_illegal_action_forfeits_and_none_counts_toward_the_cap(several, zoo, kind):
    env = zoo(kind, max_steps=5)
    for warned in (1, 0):  # the count starts again in each game
        env.reset(seed=1)
        offender = mover(env)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            *ignored, last = [move(env, illegal_action(legal_mask(env))) for _ in range(100)]
        assert [warning.category for warning in caught] == [moondeck.IllegalActionWarning] * warned
        assert env.game_state.history == []
        assert not any(any(part.values()) for step in ignored for part in step[1:4])
        assert [agent for agent, info in ignored[0][4].items() if info["illegal_action"]] == [offender]
        observations, rewards, terminations, truncations, infos = last
        assert rewards[offender] == -1 and list(rewards.values()) == env.game_state.returns()
        assert [info["is_success"] for info in infos.values()] == [reward == 1 for reward in rewards.values()]
        assert env.game_state.legal_actions() == [] and "forfeited" in env.game_state.text(0)
        assert all(terminations.values()) and not any(truncations.values())
        assert {info["end_reason"] for info in infos.values()} == {env.game_state.end_reason}
        assert several.end_reasons[env.game_state.end_reason] == "forfeit"
        assert np.flatnonzero(observations[offender]["action_mask"]).tolist() == [0]


@pytest.mark.filterwarnings("ignore::moondeck.IllegalActionWarning")
def test_each_seat_has_its_own_count_of_illegal_actions(zoo):
    env, rng, offenders = zoo("aec"), np.random.default_rng(0), set()
    env.reset(seed=1)
    while len(offenders) < 2:
        for _ in range(0 if mover(env) in offenders else 99):
            env.step(illegal_action(legal_mask(env)))
        offenders.add(mover(env))
        assert not any(env.terminations.values())
        env.step(random_legal(legal_mask(env), rng))


@pytest.mark.filterwarnings("ignore::moondeck.IllegalActionWarning")
def test_last_tells_the_mover_of_an_ignored_action_once(zoo):
    env = zoo("aec")
    env.reset(seed=1)
    env.step(illegal_action(legal_mask(env)))
    assert env.last()[4] == {"illegal_action": True, "is_success": False, "end_reason": 0} == env.infos[mover(env)]
    env.step(env.game_state.legal_actions()[0])
    assert not env.last()[4]["illegal_action"]


@each_kind
def test_an_unknown_reset_option_is_blamed_on_the_callers_line(zoo, kind):
    with pytest.warns(UserWarning, match="'stat'. Did you mean 'state'") as caught:
        zoo(kind).reset(options={"stat": None})
    assert [warning.filename for warning in caught] == [__file__]


def test_a_waiting_agent_that_does_not_pass_is_told_and_holds_nothing_up(zoo):
    lenient, strict = zoo("parallel"), zoo("parallel", illegal="raise")
    for env in (lenient, strict):
        env.reset(seed=1)
    first, action = mover(lenient), lenient.game_state.legal_actions()[0]
    actions = dict.fromkeys(lenient.agents, 1) | {first: action}
    with pytest.warns(moondeck.IllegalActionWarning, match="is not to move"):
        infos = lenient.step(actions)[4]
    assert [agent for agent in infos if not infos[agent]["illegal_action"]] == [first]
    with pytest.raises(moondeck.IllegalActionError, match="is not to move"):
        strict.step(actions)
    strict.step({first: action})
    assert lenient.game_state.history == strict.game_state.history == [action]


@each_kind
def test_bad_actions_raise_and_change_nothing(zoo, kind):
    env = zoo(kind, illegal="raise")
    env.reset(seed=1)
    for action in (-1, 10**30, 1.5, "pass", None, True, [1, 2]):
        with pytest.raises(moondeck.IllegalActionError, match="outside the space"):
            move(env, action)
    with pytest.raises(moondeck.IllegalActionError, match="not legal now"):
        move(env, illegal_action(legal_mask(env)))
    assert env.game_state.history == []


def test_calls_out_of_order_name_their_cause(zoo):
    aec, parallel = zoo("aec", illegal="raise", max_steps=1), zoo("parallel", illegal="raise", max_steps=1)
    for call in (aec.last, aec.agent_iter, aec.state, lambda: aec.step(0), lambda: parallel.step({})):
        with pytest.raises(gymnasium.error.ResetNeeded):
            call()
    for env in (aec, parallel):
        env.reset(seed=1)
    for actions, message in (([0], "dict of actions"), ({}, "is to move"), ({"player_99": 0}, "unknown agent")):
        with pytest.raises(ValueError, match=message):
            parallel.step(actions)
    with pytest.raises(ValueError, match=f"Choose from: {', '.join(aec.possible_agents)}"):
        aec.observe(0)
    for env in (aec, parallel):
        play_on(env)
    with pytest.raises(ValueError, match=f"only action of {aec.possible_agents[0]} is None"):
        aec.step(0)
    for _ in aec.agent_iter():
        aec.step(None)
    for call in (lambda: aec.step(None), lambda: parallel.step({})):
        with pytest.raises(moondeck.IllegalActionError, match="call reset"):
            call()


@each_kind
@pytest.mark.parametrize("mode", MODES)
def test_each_call_returns_fresh_objects(several, zoo, kind, mode):
    env, rng = zoo(kind, obs_mode=mode, reward="shaped", max_steps=3), np.random.default_rng(0)
    given = [begin(env, seed=1)]
    kept = [copy.deepcopy(given[-1])]
    for _ in range(3):
        given.append(move(env, random_legal(legal_mask(env), rng)))
        kept.append(copy.deepcopy(given[-1]))
    for _ in env.agent_iter() if kind == "aec" else ():
        env.step(None)
    env.reset(seed=2)
    np.testing.assert_equal(given, kept)
    masks = [part["action_mask"] for step in given for part in step[-1 if mode == "vector" else 0].values()]
    assert len(set(map(id, masks))) == 4 * several.num_players


@each_kind
@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_keeps_its_options_its_game_and_its_future(zoo, kind, copier):
    env = zoo(kind, reward="shaped", obs_mode="vector")
    env.reset(seed=1)
    play_on(env, 3)
    twin = copier(env)
    futures = [(play_on(each, 20), begin(each), begin(each, seed=3)) for each in (env, twin)]
    np.testing.assert_equal(*futures)
    assert futures[1][0] and twin.unwrapped.game.options == env.unwrapped.game.options


@each_kind
def test_reset_starts_from_a_copy_of_a_chosen_state(several, zoo, kind):
    env, state = zoo(kind), mid_game(several, steps=3)
    observations, _ = begin(env, options={"state": state})
    assert np.flatnonzero(observations[mover(env)]["action_mask"]).tolist() == state.legal_actions()
    assert kind == "parallel" or env.agent_selection == env.possible_agents[state.player]
    play_on(env, 1)
    assert len(state.history) == 3 and env.game_state.history[:-1] == state.history


def test_gymnasium_refuses_several_players_and_says_where_to_go(several):
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(ValueError, match=r"several players.*pettingzoo\.make.*single_agent"):
            make(several.id, **several.options)


@each_kind
def test_pettingzoo_refuses_a_game_for_one_and_says_where_to_go(solo, kind):
    if solo.engine.spec.seats_several:
        pytest.skip("it also seats several, so PettingZoo takes any number")
    with pytest.raises(ValueError, match=r"one player.*gymnasium\.make"):
        pettingzoo.make(kind, solo.id, **solo.options)


@each_kind
@pytest.mark.parametrize("moves", [0, 3])
def test_copies_that_fill_a_vector_deal_games_of_their_own(zoo, kind, moves):
    env = zoo(kind)
    env.reset(seed=1)
    play_on(env, moves)
    copies = [pickle.loads(pickle.dumps(env)) for _ in range(5)]
    going_on = copies.pop()
    for each in copies:
        each.reset()
    assert len({each.game_state.seed for each in copies}) == 4 and copies[0].game_state.seed == episode_seed(1, 1)
    np.testing.assert_equal(*((play_on(each, 2), begin(each)) for each in (env, going_on)))


def test_an_ending_survives_being_overlaid_with_the_next_resets_info(zoo):
    env = zoo("parallel", max_steps=2)
    env.reset(seed=1)
    ending, after = play_on(env)[-1][4], env.reset()[1]
    for agent, info in ending.items():
        assert info["end_reason"] > 0 and {**info, **after[agent]} == info
        assert [after[agent][key] for key in info if key != "stats"] == [False, False, 0] and "stats" in info


@each_kind
def test_np_random_follows_the_seed(zoo, kind):
    env, draws = zoo(kind), []
    assert isinstance(env.np_random, np.random.Generator)
    for seed in (1, 1, 2):
        env.reset(seed=seed)
        draws.append(env.np_random.random())
    assert draws[0] == draws[1] != draws[2]
