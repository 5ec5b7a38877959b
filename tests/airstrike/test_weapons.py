"""Items that are used in a fight."""

import pytest

from moondeck.games.airstrike.rules.state import TaskKind
from tests.airstrike.table import GROAN, HATE, JOSEPH, LOSS, TIE, WIN


def fight_with(table, items, dice, **position):
    table.arrange({"Jake": "A3"}, items={"Jake": items}, **{"zombies": ["A3"]} | position)
    table.fight(*dice)


@pytest.mark.parametrize("check", range(1, 7))
@pytest.mark.parametrize(
    ("item", "moves", "dice", "breaks"),
    [
        ("Baseball Bat", [], [1], 2),
        ("Pitchfork", ["choose the hero's 2", "pass"], [1], 2),
        ("Welding Torch", ["choose the hero's 2"], [1], 2),
        ("Crowbar", [], [], 2),
    ],
)
def test_a_break_check_is_a_separate_roll(table, item, moves, dice, breaks, check):
    fight_with(table, [item], TIE)
    table.play(f"use {item}", *moves, dice=[*dice, check])
    assert table["Jake"].items == [item] * (check > breaks) and table.discards == [item] * (check <= breaks)


def test_a_weapon_that_is_not_used_is_not_checked(table):
    fight_with(table, ["Baseball Bat"], LOSS)
    table.play("pass")
    assert table["Jake"].items == ["Baseball Bat"] and not table.count("break check")


def test_a_weapon_helps_only_its_holder(table):
    table.arrange({"Jake": "A3", "Becky": "A3"}, items={"Becky": ["Baseball Bat", "Meat Cleaver"]}, zombies=["A3"])
    table.act()
    table.play("pass", "pass", dice=[6, 1, 6])
    assert table["Jake"].wounds == 1 and table.zombies == ["A3"]


def test_a_bat_adds_a_die_at_each_use_and_they_stay_when_it_breaks(table):
    fight_with(table, ["Baseball Bat"], (1, 2, 4))
    table.play("use Baseball Bat", dice=[5, 3])
    assert table.fight_dice == ([5, 2, 1], [4])
    table.play("use Baseball Bat", dice=[2, 1])
    assert table.zombies == [] and table["Jake"].items == []


@pytest.mark.parametrize(
    ("dice", "killed", "wounds"), [((6, 1, 2), True, 0), ((1, 6, 6), True, 0), ((5, 1, 2), False, 0), (LOSS, False, 1)]
)
def test_a_cleaver_kills_on_any_six_of_the_heros_even_in_a_tie(table, dice, killed, wounds):
    fight_with(table, ["Meat Cleaver"], dice)
    assert (table.zombies == []) == killed and table["Jake"].wounds == wounds
    assert table["Jake"].items == ["Meat Cleaver"]


def test_a_cleaver_kills_a_zombie_hero_outright(table):
    fight_with(table, ["Meat Cleaver"], (6, 1, 2), zombies=[], zombie_heroes={JOSEPH: "A3"})
    assert table.zombie_heroes == {}


def test_a_six_that_is_rerolled_does_not_cleave(table):
    fight_with(table, ["Meat Cleaver"], (6, 1, 2), zombie_hand=[HATE])
    table.play(f"play {HATE}", "choose the hero's 6", "pass", dice=[3])
    assert table.zombies == ["A3"]


def test_a_pitchfork_rerolls_any_own_dice_once_a_fight(table):
    fight_with(table, ["Pitchfork"], (1, 2, 4), zombies=["A3"] * 2)
    table.play("use Pitchfork")
    assert table.moves == {"choose the hero's 1", "choose the hero's 2"}
    table.play("choose the hero's 1", "choose the hero's 2", dice=[5, 5, 6, *LOSS])
    assert table.zombies == ["A3"] and table.count("fights") == 2 and "use Pitchfork" in table.moves


@pytest.mark.parametrize(("check", "kept"), [(1, False), (2, True)])
def test_with_a_torch_a_pitchfork_breaks_only_on_one(table, check, kept):
    fight_with(table, ["Pitchfork", "Torch"], LOSS)
    table.play("use Pitchfork", "choose the hero's 1", "pass", dice=[3, check])
    assert ("Pitchfork" in table["Jake"].items) == kept


@pytest.mark.parametrize("check", [3, 4])
@pytest.mark.parametrize("card", [GROAN, HATE, "Braaains!"])
def test_a_fire_axe_cancels_a_fight_card_and_breaks_on_three_or_less(table, card, check):
    fight_with(table, ["Fire Axe"], WIN, zombie_hand=[card])
    table.play(f"play {card}", "use Fire Axe", dice=[check])
    assert table.count("wins the fight, 5 to 1") and card in table.discards
    assert table["Jake"].items == ["Fire Axe"] * (check > 3)


def test_a_fire_axe_cancels_no_other_card(table):
    table.arrange({"Jake": "A3"}, items={"Jake": ["Fire Axe"]}, zombie_hand=["Trip!"])
    table.act(roll=6)
    table.play("play Trip!", dice=[1])
    assert table.question == TaskKind.MOVE_ACTION and table.roll == 1


def test_a_chainsaw_adds_a_die_once_and_any_win_kills_outright(table):
    fight_with(table, ["Chainsaw"], (1, 2, 4), zombies=[], zombie_heroes={JOSEPH: "A3"})
    table.play("use Chainsaw", dice=[5])
    assert table.zombie_heroes == {} and table["Jake"].items == ["Chainsaw"] and not table.count("break check")


def test_a_chainsaw_is_lost_with_a_lost_fight_and_ammo_cannot_save_it(table):
    fight_with(table, ["Chainsaw", "Ammo"], LOSS)
    table.play("use Chainsaw", dice=[6])
    assert table["Jake"].items == ["Ammo"] and table["Jake"].wounds == 1


def test_a_chainsaw_is_lost_even_if_the_wound_is_prevented(table):
    fight_with(table, ["Chainsaw"], LOSS, hand=["Just a Scratch"])
    table.play("use Chainsaw", "play Just a Scratch", dice=[3])
    assert table["Jake"].items == [] and table["Jake"].wounds == 0


def test_a_chainsaw_survives_a_cancelled_fight(table):
    fight_with(table, ["Chainsaw"], LOSS, hand=["Deputy Taylor"])
    table.play("use Chainsaw", "play Deputy Taylor to cancel the fight", dice=[3])
    assert table["Jake"].items == ["Chainsaw"]


def test_a_welding_torch_rerolls_one_own_die_at_each_use(table):
    fight_with(table, ["Welding Torch"], (1, 2, 4))
    table.play("use Welding Torch", "choose the hero's 1", dice=[5, 6])
    assert table.fight_dice == ([5, 2], [4])
    table.play("use Welding Torch", "choose the hero's 2", "pass", dice=[5, 6])
    assert table.zombies == []


@pytest.mark.parametrize(("dice", "zombies"), [(TIE, ["A3"]), ((4, 4, 4), [])])
def test_a_crowbar_wins_a_tie_even_as_it_breaks(table, dice, zombies):
    fight_with(table, ["Crowbar"], dice)
    table.play("use Crowbar", dice=[1])
    assert table["Jake"].wounds == 0 and table.zombies == zombies


def test_a_crowbar_is_no_help_in_a_lost_fight(table):
    fight_with(table, ["Crowbar"], LOSS)
    assert table["Jake"].wounds == 1 and table.question == TaskKind.NEXT_HERO


def test_a_torch_is_discarded_to_force_a_zombie_reroll(table):
    fight_with(table, ["Torch"], LOSS)
    table.play("use Torch", dice=[1])
    assert table.count("wins the fight, 2 to 1") and table.discards == ["Torch"]
