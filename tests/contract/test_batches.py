import copy
import pickle

import numpy as np
import pytest

import moondeck
import moondeck_agents
from tests.play import effort, mid_game, walk

OUTPUTS = [name for name, member in vars(moondeck.Batch).items() if hasattr(member, "needs") and "move_" not in name]


def everything(game, size=40, **options):
    return game.batch(size, **{"seed": 1, "features": True, "all_seats": True} | options)


def contents(batch):
    return {name: getattr(batch, name).tobytes() for name in OUTPUTS}


def assert_shows(batch, i, state):
    legal = state.legal_actions()
    assert batch.player[i] == state.player and batch.roles[i].tolist() == state.roles()
    assert np.array_equal(batch.observation[i], state.observation(state.player))
    assert np.array_equal(batch.global_state[i], state.global_state())
    assert np.flatnonzero(batch.action_mask[i]).tolist() == legal
    assert batch.action_ids[i].tolist() == legal + [-1] * (batch.action_ids.shape[1] - len(legal))
    assert np.array_equal(batch.action_features[i, : len(legal)], state.action_features())
    assert not batch.action_features[i, len(legal) :].any()


@pytest.mark.parametrize("max_steps", [5, 60])
def test_each_game_of_a_batch_is_the_single_game_of_its_seed(variant, max_steps):
    game = variant(max_steps=max_steps)
    batch, endings = everything(game, size := effort(2, 6)), 0
    states = [game.new_state(seed) for seed in batch.episode_seed]
    for _ in range(130):
        batch.step(actions := batch.random_actions())
        for i, state in enumerate(states):
            state.apply(actions[i])
            assert batch.truncated[i] == state.is_truncated
            assert batch.terminated[i] == (state.is_terminal and not state.is_truncated)
            assert batch.reward[i].tolist() == state.returns()
            if state.is_terminal:
                endings += 1
                assert np.array_equal(batch.final_observation[i], list(map(state.observation, range(game.num_players))))
                assert np.array_equal(batch.final_global_state[i], state.global_state())
                assert (batch.returns[i].tolist(), batch.final_roles[i].tolist()) == (state.returns(), state.roles())
                assert (batch.end_reason[i], batch.episode_length[i]) == (state.end_reason, len(state.history))
                states[i] = game.new_state(batch.episode_seed[i])
            assert_shows(batch, i, states[i])
    assert endings >= 2 * size


def test_a_long_random_run_stays_within_bounds(game):
    batch = everything(game, 256)
    for _ in range(effort(60, 400)):
        batch.step(batch.random_actions())
        assert batch.action_mask.any(axis=1).all()
        for numbers in (batch.observation, batch.action_features[batch.action_ids >= 0], batch.global_state):
            assert numbers.min() >= 0 and numbers.max() <= 1


@pytest.mark.parametrize("threads", [2, 5, 200])
def test_results_do_not_depend_on_threads(game, threads):
    one, many = everything(game, 101), everything(game, 101, threads=threads)
    for _ in range(effort(6, 40)):
        for batch in (one, many):
            batch.step(batch.random_actions())
        assert contents(one) == contents(many)


def test_an_interpreted_batch_is_the_same_byte_for_byte(variant):
    cap = effort(8, 40)
    ours, theirs = (everything(variant(jit=jit, reward="shaped", max_steps=cap), 2, threads=2) for jit in (True, False))
    for _ in range(2 * cap + 1):
        for batch in (ours, theirs):
            batch.step(batch.random_actions())
        assert contents(ours) == contents(theirs)


def test_an_illegal_action_raises_before_any_game_moves(game):
    batch = everything(game, threads=2)
    before, actions = contents(batch), batch.random_actions()
    for bad in (batch.action_mask[-1].argmin(), -1, -2, game.num_actions, 2**40):
        with pytest.raises(moondeck.IllegalActionError, match="game 39"):
            batch.step([*actions[:-1], bad])
    for bad in (actions[:-1], actions.astype(float), actions[:, None], None):
        with pytest.raises(ValueError, match="40 whole numbers"):
            batch.step(bad)
    assert contents(batch) == before


def test_editing_the_mask_makes_nothing_legal(game):
    batch = everything(game)
    illegal = batch.action_mask.argmin(axis=1)
    batch.action_mask[:] = 1
    with pytest.raises(moondeck.IllegalActionError):
        batch.step(illegal)


def test_random_actions_are_uniform(game):
    batch, state = everything(game, 500), game.new_state(1)
    batch.reset([1] * 500)
    drawn = np.concatenate([batch.random_actions() for _ in range(20)])
    actions, counts = np.unique(drawn, return_counts=True)
    assert actions.tolist() == state.legal_actions()
    assert counts == pytest.approx(len(drawn) / len(actions), rel=0.15)


def test_batches_share_no_deals_with_each_other_or_with_evaluation(variant):
    seeds = []
    for seed in (0, 1, 2, moondeck.evaluation_seeds(1)[0]):
        batch = everything(variant(max_steps=1), 200, seed=seed)
        for _ in range(5):
            seeds += batch.episode_seed.tolist()
            batch.step(batch.random_actions())
    assert len(set(seeds)) == len(seeds) and max(seeds) < min(moondeck.evaluation_seeds(10))


def test_states_go_in_and_out_as_copies(game):
    batch, state = everything(game, 3), mid_game(game)
    before = batch.observation.copy()
    assert [batch.get_state(i).seed for i in range(3)] == batch.episode_seed.tolist()
    batch.set_state(1, state)
    assert_shows(batch, 1, state)
    assert np.array_equal(batch.observation[[0, 2]], before[[0, 2]])
    taken = batch.get_state(1)
    batch.step(batch.random_actions())
    assert taken.seed is None
    assert taken.record.tobytes() == state.record.tobytes() == mid_game(game).record.tobytes()


def test_bad_states_and_seeds_are_refused(game):
    batch = everything(game, 3)
    before = contents(batch)
    *_, finished = walk(game, 1)
    stranger = moondeck.load("solitaire" if game.name == "duel" else "duel").new_state(1)
    for cause, i, state in [
        ("over", 0, finished),
        ("of the game", 0, stranger),
        ("index", 3, mid_game(game)),
        ("expected", 0, "x"),
    ]:
        with pytest.raises(ValueError, match=cause):
            batch.set_state(i, state)
    for seeds in ([1, 2], [1, 2, -3], [1, 2, 0.5], 7, None, np.array(7), [[1], [2], [3]]):
        with pytest.raises(ValueError, match="seed"):
            batch.reset(seeds)
    assert contents(batch) == before


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copied_batch_has_the_same_future(game, copier):
    batch = everything(game, threads=2)
    batch.step(batch.random_actions())
    twin = copier(batch)
    for each in (batch, twin):
        for _ in range(50):
            each.step(each.random_actions())
    assert contents(batch) == contents(twin)


def test_the_heuristic_plays_a_batch_as_it_plays_a_state(shipped_game):
    batch = shipped_game.batch(size := effort(2, 8), seed=1)
    interpreted = moondeck.load(shipped_game.name, **shipped_game.options, jit=False)
    agents = [moondeck_agents.load("heuristic", game) for game in (shipped_game, shipped_game, interpreted)]
    twin = interpreted.batch(size, seed=1)
    for _ in range(60):
        actions = agents[0].act_batch(batch)
        assert actions.tolist() == [agents[1].act(batch.get_state(i)) for i in range(size)]
        assert agents[2].act_batch(twin).tolist() == actions.tolist()
        batch.step(actions)
        twin.step(actions)


@pytest.mark.parametrize("name", ["action_features", "episode_seed"])
def test_an_array_that_a_step_rewrites_only_in_part_cannot_be_written(solo, name):
    batch = solo.batch(4, seed=1, features=True)
    kept = getattr(batch, name)
    with pytest.raises(ValueError, match="read-only"):
        kept[:] = 1
    batch.step(batch.random_actions())
    assert np.array_equal(kept, getattr(batch, name)) and not batch.action_features[batch.action_ids < 0].any()


def test_what_is_written_to_any_other_array_is_gone_after_a_step(solo):
    names = ["observation", "action_mask", "player", "action_ids", "roles", "global_state", "reward", "returns"]
    names += ["terminated", "truncated", "end_reason", "episode_length"]
    clean, spoilt = (solo.batch(4, seed=1, features=True, all_seats=True) for _ in range(2))
    for name in names:
        getattr(spoilt, name)[:] = 1
    for batch in (clean, spoilt):
        batch.step(batch.random_actions())
    np.testing.assert_equal(*([getattr(batch, name) for name in names] for batch in (clean, spoilt)))
