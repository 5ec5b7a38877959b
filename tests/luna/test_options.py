import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import moondeck
import moondeck_agents
from tests.play import mid_game

ID = "moondeck/AssaultOnLuna-v0"
MISSIONS = [f"{chapter}-{k + 1}" for chapter, count in enumerate([3, 3, 2, 4, 4], start=1) for k in range(count)]
CHARACTERS = ["Trooper", "Ranger", "Warden", "Engineer"]


def scenario(state):
    whole = state.to_dict()
    return whole["mission"], whole["character"]


def test_the_defaults():
    game = moondeck.load("luna")
    assert game.options.items() >= {"mission": "1-1", "character": "all", "max_steps": 3000, "pack": None}.items()
    assert {scenario(game.new_state(seed)) for seed in range(40)} == {("1-1", name) for name in CHARACTERS}


def test_all_pairs_are_drawn_evenly_and_shown_in_the_observation():
    game = moondeck.load("luna", mission="ALL")
    batch = game.batch(12_800, seed=1)
    parts = game.decode(batch.observation)
    missions, characters = parts["mission"].argmax(1), parts["character"].argmax(1)
    counts = Counter(zip(missions, characters, strict=True))
    assert len(counts) == 64 and min(counts.values()) > 150 and max(counts.values()) < 250
    assert all(scenario(batch.get_state(i)) == (MISSIONS[missions[i]], CHARACTERS[characters[i]]) for i in range(50))


@pytest.mark.parametrize("given", [["2-1", "4-4"], ("2-1", "4-4"), np.array(["2-1", "4-4"]), "2-1, 4-4"])
def test_a_list_is_drawn_from(given):
    game = moondeck.load("luna", mission=given, character=" warden")
    assert (game.options["mission"], game.options["character"]) == (["2-1", "4-4"], "Warden")
    assert {scenario(game.new_state(seed)) for seed in range(20)} == {("2-1", "Warden"), ("4-4", "Warden")}


def test_reset_chooses_for_one_game_and_deals_it_as_the_option_would():
    env = gymnasium.make(ID, character="Ranger")
    env.reset(seed=5, options={"mission": "5-1"})
    assert (
        env.unwrapped.game_state.to_dict()
        == moondeck.load("luna", mission="5-1", character="Ranger").new_state(5).to_dict()
    )
    env.reset(options={"Mission": ["3-2"], "character": "engineer"})
    assert scenario(env.unwrapped.game_state) == ("3-2", "Engineer")
    env.reset()
    assert scenario(env.unwrapped.game_state) == ("1-1", "Ranger")


def test_a_vector_reset_chooses_for_every_game():
    envs = gymnasium.make_vec(ID, 5)
    envs.reset(seed=1, options={"mission": "2-3"})
    assert {scenario(state)[0] for state in envs.call("game_state")} == {"2-3"}


def test_a_state_goes_on_in_an_environment_that_deals_other_missions():
    state, env = mid_game(moondeck.load("luna", mission="5-4", extra_heretics=1)), gymnasium.make(ID)
    observation, _ = env.reset(options={"state": state})
    assert np.array_equal(observation, state.observation(0))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mission": "3-3"}, "unknown mission '3-3'.*1-1, 1-2.*5-4, all"),
        ({"mission": []}, "from 1 to 16 names"),
        ({"mission": ["1-1", "1-1"]}, "'1-1' is given twice"),
        ({"mission": 1.1}, "unknown mission 1.1"),
        ({"character": ["Troper"]}, "Did you mean 'Trooper'"),
    ],
)
def test_a_bad_choice_is_refused_as_an_option_and_at_reset(options, message):
    with pytest.raises(ValueError, match=message):
        gymnasium.make(ID, **options)
    with pytest.raises(ValueError, match=message):
        gymnasium.make(ID).reset(options=options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"wave_offset": 5}, "'wave_offset'.*-4 to 4"),
        ({"extra_heretics": -1}, "'extra_heretics'.*0 to 5"),
        ({"removed_heretics": True}, "'removed_heretics'"),
        ({"pack": 3}, "'pack' should be a TOML file's path"),
        ({"pack": "nowhere.toml"}, "no file nowhere.toml"),
        ({"pack": {"cards": {"Civilian": {"saves": 9}}}}, "the pack: card 'Civilian': key 'saves'"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        moondeck.load("luna", **options)


def test_evaluation_is_broken_down_by_mission_and_character():
    game = moondeck.load("luna", mission=["4-3", "1-1"])
    agent, outcomes = moondeck_agents.load("heuristic", game), []
    for seed in moondeck.evaluation_seeds(120):
        state = game.new_state(seed)
        while not state.is_terminal:
            state.apply(agent.act(state))
        outcomes.append((*scenario(state), state.returns()[0]))

    def expected(*names):
        returns = [paid for *pair, paid in outcomes if set(names) <= set(pair)]
        return {"episodes": len(returns), "win_rate": np.mean(returns)}.items()

    result = moondeck_agents.evaluate(agent, game, 120)
    assert list(result.by_mission) == ["1-1", "4-3"] and list(result.by_character) == CHARACTERS
    assert all(rate.items() >= expected(name) for name, rate in (result.by_mission | result.by_character).items())
    for mission, by_character in result.by_mission_and_character.items():
        assert all(by_character[name].items() >= expected(mission, name) for name in CHARACTERS)


def test_an_outside_agent_gets_the_same_breakdown():
    game = moondeck.load("luna", mission="all")
    ours = moondeck_agents.load("heuristic", game)
    outsider = type("Outsider", (), {"act": lambda self, state: ours.act(state)})()
    assert replace(moondeck_agents.evaluate(outsider, game, 20), agent="heuristic") == moondeck_agents.evaluate(
        ours, game, 20
    )


@pytest.mark.parametrize("missions", ["1-1,2-3", "[1-1, 2-3]", '["1-1","2-3"]'])
def test_the_command_prints_and_writes_the_breakdown(cli, missions):
    printed = cli("evaluate", "luna", "--agents", "heuristic", "--option", f"mission={missions}", "--json", "r.json")
    (result,) = json.loads(Path("r.json").read_text())["results"]
    rates = [f"{result['by_mission_and_character']['2-3'][name]['win_rate']:.1%}" for name in CHARACTERS]
    assert ["2-3", *rates] in [line.split()[:5] for line in printed.splitlines()]
