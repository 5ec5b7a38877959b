import copy
import json
import pickle
import random
import shutil
import tomllib
from pathlib import Path
from typing import get_args

import gymnasium
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import moondeck
import moondeck_agents
from moondeck.games.deckbuilder.common.content.entries import table_of
from moondeck.games.deckbuilder.luna.content import CardType, Effect, LunaAbility, LunaCard
from tests.fixtures.luna import assert_conserved
from tests.generated import ROOT
from tests.play import walk

OUTPOST = ROOT / "examples" / "outpost.toml"
GUN = '[cards.Gun]\ntype = "firearm"\nretrieve = 1\n'
MISSION = "[missions.new]\ngoal = { saved = 1 }\n"


def test_a_new_card_plays_as_its_entry_says(table):
    table.arrange(
        options={"pack": OUTPOST}, hand=["Rail Pistol", "Fallback", "Civilian"], enemies=["Stalkers", "Heretics"]
    )
    table.play("play Rail Pistol", "prepare Rail Pistol", "load Fallback", "load Civilian")
    table.play("use Rail Pistol", "spend Civilian", "hit Stalkers", "hit Stalkers", "hit Stalkers")
    assert table.enemy_names == ["Heretics"] and table.ammo == {"Rail Pistol": ["Fallback"]}
    assert "use Rail Pistol" not in table.moves


def test_a_changed_card_keeps_its_other_keys(table):
    table.arrange(options={"pack": OUTPOST}, unprepared=["Violator Sword"], hand=["Fallback"], enemies=["Behemoth"])
    table.play("prepare Violator Sword", "use Violator Sword", *["hit Behemoth"] * 3)
    assert table.enemies == []


def test_a_new_character_plays_a_new_mission(table):
    table.start("Outpost", "courier", pack=OUTPOST)
    assert (table.wave, table.unprepared, table.explored) == (2, ["Rail Pistol"], ["Barricade", "Minefield"])
    assert (table.hand + table.deck).count("Smoke Screen") == 2 and len(table.area) == 43 - 10 - 2
    table.arrange("outpost", {"pack": OUTPOST}, prepared=["Barricade", "Crossfire"], saved=3)
    table.play("pass")
    assert table.ending == "won"


def test_a_pack_changes_no_shape_compiles_nothing_and_leaves_the_game_itself_alone():
    before = moondeck.load("luna").engine.tables.tobytes()
    packed, plain = moondeck.load("luna", pack=OUTPOST), moondeck.load("luna")
    assert packed.engine.drivers is plain.engine.drivers and plain.engine.tables.tobytes() == before
    sizes = ("num_actions", "observation_size", "feature_size")
    assert [getattr(packed, size) for size in sizes] == [getattr(plain, size) for size in sizes]
    assert "Rail Pistol" in packed.rules_text() and "Rail Pistol" not in plain.rules_text()


def test_a_card_under_another_name_has_the_same_features(table):
    twin = {
        "type": "trap",
        "retrieve": 2,
        "prepare": 1,
        "abilities": {"cost": "discard", "effect": "lethal", "amount": 2},
    }
    position = {"prepared": ["Barricade", "Tripwire", "Minefield"], "enemies": ["Heretics"], "discard": ["Stalkers"]}
    table.arrange(options={"pack": {"cards": {"Tripwire": twin}}}, **position)
    assert table.features("use Tripwire") == table.features("use Barricade") != table.features("use Minefield")


def test_names_may_be_in_any_script_and_stay_text(cli, table):
    name = "{x} Škoda 👨\u200d🚀 <b>"
    Path("p.toml").write_text(f'[characters."{name}"]\nin_play = "{name}"\ndeck = {["Civilian", "Fallback"] * 3}\n')
    with Path("p.toml").open("a") as file:
        file.write(f'[cards."{name}"]\ntype = "armor"\nretrieve = 1')
    table.start(character=name.upper(), pack="p.toml")
    table.play(f"prepare {name}")
    assert table.state.events(0)[-1] == f"{name} is prepared."
    assert name in cli("evaluate", "luna", "--episodes", 30, "--option", "pack=p.toml")


def test_a_game_needs_its_file_no_more(tmp_path):
    env = gymnasium.make("moondeck/AssaultOnLuna-v0", pack=shutil.copy(OUTPOST, tmp_path), mission="outpost")
    env.reset(seed=1)
    (tmp_path / OUTPOST.name).unlink()
    assert pickle.loads(pickle.dumps(env)).unwrapped.game_state.text(0) == env.unwrapped.game_state.text(0)
    again = moondeck.load("luna", **json.loads(json.dumps(env.unwrapped.game.options)))
    assert again.new_state(1).text(0) == env.unwrapped.game_state.text(0)


def test_a_state_of_another_pack_is_refused():
    with pytest.raises(ValueError, match="option pack"):
        moondeck.load("luna").batch(1).set_state(0, moondeck.load("luna", pack=OUTPOST).new_state(1))


def test_a_run_keeps_a_copy_and_goes_on_without_the_original(cli):
    Path("mine").mkdir()
    shutil.copy(OUTPOST, "mine/p.toml")
    Path("mine/c.toml").write_text('game = "luna"\nnum_envs = 4\n[options]\nPack = "p.toml"\nmission = "outpost"')
    cli("train", "mine/c.toml", "--steps", 1, "--out", "run")
    shutil.rmtree("mine")
    assert Path("run/pack.toml").read_bytes() == OUTPOST.read_bytes()
    cli("train", "run", "--resume", "--steps", 500)
    assert "Courier" in cli("evaluate", "run", "--episodes", 40)
    cli("train", "run/config.toml", "--steps", 1, "--out", "again")
    assert tomllib.loads(Path("again/pack.toml").read_text()) == tomllib.loads(OUTPOST.read_text())
    cli("train", "luna", "--steps", 1, "--num-envs", 4, "--option", "pack=run/pack.toml", "--out", "run", "--overwrite")
    assert Path("run/pack.toml").read_bytes() == OUTPOST.read_bytes()


def test_the_heuristic_wins_with_cards_that_it_never_saw():
    game = moondeck.load("luna", pack=OUTPOST, mission="outpost", character="Courier")
    agent = moondeck_agents.load("heuristic", game)
    story = [event for seed in range(10) for event in [*walk(game, seed, agent)][-1].events(0)]
    assert {"You use Rail Pistol.", "You play Smoke Screen."} <= set(story) and "the mission is won." in str(story)


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("[cards.", "[Cards.").replace("retrieve =", "Retrieve =").replace('"ammo"', '"AMMO"'),
        lambda text: text.replace('"Violator Sword"', '" violator  sword"').replace('"Civilian"', '"civilian"'),
        lambda text: text.replace('of = ["trap"]', 'of = "Trap"').replace("wave = 2", "wave = 2.0"),
        lambda text: text.replace("format = 1", ""),
        lambda text: text.replace("Rail Pistol", "Rail\xa0Pistol").replace("Hold the", "Hold\xa0the"),
    ],
)
def test_a_pack_as_people_type_it_is_the_same_pack(tmp_path, retyped):
    (tmp_path / "typed.toml").write_bytes(retyped(OUTPOST.read_text()).encode())
    typed, clean = (moondeck.load("luna", pack=path, mission="all") for path in (tmp_path / "typed.toml", OUTPOST))
    assert typed.engine.tables.tobytes() == clean.engine.tables.tobytes() and typed.rules_text() == clean.rules_text()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[card.Gun]", ["section 'card'", "Did you mean 'cards'"]),
        ("[[cards]]\nname = 'Gun'", ['[cards."Its Name"]']),
        ("cards.Gun = 3", ["card 'Gun' should be a table"]),
        ("[cards.Gun]\nretrieve = 1", ["card 'Gun'", "key 'type' is missing", "firearm"]),
        ("[cards.'Violater Sword']\nprepare = 1", ["card 'Violater Sword'", "Did you mean 'Violator Sword'"]),
        (GUN + "retreive = 2", ["card 'Gun'", "key 'retreive'", "Did you mean 'retrieve'", "prepare_with"]),
        (GUN.replace("firearm", "gun"), ["card 'Gun'", "type 'gun'", "melee, thrown, firearm"]),
        (GUN + "prepare = 9", ["card 'Gun'", "key 'prepare'", "0 to 5", "not 9"]),
        (GUN + "prepare = '1'", ["card 'Gun'", "key 'prepare'", "not '1'"]),
        (GUN + "prepare = 3\nload = 3", ["card 'Gun'", "more than a hand"]),
        (GUN + "prepare_with = 'Civillian'", ["card 'Gun'", "key 'prepare_with'", "Did you mean 'Civilian'"]),
        (GUN + "load = 'some'", ["card 'Gun'", "key 'load'", "any", "0 to 5"]),
        (GUN + "load = 1\ncopies = 2", ["card 'Gun'", "key 'copies'"]),
        (GUN + "abilities = [{ effect = 'lethl' }]", ["card 'Gun'", "item 1", "effect 'lethl'", "mean 'lethal'"]),
        (GUN + "abilities = [{ effect = 'lethal' }]", ["card 'Gun'", "without end", "once_a_turn"]),
        (GUN + "abilities = [{ effect = 'prevent', cost = 'destroy' }]", ["key 'effect'", "wounded"]),
        (GUN + "abilities = ['lethal']", ["card 'Gun'", "item 1 should be a table"]),
        (GUN + "abilities = [{}, {}, {}, {}]", ["key 'abilities'", "limit is 3"]),
        (GUN + GUN.replace("Gun", "GUN"), ["given twice"]),
        (GUN + "copies = 9\n" + GUN.replace("Gun", "Bow"), ["64 cards", "limit is 63", "copies = 0"]),
        ("".join(GUN.replace("Gun", f"Gun{k}") for k in range(12)), ["49 cards", "limit is 48"]),
        (GUN.replace("Gun", '"Gun, big"'), ["no comma"]),
        (GUN.replace("Gun", '"Gun\\u001b"'), ["control character"]),
        (GUN.replace("Gun", "G" * 41), ["a name has 1 to 40"]),
        ("", ["it is empty", "cards, enemies"]),
        (GUN.replace("Gun", "Trap"), ["card 'Trap'", "taken"]),
        (GUN.replace("Gun", "Heretics"), ["both a card and an enemy"]),
        ("[cards.Fallback]\nprepare = 1", ["card 'Fallback'", "key 'prepare'", "maneuver"]),
        ("[cards.Civilian]\ncopies = 2", ["character 'Trooper'", "key 'deck'", "3 of 'Civilian'"]),
        ("[cards.'Armored Rover']\ncopies = 0\n[missions.3-2]\nwave = 1", ["mission '3-2'", "'goal'", "Armored Rover"]),
        ("[cards.'Cured Civilian']\ncopies = 1", ["card 'Cured Civilian'"]),
        ("[enemies.Heretics]\nlevel = 5", ["enemy 'Heretics'", "key 'level'", "1 to 4"]),
        ("[characters.Trooper]\nin_play = 'Knife'", ["character 'Trooper'", "key 'in_play'", "Trench Knife"]),
        ("[characters.Trooper]\ndeck = ['Civilian']", ["character 'Trooper'", "key 'deck'", "at least 5"]),
        ("[missions.new]\nwave = 2", ["mission 'new'", "key 'goal' is missing"]),
        ("[missions.new]\ngoal = {}", ["mission 'new'", "key 'goal'", "saved, prepared, rescued"]),
        ("[missions.new]\ngoal = { save = 2 }", ["mission 'new'", "key 'goal'", "Did you mean 'saved'"]),
        ("[missions.new]\ngoal = { rescued = 'Rations' }", ["key 'goal'", "Choose from: Civilian, Advisor"]),
        ("[missions.new]\ngoal.prepared = { count = 1, of = 'traps' }", ["key 'goal'", "Did you mean 'trap'"]),
        ("[missions.new]\ngoal.prepared = { count = 5, of = 'trap' }", ["key 'goal'", "this mission has 4"]),
        ("[missions.new]\ngoal.prepared = { count = 3, of = 'weapon' }", ["key 'goal'", "this mission has 2"]),
        ("[missions.new]\nlast_wave = 3\ngoal.wave = 4", ["mission 'new'", "past last_wave"]),
        (MISSION + "banned = ['Car']", ["mission 'new'", "key 'banned'", "Armored Rover"]),
        (MISSION + "explored = 'facility'\nwithout = 'Field Lab'", ["'without' and 'explored'", "Field Lab"]),
        (MISSION + "enemies_in_area = [4, 4, 4]", ["key 'enemies_in_area'", "there are 2"]),
        (MISSION + "enemies_in_area = [5]", ["key 'enemies_in_area'", "4"]),
        (MISSION + "placed = { Civilian = 3 }", ["key 'placed'", "same place"]),
        (MISSION + "turned = { Civilian = 'Zombie' }", ["key 'turned'", "Heretics"]),
        (MISSION + "prepared = 'vehicle'", ["key 'prepared'", "one vehicle"]),
        (MISSION + "without = ['person', 'maneuver']", ["fewer than 5"]),
        (MISSION.replace("new", "all"), ["mission 'all'", "taken"]),
        ("format = 2", ["format 2"]),
        ("[cards.Gun", ["not valid TOML", "line 1"]),
        ("#" * 2**20 + "\n", ["over the limit"]),
    ],
    ids=lambda value: value[:50] if isinstance(value, str) else "",
)
def test_a_mistake_is_reported_with_its_file_entry_key_and_choices(cli, text, words):
    Path("mine.toml").write_text(text + "\n")
    error = cli("evaluate", "luna", "--option", "pack=mine.toml", status=2)
    assert [word for word in ["mine.toml", *words] if word not in error] == [] and error.count("\n") == 1


def _is_valid(model):
    def check(keys):
        try:
            return bool(table_of(model, "entry", keys))
        except ValueError:
            return False

    return check


ABILITIES = [
    keys
    for effect in get_args(Effect)
    for when in get_args(LunaAbility.model_fields["when"].annotation)
    for cost in get_args(LunaAbility.model_fields["cost"].annotation)
    for amount in (1, 3, "any")
    if _is_valid(LunaAbility)(keys := {"effect": effect, "when": when, "cost": cost, "amount": amount})
]
CARDS = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["firearm", "melee", *get_args(CardType)]),
        "retrieve": st.integers(0, 2),
        "once_a_turn": st.booleans(),
        "abilities": st.lists(st.sampled_from(ABILITIES), min_size=1, max_size=3),
    },
    optional={"prepare": st.integers(0, 1), "load": st.sampled_from([1, "any"]), "saves": st.integers(0, 5)},
)


@settings(max_examples=40)
@given(st.lists(CARDS, min_size=20, max_size=20), st.integers(0, 99))
def test_any_cards_that_a_pack_may_hold_play_without_fault(candidates, seed):
    cards = {f"Card {k}": card for k, card in enumerate([*filter(_is_valid(LunaCard), candidates)][:8])}
    assume(len(cards) > 1)
    tester = {"in_play": "Flak Vest", "deck": [*cards, "Evacuation", "Civilian", "Stim Shot", "Scattergun"]}
    pack = {"cards": copy.deepcopy(cards), "characters": {"Tester": tester}}
    game = moondeck.load("luna", pack=pack, mission="all", character="Tester", reward="shaped")
    batch, agent = game.batch(64, seed=seed, features=True, all_seats=True), moondeck_agents.load("heuristic", game)
    for step in range(200):
        batch.step(np.where(np.arange(64) % 2, agent.act_batch(batch), batch.random_actions()))
        shown = (batch.observation, batch.action_features[batch.action_ids >= 0])
        assert all(numbers.min() >= 0 and numbers.max() <= 1 for numbers in shown)
        if step % 20 == 0:
            state = batch.get_state(random.Random(step).randrange(64))
            assert_conserved(state)
            assert len(set(map(state.action_name, state.legal_actions()))) == len(state.legal_actions()) > 0
            assert state.text(0)
