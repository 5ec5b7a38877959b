"""The options, and what a single game may be started with."""

import json

import gymnasium
import pytest

import moondeck
from tests.long_cold.outcomes import zombies_in

CHARACTERS = {"Adam", "Jennie", "Robert", "Ruth", "Chen", "Carrie", "Ingrid", "Tomas"}


def load(**options):
    return moondeck.load("long-cold", jit=False, **options)


def characters(state):
    return [seat["character"] for seat in state.to_dict()["seats"]]


def drawn(game, games=40):
    return {tuple(game.new_state(seed).to_dict()["campaign"]) for seed in range(games)}


def test_the_defaults():
    game = load()
    defaults = {"players": 1, "campaign": None, "retries": 0, "hardcore": False, "wave_offset": 0, "extra_zombies": 0}
    assert game.options.items() >= defaults.items() and drawn(game, 3) == {("airstrike-a",)}
    assert {characters(game.new_state(seed))[0] for seed in range(60)} == CHARACTERS


def test_all_draws_each_of_the_28_missions_alone():
    routes = drawn(load(mission="ALL"), 250)
    assert len(routes) == 28 and {len(route) for route in routes} == {1}


@pytest.mark.parametrize("given", [["2A", "Journey"], ("2a", "journey"), "2a, JOURNEY"])
def test_a_list_of_missions_and_chapters_is_drawn_from(given):
    assert drawn(load(mission=given), 12) == {("2a",), ("journey-a", "journey-b", "journey-c", "journey-d")}


@pytest.mark.parametrize("given", [["5D", "Airstrike-B"], ("5d", "airstrike-b"), "5d, AIRSTRIKE-b"])
def test_a_list_for_a_campaign_is_played_in_order(given):
    assert drawn(load(campaign=given), 3) == {("5d", "airstrike-b")}


def test_as_many_characters_as_players_are_seated_in_order():
    game = load(players=3, character="tomas, RUTH, Adam")
    assert all(characters(game.new_state(seed)) == ["Tomas", "Ruth", "Adam"] for seed in range(4))


def test_from_more_characters_each_seat_draws_a_different_one():
    game = load(players=2, character=["Chen", "Ruth", "Adam"])
    pairs = {tuple(characters(game.new_state(seed))) for seed in range(40)}
    assert len(pairs) == 6 and all(first != second for first, second in pairs)


@pytest.mark.parametrize(("mission", "offset", "wave"), [("3a", -1, 4), ("1a", 2, 3), ("long-cold-c", -1, 0)])
def test_the_wave_offset_moves_the_starting_wave(table, mission, offset, wave):
    table.start(mission, wave_offset=offset)
    assert table.wave == wave


@pytest.mark.parametrize(("mission", "players", "cards"), [("1a", 1, 2), ("1a", 2, 3), ("1b", 2, 6)])
def test_an_extra_zombie_joins_each_starting_deck(table, mission, players, cards):
    table.start(mission, players=players, extra_zombies=1)
    assert {len(zombies_in(table, table[seat].whole_deck)) for seat in range(players)} == {cards}


def test_the_step_cap_cuts_a_game(table):
    table.arrange(options={"max_steps": 1}, hand=["Run"])
    table.play("scout")
    assert table.ending == "step_cap"


def test_reset_chooses_for_one_game_and_deals_it_as_the_option_would():
    env = gymnasium.make("moondeck/LongCold-v0", jit=False, character="Ruth")
    env.reset(seed=5, options={"mission": "JOURNEY-C", "character": "chen"})
    chosen = env.unwrapped.game_state.to_dict()
    assert (chosen["mission"], chosen["seats"][0]["character"]) == ("journey-c", "Chen")
    env.reset()
    assert (env.unwrapped.game_state.to_dict()["mission"], characters(env.unwrapped.game_state)) == (
        "airstrike-a",
        ["Ruth"],
    )
    asked = load().new_state(5, mission="journey-c", character="Chen")
    assert asked.to_dict() == load(mission="journey-c", character="Chen").new_state(5).to_dict()


def test_a_chapter_may_be_asked_for_one_game_if_the_step_cap_is_for_as_many_missions():
    asked = load(campaign="journey").new_state(0, mission="Airstrike")
    assert asked.to_dict()["campaign"] == [f"airstrike-{each}" for each in "abcd"]
    with pytest.raises(ValueError, match="give the option 'campaign'"):
        load().new_state(0, mission="airstrike")


def test_the_options_survive_json():
    game = load(campaign=["1A", "journey"], players=2, character="ruth,chen", retries=1, hardcore=True)
    assert load(**json.loads(json.dumps(dict(game.options)))).new_state(1).to_dict() == game.new_state(1).to_dict()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 0}, "players"),
        ({"players": 4}, "players"),
        ({"mission": "6a"}, "6a"),
        ({"mission": "jorney-a"}, "journey-a"),
        ({"mission": []}, "mission"),
        ({"mission": 1}, "mission"),
        ({"campaign": "airstrik"}, "airstrike"),
        ({"campaign": ["1a", "9z"]}, "9z"),
        ({"campaign": []}, "campaign"),
        ({"campaign": ""}, "campaign"),
        ({"campaign": True}, "campaign"),
        ({"campaign": ["journey"] * 13}, "48"),
        ({"campaign": "journey", "mission": "1a"}, "campaign.*mission"),
        ({"character": "Eve"}, "Eve"),
        ({"character": "Adam", "players": 2}, "2 different characters"),
        ({"character": ["Adam", "adam"], "players": 2}, "Adam|adam"),
        ({"retries": -1}, "retries"),
        ({"retries": 1.5}, "retries"),
        ({"hardcore": "perhaps"}, "hardcore"),
        ({"wave_offset": 5}, "wave_offset"),
        ({"extra_zombies": -1}, "extra_zombies"),
        ({"reward": "dense"}, "shaped"),
        ({"max_steps": 0}, "max_steps"),
        ({"retry": 1}, "retries"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        load(**options)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"mission": "6a"}, "6a"),
        ({"character": "Eve"}, "Eve"),
        ({"character": "Adam"}, "2 different characters"),
        ({"retries": 1}, "retries"),
    ],
)
def test_a_bad_choice_for_one_game_is_refused_with_its_cause(choices, cause):
    with pytest.raises(ValueError, match=cause):
        load(players=2).new_state(0, **choices)
