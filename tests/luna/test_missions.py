"""Each mission's set-up, special rules and goal."""

import pytest

from tests.luna.table import levels

CHARACTERS = ["Trooper", "Ranger", "Warden", "Engineer"]
# The starting wave, the Heretics in the draw deck, and the levels of the enemies in the area deck.
SET_UPS = {
    "1-1": (1, 1, []),
    "1-2": (1, 5, []),
    "1-3": (1, 1, []),
    "2-1": (1, 1, []),
    "2-2": (1, 1, [2, 2, 2]),
    "2-3": (1, 1, []),
    "3-1": (5, 1, []),
    "3-2": (2, 1, []),
    "4-1": (1, 1, [1, 1, 1, 2, 2]),
    "4-2": (2, 1, []),
    "4-3": (1, 2, []),
    "4-4": (3, 1, [2, 2, 2]),
    "5-1": (2, 1, []),
    "5-2": (2, 1, []),
    "5-3": (2, 3, []),
    "5-4": (1, 1, []),
}
PICKS = {"4-2": ["pick Advisor", "pick Minefield"], "4-4": ["pick Stun Grenade"]}
FACILITIES = ["Field Lab", "First Aid Facility", "Service Shaft"]
EXPLORED = {"2-2": FACILITIES, "3-2": ["Armored Rover"], "4-2": ["Advisor", "Minefield"], "5-2": ["Field Lab"]}
TRAPS = ["Barricade", "Crossfire", "Minefield", "Demolition Charge"]
EQUIPMENT = ["Rations", "Power Cell", "Stim Shot", "Trauma Kit", "Purifier"]
PERSONS = ["Civilian", "Advisor", "Spotter"]
SIX = ["Civilian", "War Hound", "Trench Knife", "Ammo!", "Steady Hands", "Flak Vest"]
SEVEN = [*TRAPS[:3], *EQUIPMENT[:3], "Field Lab"]
BANNED = [
    "Dust Bike", "Armored Rover", "P60 Punisher", "Marksman Rifle", "Violator Sword", "Stun Grenade", "Scattergun",
    "LMG Destroyer", "Demolition Charge",
]  # fmt: skip
# A mission, a position that just meets its goal, and changes that each just miss it.
GOALS = [
    ("1-1", {"prepared": SIX}, [{"prepared": SIX[:5], "unprepared": SIX[5:]}]),
    ("1-2", {"saved": 4}, [{"saved": 3}]),
    *(
        ("1-3", {"saved": 6, "prepared": [card]}, [{"saved": 5}, {"prepared": SIX, "unprepared": [card]}])
        for card in FACILITIES
    ),
    ("2-1", {"saved": 4}, [{"saved": 3}]),
    (
        "2-2",
        {"saved": 5, "prepared": [*SEVEN, "Service Shaft"]},
        [{"saved": 4}, {"prepared": [*SEVEN, *SIX, "Dust Bike"], "unprepared": ["Service Shaft"]}],
    ),
    ("2-2", {"saved": 5, "prepared": EQUIPMENT + FACILITIES}, [{"prepared": EQUIPMENT + FACILITIES[1:]}]),
    ("2-2", {"saved": 5, "prepared": TRAPS + EQUIPMENT[1:]}, [{"prepared": TRAPS + EQUIPMENT[2:]}]),
    ("2-3", {"wave": 6}, [{"wave": 5}]),
    ("3-1", {"wave": 8}, [{"wave": 7}]),
    (
        "3-2",
        {"prepared": [*PERSONS, *EQUIPMENT[:3], "Armored Rover"]},
        [
            {"prepared": [*PERSONS[:2], "War Hound", *EQUIPMENT, "Armored Rover"], "unprepared": PERSONS[2:]},
            {"prepared": [*PERSONS, *EQUIPMENT[:2], "Flak Vest", "Ammo!", "Armored Rover"]},
            {"prepared": [*PERSONS, *EQUIPMENT, "Dust Bike"], "unprepared": ["Armored Rover"]},
        ],
    ),
    ("4-1", {"area": []}, [{"area": ["Advisor"]}, {"area": ["Heretics"]}]),
    ("4-2", {"saved": 10}, [{"saved": 9}]),
    ("4-3", {"saved": 5}, [{"saved": 4}]),
    ("4-4", {"killed": 100}, [{"killed": 99}]),
    ("5-2", {"medical_uses": 5, "wave": 6}, [{"medical_uses": 4}]),
    ("5-3", {"cured": 6}, [{"cured": 5}]),
    ("5-4", {"wave": 6}, [{"wave": 5}]),
]


def wins(table):
    """Ends the turn, and says whether that won. If not, the game must have gone on."""
    turn = table.turn
    table.play("pass")
    if table.moves:
        assert table.turn == turn + 1
        return False
    assert table.ending == "won"
    return True


@pytest.mark.parametrize("character", CHARACTERS)
@pytest.mark.parametrize("mission", SET_UPS)
def test_a_mission_starts_with_its_wave_and_its_enemies(table, mission, character):
    wave, heretics, hidden = SET_UPS[mission]
    table.start(mission, character)
    table.play(*PICKS.get(mission, ()))
    assert (table.wave, levels(table.whole_deck), levels(table.area)) == (wave, [1] * heretics, hidden)
    assert levels(table.whole_deck + table.area + table.legion) == [1] * 5 + [2] * 4 + [3] * 3 + [4] * 2


@pytest.mark.parametrize("mission", SET_UPS)
def test_a_mission_lays_out_only_the_cards_it_names(table, mission):
    table.start(mission, "Trooper")
    table.play(*PICKS.get(mission, ()))
    assert sorted(table.explored) == EXPLORED.get(mission, [])
    assert sorted(table.prepared) == (["Field Lab", "Purifier"] if mission == "5-3" else [])
    assert sorted(table.unprepared) == ["Stun Grenade"] * (mission == "4-4") + ["Trench Knife"]
    cards = table.whole_deck + table.area + table.explored + table.prepared + table.unprepared + table.legion
    assert len(cards) == 54 - (mission == "2-1") and len(table.hand) + len(table.enemies) == 5


@pytest.mark.parametrize(("mission", "met", "misses"), GOALS, ids=[goal[0] for goal in GOALS])
def test_a_goal_just_met_wins_and_one_just_missed_does_not(table, mission, met, misses):
    table.arrange(mission, **met)
    assert wins(table)
    for miss in misses:
        table.arrange(mission, **met | miss)
        assert not wins(table), miss


@pytest.mark.parametrize(("mission", "wave"), [("2-3", 6), ("3-1", 8), ("5-4", 6)])
def test_the_turn_that_reaches_the_goal_wave_must_still_be_survived(table, mission, wave):
    table.arrange(mission, wave=wave - 1, deck=["Fallback", "Rations", "Spotter", "Barricade"])
    assert not wins(table) and table.wave == wave
    table.play("play Fallback")
    assert wins(table)


def test_1_1_counts_neither_ammunition_nor_a_card_used_before_the_turn_ends(table):
    table.arrange("1-1", prepared=[*SIX[:5], "Scattergun"], ammo={"Scattergun": ["Fallback"]}, enemies=["Heretics"])
    table.play("use War Hound")
    assert not wins(table)


def test_2_1_has_no_advisor(table):
    table.start("2-1")
    assert "Advisor" not in table.area + table.whole_deck and len(table.area) == 29


def test_2_1_saves_one_civilian_per_evacuation_for_a_prepared_weapon_and_offers_no_card(table):
    table.arrange(
        "2-1", hand=["Evacuation"], prepared=["Civilian", "Civilian", "Trench Knife", "Scattergun", "Barricade"]
    )
    table.play("play Evacuation")
    assert table.moves == {"destroy Trench Knife", "destroy Scattergun"}
    table.play("destroy Trench Knife")
    assert table.saved == 1 and table.destroyed == ["Trench Knife"] and table.moves == {"pass"}
    assert sorted(table.prepared) == ["Barricade", "Civilian", "Scattergun"]


def test_2_1_allows_no_save_without_a_prepared_weapon(table):
    table.arrange("2-1", hand=["Evacuation"], prepared=["Civilian", "Barricade"], unprepared=["Trench Knife"])
    assert "play Evacuation" not in table.moves
    table.play("prepare Trench Knife", "play Evacuation")
    assert table.saved == 1 and table.destroyed == ["Trench Knife"]


def test_2_2_leaves_the_engineer_her_facility(table):
    table.start("2-2", "Engineer")
    assert table.unprepared == ["First Aid Facility"] and sorted(table.explored) == ["Field Lab", "Service Shaft"]


@pytest.mark.parametrize("mission", ["2-2", "4-1", "4-4"])
def test_hidden_enemies_are_shuffled_into_the_area_deck(table, mission):
    places = set()
    for seed in range(3):
        table.start(mission, seed=seed)
        table.play(*PICKS.get(mission, ()))
        places.add(table.area.index("Legionnaires"))
    assert len(places) > 1


@pytest.mark.parametrize("mission", ["2-2", "4-1", "4-4"])
def test_enemies_turned_up_by_exploring_attack_that_turn_and_the_next_card_is_explored(table, mission):
    table.arrange(mission, hand=["Civilian"], area=["Legionnaires", "Legionnaires", "Advisor", "Barricade"])
    table.play("explore")
    assert (table.enemy_names, table.explored, table.area) == (["Legionnaires"] * 2, ["Advisor"], ["Barricade"])
    assert table.moves == {"let Legionnaires attack"}


@pytest.mark.parametrize("mission", ["2-2", "4-1", "4-4"])
def test_a_hidden_enemy_also_turns_up_on_a_free_retrieve(table, mission):
    table.arrange(mission, hand=["Evacuation"], prepared=["Civilian"], area=["Legionnaires", "Advisor", "Barricade"])
    table.play("play Evacuation", "take the top card")
    assert table.unprepared == ["Advisor"] and table.moves == {"let Legionnaires attack"}


def test_a_hidden_enemy_is_not_one_of_the_pathfinders_two_cards(table):
    table.arrange("4-1", prepared=["Pathfinder"], area=["Heretics", "Advisor", "Legionnaires", "Barricade", "Spotter"])
    table.play("use Pathfinder", "explore")
    assert sorted(table.explored) == ["Advisor", "Barricade"] and levels(table.enemy_names) == [1, 2]


@pytest.mark.parametrize(("mission", "wave", "added"), [("2-3", 4, 4), ("2-3", 5, 14), ("2-3", 6, 6), ("5-4", 5, 5)])
def test_only_wave_5_of_2_3_brings_the_whole_pile(table, mission, wave, added):
    table.arrange(mission, wave=wave - 1, deck=[], discard=TRAPS)
    table.play("pass")
    assert len(table.whole_deck) == len(TRAPS) + added and table.destroyed == []


def test_4_1_is_won_after_an_enemy_at_the_very_bottom_has_been_dealt_with(table):
    table.arrange("4-1", hand=["Civilian"], area=["Heretics"])
    table.play("explore")
    assert table.explored == [] and table.moves == {"let Heretics attack"}
    table.play("let Heretics attack", "wound leg")
    assert wins(table)


def test_4_2_starts_with_any_two_area_cards_explored(table):
    table.start("4-2")
    assert table.moves == {f"pick {card}" for card in table.area} and len(table.area) == 30
    table.play("pick Gehenna Puker")
    assert table.moves == {f"pick {card}" for card in table.area}
    table.play("pick Rations")
    assert sorted(table.explored) == ["Gehenna Puker", "Rations"] and len(table.area) == 28 and table.turn == 1


@pytest.mark.parametrize("card", [*BANNED, "Gehenna Puker", "Trench Knife", "Rifle Butt", "Ammo!", *TRAPS[:3]])
def test_4_3_bans_playing_retrieving_and_preparing_the_noisy_cards(table, card):
    for zone, verb in (("explored", "retrieve"), ("unprepared", "prepare"), ("hand", "play")):
        table.arrange("4-3", **{"hand": ["Civilian"] * 3} | {zone: [card]})
        assert (f"{verb} {card}" in table.moves) == (card not in BANNED)


def test_4_3_lets_a_banned_card_pay(table):
    table.arrange("4-3", hand=["Scattergun"], unprepared=["Civilian"])
    table.play("prepare Civilian")
    assert table.prepared == ["Civilian"] and table.discard == ["Scattergun"]


def test_4_3_gives_supply_run_and_power_cell_no_way_round_the_ban(table):
    table.arrange(
        "4-3", hand=["Supply Run"], explored=["Dust Bike"], prepared=["Power Cell"], unprepared=["Scattergun"]
    )
    assert table.moves == {"explore", "pass"}


def test_4_3_leaves_a_banned_card_taken_from_the_top_unprepared(table):
    table.arrange("4-3", hand=["Evacuation"], prepared=["Civilian"], area=["Scattergun"])
    table.play("play Evacuation", "take the top card")
    assert table.unprepared == ["Scattergun"] and table.moves == {"pass"}


def test_4_4_starts_with_any_one_area_deck_weapon_in_play(table):
    table.start("4-4", "Ranger")
    assert table.moves == {
        "pick Trench Knife", "pick Rifle Butt", "pick Violator Sword", "pick Stun Grenade", "pick Scattergun",
        "pick LMG Destroyer", "pick Marksman Rifle", "pick Gehenna Puker",
    }  # fmt: skip
    table.play("pick Violator Sword")
    assert sorted(table.unprepared) == ["Violator Sword", "Weapons Drill"] and "Violator Sword" not in table.area


@pytest.mark.parametrize(
    ("moves", "killed"),
    [
        (["use War Hound"], 0),
        (["use Barricade", "hit Legionnaires"], 2),
        (["use War Hound", "let Legionnaires attack", "wound leg"], 2),
        (["use Armored Rover"], 2),
        (["use Demolition Charge"], 2 + 4),
        (["use War Hound", "use Rifle Butt"], 0),
        (["play Fallback"], 0),
        (["use Minefield", "suppress Behemoth"], 0),
    ],
)
def test_4_4_counts_the_level_of_a_killed_enemy_and_nothing_for_one_discarded_or_suppressed(table, moves, killed):
    table.arrange(
        "4-4",
        prepared=["War Hound", "Barricade", "Armored Rover", "Demolition Charge", "Rifle Butt", "Minefield"],
        hand=["Fallback"],
        enemies=["Legionnaires"],
        discard=["Behemoth"],
    )
    table.play(*moves)
    assert table.killed == killed


def test_4_4_does_not_count_a_cured_enemy_even_when_it_is_saved(table):
    table.arrange("4-4", prepared=["Purifier"], hand=["Evacuation"], enemies=["Heretics"])
    table.play("use Purifier", "play Evacuation", "count as saved")
    assert table.killed == 0


@pytest.mark.parametrize(("seed", "character"), list(enumerate(CHARACTERS)))
def test_5_1_has_the_field_lab_17th_and_the_advisor_18th_in_the_area_deck(table, seed, character):
    table.start("5-1", character, seed)
    assert table.area[16:18] == ["Field Lab", "Advisor"] and len(table.area) == 30


def test_5_1_needs_the_advisor_saved_for_no_cards_and_the_field_lab_prepared(table):
    table.arrange("5-1", prepared=["Advisor", "Field Lab"], hand=["Evacuation"])
    table.play("play Evacuation")
    assert table.saved == 3 and table.unprepared == [] and table.moves == {"pass"}
    assert wins(table)


def test_5_1_remembers_the_saved_advisor_until_the_field_lab_is_prepared(table):
    table.arrange("5-1", prepared=["Advisor"], unprepared=["Field Lab"], hand=["Evacuation"], deck=[], wave=0)
    table.play("play Evacuation")
    assert not wins(table)
    table.play("prepare Field Lab", "let Heretics attack", "wound leg")
    assert wins(table)


def test_5_1_is_not_won_by_saving_civilians(table):
    table.arrange("5-1", prepared=["Advisor", "Field Lab", "Civilian"], hand=["Evacuation"], saved=9)
    table.play("play Evacuation", "save Civilian", "pass")
    assert table.moves == {"count as saved", "take the top card"}
    table.play("count as saved")
    assert not wins(table)


@pytest.mark.parametrize(
    ("moves", "counts"),
    [
        (["use Purifier"], True),
        (["let Heretics attack", "use Stim Shot"], True),
        (["use War Hound", "use Trauma Kit"], True),
        (["let Heretics attack", "use Flak Vest"], False),
        (["use War Hound", "use Rations", "put on top"], False),
        (["use War Hound", "use Power Cell"], False),
    ],
)
def test_5_2_counts_the_uses_of_medical_equipment_only(table, moves, counts):
    table.arrange(
        "5-2",
        prepared=[*EQUIPMENT, "Flak Vest", "War Hound"],
        unprepared=["Barricade"],
        enemies=["Heretics"],
        wounds=["leg"],
        medical_uses=4,
    )
    table.play(*moves)
    assert table.medical_uses == 4 + counts and wins(table) == counts


def test_5_2_goes_on_at_wave_6_and_is_lost_at_once_on_wave_7(table):
    table.arrange("5-2", wave=5, deck=[], medical_uses=4)
    assert not wins(table) and table.wave == 6
    table.arrange("5-2", wave=6, deck=[], medical_uses=4)
    table.play("pass")
    assert table.ending == "out_of_time" and table.moves == set()


def test_5_3_counts_a_cure_once_when_the_purifier_is_used(table):
    table.arrange("5-3", prepared=["Purifier"], enemies=["Heretics"], hand=["Evacuation"], cured=5)
    table.play("use Purifier")
    assert table.cured == 6
    table.play("play Evacuation", "count as saved")
    assert table.cured == 6 and wins(table)


@pytest.mark.parametrize("character", CHARACTERS)
def test_5_4_starts_with_all_three_civilians_turned_and_in_the_draw_deck(table, character):
    table.start("5-4", character)
    assert table.whole_deck.count("Turned Civilian") == 3
    assert not {"Civilian", "Turned Civilian"} & {*table.area, *table.hand, *table.legion}


def test_5_4_turned_civilians_attack_as_level_1_enemies_and_die_into_the_pile(table):
    table.arrange("5-4", deck=["Turned Civilian", *TRAPS], legion=[])
    table.play("pass")
    assert table.enemy_names == ["Turned Civilian"] and "pass" not in table.moves
    table.play("let Turned Civilian attack", "wound leg")
    assert table.enemies == [] and table.legion == ["Turned Civilian"]


def test_5_4_turned_civilians_come_back_from_the_pile_before_tougher_enemies(table):
    table.arrange("5-4", deck=[], legion=["Legionnaires", "Turned Civilian", "Heretics"])
    table.play("pass")
    assert sorted(table.enemy_names) == ["Heretics", "Turned Civilian"] and table.legion == ["Legionnaires"]


def test_5_4_turned_civilians_are_suppressed_and_cured_like_other_enemies(table):
    table.arrange("5-4", enemies=["Turned Civilian"], discard=["Turned Civilian"], prepared=["Purifier"], suppression=1)
    table.play("suppress Turned Civilian", "use Purifier")
    assert table.prepared == ["Cured Civilian"] and table.discard == table.enemies == [] and table.suppression == 0


def test_5_4_turned_civilians_are_never_destroyed_by_a_short_pile(table):
    table.arrange("5-4", deck=[], discard=["Turned Civilian", "Rations"], legion=[])
    table.play("pass")
    assert table.destroyed == ["Rations"] and table.enemy_names == ["Turned Civilian"]
