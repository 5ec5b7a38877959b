import pickle

import gymnasium
import numpy as np
import pytest

import moondeck
from moondeck.engine.engine import Engine

GAME = moondeck.load("solitaire")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"flet": "draw"}, "unknown option 'flet'. Did you mean 'fleet'"),
        ({"fleet": "closed"}, "unknown fleet 'closed'. Choose from: open, draw"),
        ({"fleet": None}, "Choose from: open, draw"),
        ({"fleet": "draw", "Fleet": "open"}, "'fleet' is given twice"),
        ({"colony_return": "no"}, "'colony_return' should be a valid boolean, not 'no'"),
        ({"max_steps": 0}, "'max_steps' should be greater than or equal to 1, not 0"),
        ({"max_steps": 2**31}, "less than or equal to 1000000000"),
        ({"max_steps": True}, "valid integer"),
        ({"reward": "dense"}, "win, shaped"),
        ({"obs_mode": "pixels"}, "vector, dict, features"),
        ({"illegal": "warn"}, "ignore, raise"),
        ({"jit": "no"}, "True or False"),
    ],
)
def test_a_bad_option_names_its_cause_everywhere(options, message):
    for make in (moondeck.load, gymnasium.make, gymnasium.make_vec):
        with pytest.raises(ValueError, match=message):
            make(GAME.id, **options)


def test_our_names_match_in_any_case_and_numpy_numbers_count():
    game = moondeck.load(" Solitaire", FLEET="Draw ", max_steps=np.int64(7), colony_return=np.True_)
    assert game.options == GAME.options | {"fleet": "draw", "max_steps": 7, "colony_return": True}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: moondeck.load("solitare"), "Did you mean 'solitaire'"),
        (lambda: moondeck.load(None), "Choose from: solitaire"),
        (lambda: GAME.new_state(-1), "seed must be a whole number from 0"),
        (lambda: GAME.new_state(2**63), "seed must be"),
        (lambda: GAME.new_state(1, dael=[]), "Did you mean 'deal'"),
        (lambda: GAME.new_state(1).apply("AS to colny"), "Did you mean 'AS to colony'"),
        (lambda: GAME.new_state(1).action_name(999), "from 0 to 263"),
        (lambda: GAME.replay(1, ["AS to colony", "AS to colony"]), "move 2 of the replay"),
        (lambda: GAME.batch(0), "from 1 to 1,048,576"),
        (lambda: GAME.batch(10**12), "from 1 to 1,048,576"),
        (lambda: GAME.batch(2**20, features=True), "the limit is 8 GiB"),
        (lambda: GAME.batch(4, threads=0), "threads must be"),
        (lambda: GAME.decode([0, 1]), "expected vectors of"),
        (lambda: moondeck.evaluation_seeds(10**9), "10,000,000"),
        (lambda: gymnasium.make_vec(GAME.id, 2, autoreset_mode="later"), "NextStep"),
    ],
)
def test_a_bad_call_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_an_array_that_was_not_asked_for_names_its_switch():
    with pytest.raises(AttributeError, match="features=True"):
        _ = GAME.batch(2).action_features


def test_a_pickle_of_another_version_is_refused(monkeypatch):
    pickles = [pickle.dumps(thing) for thing in (GAME.new_state(1), GAME.batch(2))]
    monkeypatch.setattr(Engine, "fingerprint", "other")
    for stored in pickles:
        with pytest.raises(ValueError, match="this version"):
            pickle.loads(stored)


def test_evaluation_seeds_extend_each_other_and_differ_by_seed():
    assert moondeck.evaluation_seeds(100)[:10] == moondeck.evaluation_seeds(10, seed=0)
    assert not set(moondeck.evaluation_seeds(1000, seed=0)) & set(moondeck.evaluation_seeds(1000, seed=1))
