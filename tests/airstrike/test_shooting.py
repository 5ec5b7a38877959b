import pytest

from moondeck.games.airstrike.rules.state import TaskKind
from tests.airstrike.table import LOSS


def take_aim(table, items, space="A3", hero="Jake", **position):
    table.arrange({hero: space}, items={hero: items}, **position)
    table.act()
    table.play("pass")


@pytest.mark.parametrize(
    ("weapon", "furthest", "too_far"),
    [("Pump Shotgun", "C3", "D3"), ("Revolver", "D3", "E3"), ("Signal Flare", "E3", "G3")],
)
def test_range(table, weapon, furthest, too_far):
    take_aim(table, [weapon], zombies=["B3", furthest, too_far])
    table.play(f"use {weapon}")
    assert table.offered("choose a zombie at") == {"B3", furthest}


def test_range_counts_a_large_space_once(table):
    take_aim(table, ["Revolver"], "C6", zombies=["centre W", "centre E", "J7"])
    table.play("use Revolver")
    assert table.offered("choose a zombie at") == {"centre W", "centre E"}


@pytest.mark.parametrize(
    ("shooter", "target", "seen"),
    [
        pytest.param("A1", "C2", True, id="within a building"),
        pytest.param("A1", "A3", False, id="out through a far wall"),
        pytest.param("A2", "A3", True, id="out through the shooter's wall"),
        pytest.param("A2", "C3", True, id="out through the shooter's wall, aslant"),
        pytest.param("A3", "A1", True, id="in through the shooter's wall"),
        pytest.param("A3", "C2", True, id="in through the shooter's wall, aslant"),
        pytest.param("A2", "A4", False, id="through the shooter's wall and another"),
        pytest.param("A3", "A6", False, id="right through a building"),
        pytest.param("E3", "C1", False, id="in at a distance"),
        pytest.param("centre W", "B4", False, id="at a target that stands against a wall"),
        pytest.param("B1", "B3", True, id="out through a door"),
        pytest.param("B1", "B4", True, id="through two doors"),
        pytest.param("B1", "D1", False, id="beside a door"),
        pytest.param("centre NW", "B5", True, id="in through a door from a large space"),
        pytest.param("D1", "G1", False, id="behind a building"),
    ],
)
def test_a_wall_blocks_sight_unless_the_shooter_stands_against_it(table, shooter, target, seen):
    take_aim(table, ["Signal Flare"], shooter, zombies=[target])
    assert ("use Signal Flare" in table.moves) == seen


def test_figures_do_not_block_sight(table):
    table.arrange({"Jake": "A3", "Becky": "B3"}, items={"Jake": ["Revolver"]}, zombies=["C3", "D3"])
    table.act()
    table.play("pass", "use Revolver", "choose a zombie at D3", dice=[4])
    assert table.zombies == ["C3"]


@pytest.mark.parametrize("roll", range(1, 7))
def test_a_revolver_hits_on_four_and_is_lost_on_one(table, roll):
    take_aim(table, ["Revolver"], zombies=["C3", "C3"])
    table.play("use Revolver", dice=[roll])
    assert len(table.zombies) == 2 - (roll >= 4) and table["Jake"].items == ["Revolver"] * (roll > 1)
    assert not table.count("break check")


@pytest.mark.parametrize("check", range(1, 7))
def test_a_shotgun_hits_each_zombie_in_a_space_on_three_and_is_lost_on_a_separate_one_or_two(table, check):
    table.arrange({"Jake": "A3", "Becky": "C3"}, items={"Jake": ["Pump Shotgun"]}, zombies=["C3"] * 4 + ["B3"])
    table.act()
    table.play("pass", "use Pump Shotgun", "choose a zombie at C3", dice=[1, 2, 3, 6, check])
    assert table.zombies == ["B3", "C3", "C3"] and table["Becky"].wounds == 0
    assert table["Jake"].items == ["Pump Shotgun"] * (check > 2)


@pytest.mark.parametrize(("roll", "left"), [(1, 2), (2, 1)])
def test_a_signal_flare_kills_one_zombie_on_two_and_is_used_up(table, roll, left):
    take_aim(table, ["Signal Flare"], zombies=["C3", "C3"])
    table.play("use Signal Flare", dice=[roll])
    assert len(table.zombies) == left and table.discards == ["Signal Flare"]


@pytest.mark.parametrize("gun", ["Revolver", "Pump Shotgun"])
def test_a_hit_is_one_wound_to_a_zombie_hero(table, gun):
    take_aim(table, [gun], zombie_heroes={"Billy": "C3"})
    table.play(f"use {gun}", dice=[6])
    assert table["Zombie Billy"].wounds == 1


def test_a_signal_flare_kills_a_zombie_hero_outright(table):
    take_aim(table, ["Signal Flare"], zombie_heroes={"Father Joseph": "C3"})
    table.play("use Signal Flare", dice=[2])
    assert table.zombie_heroes == {}


def test_a_hero_makes_one_ranged_attack_a_turn(table):
    take_aim(table, ["Revolver", "Pump Shotgun"], zombies=["C3"])
    table.play("use Revolver", dice=[2])
    assert table.question == TaskKind.NEXT_HERO


def test_a_zombie_in_the_same_space_may_be_shot_before_the_fight(table):
    take_aim(table, ["Revolver"], zombies=["A3"])
    table.play("use Revolver", dice=[4])
    assert table.zombies == [] and not table.count("fights")


def test_ranged_weapons_do_nothing_in_a_fight(table):
    table.arrange({"Jake": "A3"}, items={"Jake": ["Revolver", "Signal Flare"]}, zombies=["A3"])
    table.zombie_turn(LOSS)
    assert table["Jake"].wounds == 1 and table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize(("gun", "dice"), [("Revolver", [1]), ("Pump Shotgun", [1, 2])])
@pytest.mark.parametrize("answer", ["use Ammo", "pass"])
def test_ammo_may_be_discarded_in_place_of_a_gun(table, gun, dice, answer):
    take_aim(table, [gun, "Ammo"], zombies=["C3"])
    table.play(f"use {gun}", answer, dice=dice)
    assert (table["Jake"].items, table.discards) == (([gun], ["Ammo"]) if answer == "use Ammo" else (["Ammo"], [gun]))


def test_ammo_saves_no_other_heros_gun(table):
    table.arrange({"Jake": "A3", "Becky": "A3"}, items={"Jake": ["Revolver"], "Becky": ["Ammo"]}, zombies=["C3"])
    table.act()
    table.play("pass", "pass", "use Revolver", dice=[1])
    assert table.discards == ["Revolver"]


@pytest.mark.parametrize("gun", ["Revolver", "Pump Shotgun"])
def test_resilient_discards_a_gun_that_has_just_killed(table, gun):
    take_aim(table, [gun], zombies=["C3"], zombie_hand=["Resilient"])
    table.play(f"use {gun}", "play Resilient", dice=[6])
    assert table.zombies == [] and table.discards == sorted([gun, "Resilient"])


@pytest.mark.parametrize(
    ("weapon", "roll", "target"),
    [
        ("Revolver", 3, {"zombies": ["C3"]}),
        ("Revolver", 6, {"zombie_heroes": {"Billy": "C3"}}),
        ("Signal Flare", 6, {"zombies": ["C3"]}),
    ],
    ids=["a miss", "a wound", "no gun"],
)
def test_resilient_needs_a_kill_by_a_gun(table, weapon, roll, target):
    take_aim(table, [weapon], zombie_hand=["Resilient"], **target)
    table.play(f"use {weapon}", dice=[roll])
    assert table.question == TaskKind.NEXT_HERO


def test_ammo_answers_resilient(table):
    take_aim(table, ["Revolver", "Ammo"], zombies=["C3"], zombie_hand=["Resilient"])
    table.play("use Revolver", "play Resilient", "use Ammo", dice=[6])
    assert table["Jake"].items == ["Revolver"] and table.discards == ["Ammo", "Resilient"]
