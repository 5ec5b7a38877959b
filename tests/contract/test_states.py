import copy
import pickle
import random
import re

import numpy as np
import pytest

import moondeck
from moondeck.contract.leaks import view_of
from tests.fixtures import fixtures_of
from tests.play import effort, mid_game, walk


def test_the_game_keeps_every_promise(game):
    fixtures = fixtures_of(game.name)
    effort_ = {"games": effort(1, 6), "positions": effort(0, 600), "seed": effort(2**63 - 300, 0)}
    moondeck.check_game(game, **effort_, scramble=fixtures.scramble, invariant=fixtures.assert_conserved)


def test_a_state_gives_plain_values_of_the_declared_sizes(game):
    for state in walk(game, 0):
        legal, features, observation = state.legal_actions(), state.action_features(), state.observation(0)
        assert legal == sorted(legal) and all(type(action) is int for action in legal)
        assert bool(legal) != state.is_terminal == (state.end_reason != 0)
        assert features.shape == (len(legal), game.feature_size) and observation.shape == (game.observation_size,)
        assert features.dtype == observation.dtype == state.global_state().dtype == np.float32
        assert state.is_terminal or (state.returns(), state.winners()) == ([0] * game.num_players, [])
    assert set(state.returns()) <= ({0} if state.is_truncated else {0, 1} if game.num_players == 1 else {-1, 1})
    assert state.winners() == [seat for seat, paid in enumerate(state.returns()) if paid > 0] and not state.is_draw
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


def test_every_number_has_a_name_that_starts_with_its_field(game):
    state = game.new_state(1)
    sizes = [game.observation_size, game.feature_size, len(state.global_state())]
    assert [len({*each}) for each in (game.observation_names, game.feature_names, game.global_state_names)] == sizes
    for field, names in game.decode(game.observation_names).items():
        assert all(re.match(rf"{field}($|[.\[])", name) for name in names.flat)


def test_shapes_do_not_depend_on_options(game):
    plain = moondeck.load(game.name, **{"detailed": True} if game.engine.detailed else {})
    sizes = ("num_actions", "observation_size", "feature_size", "end_reasons")
    assert [getattr(game, size) for size in sizes] == [getattr(plain, size) for size in sizes]
    assert game.end_reasons[0] == "running" and game.rules_text()


@pytest.mark.parametrize("seat", [-1, 99, None, 0.0, True])
def test_a_seat_that_does_not_exist_is_refused(game, seat):
    state = game.new_state(1)
    for method in (state.observation, state.text, state.events, state.resample):
        with pytest.raises(ValueError, match="player must be"):
            method(seat)
