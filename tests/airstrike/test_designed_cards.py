"""The cards of our own design, which may be tuned for balance. No other test depends on them or on their number."""

from collections import Counter

import pytest

from moondeck.games.airstrike.rules.state import TaskKind
from tests.airstrike.table import FLARE, GROAN, TIE, WIN, spaces


def test_the_supplement_adds_eight_flares_and_four_zombie_cards(table):
    table.arrange()
    copies = Counter(table.decks["heroes"] + table.decks["zombies"])
    expected = {FLARE: 8, "Out of the Rubble": 2, "Drawn to the Light": 1, "Choking Smoke": 1}
    assert {name: copies[name] for name in expected} == expected


@pytest.mark.parametrize("flares", [1, 2])
def test_any_number_of_emergency_flares_gives_one_more_die(table, flares):
    table.arrange({"Jake": "A3"}, items={"Jake": [FLARE] * flares}, zombies=["A3"])
    table.fight(5, 2, 5, 1)
    assert table.zombies == [] and table["Jake"].items == [FLARE] * flares


@pytest.mark.parametrize(("holder", "dice", "wounds"), [("Jake", (1, *TIE), 0), ("Becky", TIE, 1)])
def test_an_emergency_flare_wins_ties_for_its_holder_alone(table, holder, dice, wounds):
    table.arrange({"Jake": "A3", "Becky": "A3"}, items={holder: [FLARE]}, zombies=["A3"])
    table.act()
    table.play("pass")
    table.play("pass", dice=dice)
    assert table["Jake"].wounds == wounds and table.zombies == ["A3"]


def test_placing_an_emergency_flare_wounds_each_zombie_in_that_space(table):
    horde = {"zombies": ["centre NW", "centre NW", "centre N"], "zombie_heroes": {"Billy": "centre NW"}}
    table.arrange({"Jake": "centre NW"}, items={"Jake": [FLARE]}, **horde)
    table.act()
    table.play("place a flare", dice=WIN)
    assert table.zombies == ["centre N"] and table["Zombie Billy"].wounds == 1


def test_out_of_the_rubble_places_a_zombie_next_to_a_ruin_at_the_end_of_the_turn(table):
    table.arrange(zombie_hand=["Out of the Rubble"], destroyed=["Gun Shop"])
    table.zombie_turn()
    table.play("play Out of the Rubble")
    assert table.offered("place at") == spaces("D1 D2 D3 E3 F3 G3 G2 G1")
    table.play("place at E3")
    assert table.zombies.count("E3") == 1 and table.side == "heroes"


@pytest.mark.parametrize(("destroyed", "zombies"), [([], 1), (["Gun Shop"], 14)], ids=["no ruin", "no pool"])
def test_out_of_the_rubble_needs_a_ruin_and_a_zombie(table, destroyed, zombies):
    table.arrange(zombie_hand=["Out of the Rubble"], destroyed=destroyed, zombies=["L1"] * zombies)
    table.zombie_turn()
    table.play("pass")
    assert table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize("flares", ["", "NW", "NW NE SW"])
def test_drawn_to_the_light_gives_an_extra_step_to_a_zombie_and_one_more_for_each_flare(table, flares):
    table.arrange(zombie_hand=["Drawn to the Light"], flares=spaces(flares), zombies=["L1"] * 5)
    table.zombie_turn()
    table.play("play Drawn to the Light")
    while table.question == TaskKind.ADVANCE:
        table.play("choose a zombie at L1", "go to K1")
    assert table.zombies.count("K1") == 1 + len(spaces(flares))


def test_choking_smoke_shortens_ranged_attacks_by_one(table):
    table.arrange({"Jake": "A3"}, items={"Jake": ["Revolver"]}, zombies=["C3", "D3"], zombie_hand=[GROAN] * 3)
    table.zombie_turn(draws=["Choking Smoke"])
    table.act()
    table.play("pass", "use Revolver")
    assert table.offered("choose a zombie at") & {"C3", "D3"} == {"C3"} and table.in_play == ["Choking Smoke"]


def test_choking_smoke_can_be_cancelled(table):
    table.arrange(in_play=["Choking Smoke"], hand=["At Last"])
    table.hero_turn()
    table.play("play At Last")
    assert table.in_play == []
