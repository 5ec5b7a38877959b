"""Playing, exploring, retrieving, preparing and using cards; ammunition, limits, saving and reactions."""

import pytest


def test_a_maneuver_takes_effect_and_is_discarded(table):
    table.arrange(hand=["Fallback"], enemies=["Stalkers"])
    table.play("play Fallback")
    assert sorted(table.discard) == ["Fallback", "Stalkers"] and table.hand == table.unprepared == []


def test_any_other_card_is_played_for_free_and_is_of_no_use_until_prepared(table):
    table.arrange(hand=["War Hound", "Civilian"], enemies=["Heretics"])
    table.play("play War Hound")
    assert (table.hand, table.unprepared, table.prepared) == (["Civilian"], ["War Hound"], [])
    assert "use War Hound" not in table.moves
    table.play("prepare War Hound")
    assert (table.unprepared, table.prepared) == ([], ["War Hound"])
    assert "use War Hound" in table.moves and "prepare War Hound" not in table.moves


def test_exploring_costs_one_card_and_turns_up_the_top_of_the_area_deck(table):
    table.arrange(hand=["Fallback"], area=["Advisor", "Barricade"])
    table.play("explore")
    assert (table.explored, table.area, table.hand, table.discard) == (["Advisor"], ["Barricade"], [], ["Fallback"])
    assert "explore" not in table.moves


def test_an_empty_area_deck_cannot_be_explored(table):
    table.arrange(hand=["Fallback"], area=[])
    assert table.moves == {"pass"}


def test_explored_cards_pile_up_without_limit_and_stay_between_turns(table):
    earlier = ["Advisor", "Barricade", "Crossfire", "Dust Bike", "Minefield", "Pathfinder"]
    table.arrange(hand=["Fallback"] * 3, explored=earlier, area=["Rifle Butt", "Scattergun", "Spotter"])
    table.play("explore", "explore", "explore", "pass")
    assert sorted(table.explored) == [*earlier, "Rifle Butt", "Scattergun", "Spotter"]


def test_a_retrieved_card_enters_play_unprepared(table):
    table.arrange(hand=["Fallback"] * 2, explored=["War Hound", "Advisor"])
    table.play("retrieve War Hound")
    assert (table.unprepared, table.explored, table.discard) == (["War Hound"], ["Advisor"], ["Fallback"] * 2)


def test_a_retrieved_maneuver_is_discarded_without_effect(table):
    table.arrange(hand=["Civilian"], explored=["Fallback"], enemies=["Heretics"])
    table.play("retrieve Fallback")
    assert sorted(table.discard) == ["Civilian", "Fallback"] and table.enemy_names == ["Heretics"]


@pytest.mark.parametrize("action", ["explore", "retrieve Scattergun", "prepare Barricade", "use Trench Knife"])
def test_the_player_chooses_the_card_that_pays_and_it_has_no_effect(table, action):
    table.arrange(
        hand=["Civilian", "Fallback", "Ammo!"],
        explored=["Scattergun"],
        unprepared=["Barricade"],
        prepared=["Trench Knife"],
        enemies=["Behemoth"],
    )
    table.play(action)
    assert table.moves == {"pay Civilian", "pay Fallback", "pay Ammo!"}
    table.play("pay Fallback")
    assert sorted(table.hand) == ["Ammo!", "Civilian"] and table.discard == ["Fallback"]
    assert table.enemy_names == ["Behemoth"]


def test_a_payment_cannot_be_left_half_made(table):
    table.arrange(hand=["Civilian", "Fallback", "Ammo!"], explored=["Barricade"])
    table.play("retrieve Barricade", "pay Ammo!")
    assert table.moves == {"pay Civilian", "pay Fallback"}


def test_one_card_can_be_explored_retrieved_prepared_and_used_in_one_turn(table):
    table.arrange(hand=["Civilian"] * 3, area=["War Hound"], enemies=["Heretics"])
    table.play("explore", "retrieve War Hound", "prepare War Hound", "use War Hound")
    assert table.enemies == [] and "War Hound" in table.discard and table.turn == 1


def test_a_card_that_stays_in_play_stays_prepared_and_can_be_used_again(table):
    table.arrange(prepared=["Scattergun"], ammo={"Scattergun": ["Fallback"] * 3}, enemies=["Stalkers"])
    table.play("use Scattergun (ammo)", "use Scattergun (ammo)", "use Scattergun (ammo)", "pass")
    assert table.enemies == [] and table.prepared == ["Scattergun"]


def test_a_discarded_card_comes_round_again_and_must_be_prepared_anew(table):
    table.arrange(prepared=["War Hound"], enemies=["Heretics"], deck=[])
    table.play("use War Hound", "pass", "play War Hound")
    assert table.unprepared == ["War Hound"] and table.prepared == []


@pytest.mark.parametrize(
    "card",
    [
        "War Hound", "Trench Knife", "Rifle Butt", "Violator Sword", "Stun Grenade", "P60 Punisher", "Scattergun",
        "Gehenna Puker", "Barricade", "Crossfire", "Demolition Charge", "Dust Bike", "Armored Rover", "Minefield",
        "Spotter", "Pathfinder", "Ammo!", "Field Lab", "Stim Shot", "Flak Vest", "Trauma Kit", "Rations", "Purifier",
        "Power Cell", "Civilian", "Advisor", "First Aid Facility", "Service Shaft", "Weapons Drill", "Sapper Drill",
        "Steady Hands",
    ],
)  # fmt: skip
def test_a_card_with_nothing_to_affect_cannot_be_used(table, card):
    table.arrange(prepared=[card], hand=["Fallback"], area=[])
    assert table.moves == {"pass"}


def test_a_loaded_weapon_cannot_be_fired_at_nothing(table):
    table.arrange(
        prepared=["LMG Destroyer", "Marksman Rifle"], ammo={"LMG Destroyer": ["Fallback"], "Marksman Rifle": ["Ammo!"]}
    )
    assert table.moves == {"pass"}


def test_a_maneuver_with_nothing_to_affect_cannot_be_played(table):
    table.arrange(hand=["Fallback", "Evacuation", "Supply Run"], unprepared=["Civilian"])
    assert table.moves == {"explore", "prepare Civilian", "pass"}


def test_any_number_of_hand_cards_can_be_loaded_while_preparing_and_none_later(table):
    table.arrange(unprepared=["Scattergun"], hand=["Civilian", "Fallback", "Evacuation"], area=[])
    table.play("prepare Scattergun")
    assert table.moves == {"load Civilian", "load Fallback", "load Evacuation", "pass"}
    table.play("load Civilian", "load Evacuation", "pass")
    assert sorted(table.ammo["Scattergun"]) == ["Civilian", "Evacuation"] and table.discard == []
    assert table.hand == ["Fallback"] and table.moves == {"pass"}


def test_a_weapon_can_be_prepared_with_no_ammunition_at_all(table):
    table.arrange(unprepared=["LMG Destroyer"], hand=["Fallback"])
    table.play("prepare LMG Destroyer", "pass")
    assert table.prepared == ["LMG Destroyer"] and table.ammo == {} and table.hand == ["Fallback"]


def test_the_player_chooses_which_ammunition_is_spent_and_it_is_discarded(table):
    table.arrange(prepared=["Scattergun"], ammo={"Scattergun": ["Civilian", "Fallback"]}, enemies=["Behemoth"])
    table.play("use Scattergun (ammo)")
    assert table.moves == {"spend Civilian", "spend Fallback"}
    table.play("spend Civilian")
    assert table.discard == ["Civilian"] and table.ammo == {"Scattergun": ["Fallback"]}


def test_a_weapon_cannot_fire_the_ammunition_of_another(table):
    table.arrange(prepared=["Scattergun", "LMG Destroyer"], ammo={"Scattergun": ["Fallback"]}, enemies=["Heretics"])
    assert table.moves == {"use Scattergun (ammo)", "use Scattergun (destroy)", "let Heretics attack"}


@pytest.mark.parametrize(
    ("weapon", "use", "discard", "destroyed"),
    [
        ("P60 Punisher", "discard", ["Fallback", "P60 Punisher"], []),
        ("Scattergun", "destroy", ["Fallback"], ["Scattergun"]),
    ],
)
def test_ammunition_is_discarded_when_its_weapon_leaves_play(table, weapon, use, discard, destroyed):
    table.arrange(prepared=[weapon], ammo={weapon: ["Fallback"]}, enemies=["Heretics"])
    table.play(f"use {weapon} ({use})")
    assert (sorted(table.discard), table.destroyed, table.ammo) == (discard, destroyed, {})


def test_two_weapons_can_be_prepared_beside_traps_and_any_number_of_unprepared_ones(table):
    table.arrange(prepared=["Scattergun", "Barricade"], unprepared=["Trench Knife", "Gehenna Puker", "Stun Grenade"])
    table.play("prepare Trench Knife")
    assert sorted(table.prepared) == ["Barricade", "Scattergun", "Trench Knife"] and table.destroyed == []
    assert len(table.unprepared) == 2 and table.moves == {"pass"}


@pytest.mark.parametrize("victim", ["Stun Grenade", "Gehenna Puker", "Trench Knife"])
def test_a_third_weapon_means_destroying_any_one_of_the_three(table, victim):
    weapons = {"Stun Grenade", "Gehenna Puker", "Trench Knife"}
    table.arrange(prepared=["Stun Grenade", "Gehenna Puker", "Barricade"], unprepared=["Trench Knife", "Scattergun"])
    table.play("prepare Trench Knife")
    assert table.moves == {f"destroy {weapon}" for weapon in weapons}
    table.play(f"destroy {victim}")
    assert table.destroyed == [victim] and set(table.prepared) == weapons - {victim} | {"Barricade"}


def test_a_wounded_arm_holds_one_weapon(table):
    table.arrange(wounds=["arm"], unprepared=["Trench Knife", "Rifle Butt"])
    table.play("prepare Trench Knife", "prepare Rifle Butt")
    assert table.moves == {"destroy Trench Knife", "destroy Rifle Butt"}


def test_a_wound_to_the_arm_destroys_one_of_two_weapons_at_once(table):
    table.arrange(prepared=["Trench Knife", "Scattergun"], ammo={"Scattergun": ["Fallback"]}, enemies=["Heretics"])
    table.play("let Heretics attack", "wound arm")
    assert table.moves == {"destroy Trench Knife", "destroy Scattergun"}
    table.play("destroy Scattergun")
    assert (table.prepared, table.destroyed, table.discard) == (["Trench Knife"], ["Scattergun"], ["Fallback"])


def test_a_healed_arm_holds_two_weapons_again(table):
    table.arrange(wounds=["arm"], prepared=["Trauma Kit", "Scattergun"], unprepared=["Trench Knife"])
    table.play("use Trauma Kit", "prepare Trench Knife")
    assert sorted(table.prepared) == ["Scattergun", "Trench Knife"] and table.moves == {"pass"}


def test_a_second_vehicle_can_be_played_but_not_prepared_until_the_first_is_gone(table):
    table.arrange(prepared=["Armored Rover"], hand=["Dust Bike", "Civilian"], enemies=["Heretics"])
    table.play("play Dust Bike")
    assert table.unprepared == ["Dust Bike"] and "prepare Dust Bike" not in table.moves
    table.play("use Armored Rover", "prepare Dust Bike")
    assert table.prepared == ["Dust Bike"]


def test_a_civilian_is_played_prepared_and_evacuated(table):
    table.arrange(hand=["Civilian", "Fallback", "Evacuation"])
    table.play("play Civilian", "prepare Civilian", "pay Fallback", "play Evacuation")
    assert table.moves == {"count as saved", "take the top card"}
    area = table.area
    table.play("count as saved")
    assert table.saved == 1 and table.area == area and table.prepared == []
    assert sorted(table.discard) == ["Civilian", "Evacuation", "Fallback"]


def test_a_save_can_bring_the_top_area_card_into_play_instead_of_counting(table):
    table.arrange(prepared=["Civilian"], hand=["Evacuation"], area=["Gehenna Puker", "Barricade"])
    table.play("play Evacuation", "take the top card")
    assert (table.saved, table.unprepared, table.area) == (0, ["Gehenna Puker"], ["Barricade"])
    assert sorted(table.discard) == ["Civilian", "Evacuation"]


def test_a_maneuver_taken_for_a_save_is_discarded(table):
    table.arrange(prepared=["Civilian"], hand=["Evacuation"], area=["Fallback"])
    table.play("play Evacuation", "take the top card")
    assert sorted(table.discard) == ["Civilian", "Evacuation", "Fallback"] and table.hand == table.unprepared == []


def test_with_an_empty_area_deck_a_save_can_only_count(table):
    table.arrange(prepared=["Civilian"], hand=["Evacuation"], area=[])
    table.play("play Evacuation")
    assert table.saved == 1 and table.moves == {"pass"}


def test_the_saved_are_all_chosen_first_then_come_their_rewards_then_the_healing(table):
    table.arrange(
        prepared=["Civilian", "Civilian", "First Aid Facility"], hand=["Evacuation"], wounds=["leg"], area=["Barricade"]
    )
    table.play("play Evacuation")
    assert table.moves == {"save Civilian", "pass"}
    table.play("save Civilian", "count as saved")
    assert table.moves == {"count as saved", "take the top card"} and table.wounds == ["leg"]
    table.play("take the top card")
    assert table.moves == {"heal leg", "pass"}
    table.play("heal leg")
    assert (table.saved, table.unprepared, table.wounds) == (1, ["Barricade"], [])


def test_the_saved_count_has_no_cap(table):
    table.arrange(prepared=["Civilian"], hand=["Evacuation"], saved=20)
    table.play("play Evacuation", "count as saved")
    assert table.saved == 21


def test_preparing_settles_the_weapon_limit_then_the_skill_then_the_card_itself(table):
    table.arrange(
        prepared=["Weapons Drill", "Trench Knife", "Scattergun"], unprepared=["Rifle Butt"], enemies=["Behemoth"]
    )
    table.play("prepare Rifle Butt")
    assert table.moves == {"destroy Trench Knife", "destroy Scattergun", "destroy Rifle Butt"}
    table.play("destroy Scattergun")
    assert table.moves == {"hit Behemoth", "pass"}
    table.play("hit Behemoth")
    assert table.moves == {"bash Behemoth", "pass"}
    table.play("bash Behemoth")
    assert table.damage == {"Behemoth": (1, 1)}


def test_a_weapon_destroyed_by_the_limit_still_sets_off_its_triggers(table):
    table.arrange(
        prepared=["Weapons Drill", "Trench Knife", "Scattergun"], unprepared=["Rifle Butt"], enemies=["Behemoth"]
    )
    table.play("prepare Rifle Butt", "destroy Rifle Butt", "hit Behemoth", "bash Behemoth")
    assert table.damage == {"Behemoth": (1, 1)} and table.destroyed == ["Rifle Butt"]


def test_each_trigger_on_preparing_can_be_declined(table):
    table.arrange(prepared=["Weapons Drill"], unprepared=["Rifle Butt"], enemies=["Behemoth"])
    table.play("prepare Rifle Butt", "pass")
    assert table.moves == {"bash Behemoth", "pass"}
    table.play("pass")
    assert table.damage == {"Behemoth": (0, 0)} and table.moves == {"use Rifle Butt", "let Behemoth attack"}


def test_triggers_on_preparing_need_no_target(table):
    table.arrange(prepared=["Weapons Drill"], unprepared=["Rifle Butt", "Dust Bike"], hand=["Fallback"])
    table.play("prepare Rifle Butt", "prepare Dust Bike")
    assert sorted(table.prepared) == ["Dust Bike", "Rifle Butt", "Weapons Drill"] and table.moves == {"pass"}


def test_unprepared_cards_do_not_react(table):
    table.arrange(
        unprepared=["Weapons Drill", "Trench Knife", "First Aid Facility", "Flak Vest"],
        prepared=["Civilian"],
        hand=["Evacuation"],
        enemies=["Behemoth"],
    )
    table.play("prepare Trench Knife", "let Behemoth attack", "wound leg", "play Evacuation", "count as saved")
    assert table.moves == {"prepare Flak Vest", "pass"}
    assert table.wounds == ["leg"] and table.damage == {"Behemoth": (1, 0)}
