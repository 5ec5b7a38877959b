import copy
import json
import pickle
import random

import numpy as np
import pytest

import moondeck
from tests.kits import kit_of
from tests.play import effort, mid_game, novelty, view_of, walk


def test_strict_random_play(game):
    for seed in range(effort(3, 12)):
        for state in walk(game, seed):
            legal = state.legal_actions()
            assert legal == sorted(set(legal)) and len(legal) <= game.max_legal_actions
            assert all(type(action) is int and 0 <= action < game.num_actions for action in legal)
            assert bool(legal) != state.is_terminal == (state.end_reason != 0)
            assert len({state.action_name(action) for action in legal}) == len(legal)
            features = state.action_features()
            assert features.shape == (len(legal), game.feature_size)
            views = [state.observation(seat) for seat in range(game.num_players)]
            assert all(view.shape == (game.observation_size,) for view in views)
            for numbers in (features, state.global_state(), *views):
                assert numbers.dtype == np.float32 and ((numbers >= 0) & (numbers <= 1)).all()
            assert state.is_terminal or state.returns() == [0] * game.num_players
            kit_of(game.name).assert_conserved(state)
        assert set(state.returns()) <= ({0} if state.is_truncated else {0, 1} if game.num_players == 1 else {-1, 1})
        assert all(game.role_names[role] for role in state.roles())
        assert json.loads(json.dumps(state.to_dict())) == state.to_dict()


def test_interpreted_play_is_the_same_byte_for_byte(game, variant):
    interpreted, is_new = variant(jit=False), novelty()
    for seed in effort([2**63 - 1], [0, 1, 2**63 - 1]):
        for ours, theirs in zip(walk(game, seed), walk(interpreted, seed), strict=True):
            assert ours.record.tobytes() == theirs.record.tobytes()
            if not is_new(ours):
                continue
            assert view_of(ours, ours.player) == view_of(theirs, theirs.player)
            assert ours.global_state().tobytes() == theirs.global_state().tobytes()
            assert ours.resample(0, seed=5).record.tobytes() == theirs.resample(0, seed=5).record.tobytes()


def test_a_game_replays_from_its_seed_and_history(game):
    *_, state = walk(game, 3)
    again = game.replay(state.seed, state.history)
    assert again.record.tobytes() == state.record.tobytes() and again.events(0) == state.events(0)


def test_names_play_like_numbers_whatever_their_case(game):
    by_name = game.new_state(4)
    for state in walk(game, 4):
        if state.history:
            by_name.apply(f" {by_name.action_name(state.history[-1]).swapcase()} ")
    assert by_name.history == state.history


@pytest.mark.parametrize(
    "copier", [moondeck.State.clone, copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_copy_has_the_same_future_independently(game, copier):
    state = mid_game(game)
    twin, before, rng = copier(state), view_of(state, state.player), random.Random(0)
    assert (twin.seed, twin.history, view_of(twin, twin.player)) == (state.seed, state.history, before)
    while not twin.is_terminal:
        twin.apply(rng.choice(twin.legal_actions()))
    assert view_of(state, state.player) == before
    for action in twin.history[len(state.history) :]:
        state.apply(action)
    assert state.record.tobytes() == twin.record.tobytes()


def test_an_illegal_action_changes_nothing(game):
    state = mid_game(game)
    before = (state.record.tobytes(), state.history, state.events(0))
    illegal = [action for action in range(game.num_actions) if action not in state.legal_actions()]
    for action in [*illegal, -1, game.num_actions, 2**70, 65536 + state.legal_actions()[0], "fly", None, 1.0, True]:
        with pytest.raises(moondeck.IllegalActionError):
            state.apply(action)
    assert (state.record.tobytes(), state.history, state.events(0)) == before


def test_nothing_is_legal_after_the_end(game):
    *_, state = walk(game, 1)
    with pytest.raises(moondeck.IllegalActionError, match="over"):
        state.apply(0)


def test_the_step_cap_truncates(variant):
    *_, state = walk(game := variant(max_steps=2), 1)
    assert state.is_truncated and game.end_reasons[state.end_reason] == "step_cap" and len(state.history) == 2
    assert state.returns() == [0] * game.num_players


def test_decode_names_every_number_once(game):
    observation = mid_game(game).observation(0)
    parts = game.decode(observation)
    assert np.array_equal(np.concatenate([part.ravel() for part in parts.values()]), observation)
    assert all(part.shape == (3, *parts[name].shape) for name, part in game.decode([observation] * 3).items())


def test_shapes_do_not_depend_on_options(game):
    plain = moondeck.load(game.name)
    sizes = ("num_actions", "observation_size", "feature_size", "end_reasons")
    assert [getattr(game, size) for size in sizes] == [getattr(plain, size) for size in sizes]
    assert game.end_reasons[0] == "running" and game.rules_text()


@pytest.mark.parametrize("seat", [-1, 99, None, 0.0, True])
def test_a_seat_that_does_not_exist_is_refused(game, seat):
    state = game.new_state(1)
    for method in (state.observation, state.text, state.events, state.resample):
        with pytest.raises(ValueError, match="player must be"):
            method(seat)
