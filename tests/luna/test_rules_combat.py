"""Damage, enemy attacks, wounds and suppression."""

import pytest

from tests.luna.table import LEVELS


@pytest.mark.parametrize(("enemy", "level"), LEVELS.items())
def test_lethal_damage_equal_to_its_level_returns_an_enemy_to_the_pile(table, enemy, level):
    table.arrange(
        prepared=["Scattergun"], ammo={"Scattergun": ["Fallback"] * 3 + ["Civilian"] * 2}, enemies=[enemy], legion=[]
    )
    for dealt, card in enumerate(["Fallback", "Fallback", "Civilian", "Fallback"][:level]):
        assert table.damage == {enemy: (dealt, 0)}
        table.play("use Scattergun (ammo)", f"spend {card}")
    assert table.enemies == [] and table.legion == [enemy] and enemy not in table.discard


@pytest.mark.parametrize(("enemy", "level"), LEVELS.items())
def test_bashing_damage_equal_to_its_level_discards_an_enemy(table, enemy, level):
    table.arrange(prepared=["Stun Grenade"], enemies=[enemy], legion=[])
    table.play("use Stun Grenade", *[f"bash {enemy}"] * (level - 1))
    assert table.enemies == table.legion == [] and set(table.discard) == {"Stun Grenade", enemy}


@pytest.mark.parametrize("order", [("War Hound", "Rifle Butt"), ("Rifle Butt", "War Hound")])
def test_mixed_damage_discards_an_enemy_whichever_kind_comes_last(table, order):
    table.arrange(prepared=order, enemies=["Legionnaires"], legion=[])
    table.play(f"use {order[0]}")
    assert table.enemy_names == ["Legionnaires"]
    table.play(f"use {order[1]}")
    assert table.enemies == table.legion == [] and "Legionnaires" in table.discard


def test_lethal_damage_is_divided_as_the_player_likes(table):
    table.arrange(prepared=["Gehenna Puker"], enemies=["Heretics", "Legionnaires", "Behemoth"])
    table.play("use Gehenna Puker")
    assert table.moves == {"hit Heretics", "hit Legionnaires", "hit Behemoth"}
    table.play("hit Behemoth", "hit Heretics", "hit Legionnaires")
    assert table.damage == {"Legionnaires": (1, 0), "Behemoth": (1, 0)}


def test_bashing_damage_is_divided_as_the_player_likes(table):
    table.arrange(prepared=["Stun Grenade"], enemies=["Legionnaires", "Stalkers", "Behemoth"])
    table.play("use Stun Grenade", "bash Legionnaires", "bash Behemoth", "bash Legionnaires", "bash Stalkers")
    table.play("bash Behemoth")
    assert table.damage == {"Stalkers": (0, 1), "Behemoth": (0, 2)} and "Legionnaires" in table.discard


def test_damage_may_stop_after_its_first_point_and_the_rest_is_lost(table):
    table.arrange(prepared=["Gehenna Puker"], enemies=["Stalkers", "Behemoth"])
    table.play("use Gehenna Puker")
    assert "pass" not in table.moves
    table.play("hit Stalkers", "pass")
    assert table.damage == {"Stalkers": (1, 0), "Behemoth": (0, 0)}
    assert table.moves == {"let Stalkers attack", "let Behemoth attack"}


@pytest.mark.parametrize(("last", "pile"), [("hit Legionnaires", "legion"), ("pass", "discard")])
def test_all_damage_is_assigned_before_an_enemy_leaves_so_a_bashed_one_can_still_be_killed(table, last, pile):
    table.arrange(prepared=["Rifle Butt", "Barricade"], enemies=["Legionnaires"], legion=[])
    table.play("use Rifle Butt", "use Barricade")
    assert table.damage == {"Legionnaires": (1, 1)}
    table.play(last)
    assert table.enemies == [] and "Legionnaires" in getattr(table, pile)
    assert (table.legion + table.discard).count("Legionnaires") == 1


def test_like_enemies_keep_their_own_damage(table):
    table.arrange(prepared=["War Hound"], enemies=["Legionnaires", "Legionnaires"])
    table.play("let Legionnaires attack", "wound leg", "use War Hound")
    assert len(table.moves) == 2
    table.play("hit Legionnaires (1 lethal, attacked)")
    assert table.enemies == [{"name": "Legionnaires", "level": 2, "lethal": 0, "bashing": 0, "attacked": False}]


def test_both_kinds_of_damage_last_between_turns(table):
    table.arrange(prepared=["Rifle Butt"], enemies=["Behemoth"])
    table.play("use Rifle Butt", "let Behemoth attack", "wound leg", "pass")
    assert table.turn == 2 and table.damage == {"Behemoth": (1, 1)}


def test_a_discarded_enemy_comes_back_undamaged(table):
    table.arrange(prepared=["War Hound", "Rifle Butt", "Dust Bike"], enemies=["Behemoth"], deck=[], legion=[], wave=1)
    table.play("use War Hound", "use Rifle Butt", "use Dust Bike", "pass", "destroy War Hound", "destroy Dust Bike")
    assert table.damage == {"Behemoth": (0, 0)}


def test_a_killed_enemy_comes_back_undamaged(table):
    table.arrange(prepared=["Barricade"], enemies=["Legionnaires"], deck=[], legion=["Stalkers"])
    table.play("use Barricade", "hit Legionnaires", "pass")
    assert table.damage == {"Legionnaires": (0, 0), "Stalkers": (0, 0)}


@pytest.mark.parametrize("part", ["arm", "leg"])
def test_an_attack_gives_one_wound_of_the_players_choice_and_takes_one_lethal_damage(table, part):
    table.arrange(enemies=["Behemoth"])
    table.play("let Behemoth attack")
    assert table.moves == {"wound arm", "wound leg"}
    table.play(f"wound {part}")
    assert table.wounds == [part] and table.damage == {"Behemoth": (1, 0)}


def test_heretics_die_of_their_own_attack(table):
    table.arrange(enemies=["Heretics"], legion=[])
    table.play("let Heretics attack", "wound leg")
    assert table.enemies == table.discard == [] and table.legion == ["Heretics"]


def test_a_bashed_enemy_finished_by_its_own_attack_is_discarded(table):
    table.arrange(prepared=["Rifle Butt"], enemies=["Legionnaires"])
    table.play("use Rifle Butt", "let Legionnaires attack", "wound leg")
    assert table.enemies == [] and "Legionnaires" in table.discard


def test_an_enemy_attacks_once_in_each_turn(table):
    table.arrange(enemies=["Behemoth"])
    table.play("let Behemoth attack", "wound leg")
    assert table.moves == {"pass"}
    table.play("pass")
    assert "pass" not in table.moves
    table.play("let Behemoth attack")
    assert sorted(table.wounds) == ["arm", "leg"] and table.damage == {"Behemoth": (2, 0)}


@pytest.mark.parametrize("move", ["play Fallback", "use Barricade", "use Armored Rover", "use Demolition Charge"])
def test_an_enemy_that_has_attacked_is_still_a_target(table, move):
    table.arrange(
        hand=["Fallback"], prepared=["Barricade", "Armored Rover", "Demolition Charge"], enemies=["Legionnaires"]
    )
    table.play("let Legionnaires attack", "wound arm", move)
    assert table.enemies == []


@pytest.mark.parametrize("first", ["arm", "leg"])
def test_the_second_wound_takes_the_other_limb_and_the_third_kills_at_once(table, first):
    table.arrange(wounds=[first], enemies=["Stalkers", "Behemoth"], hand=["Civilian"])
    table.play("let Stalkers attack")
    assert sorted(table.wounds) == ["arm", "leg"]
    table.play("let Behemoth attack")
    assert table.ending == "died" and table.moves == set()


def test_a_wounded_leg_bars_playing_fallback_but_not_paying_with_it(table):
    table.arrange(wounds=["leg"], hand=["Fallback"], unprepared=["Barricade"], enemies=["Heretics"])
    assert "play Fallback" not in table.moves
    table.play("prepare Barricade")
    assert table.discard == ["Fallback"] and table.prepared == ["Barricade"]


def test_a_wounded_leg_leaves_weapons_and_vehicles_alone(table):
    table.arrange(prepared=["Rifle Butt", "Violator Sword", "Dust Bike"], enemies=["Behemoth"])
    table.play("let Behemoth attack", "wound leg")
    assert table.moves == {"use Rifle Butt", "use Violator Sword", "use Dust Bike", "pass"}


def test_prevention_is_offered_only_when_a_wound_is_about_to_land_and_can_be_declined(table):
    table.arrange(prepared=["Stim Shot", "Flak Vest"], enemies=["Behemoth"])
    assert table.moves == {"let Behemoth attack"}
    table.play("let Behemoth attack")
    assert table.moves == {"use Stim Shot", "use Flak Vest", "pass"}
    table.play("pass", "wound leg")
    assert table.wounds == ["leg"] and sorted(table.prepared) == ["Flak Vest", "Stim Shot"]


def test_a_prevented_attack_is_spent_and_still_damages_the_enemy_even_at_deaths_door(table):
    table.arrange(prepared=["Stim Shot"], enemies=["Behemoth"], wounds=["arm", "leg"])
    table.play("let Behemoth attack", "use Stim Shot")
    assert table.damage == {"Behemoth": (1, 0)} and table.moves == {"pass"}


def test_suppressing_pays_an_enemys_level_to_return_it_from_the_discard_pile(table):
    table.arrange(suppression=5, discard=["Heretics", "Legionnaires", "Stalkers", "Behemoth"], legion=[])
    table.play("suppress Stalkers")
    assert table.suppression == 2 and table.moves == {"suppress Heretics", "suppress Legionnaires", "pass"}
    table.play("suppress Legionnaires")
    assert table.suppression == 0 and table.moves == {"pass"}
    assert table.legion == ["Legionnaires", "Stalkers"] and sorted(table.discard) == ["Behemoth", "Heretics"]


def test_suppression_reaches_neither_the_enemy_area_nor_the_draw_deck(table):
    table.arrange(suppression=6, enemies=["Heretics"], deck=["Legionnaires"])
    assert table.moves == {"let Heretics attack"}


def test_suppression_from_several_cards_adds_up(table):
    table.arrange(prepared=["Spotter", "Marksman Rifle"], ammo={"Marksman Rifle": ["Fallback"]}, discard=["Stalkers"])
    table.play("use Spotter")
    assert "suppress Stalkers" not in table.moves
    table.play("use Marksman Rifle (suppression)", "suppress Stalkers")
    assert table.suppression == 0 and "Stalkers" not in table.discard


def test_suppression_has_no_cap(table):
    table.arrange(suppression=9, prepared=["Minefield"], discard=["Heretics"])
    table.play("use Minefield")
    assert table.suppression == 15


def test_gaining_suppression_needs_an_enemy_in_the_discard_pile(table):
    uses = {"use Spotter", "use Minefield", "use Marksman Rifle (suppression)"}
    table.arrange(
        prepared=["Spotter", "Minefield", "Marksman Rifle"],
        ammo={"Marksman Rifle": ["Civilian"]},
        hand=["Fallback"],
        enemies=["Behemoth"],
    )
    assert not uses & table.moves
    table.play("play Fallback")
    assert uses <= table.moves


def test_leftover_suppression_serves_for_enemies_discarded_later_in_the_turn(table):
    table.arrange(prepared=["Minefield"], discard=["Heretics"], hand=["Fallback"], enemies=["Behemoth"], legion=[])
    table.play("use Minefield", "suppress Heretics", "play Fallback", "suppress Behemoth")
    assert table.legion == ["Heretics", "Behemoth"] and table.suppression == 1
