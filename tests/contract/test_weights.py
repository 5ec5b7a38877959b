"""Weights for missions and characters, as options, as start options and on a running batch."""

import copy
import json
import pickle
from collections import Counter
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import moondeck
from moondeck.engine.jit import kernel
from moondeck.engine.vector import GameVector
from moondeck_agents.evaluation.replays import read_replay
from moondeck_agents.evaluation.report.tables import conditions
from moondeck_agents.evaluation.trial import Trial
from moondeck_agents.training.configs import read_settings
from moondeck_agents.training.store import write_config
from moondeck_agents.typed_text import typed
from tests.options import PACKS

WEIGHTS = {"1-1": 3, "1-2": 1}
TASKS = {
    "luna": (["1-1", "1-2", "3-1"], ["Trooper", "Ranger", "Warden"]),
    "long-cold": (["1a", "2c", "journey-b"], ["Adam", "Ruth", "Chen"]),
}
each_deckbuilder = pytest.mark.parametrize("name", TASKS)


def missions_in(batch):
    return [batch.get_state(i).to_dict()["mission"] for i in range(len(batch))]


def test_games_list_the_names_that_their_options_take():
    luna, cold = moondeck.load("luna"), moondeck.load("long-cold")
    assert (len(luna.missions), luna.characters) == (16, ("Trooper", "Ranger", "Warden", "Engineer"))
    assert (len(cold.missions), len(cold.characters)) == (28, 8)
    assert {"Fallback", "Civilian"} < set(luna.cards) and not {"Heretics", "Cured Civilian"} & set(luna.cards)
    assert moondeck.load("luna", pack=PACKS["luna"]).missions == (*luna.missions, "outpost")
    airstrike = moondeck.load("airstrike")
    assert len(airstrike.characters) == 8 and "Becky" in airstrike.characters and airstrike.missions == ()
    for other in map(moondeck.load, ["solitaire", "alien"]):
        assert other.missions == other.characters == other.cards == ()


@each_deckbuilder
def test_games_are_drawn_by_their_weights(name):
    """Each margin is over four standard errors."""
    missions, characters = TASKS[name]
    game = moondeck.load(
        name, mission=dict(zip(missions, [3, 1, 0], strict=True)), character={characters[0]: 0.1, characters[2]: 0.9}
    )
    states = game.batch(2000, seed=1).vector.arrays.states
    drawn = Counter(game.missions[number] for number in states["mission"])
    played = Counter(game.characters[number] for number in states["seats"]["character"][:, 0])
    assert drawn.keys() == set(missions[:2]) and drawn[missions[0]] == pytest.approx(1500, abs=80)
    assert played.keys() == {characters[0], characters[2]} and played[characters[0]] == pytest.approx(200, abs=55)


@pytest.mark.parametrize(("name", "more"), [("luna", {}), ("long-cold", {"players": 2}), ("long-cold", {"players": 3})])
@pytest.mark.parametrize("weight", [1, 0.1, 1e300])
def test_equal_weights_deal_the_games_of_the_plain_list(name, more, weight):
    missions, characters = TASKS[name]
    plain = moondeck.load(name, mission=missions, character=characters, **more)
    unlisted = {plain.missions[3]: 0}
    weights = {"mission": dict.fromkeys(missions, weight) | unlisted, "character": dict.fromkeys(characters, weight)}
    weighted, unweighted = moondeck.load(name, **weights, **more), moondeck.load(name, **more)
    for seed in range(20):
        deals = [plain.new_state(seed), weighted.new_state(seed), unweighted.new_state(seed, **weights)]
        assert len({state.record.tobytes() for state in deals}) == 1


@pytest.mark.parametrize(
    "text",
    [
        *("1-1:3,1-2:1", " 1-1 : 3 , 1-2 : 1, ", "1-1=3,1-2=1", "1-1:3.0,1-2", "[1-1:3, 1-2:1]"),
        *('{"1-1": 3, "1-2": 1}', "{'1-1':3,'1-2':1}", "{1-1: 3, 1-2: 1}", '{ "1-1" = 3, 1-2 = 1e0 }'),
    ],
)
def test_weights_can_be_typed(text):
    assert moondeck.load("luna", mission=typed(text)).options["mission"] == WEIGHTS


def test_a_name_with_a_colon_is_a_name():
    pack = {"missions": {"act:2": {"goal": {"wave": 3}}}}
    assert moondeck.load("luna", pack=pack, mission="Act:2").options["mission"] == "act:2"
    assert moondeck.load("luna", pack=pack, mission="act:2:5,1-1").options["mission"] == {"act:2": 5, "1-1": 1}


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        *(
            ({"1-1": 1, "1-2": bad}, "the weight of mission '1-2' must be a finite number, 0 or more")
            for bad in (-1, float("nan"), float("inf"), 10**400, True, np.True_, "3", None, [1])
        ),
        ({"1-1": 0, "1-2": 0.0}, "at least one mission needs a weight above 0"),
        ({}, "at least one mission needs a weight above 0"),
        ({"9-9": 0, "1-1": 1}, "unknown mission '9-9'"),
        ({"all": 1}, "unknown mission 'all'"),
        ({"1-1": 1, " 1-1": 2}, "mission '1-1' is given twice"),
        ("1-1:true", "the weight of mission '1-1' must be .* not 'true'"),
        ("1-1:3,1-2:", "the weight of mission '1-2' must be"),
        ("1-1:nan", "the weight of mission '1-1' must be"),
    ],
    ids=lambda each: repr(each)[:30],
)
def test_bad_weights_are_refused_by_name(weights, message):
    game = moondeck.load("luna")
    for attempt in (lambda **given: moondeck.load("luna", **given), game.new_state, game.batch(1, seed=0).set_weights):
        with pytest.raises(ValueError, match=message):
            attempt(mission=weights)


def test_weights_survive_being_stored(tmp_path):
    given = {"mission": {"1-2": np.float32(0.5), "1-1": np.int64(3), "3-1": 0}, "without": ["Rations"]}
    game = moondeck.load("luna", **given)
    (tmp_path / "mine.toml").write_text(
        'game = "luna"\n[options]\nmission = { 1-2 = 0.5, 1-1 = 3, 3-1 = 0 }\nwithout = ["Rations"]\n'
    )
    write_config(tmp_path, read_settings(tmp_path / "mine.toml").overridden({}))
    copies = [
        moondeck.load("luna", **json.loads(json.dumps(game.options))),
        pickle.loads(pickle.dumps(game)),
        read_settings(tmp_path / "config.toml").overridden({}).load_game(),
    ]
    assert all(each.options == game.options and each.engine.fingerprint == game.engine.fingerprint for each in copies)
    assert "mission=1-2:0.5,1-1:3,3-1:0 " in conditions(Trial(game))


def test_replays_from_the_shell_keep_their_weights(cli):
    options = ["--option", "mission=1-1:0,1-2:1", "--option", "without=Rations,War Hound"]
    cli("evaluate", "luna", "--agents", "heuristic", *options, "--episodes", 2, "--replays", "saved")
    saved = read_replay(next(Path("saved").rglob("*.json")))
    assert saved.game.options["mission"] == {"1-1": 0, "1-2": 1}
    assert saved.game.options["without"] == ["War Hound", "Rations"]
    assert saved.state_after(len(saved.actions)).to_dict()["mission"] == "1-2"


@each_deckbuilder
def test_new_weights_change_later_deals_of_that_batch_alone(name, monkeypatch):
    (first, second, _), (character, *_) = TASKS[name]
    game = moondeck.load(name, mission=first, max_steps=3)
    batch, twin, options = game.batch(4, seed=1), game.batch(4, seed=1), game.options
    batch.step(actions := batch.random_actions())
    twin.step(actions)
    assert missions_in(batch) == [first] * 4 == [game.new_state(1).to_dict()["mission"]] * 4
    monkeypatch.setattr(kernel, "reach_of", None)  # which any compiling begins with
    batch.set_weights(mission={first: 0, second: 2})
    batch.set_weights(character=character)  # which leaves the missions' weights
    for _ in range(2):
        assert batch.observation.tobytes() == twin.observation.tobytes()
        batch.step(actions := batch.random_actions())
        twin.step(actions)
    assert missions_in(batch) == [second] * 4 and missions_in(twin) == missions_in(game.batch(4, seed=2)) == [first] * 4
    assert all(character in batch.get_state(i).text(0) for i in range(4))
    assert game.options == options and game.new_state(1).to_dict()["mission"] == first


def test_each_game_of_a_reweighted_batch_can_be_replayed_and_claims_no_wrong_seed():
    game, weights, claimed = moondeck.load("luna", mission="all", max_steps=25), {}, Counter()
    batch = game.batch(3, seed=1)
    histories = [[] for _ in range(3)]
    for step in range(120):
        if step % 8 == 7:
            weights.clear()  # the batch has a copy
            weights.update({"1-2": step, "4-3": 60})
            batch.set_weights(mission=None if step % 48 < 24 else weights)
            batch = pickle.loads(pickle.dumps(batch))
        batch.step(actions := batch.random_actions())
        for i, ended in enumerate(batch.terminated | batch.truncated):
            histories[i] = [] if ended else [*histories[i], actions[i]]
            state = batch.get_state(i)
            if ended or step % 8 == 7:
                assert game.replay(history=histories[i], **batch.get_deal(i)).to_dict() == state.to_dict()
            if ended:
                claimed[state.seed is not None] += 1
                assert (state.seed is None) == ("mission" in batch.get_deal(i))
                assert state.seed is None or game.new_state(state.seed).to_dict() == state.to_dict()
    assert claimed[True] and claimed[False]


def test_a_state_that_was_put_in_has_no_deal():
    game = moondeck.load("luna")
    batch = game.batch(1, seed=1)
    batch.set_weights(mission="1-2")
    batch.set_state(0, game.new_state(7))
    assert batch.get_state(0).seed == 7
    with pytest.raises(ValueError, match="game 0 was not dealt here"):
        batch.get_deal(0)


def test_a_snapshot_keeps_the_weights():
    engine = moondeck.load("luna").engine
    vector, other = GameVector(engine, 2), GameVector(engine, 2)
    vector.deal([1, 2])
    plain = vector.snapshot()
    vector.set_weights(mission="1-3")
    vector.deal([3], np.array([1]))
    other.restore(vector.snapshot())
    assert [other.get_deal(i) for i in range(2)] == [{"seed": 1}, {"seed": 3, "mission": "1-3"}]
    other.deal([4, 5])
    assert other.get_state(0).to_dict()["mission"] == "1-3"
    other.restore(plain)
    other.deal([4, 5])
    assert other.get_state(0).to_dict()["mission"] == "1-1"


@pytest.mark.parametrize(
    ("name", "options", "weights", "message"),
    [
        ("luna", {}, {"mission": "1-2", "character": {"Trooper": -1}}, "weight of character 'Trooper'"),
        ("luna", {}, {"missions": "1-2"}, "unknown weight 'missions'. Did you mean 'mission'"),
        ("luna", {"wave_offset": 3}, {"mission": {"3-1": 1}}, "'3-1' with wave_offset=3 is won at set-up"),
        ("luna", {"without": ["Purifier"]}, {"mission": {"5-3": 1}}, "cannot hold out 'Purifier'"),
        ("long-cold", {}, {"mission": {"journey": 1}}, "step cap is for fewer missions"),
        ("long-cold", {"players": 2}, {"character": {"Adam": 1, "Ruth": 0}}, "2 players need 2 different characters"),
        ("solitaire", {}, {"mission": "1-1"}, "solitaire draws no missions or characters by weight"),
    ],
)
def test_a_refused_call_changes_nothing(name, options, weights, message):
    batch = moondeck.load(name, **options).batch(2, seed=1)
    before = pickle.dumps(batch)
    with pytest.raises(ValueError, match=message):
        batch.set_weights(**weights)
    assert pickle.dumps(batch) == before


def test_the_vector_environment_takes_weights_and_keeps_its_histories():
    game = moondeck.load("luna", max_steps=3)
    envs = gymnasium.make_vec(game.id, 2, max_steps=3, autoreset_mode="SameStep")
    envs.reset(seed=1)
    envs.set_weights(mission={"1-2": 1, "1-3": 1})

    def check(env, missions, seeds):
        env.step(env.action_masks().argmax(1))
        for i, state in enumerate(env.call("game_state")):
            assert state.to_dict()["mission"] in missions and state.seed == seeds[i]
            assert game.replay(history=state.history, **env.get_deal(i)).to_dict() == state.to_dict()

    for _ in range(2):
        check(envs, ["1-1"], [1, 2])
    for _ in range(2):
        check(envs, ["1-2", "1-3"], [None, None])
    check(copy.deepcopy(envs), ["1-2", "1-3"], [None, None])
    envs.reset(seed=5, options={"character": "Warden"})
    check(envs, ["1-2", "1-3"], [None, None])
    envs.reset(seed=5, options={"mission": "2-3"})  # which a single environment takes too
    check(envs, ["2-3"], [5, 6])
