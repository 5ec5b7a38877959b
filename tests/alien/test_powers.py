import pytest

from tests.alien.table import CLEAN

ACID = "Its Blood is Acid!"
EVERYONE = [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("face_up", "power"),
    [
        *((True, power) for power in ("Carapace", "Swift", "Regeneration", "Brood Mother")),
        *((False, power) for power in (ACID, "Vent Crawler", "Spore Cloud", "Last Gasp")),
    ],
)
def test_on_revealing_the_alien_sees_its_powers_and_shows_those_that_start_revealed(table, face_up, power):
    table.arrange(turn=4, powers=[power])
    assert power not in table.state.text(4) and f"use {power}" not in table.moves
    table.play("reveal Team card")
    assert table.witnesses(power) == (EVERYONE if face_up else [4])


def test_its_blood_is_acid_kills_the_first_to_wound_and_costs_later_ones_one_health_an_attack(table):
    table.arrange(unveiled=True, powers=[ACID], health={4: 9}, revealed={0: ["Body Armor"], 1: ["Pistol"]})
    table.miss("attack player 4")
    assert table.witnesses(ACID) == [] and table[0].health == 4
    table.hit("attack player 4")
    assert table.witnesses(ACID) == EVERYONE and table.count("Player 0 dies Dramatically") == 1
    table.pass_until("turn", 1)
    table.hit("attack player 4", "attack player 4")
    table.miss("attack player 4")
    assert table.each("health") == [0, 2, 4, 4, 4]


@pytest.mark.parametrize("move", ["attack player 4", "use Explosive"])
def test_its_blood_is_acid_answers_a_killing_blow_too(table, move):
    table.arrange(unveiled=True, powers=[ACID], health={4: 1}, items={0: ["Explosive"]})
    table.hit(move)
    assert table.each("alive") == [False, True, True, True, False]


def test_its_blood_is_acid_kills_a_human_who_fights_back(table):
    table.arrange(round=3, turn=4, unveiled=True, powers=[ACID], plots={0: ["Fight Back"]})
    table.hit("attack player 0", "play Fight Back")
    assert not table[0].alive and table[4].health == 2 and table.asked == ("turn", 4)


def test_losing_health_is_no_wound_so_acid_still_kills_the_first_to_wound(table):
    table.arrange(round=3, unveiled=True, powers=[ACID], items={0: ["Explosive"]}, plots={0: ["Taking You With Me!"]})
    table.play("play Taking You With Me!", "choose Comms", "move to Shelter")
    assert table.witnesses(ACID) == [] and table[4].health == 2
    table.hit("attack player 4")
    assert table.each("health") == [0, 0, 4, 4, 1] and table.count("Player 1 dies Dramatically") == 1


def test_carapace_holds_an_attack_to_one_wound(table):
    table.arrange(round=3, unveiled=True, powers=["Carapace"], revealed={0: ["Rifle"]})
    table.hit("attack player 4")
    assert table[4].health == 2


@pytest.mark.parametrize(("unveiled", "actions"), [(True, 3), (False, 2)])
def test_swift_gives_the_revealed_alien_three_actions(table, unveiled, actions):
    table.arrange(unveiled=unveiled, powers=["Swift"])
    table.pass_until("turn", 4)
    assert table.actions == actions


@pytest.mark.parametrize(("before", "after"), [(1, 2), (4, 5), (5, 5)])
def test_regeneration_heals_one_up_to_what_revealing_now_would_give(table, before, after):
    table.arrange(round=5, unveiled=True, powers=["Regeneration"], health={4: before})
    table.pass_until("turn", 4)
    assert table[4].health == after


def test_brood_mother_brings_a_small_alien_once_a_turn(table):
    table.arrange(turn=4, unveiled=True, powers=["Brood Mother", "Vent Crawler"])
    table.play("use Brood Mother")
    assert table.small == {"Shelter": 1} and table.offered("use") == {"Vent Crawler"}


def test_vent_crawler_goes_to_any_room_once_a_turn(table):
    table.arrange(turn=4, unveiled=True, powers=["Vent Crawler"], face_down=["Nest"])
    table.play("use Vent Crawler")
    assert len(table.moves) == 11
    table.play("choose room A")
    assert table[4].room == "room A" and table.witnesses("Vent Crawler") == EVERYONE and not table.offered("use")


def test_spore_cloud_exposes_each_human_in_the_room_even_after_one_dies_of_it(table):
    table.arrange(turn=4, unveiled=True, powers=["Spore Cloud"], rooms={2: "Comms"}, exposure={0: [CLEAN] * 3})
    table.play("use Spore Cloud")
    assert not table[0].alive and table.exposure[1:] == [1, 0, 1, 0]
    assert table.asked == ("turn", 4) and not table.offered("use")


def test_last_gasp_saves_the_alien_once(table):
    table.arrange(unveiled=True, powers=["Last Gasp"], health={4: 4}, revealed={0: ["Rifle"]})
    table.hit("attack player 4")
    assert table.witnesses("Last Gasp") == []
    table.hit("attack player 4")
    assert table[4].health == 1 and table.witnesses("Last Gasp") == EVERYONE
    table.hit("attack player 4")
    assert not table[4].alive
