"""Weapons, traps, vehicles and the training that goes with them."""

import pytest

WEAPONS = [
    "Trench Knife", "Rifle Butt", "Violator Sword", "Stun Grenade", "P60 Punisher", "Scattergun", "LMG Destroyer",
    "Marksman Rifle", "Gehenna Puker",
]  # fmt: skip
TRAPS = ["Barricade", "Crossfire", "Minefield", "Demolition Charge"]
VEHICLES = ["Dust Bike", "Armored Rover"]


def test_trench_knife_deals_one_lethal_for_a_hand_card_once_a_turn(table):
    table.arrange(prepared=["Trench Knife"], hand=["Civilian"] * 2, enemies=["Behemoth"])
    table.play("use Trench Knife")
    assert table.damage == {"Behemoth": (1, 0)} and table.hand == table.discard == ["Civilian"]
    assert table.prepared == ["Trench Knife"] and "use Trench Knife" not in table.moves
    table.play("let Behemoth attack", "wound leg", "pass")
    assert "use Trench Knife" in table.moves


def test_trench_knife_is_no_use_with_an_empty_hand(table):
    table.arrange(prepared=["Trench Knife"], enemies=["Heretics"])
    assert table.moves == {"let Heretics attack"}


def test_rifle_butt_bashes_once_when_prepared_and_once_when_discarded(table):
    table.arrange(unprepared=["Rifle Butt"], enemies=["Behemoth"])
    table.play("prepare Rifle Butt", "bash Behemoth")
    assert table.damage == {"Behemoth": (0, 1)} and table.prepared == ["Rifle Butt"]
    table.play("use Rifle Butt")
    assert table.damage == {"Behemoth": (0, 2)} and table.discard == ["Rifle Butt"]
    assert table.moves == {"let Behemoth attack"}


def test_violator_sword_is_discarded_for_six_lethal(table):
    table.arrange(prepared=["Violator Sword"], enemies=["Stalkers", "Behemoth"])
    table.play("use Violator Sword", *["hit Stalkers"] * 3, *["hit Behemoth"] * 3)
    assert table.damage == {"Behemoth": (3, 0)} and table.discard == ["Violator Sword"]
    assert table.moves == {"let Behemoth attack"}


def test_stun_grenade_is_discarded_for_five_bashing(table):
    table.arrange(prepared=["Stun Grenade"], enemies=["Stalkers", "Behemoth"])
    table.play("use Stun Grenade", *["bash Stalkers"] * 3, *["bash Behemoth"] * 2)
    assert table.damage == {"Behemoth": (0, 2)} and sorted(table.discard) == ["Stalkers", "Stun Grenade"]
    assert table.moves == {"let Behemoth attack"}


def test_p60_punisher_deals_one_lethal_once_a_turn_for_its_ammunition_or_for_itself(table):
    table.arrange(prepared=["P60 Punisher"], ammo={"P60 Punisher": ["Fallback"]}, enemies=["Behemoth"])
    table.play("use P60 Punisher (ammo)")
    assert table.damage == {"Behemoth": (1, 0)} and table.discard == ["Fallback"]
    assert table.moves == {"let Behemoth attack"}
    table.play("let Behemoth attack", "wound leg", "pass")
    assert "use P60 Punisher (ammo)" not in table.moves
    table.play("use P60 Punisher (discard)")
    assert table.damage == {"Behemoth": (3, 0)} and "P60 Punisher" in table.discard


def test_p60_punisher_fires_once_a_turn_even_with_ammunition_to_spare(table):
    table.arrange(prepared=["P60 Punisher"], ammo={"P60 Punisher": ["Fallback"] * 2}, enemies=["Behemoth"])
    table.play("use P60 Punisher (ammo)")
    assert table.moves == {"let Behemoth attack"}


def test_scattergun_deals_one_lethal_for_each_round_and_one_more_when_destroyed(table):
    table.arrange(prepared=["Scattergun"], ammo={"Scattergun": ["Fallback"] * 2}, enemies=["Behemoth"])
    table.play("use Scattergun (ammo)", "use Scattergun (ammo)")
    assert table.damage == {"Behemoth": (2, 0)} and "use Scattergun (ammo)" not in table.moves
    table.play("use Scattergun (destroy)")
    assert table.damage == {"Behemoth": (3, 0)} and table.destroyed == ["Scattergun"]
    assert table.moves == {"let Behemoth attack"}


def test_lmg_destroyer_deals_two_lethal_for_each_round_and_stays_when_empty(table):
    table.arrange(
        prepared=["LMG Destroyer"], ammo={"LMG Destroyer": ["Fallback"] * 2}, enemies=["Stalkers", "Behemoth"]
    )
    table.play("use LMG Destroyer", "hit Behemoth", "hit Behemoth", "use LMG Destroyer", "hit Behemoth", "hit Stalkers")
    assert table.damage == {"Stalkers": (1, 0), "Behemoth": (3, 0)} and table.prepared == ["LMG Destroyer"]
    assert table.moves == {"let Stalkers attack", "let Behemoth attack"}


def test_marksman_rifle_loads_one_card_an_action_as_often_as_wanted(table):
    table.arrange(prepared=["Marksman Rifle"], hand=["Civilian", "Fallback", "Fallback"])
    table.play("use Marksman Rifle (load)", "load Civilian")
    assert table.ammo == {"Marksman Rifle": ["Civilian"]}
    table.play("use Marksman Rifle (load)", "use Marksman Rifle (load)")
    assert sorted(table.ammo["Marksman Rifle"]) == ["Civilian", "Fallback", "Fallback"] and table.moves == {"pass"}


@pytest.mark.parametrize(("use", "lethal", "suppression"), [("lethal", 1, 0), ("suppression", 0, 1)])
def test_marksman_rifle_fires_once_a_turn_for_one_lethal_or_one_suppression(table, use, lethal, suppression):
    shots = {"use Marksman Rifle (lethal)", "use Marksman Rifle (suppression)"}
    table.arrange(prepared=["Marksman Rifle"], hand=["Civilian"] * 2, enemies=["Behemoth"], discard=["Stalkers"])
    assert not shots & table.moves
    table.play("use Marksman Rifle (load)", f"use Marksman Rifle ({use})", "use Marksman Rifle (load)")
    assert table.damage == {"Behemoth": (lethal, 0)} and table.suppression == suppression
    assert table.ammo == {"Marksman Rifle": ["Civilian"]} and table.moves == {"let Behemoth attack"}
    table.play("let Behemoth attack", "wound leg", "pass")
    assert shots <= table.moves


def test_gehenna_puker_is_discarded_for_three_lethal(table):
    table.arrange(prepared=["Gehenna Puker"], enemies=["Behemoth"])
    table.play("use Gehenna Puker", "hit Behemoth", "hit Behemoth")
    assert table.damage == {"Behemoth": (3, 0)} and table.discard == ["Gehenna Puker"]
    assert table.moves == {"let Behemoth attack"}


@pytest.mark.parametrize("weapon", WEAPONS)
def test_ammo_goes_only_under_a_weapon_that_uses_ammunition(table, weapon):
    table.arrange(prepared=["Ammo!", weapon])
    assert ("use Ammo!" in table.moves) == (weapon in {"P60 Punisher", "Scattergun", "LMG Destroyer", "Marksman Rifle"})


def test_ammo_becomes_one_more_round_under_the_prepared_weapon_of_the_players_choice(table):
    table.arrange(
        prepared=["Ammo!", "P60 Punisher", "Scattergun"],
        unprepared=["LMG Destroyer"],
        ammo={"P60 Punisher": ["Fallback"]},
    )
    table.play("use Ammo!")
    assert table.moves == {"put under P60 Punisher", "put under Scattergun"}
    table.play("put under P60 Punisher")
    assert sorted(table.ammo["P60 Punisher"]) == ["Ammo!", "Fallback"] and "Ammo!" not in table.prepared


def test_barricade_is_discarded_for_two_lethal(table):
    table.arrange(prepared=["Barricade"], enemies=["Behemoth"])
    table.play("use Barricade", "hit Behemoth")
    assert table.damage == {"Behemoth": (2, 0)} and table.discard == ["Barricade"]
    assert table.moves == {"let Behemoth attack"}


def test_crossfire_is_discarded_for_one_lethal_per_prepared_person(table):
    persons = ["Civilian", "Advisor", "Pathfinder", "Spotter"]
    table.arrange(
        prepared=["Crossfire", "War Hound", *persons], unprepared=["Civilian"], enemies=["Stalkers", "Behemoth"]
    )
    table.play("use Crossfire", *["hit Behemoth"] * 3, *["hit Stalkers"] * 2)
    assert table.damage == {"Stalkers": (2, 0), "Behemoth": (3, 0)} and table.discard == ["Crossfire"]
    assert "let Behemoth attack" in table.moves


def test_minefield_is_discarded_for_six_suppression(table):
    table.arrange(prepared=["Minefield"], discard=["Legionnaires", "Behemoth"])
    table.play("use Minefield")
    assert table.suppression == 6
    table.play("suppress Behemoth", "suppress Legionnaires")
    assert table.discard == ["Minefield"]


@pytest.mark.parametrize(
    ("enemies", "discarded"),
    [(["Heretics", "Behemoth"], ["Stalkers", "Behemoth"]), (["Behemoth"], []), ([], ["Behemoth"])],
)
def test_demolition_charge_is_destroyed_to_kill_every_enemy_in_play_and_in_the_discard_pile(table, enemies, discarded):
    table.arrange(prepared=["Demolition Charge"], enemies=enemies, discard=[*discarded, "Civilian"], deck=["Stalkers"])
    table.play("use Demolition Charge")
    assert table.enemies == [] and table.discard == ["Civilian"] and table.destroyed == ["Demolition Charge"]
    assert table.deck == ["Stalkers"] and len(table.legion) == 13 and table.suppression == 0


def test_dust_bike_discards_an_enemy_when_prepared_and_another_when_discarded(table):
    table.arrange(unprepared=["Dust Bike"], hand=["Civilian"], enemies=["Heretics", "Stalkers", "Behemoth"])
    table.play("prepare Dust Bike")
    assert table.moves == {"discard Heretics", "discard Stalkers", "discard Behemoth", "pass"}
    table.play("discard Behemoth", "use Dust Bike", "discard Stalkers")
    assert sorted(table.discard) == ["Behemoth", "Civilian", "Dust Bike", "Stalkers"]
    assert table.moves == {"let Heretics attack"}


def test_armored_rover_is_discarded_to_kill_one_enemy_and_discard_the_others(table):
    table.arrange(prepared=["Armored Rover"], enemies=["Heretics", "Stalkers", "Behemoth"], legion=[])
    table.play("use Armored Rover")
    assert table.moves == {"kill Heretics", "kill Stalkers", "kill Behemoth"}
    table.play("kill Behemoth")
    assert table.enemies == [] and table.legion == ["Behemoth"]
    assert sorted(table.discard) == ["Armored Rover", "Heretics", "Stalkers"]


def test_an_enemy_killed_outright_returns_to_the_pile_despite_bashing_damage(table):
    table.arrange(prepared=["Armored Rover", "Rifle Butt"], enemies=["Behemoth"], legion=[])
    table.play("use Rifle Butt", "use Armored Rover")
    assert table.legion == ["Behemoth"]


@pytest.mark.parametrize(("drill", "trained"), [("Weapons Drill", WEAPONS), ("Sapper Drill", TRAPS)])
@pytest.mark.parametrize("card", [*WEAPONS, *TRAPS, *VEHICLES, "War Hound", "Ammo!"])
def test_a_drill_deals_one_lethal_whenever_a_card_of_its_kind_is_prepared(table, drill, trained, card):
    table.arrange(prepared=[drill], unprepared=[card], hand=["Civilian"] * 3, enemies=["Behemoth"])
    table.play(f"prepare {card}")
    if card in {"Scattergun", "LMG Destroyer"}:
        table.play("load Civilian", "pass")
    assert ("hit Behemoth" in table.moves) == (card in trained)
    if card in trained:
        table.play("hit Behemoth")
        assert table.damage == {"Behemoth": (1, 0)} and "hit Behemoth" not in table.moves and drill in table.prepared


def test_a_drill_reacts_more_than_once_a_turn(table):
    table.arrange(
        prepared=["Sapper Drill"],
        unprepared=["Barricade", "Minefield"],
        hand=["Civilian"] * 2,
        enemies=["Legionnaires"],
    )
    table.play("prepare Barricade", "hit Legionnaires", "prepare Minefield", "hit Legionnaires")
    assert table.enemies == []


@pytest.mark.parametrize(
    ("card", "use", "lethal"),
    [
        ("P60 Punisher", " (ammo)", 2),
        ("P60 Punisher", " (discard)", 2),
        ("Scattergun", " (ammo)", 2),
        ("Scattergun", " (destroy)", 2),
        ("LMG Destroyer", "", 3),
        ("Marksman Rifle", " (lethal)", 2),
    ],
)
def test_steady_hands_adds_one_lethal_to_every_shot(table, card, use, lethal):
    table.arrange(prepared=["Steady Hands", card], ammo={card: ["Fallback"]}, enemies=["Behemoth"])
    table.play(f"use {card}{use}", *["hit Behemoth"] * (lethal - 1))
    assert table.damage == {"Behemoth": (lethal, 0)} and "let Behemoth attack" in table.moves


@pytest.mark.parametrize(
    ("card", "points"),
    [("Gehenna Puker", 3 + 1), ("Trench Knife", 1), ("Violator Sword", 6), ("War Hound", 1), ("Barricade", 2)],
)
def test_steady_hands_helps_the_gehenna_puker_but_nothing_that_does_not_shoot(table, card, points):
    table.arrange(prepared=["Steady Hands", card], hand=["Civilian"], enemies=["Stalkers", "Behemoth"])
    table.play(f"use {card}", *(["hit Behemoth", "hit Stalkers"] * 3)[:points])
    assert "let Behemoth attack" in table.moves


def test_steady_hands_does_not_help_the_stun_grenade(table):
    table.arrange(prepared=["Steady Hands", "Stun Grenade"], enemies=["Stalkers", "Behemoth"])
    table.play("use Stun Grenade", *["bash Behemoth"] * 3, *["bash Stalkers"] * 2)
    assert table.moves == {"let Stalkers attack", "let Behemoth attack"}


def test_steady_hands_adds_to_the_rifles_suppression_and_to_no_other(table):
    table.arrange(
        prepared=["Steady Hands", "Marksman Rifle", "Spotter"],
        ammo={"Marksman Rifle": ["Fallback"]},
        discard=["Behemoth"],
    )
    table.play("use Marksman Rifle (suppression)")
    assert table.suppression == 2
    table.play("use Spotter")
    assert table.suppression == 4


def test_steady_hands_does_nothing_unprepared(table):
    table.arrange(unprepared=["Steady Hands"], prepared=["Scattergun"], enemies=["Behemoth"])
    table.play("use Scattergun (destroy)")
    assert table.damage == {"Behemoth": (1, 0)} and table.moves == {"let Behemoth attack"}
