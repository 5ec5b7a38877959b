"""The option `without`, in both deck-builders."""

import json
import random
import re

import pytest

import moondeck
import moondeck_agents
from tests.fixtures import fixtures_of
from tests.options import PACKS
from tests.play import effort, walk

HELD_OUT = [
    ("luna", {"mission": "all"}, ["Fallback", "Trench Knife", "Minefield", "Flak Vest"]),
    ("long-cold", {"mission": "all", "character": "Adam,Chen,Tomas"}, ["Machete", "Stealth", "Horse", "Minigun"]),
    ("long-cold", {"campaign": "airstrike", "players": 2, "hardcore": True}, ["Rifle", "Stealth", "Raid", "Fighter"]),
]
each_case = pytest.mark.parametrize(("name", "options", "without"), HELD_OUT)


def names_in(plain):
    return set(re.findall(r'"([^"]+)"', json.dumps(plain)))


@each_case
def test_held_out_cards_are_nowhere_and_the_rest_are_all_there(name, options, without):
    game, whole = moondeck.load(name, **options, without=without), moondeck.load(name, **options)
    sizes = ("observation_names", "feature_names", "global_state_names", "num_actions", "max_legal_actions")
    assert all(getattr(game, size) == getattr(whole, size) for size in sizes)
    assert set(without) <= names_in([whole.new_state(seed).to_dict() for seed in range(30)])
    for seed in range(effort(6, 100)):
        for state in walk(game, seed, moondeck_agents.load("heuristic", game, seed=seed)):
            if len(state.history) % 40 == 0 or state.is_terminal:
                assert not names_in([state.to_dict(), state.resample(0, 1).to_dict()]) & set(without)
                fixtures_of(name).assert_conserved(state)
        assert not state.is_truncated and not names_in([each.arguments for each in state.event_records(0)]) & {*without}


@each_case
def test_the_game_keeps_its_promises(name, options, without):
    game, fixtures = moondeck.load(name, **options, without=without, max_steps=effort(8, 400)), fixtures_of(name)
    moondeck.check_game(game, games=effort(1, 6), positions=0, scramble=fixtures.scramble)


def test_the_joint_deck_offers_no_held_out_card():
    catalog = moondeck.load("long-cold").engine.options.catalog
    *without, kept = [name for name, card in catalog.cards.items() if card.expansion]
    game = moondeck.load("long-cold", character="Adam", without=without)
    for seed in range(5):
        state = game.new_state(seed)
        while not state.to_dict()["joint_scouted"]:
            moves = [state.action_name(action) for action in state.legal_actions()]
            state.apply(next((move for move in moves if "joint" in move), moves[-1]))
        assert state.to_dict()["joint_scouted"] == [kept]


def test_a_starting_set_is_smaller_by_its_held_out_cards():
    game = moondeck.load("luna", character="Trooper", without=["Trench Knife", "Fallback"])
    dealt = game.new_state(1).to_dict()
    cards = [name for name in dealt["hand"] + dealt["deck"] if name != "Heretics"]
    assert sorted(cards) == ["Civilian"] * 3 + ["Evacuation", "Supply Run", "War Hound"] and not dealt["unprepared"]
    rules = game.rules_text()
    assert "Trooper: nothing in play, and a deck of Evacuation, Civilian, Civilian, Civilian, War Hound," in rules
    assert "in no deck or pile of this game: Fallback, Trench Knife." in rules and "Trench Knife (" not in rules


@pytest.mark.parametrize("given", ["rations, WAR HOUND,", ("Rations", "War Hound"), {"Rations", "war  hound"}])
def test_the_same_cards_make_the_same_option(given):
    assert moondeck.load("luna", without=given).options["without"] == ["War Hound", "Rations"]


@pytest.mark.parametrize("nothing", [None, "", []])
def test_no_cards_is_the_default(nothing):
    assert moondeck.load("luna", without=nothing).options == moondeck.load("luna").options


def test_a_packs_card_can_be_held_out():
    card = moondeck.load("luna", pack=PACKS["luna"]).cards[-1]
    game = moondeck.load("luna", pack=PACKS["luna"], character="Trooper", without=[card])
    assert card not in moondeck.load("luna").cards and card not in names_in(game.new_state(1).to_dict())


WEAPONS = "Trench Knife,Rifle Butt,Violator Sword,Stun Grenade,P60 Punisher,Scattergun"


@pytest.mark.parametrize(
    ("name", "options", "without", "message"),
    [
        ("luna", {}, "Falback", "option 'without': unknown card 'Falback'. Did you mean 'Fallback'"),
        ("luna", {}, [3], "unknown card 3"),
        ("luna", {}, {"Fallback": 1}, "takes a list of cards by name"),
        ("luna", {}, "Rations,rations", "names 'Rations' twice"),
        ("luna", {}, "Heretics", "'Heretics': it is an enemy"),
        ("luna", {}, "Cured Civilian", "'Cured Civilian': the rules make it"),
        ("luna", {}, "Civilian,Fallback,Minefield", "out 'Civilian', 'Fallback': .* Trooper, needs 5 or more cards"),
        ("luna", {"mission": "1-2"}, "Evacuation,Rations", "out 'Evacuation': mission '1-2'.* cards that save"),
        ("luna", {"mission": "1-2"}, "Civilian", "4 or more people to save, and would have 3"),  # the Advisor's three
        ("luna", {"mission": "1-3"}, "First Aid Facility,Field Lab,Service Shaft", "prepared of facility"),
        ("luna", {"mission": "2-1"}, WEAPONS, "4 or more weapons to give up for saving, and would have 3"),
        ("luna", {"mission": "5-1"}, "Advisor", "'Advisor': mission '5-1'.* for its set-up"),
        # The Field Lab is prepared with Evacuation, and without it each of the three medical cards has one use.
        ("luna", {"mission": "5-2"}, "Evacuation", "5 or more uses of medical cards, and would have 3"),
        ("luna", {"mission": "5-4"}, "Civilian", "'Civilian': mission '5-4'.* for its set-up"),
        ("long-cold", {"campaign": "journey"}, "MC,Car", "out 'Car', 'MC': mission 'journey-a'.* vehicles"),
        ("long-cold", {"mission": "journey-a"}, "Safe House", "cards that stash"),
        ("long-cold", {"mission": "journey-c"}, "Safe House", "2 or more facilities, and would have 1"),
        ("long-cold", {"character": "Ruth", "hardcore": True}, "Run,Survivor", "played by Adam"),
    ],
)
def test_what_cannot_be_held_out_is_refused_by_name(name, options, without, message):
    with pytest.raises(ValueError, match=message):
        moondeck.load(name, **options, without=without)


def test_only_the_missions_and_characters_in_play_count_until_others_are_asked_for():
    game = moondeck.load("luna", mission={"1-1": 1, "1-2": 0}, character="Engineer", without="Fallback,Civilian")
    with pytest.raises(ValueError, match="mission '1-2'"):
        game.new_state(1, mission="1-2")
    with pytest.raises(ValueError, match="played by Trooper"):
        game.new_state(1, character="Trooper")


@pytest.mark.parametrize("name", ["luna", "long-cold"])
def test_whatever_is_accepted_plays_to_an_ending_of_the_rules(name):
    rng, whole, played = random.Random(0), moondeck.load(name), 0
    while played < effort(12, 500):
        without = rng.sample(whole.cards, rng.randrange(len(whole.cards)))
        options = {"mission": rng.choice(whole.missions), "character": rng.choice(whole.characters)}
        try:
            game = moondeck.load(name, **options, without=without)
        except ValueError as error:
            assert "option 'without' cannot hold out" in str(error) or "out of the game" in str(error).lower()
            continue
        *_, last = walk(game, played, moondeck_agents.load("heuristic", game, seed=0))
        assert last.history and not last.is_truncated
        played += 1


def test_a_state_with_other_cards_is_refused():
    with pytest.raises(ValueError, match=r"the state has the option without=\[\], where this game has \['Rations'\]"):
        moondeck.load("luna", without="Rations").batch(1, seed=0).set_state(0, moondeck.load("luna").new_state(1))


def test_results_say_that_a_policy_was_trained_with_all_cards():
    for without, expected in ((["Rations"], []), ([], None)):
        game = moondeck.load("luna", without=without)
        result = moondeck_agents.evaluate(moondeck_agents.load("pretrained", game), game, episodes=2)
        assert result.trained_with.get("without") == expected
