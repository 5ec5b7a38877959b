"""Maneuvers, persons, facilities, equipment and armor."""

import pytest


def test_fallback_discards_one_enemy_of_any_level(table):
    table.arrange(hand=["Fallback"], enemies=["Heretics", "Behemoth"])
    table.play("play Fallback")
    assert table.moves == {"discard Heretics", "discard Behemoth"}
    table.play("discard Behemoth")
    assert sorted(table.discard) == ["Behemoth", "Fallback"] and table.moves == {"let Heretics attack"}


@pytest.mark.parametrize(
    ("answers", "saved"), [(["pass"], 1), (["save Civilian", "pass"], 2), (["save Civilian"] * 2, 3)]
)
def test_evacuation_saves_at_least_one_prepared_civilian_and_as_many_as_wanted(table, answers, saved):
    table.arrange(hand=["Evacuation"], prepared=["Civilian"] * 3)
    table.play("play Evacuation", *answers, *["count as saved"] * saved)
    assert table.saved == saved and table.prepared == ["Civilian"] * (3 - saved)
    assert sorted(table.discard) == ["Civilian"] * saved + ["Evacuation"] and table.moves == {"pass"}


def test_only_civilians_and_the_advisor_can_be_saved(table):
    table.arrange(hand=["Evacuation"], prepared=["Civilian", "Advisor", "Pathfinder", "Spotter", "War Hound"])
    table.play("play Evacuation")
    assert table.moves == {"save Civilian", "save Advisor"}


def test_a_civilian_can_be_saved_with_enemies_in_play(table):
    table.arrange(hand=["Evacuation"], prepared=["Civilian"], unprepared=["Civilian"], enemies=["Behemoth"])
    table.play("play Evacuation", "count as saved")
    assert table.saved == 1 and table.unprepared == ["Civilian"] and table.moves == {"let Behemoth attack"}


def test_supply_run_retrieves_one_explored_card_for_nothing(table):
    table.arrange(hand=["Supply Run", "Civilian"], explored=["Gehenna Puker", "Barricade"])
    table.play("play Supply Run")
    assert table.moves == {"retrieve Gehenna Puker", "retrieve Barricade"}
    table.play("retrieve Gehenna Puker")
    assert (table.unprepared, table.hand, table.discard) == (["Gehenna Puker"], ["Civilian"], ["Supply Run"])
    assert table.explored == ["Barricade"] and "retrieve Barricade" not in table.moves


def test_supply_run_brings_a_maneuver_to_the_discard_pile(table):
    table.arrange(hand=["Supply Run"], explored=["Evacuation"])
    table.play("play Supply Run")
    assert sorted(table.discard) == ["Evacuation", "Supply Run"] and table.unprepared == table.hand == []


def test_the_advisor_gives_three_rewards_one_after_another_and_is_destroyed(table):
    table.arrange(hand=["Evacuation"], prepared=["Advisor"], area=["Barricade", "Spotter"])
    table.play("play Evacuation", "take the top card")
    assert table.unprepared == ["Barricade"]
    table.play("count as saved", "count as saved")
    assert (table.saved, table.destroyed, table.discard) == (2, ["Advisor"], ["Evacuation"])
    assert table.moves == {"pass"}


def test_the_advisor_and_a_civilian_together_are_worth_four(table):
    table.arrange(hand=["Evacuation"], prepared=["Advisor", "Civilian"])
    table.play("play Evacuation", "save Advisor", "save Civilian", *["count as saved"] * 4)
    assert table.saved == 4 and table.moves == {"pass"}


@pytest.mark.parametrize(("answer", "explored"), [("explore", ["Advisor", "Barricade"]), ("pass", ["Advisor"])])
def test_pathfinder_is_discarded_to_explore_up_to_two_cards(table, answer, explored):
    table.arrange(prepared=["Pathfinder"], area=["Advisor", "Barricade", "Crossfire"])
    table.play("use Pathfinder", answer)
    assert sorted(table.explored) == explored and table.discard == ["Pathfinder"] and table.moves == {"pass"}


def test_pathfinder_stops_at_the_end_of_the_area_deck(table):
    table.arrange(prepared=["Pathfinder"], area=["Civilian"], hand=["Fallback"])
    table.play("use Pathfinder")
    assert table.explored == ["Civilian"] and table.moves == {"retrieve Civilian", "pass"}


def test_spotter_is_discarded_for_two_suppression(table):
    table.arrange(prepared=["Spotter"], discard=["Legionnaires"])
    table.play("use Spotter")
    assert table.suppression == 2
    table.play("suppress Legionnaires")
    assert table.discard == ["Spotter"]


def test_war_hound_is_discarded_for_one_lethal(table):
    table.arrange(prepared=["War Hound"], enemies=["Behemoth"])
    table.play("use War Hound")
    assert table.damage == {"Behemoth": (1, 0)} and table.discard == ["War Hound"]
    assert table.moves == {"let Behemoth attack"}


def test_first_aid_facility_heals_one_wound_for_an_evacuation_however_many_it_saves(table):
    table.arrange(prepared=["First Aid Facility", "Civilian", "Civilian"], hand=["Evacuation"], wounds=["arm", "leg"])
    table.play("play Evacuation", "save Civilian", "count as saved", "count as saved")
    assert table.moves == {"heal arm", "heal leg", "pass"}
    table.play("heal arm")
    assert table.wounds == ["leg"] and table.prepared == ["First Aid Facility"] and table.moves == {"pass"}


def test_first_aid_facility_ignores_other_maneuvers_and_an_evacuation_that_only_pays(table):
    table.arrange(
        prepared=["First Aid Facility"], hand=["Evacuation", "Fallback"], wounds=["arm"], enemies=["Heretics"]
    )
    table.play("play Fallback", "explore")
    assert table.wounds == ["arm"] and table.moves == {"pass"}


def test_field_lab_recovers_destroyed_medical_equipment_and_nothing_else(table):
    medical, others = ["Purifier", "Stim Shot", "Trauma Kit"], ["Advisor", "Flak Vest", "Power Cell", "Rations"]
    table.arrange(prepared=["Field Lab"], destroyed=medical + others)
    table.play("use Field Lab")
    assert table.moves == {f"recover {card}" for card in medical}
    table.play("recover Stim Shot")
    assert table.discard == ["Stim Shot"] and table.prepared == ["Field Lab"]


def test_field_lab_works_again_and_again_even_under_attack(table):
    table.arrange(prepared=["Field Lab", "Stim Shot"], destroyed=["Purifier"], enemies=["Behemoth"])
    table.play("use Field Lab", "let Behemoth attack", "use Stim Shot", "use Field Lab")
    assert sorted(table.discard) == ["Purifier", "Stim Shot"] and table.destroyed == []


def test_service_shaft_makes_persons_free_to_prepare_and_nothing_else(table):
    table.arrange(prepared=["Service Shaft"], unprepared=["Civilian", "Advisor", "Barricade"])
    assert table.moves == {"prepare Civilian", "prepare Advisor", "pass"}
    table.arrange(prepared=["Service Shaft"], unprepared=["Civilian", "Advisor"], hand=["Fallback"])
    table.play("prepare Civilian", "prepare Advisor")
    assert table.unprepared == [] and table.hand == ["Fallback"]


def test_service_shaft_does_nothing_unprepared(table):
    table.arrange(unprepared=["Service Shaft", "Civilian"])
    assert table.moves == {"pass"}


def test_stim_shot_is_destroyed_to_cancel_one_wound(table):
    table.arrange(prepared=["Stim Shot"], enemies=["Stalkers", "Behemoth"])
    table.play("let Stalkers attack", "use Stim Shot")
    assert table.wounds == [] and table.destroyed == ["Stim Shot"]
    table.play("let Behemoth attack")
    assert table.moves == {"wound arm", "wound leg"}


def test_flak_vest_is_destroyed_to_cancel_two_wounds(table):
    table.arrange(prepared=["Flak Vest"], enemies=["Heretics", "Stalkers", "Behemoth"])
    table.play("let Stalkers attack", "use Flak Vest", "let Behemoth attack")
    assert table.wounds == [] and table.destroyed == ["Flak Vest"]
    table.play("let Heretics attack")
    assert table.moves == {"wound arm", "wound leg"}


def test_flak_vest_protects_only_in_the_turn_it_is_used(table):
    table.arrange(prepared=["Flak Vest"], enemies=["Behemoth"])
    table.play("let Behemoth attack", "use Flak Vest", "pass", "let Behemoth attack")
    assert table.moves == {"wound arm", "wound leg"}


@pytest.mark.parametrize(("answer", "wounds"), [("heal arm", []), ("pass", ["arm"])])
def test_trauma_kit_is_destroyed_to_heal_up_to_two_wounds(table, answer, wounds):
    table.arrange(prepared=["Trauma Kit"], wounds=["arm", "leg"])
    table.play("use Trauma Kit", "heal leg", answer)
    assert table.wounds == wounds and table.destroyed == ["Trauma Kit"]


@pytest.mark.parametrize("card", ["Trauma Kit", "Rations"])
def test_trauma_kit_and_rations_wait_until_the_enemy_area_is_empty(table, card):
    table.arrange(prepared=[card], wounds=["arm"], enemies=["Behemoth"])
    assert table.moves == {"let Behemoth attack"}
    table.arrange(prepared=[card], hand=["Fallback"], enemies=["Behemoth"])
    table.play("let Behemoth attack", "wound arm")
    assert f"use {card}" not in table.moves
    table.play("play Fallback")
    assert f"use {card}" in table.moves


@pytest.mark.parametrize(("end", "place"), [("top", 0), ("bottom", 2)])
def test_rations_heal_one_wound_and_go_on_either_end_of_the_area_deck(table, end, place):
    table.arrange(prepared=["Rations"], wounds=["arm", "leg"], area=["Advisor", "Barricade"])
    table.play("use Rations", f"put on {end}", "heal leg")
    assert table.area.index("Rations") == place and len(table.area) == 3
    assert table.wounds == ["arm"] and table.prepared == table.discard == [] and table.moves == {"pass"}


def test_the_player_remembers_which_end_the_rations_went_to(table):
    seen = set()
    for end in ("top", "bottom"):
        table.arrange(prepared=["Rations"], wounds=["arm"], area=["Advisor", "Barricade"])
        table.play("use Rations", f"put on {end}")
        seen.add(table.state.text(0))
    assert len(seen) == 2


def test_purifier_is_destroyed_to_turn_a_level_1_enemy_into_a_prepared_civilian(table):
    table.arrange(prepared=["Purifier"], enemies=["Heretics", "Legionnaires"], legion=[])
    table.play("use Purifier")
    assert (table.prepared, table.destroyed, table.legion) == (["Cured Civilian"], ["Purifier"], [])
    assert table.moves == {"let Legionnaires attack"}


def test_purifier_takes_neither_a_weakened_enemy_nor_one_in_the_discard_pile(table):
    table.arrange(prepared=["Purifier", "War Hound"], enemies=["Legionnaires"], discard=["Heretics"])
    table.play("use War Hound")
    assert table.moves == {"let Legionnaires attack"}


def test_a_cured_civilian_is_saved_like_any_other_and_returns_to_the_pile_as_an_enemy(table):
    table.arrange(prepared=["Purifier"], enemies=["Heretics"], hand=["Evacuation"], legion=[])
    table.play("use Purifier", "play Evacuation", "count as saved")
    assert (table.saved, table.prepared, table.discard, table.legion) == (1, [], ["Evacuation"], ["Heretics"])


def test_a_cured_civilian_is_a_person(table):
    table.arrange(prepared=["Purifier", "Crossfire"], enemies=["Heretics", "Behemoth"])
    table.play("use Purifier", "use Crossfire", "hit Behemoth")
    assert table.damage == {"Behemoth": (2, 0)} and table.moves == {"let Behemoth attack"}


def test_power_cell_is_destroyed_to_prepare_traps_vehicles_and_weapons_for_nothing(table):
    gear = ["Armored Rover", "Demolition Charge", "Minefield", "Violator Sword"]
    table.arrange(prepared=["Power Cell"], unprepared=[*gear, "Civilian", "Steady Hands", "Purifier", "Field Lab"])
    table.play("use Power Cell")
    assert table.moves == {f"prepare {card}" for card in gear}
    table.play(*(f"prepare {card}" for card in gear))
    assert sorted(table.prepared) == gear and table.destroyed == ["Power Cell"]


def test_power_cell_may_stop_early(table):
    table.arrange(prepared=["Power Cell"], unprepared=["Barricade", "Minefield"])
    table.play("use Power Cell", "prepare Barricade", "pass")
    assert table.unprepared == ["Minefield"] and table.turn == 1 and table.moves == {"pass"}


def test_power_cell_loads_no_ammunition(table):
    table.arrange(prepared=["Power Cell"], unprepared=["P60 Punisher", "LMG Destroyer"], hand=["Fallback"])
    table.play("use Power Cell", "prepare LMG Destroyer", "prepare P60 Punisher")
    assert len(table.prepared) == 2 and table.ammo == {} and table.moves == {"explore", "pass"}


def test_power_cell_keeps_to_the_weapon_and_vehicle_limits(table):
    table.arrange(
        prepared=["Power Cell", "Trench Knife", "Scattergun"], unprepared=["Armored Rover", "Dust Bike", "Stun Grenade"]
    )
    table.play("use Power Cell", "prepare Armored Rover")
    assert table.moves == {"prepare Stun Grenade", "pass"}
    table.play("prepare Stun Grenade")
    assert table.moves == {"destroy Trench Knife", "destroy Scattergun", "destroy Stun Grenade"}


def test_power_cell_sets_off_the_triggers_of_what_it_prepares(table):
    table.arrange(
        prepared=["Power Cell", "Sapper Drill"], unprepared=["Barricade", "Dust Bike"], enemies=["Heretics", "Behemoth"]
    )
    table.play("use Power Cell", "prepare Barricade", "hit Heretics", "prepare Dust Bike", "discard Behemoth")
    assert table.enemies == [] and table.discard == ["Behemoth"]
