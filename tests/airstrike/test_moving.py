import pytest

from moondeck.games.airstrike.rules.state import TaskKind
from tests.airstrike.table import TAKEN_OVER, spaces


def test_a_hero_steps_in_eight_directions(table):
    table.arrange({"Jake": "K11"})
    table.act(roll=1)
    assert table.reach == spaces("J10 K10 L10 J11 L11 J12 K12 L12")


def test_a_hero_goes_up_to_the_roll(table):
    table.arrange({"Jake": "A3"})
    table.act(roll=2)
    assert table.reach == spaces("B3 C3 C4 B2 B4")
    table.play("go to B3")
    assert table["Jake"].space == "B3" and table.question == TaskKind.NEXT_HERO


def test_a_hero_may_stay_put(table):
    table.arrange({"Jake": "A3"})
    table.act(roll=6)
    table.play("pass")
    assert table["Jake"].space == "A3" and table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize(
    ("start", "reach"),
    [
        ("B1", "A1 C1 A2 B2 C2"),
        ("B2", "A1 B1 C1 A2 C2 B3"),
        ("A2", "A1 B1 B2"),
        ("B3", "A3 C3 C4 B2 B4"),
        ("A3", "B3"),
    ],
)
def test_walls_block_and_a_door_is_never_crossed_diagonally(table, start, reach):
    table.arrange({"Jake": start})
    table.act(roll=1)
    assert table.reach == spaces(reach)


def test_a_large_space_is_one_step_and_touches_all_around_it(table):
    table.arrange({"Jake": "centre NW"})
    table.act(roll=1)
    assert table.reach == spaces("C3 D3 E3 F3 C4 C5 C6 N W middle")


def test_the_middle_touches_only_the_other_eight_large_spaces(table):
    table.arrange({"Jake": "centre middle"})
    table.act(roll=1)
    assert table.reach == spaces("NW N NE W E SW S SE")


def test_crossing_the_centre_board_takes_four_steps(table):
    for roll, across in ((3, False), (4, True)):
        table.arrange({"Jake": "C6"})
        table.act(roll=roll)
        assert ("J7" in table.reach) == across


def test_entering_a_zombies_space_ends_the_move(table):
    table.arrange({"Jake": "A3"}, zombies=["B3"])
    table.act(roll=6)
    assert table.reach == {"B3"}


def test_a_hero_may_walk_out_of_a_zombies_space_without_a_fight(table):
    table.arrange({"Jake": "B3"}, zombies=["B3"])
    table.act(roll=2)
    table.play("go to D3")
    assert table["Jake"].space == "D3" and not table.count("fights")


def test_other_heroes_do_not_block_the_way(table):
    table.arrange({"Jake": "A3", "Becky": "B3"})
    table.act(roll=2)
    assert {"B3", "C3"} <= table.reach


def test_no_hero_enters_a_destroyed_building(table):
    table.arrange({"Jake": "B3"}, destroyed=["Plant"])
    table.act(roll=6)
    assert not table.reach & spaces("A1 B1 C1 A2 B2 C2") and "D1" in table.reach


def test_no_hero_enters_a_building_that_is_taken_over(table):
    table.arrange({"Jake": "B3"}, in_play=[(TAKEN_OVER, "Plant")])
    table.act(roll=6)
    assert not table.reach & spaces("A1 B1 C1 A2 B2 C2") and "B4" in table.reach


def test_a_hero_in_a_building_that_is_taken_over_may_stay_or_leave_but_not_search(table):
    table.arrange({"Jake": "B2"}, in_play=[(TAKEN_OVER, "Plant")])
    table.act(roll=1)
    assert "pass" in table.moves and "B3" in table.reach and "search" not in table.moves


def test_lights_out_ends_a_move_into_the_building(table):
    table.arrange({"Jake": "B3"}, in_play=[("Lights Out", "Plant")])
    table.act(roll=6)
    assert table.reach & spaces("A1 B1 C1 A2 B2 C2") == spaces("B2 C2")


def test_lights_out_ends_a_move_within_the_building_but_not_one_out_of_it(table):
    table.arrange({"Jake": "A1"}, in_play=[("Lights Out", "Plant")])
    table.act(roll=6)
    assert table.reach == spaces("B1 A2 B2")
    table.arrange({"Jake": "B2"}, in_play=[("Lights Out", "Plant")])
    table.act(roll=3)
    assert "D3" in table.reach


def test_a_torch_ignores_lights_out_for_its_holder_only(table):
    table.arrange({"Jake": "B3", "Becky": "B3"}, items={"Jake": ["Torch"]}, in_play=[("Lights Out", "Plant")])
    table.act("Becky", roll=2)
    assert "A1" not in table.reach
    table.play("pass", "pass")
    table.act("Jake", roll=2)
    assert "A1" in table.reach


def test_heroes_act_once_each_in_any_order_and_then_the_zombies_do(table):
    table.arrange()
    table.hero_turn()
    assert table.offered("choose") == set(table.team)
    table.play("choose Jenny", "pass")
    assert table.offered("choose") == set(table.team) - {"Jenny"}
    table.end_turn()
    assert table.count("stays at") == 4 and table.count("Turn 11: the zombies") == 1


def test_a_hero_moves_then_exchanges_then_shoots_then_fights(table):
    table.arrange({"Jake": "A3", "Becky": "B3"}, items={"Becky": ["Revolver"]}, zombies=["B3"])
    table.act()
    table.play("go to B3", "take Revolver", "use Revolver", dice=[2, 1, 2, 6])
    assert table["Jake"].wounds == 1 and table["Jake"].items == ["Revolver"]
