"""Whatever a loader is given, it raises a ValueError or gives a game that plays, with bounds checks on."""

import copy
import json
import pickle
import random

import gymnasium
import pytest
import tomli_w
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import moondeck
import moondeck_agents
from moondeck.games.deckbuilder.common.content.reading import own_data
from moondeck_agents.evaluation.replays import read_replay
from moondeck_agents.evaluation.story import told
from moondeck_agents.training.configs import read_settings
from moondeck_agents.training.settings import model_config_for
from tests.fixtures import fixtures_of
from tests.inputs.samples import SAMPLES, contents_of
from tests.options import drawn_options
from tests.play import effort, mid_game

NUMBERS = st.sampled_from([-(2**63), -129, -1, 0, 1, 2, 3, 5, 12, 13, 64, 127, 128, 999, 32768, 2**31, 2**64, 10**400])
WORDS = st.text(max_size=4) | st.sampled_from(["all", "any", "none", "~x", "\0"])
ATOMS = NUMBERS | WORDS | st.booleans() | st.floats()


def places_in(nest):
    """Every (container, key) pair, at any depth."""
    for key in list(nest if isinstance(nest, dict) else range(len(nest))):
        yield nest, key
        if isinstance(nest[key], dict | list):
            yield from places_in(nest[key])


@st.composite
def mutated(draw, clean):
    """The contents with a few values replaced, dropped, or given under another key: junk, or parts of themselves."""
    contents = copy.deepcopy(clean)
    parts = [part for nest, key in places_in(clean) for part in (key, nest[key])]
    own = st.sampled_from(parts)
    junk = ATOMS | own | st.lists(ATOMS | own, max_size=3) | st.dictionaries(own.map(str), ATOMS, max_size=2)
    for _ in range(draw(st.integers(1, 2))):
        nest, key = draw(st.sampled_from(list(places_in(contents)) or [([None], 0)]))
        change = draw(st.sampled_from(["alike", "alike", "alike", "junk", "drop", "repeat"]))
        if change == "alike":  # these often pass the checks, and so reach the rules
            alike = st.sampled_from([nest[key], *(part for part in parts if type(part) is type(nest[key]))])
            nest[key] = copy.deepcopy(draw(st.integers(0, 13) if type(nest[key]) is int else alike))
        elif change == "junk":
            nest[key] = copy.deepcopy(draw(junk))
        elif change == "drop":
            del nest[key]
        elif isinstance(nest, list):
            nest += copy.deepcopy([nest[key]] * draw(st.sampled_from([1, 9, 200])))
        else:
            nest[str(draw(own))] = copy.deepcopy(nest[key])
    return contents


@st.composite
def garbled(draw, clean):
    """The bytes with a stretch cut out, or replaced."""
    first = draw(st.integers(0, len(clean)))
    return clean[:first] + draw(st.binary(max_size=3)) + clean[first + draw(st.sampled_from([0, 1, 5, 10**6])) :]


def play_on(game, state=None, games=4):
    batch = game.batch(games, seed=1, features=True, all_seats=True)
    if state:
        batch.set_state(0, state)
    for _ in range(60):
        batch.step(batch.random_actions())
        assert 0 <= batch.observation.min() <= batch.observation.max() <= 1
    assert batch.get_state(0).text(0)


def opened(name, path):
    """The game that the file gives, after all that its reader checks."""
    if name.endswith(".json"):
        saved = read_replay(path)
        assert list(told(saved, None))
        return saved.game
    if name == "config.toml":
        found = read_settings(path).overridden({})
        found.require_trainable()
        model_config_for(found.load_game(), found)
        return found.load_game()
    game, mission = {"outpost.toml": ("luna", "outpost"), "lighthouse.toml": ("long-cold", "lighthouse")}[name]
    new_character = {"luna": "Courier", "long-cold": "Keeper"}[game]
    return moondeck.load(game, pack=path, mission=mission, character=new_character)


FILES = [name for name in SAMPLES if name != "deal.txt"]


@pytest.mark.parametrize("name", FILES)
@given(data=st.data())
def test_a_changed_file_is_refused_by_name_or_plays(tmp_path_factory, name, data):
    path, dump = tmp_path_factory.getbasetemp() / name, tomli_w.dumps if name.endswith(".toml") else json.dumps
    changed = mutated(contents_of(name)).map(lambda contents: dump(contents).encode())
    path.write_bytes(data.draw(changed | changed | garbled(SAMPLES[name][0].encode())))
    try:
        game = opened(name, path)
    except ValueError as error:
        assert 0 < len(str(error)) < 2500 and "validation error" not in str(error)
    else:
        play_on(game)


@pytest.mark.parametrize("name", ["luna", "long-cold"])
@given(data=st.data())
def test_a_changed_entry_of_the_games_own_is_refused_or_plays(name, data):
    own = own_data(moondeck.load(name).engine.options.catalog.DATA)
    section = data.draw(st.sampled_from(sorted(own)))
    entry = data.draw(st.sampled_from(sorted(own[section])))
    pack = {section: {entry: data.draw(mutated(own[section][entry]))}}
    try:
        game = moondeck.load(name, pack=pack, mission=entry if section == "missions" else "all")
    except ValueError as error:
        assert "validation error" not in str(error)
    else:
        play_on(game, games=64)


@given(mutated(contents_of("dealt.json")["deal"]) | garbled(SAMPLES["deal.txt"][0].encode()) | ATOMS)
def test_a_changed_deal_is_refused_or_holds_each_card_once(deal):
    deal = deal.decode(errors="replace") if isinstance(deal, bytes) else deal
    try:
        state = moondeck.load("solitaire").new_state(deal=deal)
    except ValueError as error:
        assert "deal" in str(error)
    else:
        fixtures_of("solitaire").assert_conserved(state)


@pytest.mark.parametrize("name", moondeck.names())
@settings(max_examples=effort(8, 150))
@given(data=st.data())
def test_changed_options_are_refused_or_play(name, data):
    options = data.draw(mutated(moondeck.load(name).options))
    try:
        game = moondeck.load(name, **options)
    except ValueError as error:
        assert "validation error" not in str(error)
    else:
        play_on(game)


@pytest.mark.parametrize("name", moondeck.names())
@settings(max_examples=effort(8, 150))
@given(seed=st.integers(0, 2**32))
def test_a_state_under_other_options_is_refused_or_plays_on(name, seed):
    rng = random.Random(seed)
    theirs, others = drawn_options(name, rng), drawn_options(name, rng)
    changed = rng.choice(sorted(others))
    state = mid_game(moondeck.load(name, **theirs | {"max_steps": None}), seed, steps=0)
    for _ in range(rng.randrange(40)):
        state.is_terminal or state.apply(rng.choice(state.legal_actions()))
    try:
        game = moondeck.load(name, **theirs | {changed: others[changed]})
    except ValueError:  # these options do not go together
        reject()
    try:
        game.batch(1, features=True, all_seats=True).set_state(0, state)
    except ValueError as error:
        assert f"the option {changed}=" in str(error) or state.is_terminal
    else:
        play_on(game, state)


@pytest.mark.parametrize("name", moondeck.names())
def test_no_door_lets_in_a_state_of_another_game(name, with_duel):
    game, stranger = moondeck.load(name), pickle.loads(pickle.dumps(moondeck.load("duel").new_state(1)))
    env = gymnasium.make(game.id) if game.num_players == 1 else moondeck_agents.single_agent(game, "random")
    doors = [
        lambda: game.batch(1).set_state(0, stranger),
        lambda: env.reset(options={"state": stranger}),
        lambda: moondeck_agents.solve(stranger),
        *(lambda each=each: moondeck_agents.load(each, game).act(stranger) for each in ("heuristic", "pretrained")),
        lambda: moondeck_agents.load("search", game).act(stranger),
    ]
    for door in doors:
        with pytest.raises(ValueError, match="duel"):
            door()


@pytest.mark.parametrize("name", moondeck.names())
@settings(max_examples=effort(4, 100))
@given(seed=st.integers(0, 2**32))
def test_a_pickle_with_a_changed_bit_or_another_games_contents_is_refused(name, seed):
    rng, game = random.Random(seed), moondeck.load(name)
    state, batch = mid_game(game), game.batch(2, seed=1)
    for thing, record in ((state, state.record), (batch, batch.vector.arrays.states)):
        stored = bytearray(pickle.dumps(thing))
        stored[stored.index(record.tobytes()) + rng.randrange(record.nbytes)] ^= 1 << rng.randrange(8)
        with pytest.raises(ValueError, match="is damaged"):
            pickle.loads(stored)
    other_name = rng.choice(moondeck.names())
    other = moondeck.load(other_name, **drawn_options(other_name, rng) | {"max_steps": 7})
    rebuild, (_, *contents) = state.__reduce__()
    with pytest.raises(ValueError, match=f"is not of {other_name}"):
        rebuild(other.engine, *contents)
