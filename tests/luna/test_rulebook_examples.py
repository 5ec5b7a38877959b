"""The rulebook's worked examples, move by move."""

import pytest


def test_first_aid_facility_heals_the_leg_wounded_earlier_in_the_turn(table):
    table.arrange(
        explored=["First Aid Facility"],
        prepared=["Civilian"],
        hand=["Fallback", "Fallback", "Civilian", "Evacuation"],
        enemies=["Legionnaires"],
    )
    table.play("retrieve First Aid Facility", "pay Fallback", "pay Fallback")
    assert table.unprepared == ["First Aid Facility"] and sorted(table.hand) == ["Civilian", "Evacuation"]
    table.play("prepare First Aid Facility")
    assert "First Aid Facility" in table.prepared and table.hand == ["Evacuation"]
    table.play("let Legionnaires attack", "wound leg")
    assert table.wounds == ["leg"] and table.damage == {"Legionnaires": (1, 0)}
    table.play("play Evacuation", "count as saved", "heal leg")
    assert (table.saved, table.wounds, table.prepared) == (1, [], ["First Aid Facility"])


def test_violator_sword_may_deal_less_than_six(table):
    table.arrange(prepared=["Violator Sword"], enemies=["Legionnaires", "Behemoth"])
    table.play("use Violator Sword", "hit Legionnaires", "hit Legionnaires", "pass")
    assert table.damage == {"Behemoth": (0, 0)} and table.discard == ["Violator Sword"]


def test_violator_sword_needs_an_enemy_in_play(table):
    table.arrange(prepared=["Violator Sword"], discard=["Heretics"])
    assert table.moves == {"pass"}


def test_violator_sword_must_deal_at_least_one(table):
    table.arrange(prepared=["Violator Sword"], enemies=["Legionnaires", "Behemoth"])
    table.play("use Violator Sword")
    assert table.moves == {"hit Legionnaires", "hit Behemoth"}


def test_the_character_is_a_person_for_crossfire(table):
    table.arrange(prepared=["Crossfire"], enemies=["Behemoth"])
    table.play("use Crossfire")
    assert table.damage == {"Behemoth": (1, 0)} and table.moves == {"let Behemoth attack"}


def test_the_character_is_the_fourth_person_in_mission_3_2(table):
    table.arrange("3-2", prepared=[*["Civilian"] * 3, "Rations", "Power Cell", "Stim Shot", "Armored Rover"])
    table.play("pass")
    assert table.ending == "won"


def test_the_character_is_not_the_sixth_prepared_card_in_mission_1_1(table):
    table.arrange("1-1", prepared=[*["Civilian"] * 3, "Barricade", "Trench Knife"], unprepared=["War Hound"])
    table.play("pass")
    assert table.turn == 2
    table.play("prepare War Hound", "pass")
    assert table.ending == "won"


def test_ammo_brings_an_empty_lmg_back_into_use(table):
    table.arrange(unprepared=["LMG Destroyer"], hand=["Civilian", "Ammo!"], enemies=["Behemoth"], area=[])
    table.play("prepare LMG Destroyer", "load Civilian", "pass", "use LMG Destroyer", "hit Behemoth")
    assert table.damage == {"Behemoth": (2, 0)} and table.moves == {"play Ammo!", "let Behemoth attack"}
    table.play("play Ammo!", "prepare Ammo!", "use Ammo!")
    assert table.ammo == {"LMG Destroyer": ["Ammo!"]}
    table.play("use LMG Destroyer", "hit Behemoth")
    assert table.enemies == [] and table.prepared == ["LMG Destroyer"]
    assert sorted(table.discard) == ["Ammo!", "Civilian"]


@pytest.mark.parametrize(("card", "discarded"), [("War Hound", "War Hound"), ("Trench Knife", "Civilian")])
def test_one_card_discards_itself_where_another_discards_a_card_from_the_hand(table, card, discarded):
    table.arrange(prepared=[card], hand=["Civilian"], enemies=["Heretics"])
    table.play(f"use {card}")
    assert table.discard == [discarded] and table.enemies == []


def test_two_bashing_damage_send_a_level_2_enemy_to_the_discard_pile(table):
    table.arrange(unprepared=["Rifle Butt"], enemies=["Legionnaires"])
    table.play("prepare Rifle Butt", "bash Legionnaires")
    assert table.damage == {"Legionnaires": (0, 1)}
    table.play("use Rifle Butt")
    assert table.enemies == [] and "Legionnaires" in table.discard
