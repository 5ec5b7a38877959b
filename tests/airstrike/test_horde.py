import pytest

from moondeck.games.airstrike.rules.state import TaskKind
from tests.airstrike.table import GROAN, HATE, PITS, WIN, spaces


def test_a_zombie_steps_one_space_in_any_direction_through_walls_or_stands_still(table):
    table.arrange(zombies=["A3"])
    table.zombie_turn()
    table.play("choose a zombie at A3")
    assert table.reach == spaces("A2 B2 A3 B3 A4 B4")
    table.play("go to A2")
    assert table.zombies == sorted(["A2", *PITS])


def test_each_zombie_moves_once_and_the_rest_may_be_left(table):
    table.arrange(zombies=["A3", "A3", "D1"])
    table.zombie_turn()
    table.play("choose a zombie at A3", "go to B3")
    assert table.offered("choose a zombie at") == {"A3", "D1"}
    table.play("pass")
    assert table.zombies == sorted(["A3", "B3", "D1", *PITS]) and table.side == "heroes"


def test_no_zombie_enters_a_destroyed_building(table):
    table.arrange(zombies=["A3"], destroyed=["Plant"])
    table.zombie_turn()
    table.play("choose a zombie at A3")
    assert table.reach == spaces("A3 B3 A4 B4")


def test_a_zombie_on_a_hero_stays_even_next_to_another(table):
    table.arrange({"Jake": "B3", "Becky": "C3"}, zombies=["B3"])
    table.zombie_turn(WIN)
    assert table.zombies == sorted(["B3", *PITS]) and table.count("Jake fights") == 1


@pytest.mark.parametrize("start", ["B3", "A2", "B2", "B4"], ids=["beside", "wall", "diagonal wall", "other wall"])
def test_a_zombie_next_to_a_hero_must_step_onto_the_hero(table, start):
    table.arrange({"Jake": "A3"}, zombies=[start])
    table.zombie_turn(WIN)
    assert table.zombies == sorted(["A3", *PITS]) and table.count("Jake fights") == 1


def test_the_zombies_pick_among_adjacent_heroes_and_cannot_decline(table):
    table.arrange({"Jake": "A3", "Becky": "C3"}, zombies=["B3"])
    table.zombie_turn()
    assert table.moves == {"go to A3", "go to C3"} and table.state.player == 1


def test_hunger_reaches_around_a_large_space(table):
    table.arrange({"Jake": "centre NW"}, zombies=["F3", "C6", "G3"])
    table.zombie_turn()
    assert table.zombies == ["G3", "centre NW", "centre NW"]


def test_hunger_has_no_pull_at_two_spaces(table):
    table.arrange({"Jake": "A3"}, zombies=["C3"])
    table.zombie_turn()
    table.play("choose a zombie at C3")
    assert table.reach == spaces("B2 C2 D2 B3 C3 D3 B4 C4 NW")
    table.play("go to B3")
    assert not table.count("fights")


def test_hungry_zombies_move_before_the_others(table):
    table.arrange({"Jake": "A3"}, zombies=["D1", "B3"])
    table.zombie_turn()
    assert table.zombies == ["A3", "D1"] and table.moves == {"pass", "choose a zombie at D1"}


@pytest.mark.parametrize(("roll", "furthest", "too_far"), [(1, "B1", "C1"), (2, "C1", "D1"), (3, "D1", "E1")])
def test_a_zombie_hero_moves_up_to_a_d3(table, roll, furthest, too_far):
    table.arrange(zombie_heroes={"Billy": "A1"})
    table.zombie_turn()
    table.play("choose Zombie Billy", dice=[roll])
    assert {"A1", "B1", furthest} <= table.reach and too_far not in table.reach


def test_hunger_applies_at_every_step_of_a_longer_move(table):
    table.arrange({"Jake": "C2"}, zombie_heroes={"Billy": "A1"})
    table.zombie_turn()
    table.play("choose Zombie Billy", dice=[3])
    assert table.reach == spaces("A1 A2 A3 A4 B1 B2 B3 B4 C2")


def test_a_spawn_is_one_die_and_comes_after_the_fights(table):
    table.arrange({"Jake": "A1"}, zombies=["A1"])
    table.zombie_turn([*WIN, 4])
    assert table.zombies == sorted(["A1", *PITS]) and table.count("fights") == 1


@pytest.mark.parametrize("roll", [1, 2, 3, 5, 6])
def test_the_zombies_place_the_left_overs_of_a_spawn_at_different_pits(table, roll):
    table.arrange()
    table.zombie_turn([roll])
    for placed in range(roll % 4):
        assert table.offered("place at") == set(PITS[placed:]) and "pass" not in table.moves
        table.play(f"place at {PITS[placed]}")
    assert table.zombies == sorted(PITS * (roll // 4) + PITS[: roll % 4]) and table.side == "heroes"


@pytest.mark.parametrize("on_board", [10, 12, 13, 14])
def test_zombies_always_spawn_but_never_past_fourteen(table, on_board):
    table.arrange(zombies=["D1"] * on_board)
    table.zombie_turn()
    table.play("pass", dice=[6])
    table.pass_until(TaskKind.NEXT_HERO)
    assert len(table.zombies) == 14


def test_zombie_heroes_are_outside_the_pool(table):
    table.arrange(zombies=["D1"] * 10, zombie_heroes={"Billy": "D1", "Sally": "D1"})
    table.zombie_turn()
    table.play("pass")
    assert len(table.zombies) == 14 and len(table.zombie_heroes) == 2


def test_the_zombies_refill_to_four_cards(table):
    table.arrange()
    table.zombie_turn(draws=["Shamble", GROAN, HATE, "Trip!"])
    assert table.zombie_hand == ["Shamble", GROAN, HATE, "Trip!"]


def test_one_card_may_be_discarded_before_the_refill(table):
    table.arrange(zombie_hand=["Shamble", GROAN, HATE])
    table.zombie_turn(draws=["Resilient", "Trip!"])
    assert table.moves == {"pass", "discard Shamble", f"discard {GROAN}", f"discard {HATE}"}
    table.play("discard Shamble")
    assert table.zombie_hand == [GROAN, HATE, "Resilient", "Trip!"] and table.discards == ["Shamble"]


def test_a_full_hand_that_is_kept_draws_nothing(table):
    table.arrange(zombie_hand=[GROAN] * 4)
    table.zombie_turn(draws=[])
    table.play("pass")
    assert table.zombie_hand == [GROAN] * 4


def test_a_surplus_is_trimmed_and_then_one_more_may_go(table):
    table.arrange(zombie_hand=["Shamble"] * 3 + [GROAN] * 3)
    table.zombie_turn(draws=["Resilient"])
    for _ in range(2):
        assert "pass" not in table.moves
        table.play("discard Shamble")
    assert "pass" in table.moves
    table.play("discard Shamble")
    assert table.zombie_hand == [GROAN] * 3 + ["Resilient"] and table.side == "heroes"


def test_a_card_played_as_it_is_drawn_is_not_replaced(table):
    table.arrange()
    table.zombie_turn(draws=["Heavy Rain", GROAN, GROAN, GROAN])
    assert table.zombie_hand == [GROAN] * 3 and table.in_play == ["Heavy Rain"]


def test_the_zombie_deck_is_reshuffled_when_it_is_empty(table):
    table.arrange(zombie_deck=[GROAN], in_play=["Heavy Rain"])
    table.zombie_turn(draws=[GROAN, HATE, HATE, HATE])
    assert table.zombie_hand == [GROAN, HATE, HATE, HATE] and table.discards == []
    assert "Heavy Rain" not in table.decks["zombies"]
