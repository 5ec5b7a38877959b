"""The box's counts, the characters, and each base mission's set-up, special rules and goal."""

from collections import Counter

import pytest

import moondeck
from tests.long_cold.outcomes import PLAIN, expansion_cards, levels, seats, wins, zombies_in

WEAPONS = [
    "Machete",
    "Crowbar",
    "Chainsaw",
    "Concussion Grenade",
    "Pistol",
    "Shotgun",
    "Minigun",
    "Rifle",
    "Flamethrower",
]
TRAPS = ["Entrenchment", "Crossfire", "Perimeter Trap", "Blockbuster"]
EQUIPMENT = ["Food", "Gasoline", "Antidote", "Medkit", "Cure"]
FACILITIES = ["Lab", "Pub", "Tunnel"]
PERSONS = ["Survivor", "Scout", "Guide"]
FORTY = [
    *WEAPONS, *TRAPS, *EQUIPMENT, *FACILITIES, *PERSONS, "Survivor", "Survivor", "VIP", "Run", "Run", "Run", "Raid",
    "Safe House", "Dog", "Magazine", "MC", "Car", "Weapon Skill", "Trapper Skill", "Sure Aim", "Leather Jacket",
]  # fmt: skip
# The card in play, the Survivors and Runs in the deck, its other cards besides Safe House, and the Trash Pile.
CHARACTERS = {
    "Adam": ("Machete", 3, 3, ["Dog", "Raid"], []),
    "Jennie": ("Weapon Skill", 3, 3, ["Pistol", "Scout"], []),
    "Robert": ("Leather Jacket", 2, 2, ["Crowbar", "Food", "Guide", "Crossfire"], []),
    "Ruth": ("Pub", 3, 0, ["Shotgun", "Magazine", "Trapper Skill", "Blockbuster", "Entrenchment"], []),
    "Chen": ("Stealth", 3, 3, ["Raid", "Lockpicks"], ["Rifle", "Chainsaw"]),
    "Carrie": ("Mend Armor", 3, 2, ["Hunting Rifle", "Helmet", "Bandage"], ["Run", "Crowbar", "Gasoline", "Guide"]),
    "Ingrid": ("Fighter", 3, 2, ["Knife", "Spear", "Goat"], ["Run", "Sure Aim", "Flamethrower", "Dog"]),
    "Tomas": ("Thrower", 3, 3, ["Throwing Knives", "Horse"], ["Weapon Skill", "Pistol", "Scout"]),
}
# The starting wave, the zombie cards in the deck alone and with three players, and the levels in the area deck.
SET_UPS = {
    "1a": (1, 1, 3, []),
    "1b": (1, 5, 5, []),
    "1c": (1, 1, 3, []),
    "2a": (1, 1, 3, []),
    "2b": (1, 1, 3, [2, 2, 2]),
    "2c": (1, 1, 3, []),
    "3a": (5, 1, 1, []),
    "3b": (2, 1, 3, []),
    "4a": (1, 1, 3, [1, 1, 1, 2, 2]),
    "4b": (2, 1, 3, []),
    "4c": (1, 2, 4, []),
    "4d": (3, 1, 3, [2, 2, 2]),
    "5a": (2, 1, 3, []),
    "5b": (2, 1, 3, []),
    "5c": (2, 3, 5, []),
    "5d": (1, 4, 6, []),
}
PICKS = {"4b": ["pick VIP", "pick Car"], "4d": ["pick Chainsaw"]}
SCOUTED = {"2b": FACILITIES, "3b": ["Car"], "4b": ["Car", "VIP"], "5b": ["Lab"]}
NOISY = ["MC", "Car", "Pistol", "Rifle", "Chainsaw", "Concussion Grenade", "Shotgun", "Minigun", "Blockbuster"]
SIX = ["Survivor", "Dog", "Machete", "Magazine", "Sure Aim", "Leather Jacket"]
NINE = [*TRAPS[:3], *EQUIPMENT[:3], *FACILITIES]
# A mission, a position that just meets its goal, and changes that each just miss it.
GOALS = [
    ("1a", {"prepared": SIX}, [{"prepared": SIX[:5], "unprepared": SIX[5:]}]),
    ("1b", {"saved": 4}, [{"saved": 3}]),
    ("1c", {"saved": 6, "prepared": ["Tunnel"]}, [{"saved": 5}, {"prepared": SIX, "unprepared": ["Tunnel"]}]),
    ("2a", {"saved": 5}, [{"saved": 4}]),
    ("2b", {"saved": 5, "prepared": NINE}, [{"saved": 4}, {"prepared": NINE[:-1] + TRAPS[3:] + EQUIPMENT[3:]}]),
    ("2b", {"saved": 5, "prepared": NINE}, [{"prepared": TRAPS[:2] + EQUIPMENT + FACILITIES}]),
    ("2b", {"saved": 5, "prepared": NINE}, [{"prepared": TRAPS + EQUIPMENT[:2] + FACILITIES + SIX}]),
    ("2c", {"wave": 6}, [{"wave": 5}]),
    ("3a", {"wave": 8}, [{"wave": 7}]),
    (
        "3b",
        {"prepared": [*PERSONS, *EQUIPMENT[:3], "Car"]},
        [
            {"prepared": [*PERSONS[:2], "Dog", *EQUIPMENT, "Car"]},
            {"prepared": [*PERSONS, *EQUIPMENT[:2], "Leather Jacket", "Magazine", "Car"]},
            {"prepared": [*PERSONS, *EQUIPMENT, "MC"], "unprepared": ["Car"]},
        ],
    ),
    ("4a", {"area": []}, [{"area": ["VIP"]}, {"area": ["1 Zombie"]}]),
    ("4b", {"saved": 10}, [{"saved": 9}]),
    ("4c", {"saved": 5}, [{"saved": 4}]),
    ("4d", {"killed": 100}, [{"killed": 99}]),
    ("5b", {"medical_uses": 5, "wave": 6}, [{"medical_uses": 4}]),
    ("5c", {"cured": 6}, [{"cured": 5}]),
    ("5d", {"wave": 6}, [{"wave": 5}]),
]


def test_the_expansion_has_67_player_cards_and_40_zombie_cards():
    catalog = moondeck.load("long-cold", jit=False).engine.options.catalog
    cards, zombies = (
        [each.copies for each in kind.values() if each.expansion] for kind in (catalog.cards, catalog.enemies)
    )
    assert (sum(cards), sum(zombies)) == (67, 40) and len(cards) >= 40 and len(zombies) >= 20


@pytest.mark.parametrize("character", CHARACTERS)
def test_a_character_has_one_card_in_play_nine_in_the_deck_and_thirty_in_the_area(table, character):
    in_play, survivors, runs, others, trash = CHARACTERS[character]
    table.start("1a", character)
    assert (table.unprepared, table.prepared, len(table.area)) == ([in_play], [], 30)
    assert table.whole_deck == sorted(["Safe House", *["Survivor"] * survivors, *["Run"] * runs, *others, "1 Zombie"])
    assert sorted(table.trash) == sorted(trash)
    assert Counter(table.all_cards + trash) == Counter(FORTY + PLAIN + expansion_cards(table, [in_play, *others]))


@pytest.mark.parametrize("mission", SET_UPS)
def test_a_mission_alone_is_laid_out_from_the_base_game_only(table, mission):
    wave, zombies, _, hidden = SET_UPS[mission]
    table.start(mission, "Adam")
    table.play(*PICKS.get(mission, ()))
    assert (table.wave, levels(table, table.whole_deck), levels(table, table.area)) == (wave, [1] * zombies, hidden)
    assert sorted(table.scouted) == SCOUTED.get(mission, [])
    assert sorted(table.prepared) == ["Cure", "Lab"] * (mission == "5c")
    assert sorted(table.unprepared) == ["Chainsaw"] * (mission == "4d") + ["Machete"]
    assert len(table.all_cards) == 54 and len(table.hand) + len(table.zombies) == 5
    assert expansion_cards(table, table.all_cards) == [] and table.joint_face_down == 0


@pytest.mark.parametrize("mission", SET_UPS)
def test_three_players_each_start_with_three_zombie_cards_unless_the_mission_fixes_them(table, mission):
    table.start(mission, players=3)
    table.play(*PICKS.get(mission, ()) * 3)
    for seat in seats(table):
        assert len(zombies_in(table, seat.whole_deck)) == SET_UPS[mission][2] and len(seat.all_cards) == 54
        assert levels(table, seat.area) == SET_UPS[mission][3]


@pytest.mark.parametrize(("mission", "met", "misses"), GOALS, ids=[goal[0] for goal in GOALS])
def test_a_goal_just_met_wins_and_one_just_missed_does_not(table, mission, met, misses):
    table.arrange(mission, **met)
    assert wins(table) and table.ending == "won"
    for miss in misses:
        table.arrange(mission, **met | miss)
        assert not wins(table), miss


@pytest.mark.parametrize(("first", "second"), [(4, 4), (8, 3), (3, 4)])
def test_every_player_must_meet_the_goal(table, first, second):
    table.arrange("1b", saved=first, others=[{"saved": second}])
    assert "give" not in table.moves and wins(table) == (min(first, second) >= 4)


def test_2a_saves_one_survivor_for_a_prepared_weapon_and_offers_no_card(table):
    table.arrange("2a", hand=["Safe House"], prepared=["Survivor", "Survivor", "Machete", "Shotgun"])
    table.play("play Safe House")
    assert table.moves == {"destroy Machete", "destroy Shotgun"}
    table.play("destroy Machete")
    assert (table.saved, table.destroyed, table.moves) == (1, ["Machete"], {"pass"})
    assert sorted(table.prepared) == ["Shotgun", "Survivor"]


def test_2a_saves_nobody_without_a_prepared_weapon_and_has_no_use_for_the_vip(table):
    table.arrange("2a", hand=["Safe House"], prepared=["Survivor"], unprepared=["Machete", "VIP"])
    assert not table.moves & {"play Safe House", "prepare VIP"}


def test_2b_leaves_ruth_her_pub(table):
    table.start("2b", "Ruth")
    assert table.unprepared == ["Pub"] and sorted(table.scouted) == ["Lab", "Tunnel"]


@pytest.mark.parametrize("mission", ["2b", "4a", "4d"])
def test_a_zombie_card_in_the_area_deck_attacks_and_the_next_card_is_taken(table, mission):
    area = ["2 Zombies", "VIP", "2 Zombies", "Car", "MC"]
    table.arrange(mission, hand=["Run", "Safe House"], prepared=["Survivor"], area=area)
    table.play("play Safe House", "take the top card", "scout")
    assert (table.zombie_names, table.unprepared, table.scouted) == (["2 Zombies"] * 2, ["VIP"], ["Car"])
    assert table.moves == {"let 2 Zombies attack"}


@pytest.mark.parametrize(("mission", "wave", "added"), [("2c", 4, 4), ("2c", 5, 14), ("2c", 6, 6), ("1a", 5, 5)])
def test_only_wave_5_of_2c_brings_the_whole_pile(table, mission, wave, added):
    table.arrange(mission, wave=wave - 1, deck=[], discard=TRAPS)
    table.play("pass")
    assert len(table.whole_deck) == len(TRAPS) + added and table.destroyed == []


def test_4b_offers_every_card_of_the_area_deck(table):
    table.start("4b")
    assert table.moves == {f"pick {card}" for card in table.area} and len(table.area) == 30


@pytest.mark.parametrize("card", [*NOISY, "Flamethrower", "Crowbar"])
def test_4c_bans_the_noisy_cards_except_as_payment(table, card):
    for zone, verb in (("scouted", "retrieve"), ("unprepared", "prepare"), ("hand", "play")):
        table.arrange("4c", **{"hand": ["Survivor"] * 3} | {zone: [card]})
        assert (f"{verb} {card}" in table.moves) == (card not in NOISY)
    table.play("scout")
    assert table.discard == [card]


def test_4d_offers_every_weapon_of_the_area_deck(table):
    table.start("4d", "Jennie")
    assert table.moves == {f"pick {card}" for card in WEAPONS if card != "Pistol"}


@pytest.mark.parametrize(
    ("moves", "killed"),
    [
        (["use Dog"], 1),
        (["let 2 Zombies attack", "wound leg"], 1),
        (["use Blockbuster"], 2 + 3),
        (["play Run"], 0),
        (["use Guide"], 0),
    ],
)
def test_4d_counts_each_zombie_killed_and_none_removed(table, moves, killed):
    table.arrange(
        "4d", hand=["Run"], prepared=["Dog", "Blockbuster", "Guide"], zombies=["2 Zombies"], discard=["3 Zombies"]
    )
    table.play(*moves)
    assert table.killed == killed


@pytest.mark.parametrize("character", ["Adam", "Carrie"])
def test_5a_has_the_lab_17th_and_the_vip_18th(table, character):
    table.start("5a", character)
    assert table.area[16:18] == ["Lab", "VIP"]


@pytest.mark.parametrize("zone", ["prepared", "unprepared"])
def test_5a_needs_a_prepared_lab_and_the_vip_saved_for_no_cards(table, zone):
    table.arrange("5a", hand=["Safe House"], **{"prepared": ["VIP"]} | {zone: ["Lab"] + ["VIP"] * (zone == "prepared")})
    area = table.area
    table.play("play Safe House")
    assert table.area == area and table.destroyed == ["VIP"]
    assert wins(table) == (zone == "prepared")


def test_5a_is_not_won_by_other_saves(table):
    table.arrange("5a", prepared=["Lab", "VIP"], saved=10)
    assert not wins(table)


@pytest.mark.parametrize(("card", "moves", "uses"), [("Medkit", [], 1), ("Food", ["put on top"], 0)])
def test_5b_counts_medical_equipment_only(table, card, moves, uses):
    table.arrange("5b", prepared=[card], wounds=["leg"])
    table.play(f"use {card}", *moves)
    assert (table.wounds, table.medical_uses) == ([], uses)


def test_5b_is_lost_on_reaching_wave_7(table):
    table.arrange("5b", wave=6, medical_uses=4, deck=[])
    table.play("pass")
    assert table.ending == "out_of_time"


def test_5b_lets_a_use_be_credited_to_another_player(table):
    table.arrange("5b", medical_uses=6, others=[{"medical_uses": 4}])
    table.play("give")
    assert [seat.medical_uses for seat in seats(table)] == [5, 5] and wins(table)


def test_5c_counts_a_cure(table):
    table.arrange("5c", prepared=["Cure"], zombies=["1 Zombie"], cured=5)
    table.play("use Cure")
    assert wins(table)


@pytest.mark.parametrize("character", ["Adam", "Robert"])
def test_5d_starts_all_three_survivors_in_the_deck_as_zombies(table, character):
    table.start("5d", character)
    assert table.whole_deck.count("Turned Survivor") == 3 and "Survivor" not in table.all_cards


def test_5d_sends_a_killed_survivor_to_the_zombie_pile(table):
    table.arrange("5d", prepared=["Dog"], zombies=["Turned Survivor"], zombie_pile=[])
    table.play("use Dog")
    assert table.zombie_pile == ["Turned Survivor"]
