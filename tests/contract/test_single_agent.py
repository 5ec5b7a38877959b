import copy
import pickle
import random
import threading
import warnings
from itertools import islice

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import moondeck
import moondeck_agents
from moondeck_agents import single_agent
from tests.contract.test_gymnasium import MODES, play_out
from tests.contract.test_leaks import scrambled_pairs
from tests.play import illegal_action, mid_game

OUTSIDE = f"{__name__}:Outsider"


class Outsider:
    """Plays at random, and insists on what an outside agent is promised."""

    built = 0

    def __init__(self, game, seed=None):
        Outsider.built += 1
        self.rng, self.seat = random.Random(seed), None

    def reset(self, player):
        self.seat = player

    def act(self, state):
        assert state.player == self.seat and state.seed is None and state.history == []
        return state.action_name(self.rng.choice(state.legal_actions()))


def episode(env, seed=None):
    first = env.reset(seed=seed)
    return first, play_out(env, first[1], np.random.default_rng(0))


@pytest.mark.parametrize("mode", MODES)
def test_gymnasiums_checker_passes(several_with, mode):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", moondeck.IllegalActionWarning)
        warnings.filterwarnings("ignore", ".*not having a spec")
        check_env(single_agent(several_with(obs_mode=mode, render_mode="ansi")))


def test_a_step_is_the_seats_view_and_all_that_it_was_paid_since_its_move(several_with):
    game = several_with(reward="shaped", illegal="raise")
    env = single_agent(game, "random")
    for seed in range(4):
        first, steps = episode(env, seed)
        state, views, rewards = game.new_state(env.game_state.seed), [], []
        for action in env.game_state.history:
            if state.player == env.seat:
                views.append((state.observation(env.seat), state.legal_actions()))
                rewards.append(0.0)
            state.apply(action)
            if rewards:
                rewards[-1] += state._reward[env.seat]
        views.append((state.observation(env.seat), [0]))
        np.testing.assert_equal([(s[0], np.flatnonzero(s[-1]["action_mask"])) for s in (first, *steps)], views)
        assert [step[1] for step in steps] == pytest.approx(rewards, abs=1e-5)
        assert (steps[-1][3], steps[-1][4]["is_success"]) == (state.is_truncated, state.returns()[env.seat] > 0)


def test_the_learner_gets_every_seat_or_always_its_role(several):
    env, seats = single_agent(several, "random"), set()
    for seed in range(12 * several.num_players):
        env.reset(seed=seed)
        seats.add(env.seat)
    assert seats == set(range(several.num_players))
    for role in {role for seed in range(5) for role in several.new_state(seed).roles()}:
        env = single_agent(several, "random", role=several.role_names[role].upper())
        for seed in range(5):
            env.reset(seed=seed)
            assert env.game_state.player == env.seat and env.game_state.roles()[env.seat] == role


@pytest.mark.parametrize("opponents", ["random", "heuristic", OUTSIDE, Outsider(None, seed=1)])
def test_a_seeded_reset_repeats_exactly(several_with, opponents):
    env = single_agent(several_with(max_steps=40), opponents)
    runs = [[episode(each, 3), episode(each)] for each in (env, env, single_agent(env.game, opponents))]
    np.testing.assert_equal(runs[1:], runs[:1] * 2)


def test_outside_agents_last_from_game_to_game(several_with):
    env = single_agent(several_with(max_steps=40), OUTSIDE)
    before = Outsider.built
    for seed in (1, None, None):
        episode(env, seed)
    assert Outsider.built - before == env.game.num_players


def test_the_users_own_agent_is_not_reseeded(several):
    agent = moondeck_agents.load("random", several, seed=1)
    before = agent.generator.tobytes()
    episode(single_agent(several, agent), 1)
    assert agent.generator.tobytes() == before


@pytest.mark.parametrize("opponents", ["heuristic", OUTSIDE])
@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_keeps_its_game_its_opponents_and_its_future(several_with, opponents, copier):
    env = single_agent(several_with(max_steps=40, obs_mode="dict"), opponents)
    _, info = env.reset(seed=2)
    futures = [(play_out(each, info, np.random.default_rng(0)), episode(each)) for each in (env, copier(env))]
    np.testing.assert_equal(*futures)


def test_the_hundredth_illegal_action_forfeits(several):
    env = single_agent(several, "random")
    _, info = env.reset(seed=1)
    history = env.game_state.history
    with pytest.warns(moondeck.IllegalActionWarning, match="100th") as caught:
        steps = [env.step(illegal_action(info["action_mask"])) for _ in range(100)]
    assert len(caught) == 1 and env.game_state.history == history
    assert [step[1:4] for step in steps] == [(0, False, False)] * 99 + [(-1, True, False)]
    assert several.end_reasons[steps[-1][4]["end_reason"]] == "forfeit"
    assert np.flatnonzero(env.action_masks()).tolist() == [0]


def test_a_chosen_state_seats_the_learner_as_its_mover_and_leaks_nothing(several_with):
    game = several_with(obs_mode="features")
    env = single_agent(game, "random")
    pairs = (pair for pair in scrambled_pairs(game, seeds=[2]) if pair[0] == pair[1].player and not pair[1].is_terminal)
    for seat, state, other in islice(pairs, 60):
        np.testing.assert_equal(env.reset(options={"state": state}), env.reset(options={"state": other}))
        assert env.seat == seat


def test_a_learner_that_can_never_move_is_an_error(with_test_games):
    game = moondeck.load("duel", max_steps=1)
    env = single_agent(game, "random", role="second")
    with pytest.raises(ValueError, match=r"'second' got no move in 1,000 deals.*max_steps=1"):
        env.reset(seed=1)
    with pytest.raises(ValueError, match="'second' gets no move in the game that follows from this state"):
        env.reset(options={"state": mid_game(game, steps=0)})


def test_an_opponents_illegal_move_is_blamed_on_it_and_needs_a_reset(with_test_games):
    game = moondeck.load("duel")
    env = single_agent(game, moondeck_agents.from_policy(lambda observation, mask: 0, game), role="first")
    env.reset(seed=1)
    with pytest.raises(moondeck.IllegalActionError, match="the opponent PolicyFunction in seat 1"):
        env.step(1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)


def test_bad_arguments_name_their_cause(several):
    solitaire, locked = moondeck.load("solitaire"), Outsider(several)
    locked.lock = threading.Lock()
    for call, message in [
        (lambda: single_agent(several, role="jester"), f"unknown role 'jester'.*{', '.join(several.role_names)}"),
        (lambda: single_agent(several, "heurstic"), "Did you mean 'heuristic'"),
        (lambda: single_agent(several, 3), "needs a method act"),
        (lambda: single_agent(several, locked).reset(), "cannot be copied for each seat"),
        (lambda: single_agent(several, moondeck_agents.load("random", solitaire)), "is of the game 'solitaire'"),
        (lambda: single_agent(several.name), "expected a game"),
        (lambda: single_agent(solitaire), "has one player"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
