"""Plain fights, sharing zombies out, and death."""

from collections import Counter
from itertools import product

import pytest

from moondeck.games.airstrike.rules.state import TaskKind
from tests.airstrike.table import CHURCH, DOUBLES, FLARE, JOSEPH, LOSS, PLANT, SHERIFF, TAKEN_OVER, TIE, WIN, spaces


def test_of_216_plain_fights_91_wound_the_hero_110_are_fended_off_and_15_kill(table):
    results = Counter()
    for dice in product(range(1, 7), repeat=3):
        table.arrange({"Jake": "A3"}, zombies=["A3"])
        table.fight(*dice)
        results[table.state._s.heroes[0].wounds, table.state._s.walking] += 1
    assert results == {(1, 1): 91, (0, 1): 110, (0, 0): 15}


@pytest.mark.parametrize(
    ("dice", "wounds", "zombies"),
    [(LOSS, 1, 1), (TIE, 1, 1), ((4, 4, 4), 1, 1), ((3, 3, 5), 1, 1), (WIN, 0, 1), (DOUBLES, 0, 0)],
)
def test_the_highest_die_wins_the_zombie_wins_ties_and_only_doubles_kill(table, dice, wounds, zombies):
    table.arrange({"Jake": "A3"}, zombies=["A3"])
    table.zombie_turn(dice)
    assert (table["Jake"].wounds, table.zombies.count("A3")) == (wounds, zombies)


def test_doubles_among_any_of_the_heros_dice_count(table):
    table.arrange({"Jake": "A3"}, items={"Jake": ["Baseball Bat"]}, zombies=["A3"])
    table.fight(6, 1, 5)
    table.play("use Baseball Bat", "pass", dice=[1, 6])
    assert table.zombies == []


def test_the_acting_hero_fights_every_zombie_in_the_space_even_with_company(table):
    table.arrange({"Jake": "A3", "Becky": "A3"}, zombies=["A3"] * 3)
    table.fight(*WIN, *LOSS, *DOUBLES)
    assert table.count("Jake fights") == 3 and table["Jake"].wounds == 1 and len(table.zombies) == 2
    table.act("Becky")
    table.play("pass", dice=WIN * 2)
    assert table.count("Becky fights") == 2


def test_zombies_are_shared_out_evenly_and_each_fights_once(table):
    table.arrange({"Jake": "A3", "Becky": "A3", "Jenny": "D1"}, zombies=["A3"] * 4 + ["D1"])
    table.zombie_turn(WIN * 5)
    assert [table.count(f"{name} fights") for name in table.team] == [2, 2, 1, 0]


@pytest.mark.parametrize(("chosen", "fights"), [("Jake", [2, 1]), ("Becky", [1, 2])])
def test_the_heroes_assign_a_left_over_zombie_before_any_dice(table, chosen, fights):
    table.arrange({"Jake": "A3", "Becky": "A3"}, zombies=["A3"] * 3)
    table.zombie_turn()
    assert table.moves == {"choose Jake", "choose Becky"} and table.state.player == 0 and not table.count("rolls")
    table.play(f"choose {chosen}", dice=WIN * 3)
    assert [table.count("Jake fights"), table.count("Becky fights")] == fights


def test_no_hero_takes_two_left_overs(table):
    table.arrange({"Jake": "A3", "Becky": "A3", "Jenny": "A3"}, zombies=["A3"] * 2)
    table.zombie_turn()
    table.play("choose Becky")
    assert table.moves == {"choose Jake", "choose Jenny"}


def test_the_heroes_choose_who_fights_a_zombie_hero(table):
    table.arrange({"Jake": "A3", "Becky": "A3"}, zombies=["A3"], zombie_heroes={"Billy": "A3"})
    table.zombie_turn()
    table.play("choose Becky", dice=WIN * 2)
    assert table.count("Becky fights Zombie Billy") == table.count("Jake fights a zombie") == 1


@pytest.mark.parametrize(
    ("hero", "health"),
    {"Johnny": 2, "Billy": 2, "Sally": 2, "Jenny": 2, SHERIFF: 3, JOSEPH: 3, "Becky": 3, "Jake": 3}.items(),
)
def test_students_die_at_two_wounds_and_adults_at_three(table, hero, health):
    for wounds, deaths in ((health - 2, 0), (health - 1, 1)):
        table.arrange({hero: "A3"}, wounds={hero: wounds}, zombies=["A3"])
        table.fight(*LOSS)
        table.pass_until(TaskKind.NEXT_HERO)
        assert table.deaths == deaths


def test_a_dead_hero_drops_all_items_and_rises_unwounded_but_the_hand_is_kept(table):
    table.arrange({"Jake": "A3"}, wounds={"Jake": 2}, items={"Jake": ["Ammo", FLARE]}, hand=["At Last"], zombies=["A3"])
    table.fight(1, *LOSS)
    assert table.zombie_heroes == {"Zombie Jake": {"space": "A3", "wounds": 0}} and table.zombies == ["A3"]
    assert table.discards == ["Ammo", FLARE] and table.hand == ["At Last"] and "Jake" not in table.heroes


def test_a_new_hero_enters_a_random_building_with_a_free_card(table):
    table.arrange({"Jake": "A3"}, wounds={"Jake": 2}, zombies=["A3"])
    table.fight(*LOSS, *PLANT)
    assert table.reach == spaces("A1 B1 C1 A2 B2 C2") and table.state.player == 0
    table.play("go to C1", draws=["Crowbar"])
    assert table.heroes["Billy"] == {"space": "C1", "wounds": 0, "items": ["Crowbar"]}


def test_the_new_hero_is_any_of_the_unused(table):
    table.arrange({"Jake": "A3"}, wounds={"Jake": 2}, zombies=["A3"])
    shares = table.shares(lambda: table.fight(*LOSS), 12, of=lambda: next(iter(table.heroes)))
    assert set(shares) == {"Billy", "Sally"}


def test_a_new_hero_enters_no_building_that_is_destroyed_or_taken_over(table):
    position = {"destroyed": ["Plant"], "in_play": [(TAKEN_OVER, "Church")], "counters": {"Gun Shop": 1}}
    table.arrange({"Jake": "A3"}, wounds={"Jake": 2}, zombies=["A3"], **position)
    table.fight(*LOSS, *PLANT, *CHURCH, 2, 3)
    assert table.reach == spaces("E1 F1 E2 F2")


def test_a_dead_heros_other_fights_lapse_and_the_new_hero_has_a_full_turn(table):
    table.arrange({"Jake": "A3"}, wounds={"Jake": 2}, zombies=["A3"] * 2)
    table.fight(*LOSS, *PLANT)
    table.play("go to C1")
    assert table.count("fights") == 1 and table.offered("choose") == {"Billy", "Becky", "Jenny", SHERIFF}


def test_a_hero_who_arrives_in_the_zombie_turn_is_not_attacked_in_it(table):
    table.arrange({"Jake": "A4"}, wounds={"Jake": 2}, zombies=["E1"], turn=7)
    table.zombie_turn([2, 1, 2, 3])
    table.play("go to E1", draws=["Ammo"])
    table.pass_until(TaskKind.NEXT_HERO)
    assert table.deaths == 1 and not table.count("fights") and "choose Billy" in table.moves


def test_a_zombie_hero_neither_moves_nor_fights_in_the_zombie_turn_in_which_it_rises(table):
    table.arrange({"Jake": "A4", "Becky": "A3", "Jenny": "B3"}, wounds={"Jake": 2}, turn=7)
    table.zombie_turn([2, 1, 1, 1])
    table.play("go to K8", "go to A3")
    assert table["Zombie Jake"].space == "A3" and table.side == "heroes" and not table.count("fights")
    table.act("Becky")
    table.play("pass", dice=WIN)
    assert table.count("Becky fights Zombie Jake") == 1


def test_a_zombie_hero_that_rises_in_the_hero_turn_fights_from_the_next_turn(table):
    table.arrange({"Jake": "A3", "Becky": "A3"}, wounds={"Jake": 2}, zombies=["A3"])
    table.fight(*LOSS)
    table.act("Becky")
    table.play("pass", dice=DOUBLES)
    assert table.count("Becky fights") == 1
    table.end_turn()
    table.pass_until(TaskKind.NEXT_HERO)
    assert table.count("Becky fights Zombie Jake") == 1


@pytest.mark.parametrize(("hero", "health"), [("Billy", 2), (JOSEPH, 3)])
def test_a_zombie_hero_keeps_its_health_track(table, hero, health):
    table.arrange({"Jake": "A3"}, zombie_heroes={hero: "A3"}, wounds={hero: health - 2})
    table.fight(*DOUBLES)
    assert table[f"Zombie {hero}"].wounds == health - 1
    table.arrange({"Jake": "A3"}, zombie_heroes={hero: "A3"}, wounds={hero: health - 1})
    table.fight(*DOUBLES)
    assert table.zombie_heroes == {} and table.deaths == 1


def test_a_zombie_hero_has_none_of_the_heros_abilities(table):
    table.arrange({"Jake": "A3"}, zombie_heroes={"Sally": "A3"})
    table.fight(*TIE)
    assert table["Jake"].wounds == 1 and table.question == TaskKind.NEXT_HERO
