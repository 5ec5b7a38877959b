"""The batched runner's public faces, held to single states played by the rules."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import SyncVectorEnv

import moondeck
from moondeck.engine.chance import FOR_BATCH, derived_seed, episode_seed
from moondeck_agents import Match, make_sb3_env, make_vec, single_agent
from tests.contract.test_single_agent import OUTSIDE
from tests.play import half_a_game, random_legal


def sampled(views):
    return views.choose(views.move_ids % 3)


class Sampler:
    def act_many(self, views):
        return sampled(views)


class Table:
    """One table of a match in which the caller has every seat, as a state."""

    def __init__(self, game, seed, number):
        self.game, self.first_seed, self.games = game, derived_seed(seed, number, FOR_BATCH), 0
        self.deal()

    def deal(self):
        self.state, self.games = self.game.new_state(episode_seed(self.first_seed, self.games)), self.games + 1
        self.owed = {}  # by the seats that have decided
        self.play_forced()
        if self.state.is_terminal:
            self.deal()

    def play(self, action):
        self.state.apply(action)
        self.owed = {seat: owed + self.state._reward[seat] for seat, owed in self.owed.items()}

    def play_forced(self):
        while len(legal := self.state.legal_actions()) == 1:
            self.play(legal[0])


def test_views_and_outcomes_are_those_of_states_that_play_the_same_moves(plain_game):
    game = moondeck.load(plain_game.name, reward="shaped", max_steps=min(half_a_game(plain_game) + 6, 40))
    match, tables, players = Match(game, 2, seed=5), [Table(game, 5, k) for k in range(2)], game.num_players
    for _ in range(45):
        views, deals = match.views(), [match.get_deal(k) for k in range(2)]
        outcome = match.step(actions := sampled(views))
        for row, table in enumerate(tables):  # the views are read after the step, which must not change them
            state, slots = table.state, slice(row * players, (row + 1) * players)
            legal, seat = state.legal_actions(), state.player
            assert (views.player[row], views.slot[row]) == (seat, row * players + seat)
            assert views.is_first[row] == (seat not in table.owed) and views.num_slots == 2 * players
            assert deals[row] == {"seed": state.seed}
            assert np.array_equal(views.observation[row], state.observation(seat))
            assert np.flatnonzero(views.action_mask[row]).tolist() == legal
            assert views.action_ids[row].tolist() == legal + [-1] * (game.max_legal_actions - len(legal))
            assert np.array_equal(views.action_features[row, : len(legal)], state.action_features())
            assert not views.action_features[row, len(legal) :].any()
            table.owed[seat] = 0
            table.play(actions[row])
            table.play_forced()
            ended = [each in table.owed and state.is_terminal for each in range(players)]
            paid = [table.owed.get(k, 0) if ended[k] or k == state.player else 0 for k in range(players)]
            assert outcome.reward[slots] == pytest.approx(paid, abs=1e-5)
            assert outcome.truncated[slots].tolist() == [each and state.is_truncated for each in ended]
            assert outcome.terminated[slots].tolist() == [each and not state.is_truncated for each in ended]
            for each in np.flatnonzero(ended).tolist():
                assert np.array_equal(outcome.final_observation[slots][each], state.observation(each))
                assert outcome.won[slots][each] == (each in state.winners())
                assert outcome.role[slots][each] == state.roles()[each]
                assert outcome.stats[slots][each].tolist() == list(state.stats(each).values())
            if state.is_terminal:
                table.deal()
    assert min(table.games for table in tables) > 1


def course(match, tables, steps=30):
    """Of the first tables alone."""
    slots, seen = tables * match.game.num_players, []
    for _ in range(steps):
        views = match.views()
        seen.append([views.observation[:tables], views.noise[:tables]])
        outcome = match.step(sampled(views))
        seen.append([getattr(outcome, name)[:slots] for name in ("reward", "won", "truncated", "final_observation")])
    return seen


def test_a_tables_games_depend_on_neither_the_threads_nor_the_other_tables():
    game = moondeck.load("alien", max_steps=60)
    lineup = {"good": [None, "pretrained"], "bad": ["random", Sampler()], "alien": "heuristic", 0: None}
    sizes = [(3, 1), (70, 1), (70, 3)]
    first, *others = (course(Match(game, size, lineup, seed=1, threads=threads), 3) for size, threads in sizes)
    np.testing.assert_equal(others, [first] * 2)
    assert any(step[2].any() for step in first[1::2])
    with pytest.raises(AssertionError):
        np.testing.assert_equal(course(Match(game, 3, lineup, seed=2), 3), first)


def test_the_caller_gets_the_seats_that_are_none_and_no_others(with_mole):
    game = moondeck.load("mole")
    for role, name in enumerate(game.role_names):
        match, ended = Match(game, 20, dict.fromkeys(game.role_names, "random") | {name: None}, seed=1), 0
        for _ in range(6):
            views = match.views()
            assert (game.decode(views.observation)["is_mole"] == role).all() and len(views) == 20
            outcome = match.step(sampled(views))
            assert (outcome.role[outcome.terminated] == role).all()
            assert np.array_equal(outcome.reward, np.where(outcome.terminated, 2.0 * outcome.won - 1, 0))
            ended += outcome.terminated.sum()
        assert ended == 60  # each seat decides twice in a game


def test_with_no_seat_for_the_caller_a_step_is_a_game_at_each_table(with_mole):
    match = Match(moondeck.load("mole"), 5, ["heuristic", "random"], seed=1)
    for _ in range(2):
        assert len(match.views()) == 0
        outcome = match.step([])
        assert outcome.terminated.all() and outcome.role.reshape(5, 4).sum(1).tolist() == [1] * 5


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))])
def test_a_copy_of_a_match_plays_on_alike_and_a_copy_of_views_is_whole(copier):
    match = Match(moondeck.load("alien", max_steps=30), 2, {"good": None, "bad": OUTSIDE, "alien": "heuristic"}, 1)
    course(match, 2, 3)
    assert np.array_equal(copier(match.views()).action_features, match.views().action_features)
    np.testing.assert_equal(*(course(each, 2, 20) for each in (copier(match), match)))


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([1, 1], r"as shape \(3,\), not int64 of shape \(2,\)"),
        ([1.0, 1.0, 1.0], "not float64"),
        (None, "not None"),
        ([1, 1, 5], r"game 2: action 5 \(accuse \+3\) is not legal now"),
        ([1, -1, 1], "game 1: action -1 is not legal"),
    ],
)
def test_a_wrong_step_changes_nothing(with_mole, actions, message):
    match, twin = (Match(moondeck.load("mole"), 3, seed=1) for _ in range(2))
    with pytest.raises(moondeck.IllegalActionError, match=message):
        match.step(actions)
    np.testing.assert_equal(course(match, 3, 9), course(twin, 3, 9))


@pytest.mark.parametrize(
    ("lineup", "message"),
    [
        ({"crw": None}, "unknown role 'crw'.*Did you mean 'crew'"),
        ({"crew": None}, "leaves a seat empty: it has no agent for the role 'mole'"),
        ({"crew": None, "mole": []}, "length of a list of agents must be a whole number from 1"),
        ({"crew": None, "Crew": "random", "mole": None}, "names the role 'crew' twice"),
        ({4: None}, "a seat of the line-up must be a whole number from 0 to 3"),
        ([None, "heurstic"], "Did you mean 'heuristic'"),
        ([None, [None]], "needs a method act"),
        ([None, Sampler], "Sampler is a class: give an instance"),
    ],
)
def test_a_bad_lineup_is_refused_by_name(with_mole, lineup, message):
    with pytest.raises(ValueError, match=message):
        Match(moondeck.load("mole"), 3, lineup)


def test_the_weights_of_a_running_match_can_be_changed():
    game = moondeck.load("luna", mission="1-1,5-4", max_steps=3)
    match, first = Match(game, 8, seed=1), game.decode(game.new_state(1, mission="5-4").observation(0))["mission"]
    match.set_weights(mission={"1-1": 0, "5-4": 1})
    course(match, 8, 3)
    assert (game.decode(match.views().observation)["mission"] == first).all()
    for envs in (make_vec(game, 8), make_sb3_env(game, 8)):
        envs.set_weights(mission={"5-4": np.array(0.5)})
        seen = envs.reset()
        assert (game.decode(seen[0] if isinstance(seen, tuple) else seen)["mission"] == first).all()


@pytest.mark.parametrize(
    ("mode", "opponents"),
    [("NextStep", ["heuristic", "random", Sampler()]), ("SameStep", OUTSIDE), ("Disabled", "heuristic")],
    ids=["NextStep", "SameStep", "Disabled"],
)
def test_make_vec_equals_single_agents_side_by_side(several_with, several, mode, opponents):
    game = several_with(reward="shaped", obs_mode="features", max_steps=min(half_a_game(several) + 6, 30))
    ours = make_vec(game, 2, opponents=opponents, autoreset_mode=mode, threads=2)
    theirs = SyncVectorEnv([lambda: single_agent(game, opponents)] * 2, autoreset_mode=mode)
    runs = []
    for envs in (ours, theirs):
        steps, rng = [envs.reset(seed=3)], np.random.default_rng(0)
        for _ in range(32):
            steps.append(envs.step(random_legal(steps[-1][0]["action_mask"], rng)))
            if mode == "Disabled" and (ended := steps[-1][2] | steps[-1][3]).any():
                steps.append(envs.reset(options={"reset_mask": ended}))
        for info in (step[-1] for step in steps if "final_obs" in step[-1]):
            info["final_obs"] = list(info["final_obs"])
        rewards = [step[1] for step in steps if len(step) == 5]
        states = [(state.seed, state.history) for state in envs.call("game_state")]
        runs.append((rewards, [(step[0], *step[2:-1], step[-1]) for step in steps], states))
    np.testing.assert_allclose(runs[0][0], runs[1][0], atol=1e-5)
    np.testing.assert_equal(runs[0][1:], runs[1][1:])


@pytest.mark.parametrize("name", ["solitaire", "alien"])
def test_make_vecs_seed_gives_its_deals_until_a_reset_has_one(name):
    game = moondeck.load(name)
    deals = [make_vec(game, 4, seed=seed) for seed in (0, 0, 1)]
    for envs in deals:
        assert isinstance(envs, gymnasium.vector.VectorEnv) and envs.reset()[0].shape == (4, game.observation_size)
    first, again, other = ({state.seed for state in envs.call("game_state")} for envs in deals)
    assert first == again and len(first | other) == 8


def test_make_vec_gives_the_learner_its_role_and_needs_a_reset_after_an_opponents_error(with_mole):
    class Fickle:
        def act_many(self, views):
            return views.action_ids[:, 0] - 99 * broken

    game, broken = moondeck.load("mole"), False
    envs = make_vec(game, 6, opponents={"crew": Fickle()}, role="mole")
    observations, infos = envs.reset()
    assert game.decode(observations)["is_mole"].all()
    broken = True
    with pytest.raises(moondeck.IllegalActionError, match="Caused by the opponent Fickle in seat"):
        envs.step(infos["action_mask"].argmax(1))
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step(infos["action_mask"].argmax(1))
    broken = False
    assert game.decode(envs.reset()[0])["is_mole"].all()
