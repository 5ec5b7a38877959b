"""The option `card_sets`. tests/contract runs its general promises under it too."""

import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck.engine.records import raw_bytes
from moondeck_agents.agents.pretrained import pretrained_folder
from moondeck_agents.evaluation.replays import read_replay


def as_pack(number, split="training", **options):
    return moondeck.load("luna", pack=moondeck.generate_pack("luna", number, split), **options)


@pytest.mark.parametrize(
    "options", [{}, {"wave_offset": -1, "extra_heretics": 1, "reward": "shaped", "detailed": True}]
)
@pytest.mark.parametrize(("sets", "split", "count"), [(5, "training", 5), ("test-novel", "test-novel", 500)])
def test_a_seed_plays_the_very_game_that_its_set_plays_as_a_pack(sets, split, count, options):
    game = moondeck.load("luna", card_sets=sets, **options)
    for seed in (0, 3, 9, 1234):
        alone = as_pack(seed % count, split, **options)
        state, twin, heuristic = game.new_state(seed), alone.new_state(seed), moondeck_agents.load("heuristic", game)
        while not state.is_terminal:
            assert state.to_dict() == twin.to_dict() | {"card_set": seed % count}
            assert np.array_equal(state.observation(0), twin.observation(0))
            assert np.array_equal(state.action_features(), twin.action_features())
            assert state.text(0).endswith(twin.text(0))
            twin.apply(name := state.action_name(heuristic.act(state)))
            state.apply(name)
        assert state.event_records(0) == twin.event_records(0) and state.svg(0) == twin.svg(0)


def test_the_quick_way_packs_what_the_checked_way_does():
    tables = moondeck.load("luna", card_sets=40).engine.tables
    for number in range(40):
        checked = as_pack(number).engine.tables
        for field in ("limits", "slot_count", "cured_face", "cards", "characters", "missions", "profiles", "powers"):
            assert np.array_equal(tables[number : number + 1][field], checked[field])


def test_the_shapes_are_the_ids_own_and_no_card_has_a_name():
    usual = gymnasium.make("moondeck/AssaultOnLuna-v0", obs_mode="features")
    for sets in (1, 7, "test"):
        env = gymnasium.make("moondeck/AssaultOnLuna-v0", obs_mode="features", card_sets=sets)
        assert (env.observation_space, env.action_space) == (usual.observation_space, usual.action_space)
    game = moondeck.load("luna", card_sets=7)
    assert game.cards == () and {"hand[0]", "mission[siege]", "character[Sapper]"} <= {*game.observation_names}


def test_a_batch_deals_each_set_and_shares_their_memory():
    game = moondeck.load("luna", card_sets=7)
    batch, drawn = game.batch(32, seed=1, threads=2), set()
    assert np.shares_memory(
        batch.vector.arrays.tables, moondeck.load("luna", card_sets=7, mission="hunt").engine.tables
    )
    batch.set_weights(mission="siege")
    for _ in range(150):
        batch.step(batch.random_actions())
    for i in range(32):
        state = batch.get_state(i)
        drawn.add(number := state.to_dict()["card_set"])
        assert (number, state.to_dict()["mission"]) == (batch.episode_seed[i] % 7, "siege")
        assert np.array_equal(state.observation(0), batch.observation[i])
    assert drawn == set(range(7))


def test_games_with_other_limits_do_not_share_them():
    short, usual = moondeck.load("luna", card_sets=3, max_steps=2), moondeck.load("luna", card_sets=3)
    for game, ends in ((short, True), (usual, False)):
        state = game.new_state(2)
        for _ in range(2):
            state.apply(state.legal_actions()[-1])
        assert state.is_truncated == ends


def test_a_position_tells_what_its_cards_do_since_the_rules_cannot():
    game, pack = moondeck.load("luna", card_sets="test"), moondeck.generate_pack("luna", 3, "test")
    text = game.new_state(503).text(0)
    assert text.startswith("Cards of test set 3:") and all(f"\n{name} (" in text for name in pack["cards"])
    first = moondeck.generate_pack("luna", 0, "test")["cards"]
    assert "one of 500 test sets" in game.rules_text() and not any(name in game.rules_text() for name in first)
    assert "Fallback" not in game.rules_text()


def test_pickles_and_resampled_states_keep_their_set():
    game = moondeck.load("luna", card_sets=4)
    state, batch = game.new_state(6), game.batch(8, seed=2)
    for other in (pickle.loads(pickle.dumps(state)), state.resample(0, 1), state.clone()):
        assert other.text(0) == state.text(0) and other.to_dict()["card_set"] == 2
    stored = pickle.dumps(batch)
    assert len(pickle.dumps(moondeck.load("luna", card_sets=40).batch(8, seed=2))) < len(stored) + 100
    copy = pickle.loads(stored)
    for _ in range(60):
        copy.step(actions := batch.random_actions())
        batch.step(actions)
    assert np.array_equal(raw_bytes(copy.vector.arrays.states), raw_bytes(batch.vector.arrays.states))


@pytest.mark.parametrize("other", [{}, {"card_sets": 3}, {"card_sets": "test"}])
def test_a_state_of_other_sets_is_refused(other):
    with pytest.raises(ValueError, match="has the option card_sets=40"):
        moondeck.load("luna", **other).batch(1).set_state(0, moondeck.load("luna", card_sets=40).new_state(39))


def test_search_plays_and_its_replays_open(cli):
    cli(
        "evaluate",
        "luna",
        "--option",
        "card_sets=3",
        "--agents",
        "search:rollouts=8",
        "--episodes",
        3,
        "--replays",
        "r",
    )
    saved = [read_replay(path) for path in Path("r").rglob("*.json")]
    ends = [each.state_after(len(each.actions)) for each in saved]
    assert all(end.is_terminal for end in ends) and {end.to_dict()["card_set"] for end in ends} == {0, 1, 2}
    assert "Cards of training set" in cli("replay", next(Path("r").rglob("*.json")))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"card_sets": 0}, "'card_sets' must be a whole number from 1 to 10,000, not 0"),
        ({"card_sets": 10_001}, "from 1 to 10,000, not 10001"),
        ({"card_sets": 10**30}, "from 1 to 10,000"),
        ({"card_sets": True}, "'card_sets' takes a number, or one of validation, test, test-novel"),
        ({"card_sets": [1, 2]}, "'card_sets' takes a number"),
        ({"card_sets": "training"}, "'card_sets' takes a number of training sets, or a split"),
        ({"card_sets": "tset"}, "Did you mean 'test'"),
        ({"card_sets": 2, "pack": "no such file.toml"}, "'card_sets' and 'pack' both say which cards"),
        ({"card_sets": 2, "mission": "1-1"}, "'card_sets' brings missions .* unknown mission '1-1'"),
        ({"card_sets": 2, "character": "Trooper"}, "'card_sets' brings .* unknown character 'Trooper'"),
        ({"card_sets": 2, "without": ["Rations"]}, "'without' names cards, and under 'card_sets'"),
        ({"card_sets": 2, "wave_offset": 3}, "'wave_offset' is at most 2 under 'card_sets'"),
    ],
)
def test_what_contradicts_it_is_refused_by_name(options, message):
    with pytest.raises(ValueError, match=message):
        moondeck.load("luna", **options)


def test_it_is_read_as_people_type_it():
    assert moondeck.load("luna", card_sets=" Test ", without=[], pack=None).options["card_sets"] == "test"
    assert moondeck.load("luna", card_sets=np.int64(3)).options == moondeck.load("luna", card_sets=3.0).options


def test_pretrained_is_the_generalist_wherever_the_cards_are_not_the_games_own():
    own = moondeck.load("luna", mission="all")
    generalist = pretrained_folder(own, "pretrained-generalist")
    assert pretrained_folder(own) != generalist
    assert pretrained_folder(moondeck.load("luna", card_sets=1)) == pretrained_folder(as_pack(1)) == generalist
    with pytest.raises(ValueError, match="plays luna alone"):
        moondeck_agents.load("pretrained-generalist", moondeck.load("solitaire"))


@pytest.mark.parametrize("options", [{"card_sets": "test"}, {"mission": "all"}])
def test_the_generalist_beats_the_heuristic_on_cards_that_it_never_saw(options):
    agents = ["pretrained-generalist", "heuristic"]
    [gap] = moondeck_agents.compare(agents, moondeck.load("luna", **options), episodes=200).differences
    assert gap["ci95"][0] > 0.1


def test_a_run_trains_on_sets_and_watches_held_out_ones(tmp_path):
    small = {"steps": 64, "num_envs": 8, "rollout_steps": 8, "eval_every": 64, "eval_episodes": 4, "quiet": True}
    options = {"options": {"card_sets": 3}, "eval_options": {"card_sets": "test"}}
    run = moondeck_agents.train("luna-generalist", tmp_path / "run", **small, **options)
    assert "eval_win_rate" in run.metrics[-1]
    result = moondeck_agents.evaluate(run.folder, moondeck.load("luna", card_sets="test"), episodes=4)
    assert result.trained_with == {"card_sets": 3}
    with pytest.raises(ValueError, match="card_sets='test' is held out, so nothing trains on it"):
        moondeck_agents.train("luna", tmp_path / "leak", steps=64, options={"card_sets": "test"})
    assert not (tmp_path / "leak").exists()
