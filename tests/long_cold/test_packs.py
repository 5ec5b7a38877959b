"""Packs that add to the game, and packs that are refused."""

import tomllib

import pytest

import moondeck
from tests.long_cold.outcomes import only_special_zombies, wins

TEXT = """
format = 1
cards.Harpoon = { type = "thrown", expansion = true, copies = 2, retrieve = 1, abilities = [
    { cost = "discard", effect = "remove", amount = 3 },
] }
cards.Sled = { type = "vehicle", retrieve = 1 }
cards.chainsaw = { prepare = 0 }
enemies.Yeti = { expansion = true, level = 1, figures = 3, unkillable = true }

[characters.Whaler]
in_play = "Harpoon"
deck = ["Safe House", "Survivor", "Run", "Run", "Sled"]
replaces = ["Lab"]

[missions.floe]
expansion = true
wave = 3
explored = ["Car"]
goal = { travels = 1 }
carries = [{ count = 1, of = ["weapon"] }]
"""
PACK = tomllib.loads(TEXT)
GUN = {"type": "firearm", "retrieve": 1}
FIVE = ["Safe House", "Survivor", "Run", "Run", "Dog"]


def load(pack, **options):
    return moondeck.load("long-cold", jit=False, pack={"format": 1} | pack, **options)


def mission(**keys):
    return {"missions": {"new": {"goal": {"saved": 1}} | keys}}


def test_a_new_character_plays_a_new_mission_from_a_file(table, tmp_path):
    (tmp_path / "floe.toml").write_text(TEXT)
    table.start("FLOE", "whaler", pack=tmp_path / "floe.toml")
    assert (table.wave, table.unprepared, table.scouted, table.joint_face_down) == (3, ["Harpoon"], ["Car"], 4)
    assert "Lab" in table.trash and "Sled" in table.whole_deck and len(table.all_cards) == 55


def test_a_new_card_is_gained_used_and_carried_over(table):
    cards = {"hand": ["Run"], "scouted": ["Lab"], "prepared": ["Sled"], "joint_row": ["Harpoon"]}
    table.arrange(options={"pack": PACK, "campaign": "floe,1a"}, **cards)
    table.play("retrieve Harpoon", "travel")
    assert wins(table)
    table.play("carry Harpoon")
    assert table.mission == "1a" and "Harpoon" in table.unprepared
    table.rearrange(prepared=["Harpoon", "Dog"], zombies=["Yeti"])
    assert "use Dog" not in table.moves
    table.play("use Harpoon", "remove Yeti", "remove Yeti")
    assert "Yeti" in table.zombie_pile


def test_a_new_special_zombie_is_drawn(table):
    pack = only_special_zombies(table, {})
    pack["enemies"] |= PACK["enemies"]
    table.start("journey-a", pack=pack)
    assert "Yeti" in table.whole_deck


def test_a_changed_card_keeps_its_other_keys(table):
    table.arrange(options={"pack": PACK}, unprepared=["Chainsaw"], zombies=["2 Zombies"])
    table.play("prepare Chainsaw", "use Chainsaw", "kill 2 Zombies")
    assert table.zombies == []


def test_a_pack_changes_no_size_and_leaves_the_game_itself_alone():
    packed, plain = load(PACK), moondeck.load("long-cold", jit=False)
    sizes = ("num_actions", "observation_size", "feature_size")
    assert [getattr(packed, size) for size in sizes] == [getattr(plain, size) for size in sizes]
    assert "Harpoon" in packed.rules_text() and "Harpoon" not in plain.rules_text()


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        ({"zombies": {}}, "zombies"),
        ({"cards": {"Gun": {"type": "firearm"}}}, "Gun.*retrieve"),
        ({"cards": {"Gun": GUN | {"type": "maneuver"}}}, "Gun.*maneuver"),
        ({"cards": {"Gun": GUN | {"abilities": [{"cost": "discard", "effect": "lethl"}]}}}, "Gun.*lethl.*lethal"),
        ({"cards": {"Gun": GUN | {"abilities": [{"cost": "discard", "effect": "suppression"}]}}}, "Gun.*suppression"),
        ({"cards": {"Gun": GUN | {"copies": 9}}}, "59|60"),
        ({"cards": {"Hide": {"also": "trap"}}}, "Hide.*also"),
        ({"cards": {"Stealth": {"copies": 0}}}, "Stealth"),
        ({"enemies": {"Lurker": {"delayed": True}}}, "Lurker.*ambush"),
        ({"enemies": {"Yeti": {"level": 5}}}, "Yeti.*level"),
        ({"enemies": {"Yeti": {"level": 1, "revealed": {"effect": "pay"}}}}, "Yeti.*expansion"),
        ({"characters": {"Eve": {"in_play": "Machet", "deck": FIVE}}}, "Eve.*Machet"),
        ({"characters": {"Eve": {"in_play": "Cow", "deck": FIVE}}}, "Eve.*replaces"),
        ({"characters": {"Eve": {"in_play": "Cow", "deck": FIVE, "replaces": ["Dog"]}}}, "Eve.*Dog"),
        ({"characters": {"Eve": {"in_play": "Cow", "deck": FIVE, "replaces": ["Fence"]}}}, "Eve.*Fence"),
        ({"characters": {"Eve": {"in_play": "Stealth", "deck": FIVE, "replaces": ["Car"]}}}, "Stealth"),
        ({"missions": {"Journey": {"goal": {"saved": 1}}}}, "Journey.*chapter"),
        (mission(follows="1a"), "new.*follows.*1a"),
        (mission(stash_from="journey-a"), "new.*stash_use"),
        (mission(goal={"drawn": True}), "new.*single_pass"),
        (mission(goal={"stashed": 2, "saved": 1}), "new.*stashed"),
        (mission(carries=[{"count": 1, "of": ["wepon"]}]), "new.*wepon"),
    ],
)
def test_a_mistake_is_refused_by_name(pack, cause):
    with pytest.raises(ValueError, match=cause):
        load(pack)


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        ({"cards": {"Car": {"copies": 0}}, "missions": {"3b": {"wave": 1}}}, "3b.*Car"),
        (mission(without=["Safe House"]), "new.*Safe House"),
        (mission(goal={"travels": 1}, without=["vehicle"]), "new.*MC, Car"),
        (mission(goal={"left": True}, banned=["vehicle"]), "new.*MC, Car"),
        (mission(goal={"raided": 3}, without=["Lab"]), "new.*Lab"),
        (mission(goal={"cured": 1}, without=["Cure"]), "new.*Cure"),
        (mission(goal={"prepared": [{"count": 1, "of": ["Helmet"]}]}), "new.*Helmet"),
        (mission(prepared=["Helmet"]), "new.*Helmet"),
    ],
)
def test_a_mission_that_needs_a_card_which_is_out_of_the_game_is_refused(pack, cause):
    with pytest.raises(ValueError, match=cause):
        load(pack)


@pytest.mark.parametrize(
    "options", [{"mission": "5a"}, {"campaign": "1a,5a"}, {"mission": "5a", "character": "Adam", "hardcore": True}]
)
def test_a_mission_is_refused_for_a_character_that_replaces_its_card(options):
    with pytest.raises(ValueError, match=r"5a.*Whaler.*Lab"):
        load(PACK, **options)


def test_the_other_characters_may_still_play_that_mission():
    game = load(PACK, mission="5a", character="Adam")
    assert game.new_state(0).legal_actions()
    with pytest.raises(ValueError, match=r"5a.*Whaler.*Lab"):
        game.new_state(0, character="Whaler")
