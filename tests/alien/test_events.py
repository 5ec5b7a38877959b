"""The top halves of the Event cards."""

import pytest

from tests.alien.table import CLEAN, about

HATCHINGS = ["Scratching in the Walls", "An Egg Splits", "Something in the Crates", "A Trail of Slime"]
# Players 0 and 1 are alone, and the other three together.
APART = {0: "Reactor", 1: "Comms"}


def happen(table, event, **position):
    table.arrange(turn=4, next_event=event, **position)
    table.play("pass")


@pytest.mark.parametrize("event", HATCHINGS)
def test_a_small_alien_hatches_in_the_nest_or_else_in_a_random_face_down_room(table, event):
    happen(table, event, face_down=["Armory"])
    assert table.small == {"Nest": 1}
    table.arrange(turn=4, next_event=event, face_down=["Nest", "Armory"])
    table.luckily("pass", so_that=lambda: "Armory" in table.small)
    assert table.small == {"Armory": 1}


def test_each_face_down_room_is_as_likely_a_hatchery(table):
    table.arrange(turn=4, next_event="An Egg Splits", face_down=["Nest", "Armory"])
    assert table.shares("pass", of=lambda: min(table.small)) == {"Nest": about(1 / 2), "Armory": about(1 / 2)}


@pytest.mark.parametrize(
    ("event", "rooms", "cards"),
    [
        ("Coolant Leak", {0: "Reactor", 1: "Reactor", 2: "Reactor"}, [1, 0, 1, 0, 0]),
        ("Spores in the Vents", APART | {2: "Nest"}, [1, 0, 1, 0, 0]),
        ("Stale Air", {3: "Nest", 4: "Nest"}, [1, 0, 1, 0, 0]),
    ],
)
def test_an_exposure_event_spares_only_a_revealed_hazmat_suit(table, event, rooms, cards):
    happen(table, event, rooms=rooms, items={0: ["Hazmat Suit"]}, revealed={1: ["Hazmat Suit"]})
    assert table.exposure == cards


def test_an_event_can_kill_and_unmask_at_once(table):
    happen(table, "Stale Air", exposure={1: [CLEAN] * 3, 4: [CLEAN] * 3})
    assert not table[1].alive and table[4].revealed_alien and table.exposure == [1, 0, 1, 1, 0]
    assert table.asked == ("statement", 2)


def test_falling_debris_wounds_those_alone_without_revealed_body_armor(table):
    happen(table, "Falling Debris", rooms=APART, items={0: ["Body Armor"]}, revealed={1: ["Body Armor"]})
    assert table.each("health") == [3, 4, 4, 4, 4]


def test_doors_jam_costs_those_alone_without_a_revealed_keycard_a_turn(table):
    happen(table, "Doors Jam", rooms=APART, items={0: ["Keycard"]}, revealed={1: ["Keycard"]})
    table.end_round()
    assert [table.count(f"the turn of player {seat}") for seat in range(5)] == [0, 1, 1, 1, 1]


@pytest.mark.parametrize(("event", "cards"), [("Whispers", "plots"), ("Emergency Lockers", "items")])
def test_an_event_deals_a_card_to_each_human_at_large(table, event, cards):
    happen(table, event, unveiled=True, dead=[1], held=2)
    assert [len(hand) for hand in table.each(cards)] == [1, 0, 0, 1, 0]


def test_a_quiet_hour_heals_each_human_by_one(table):
    happen(table, "A Quiet Hour", unveiled=True, dead=[1], health={0: 1, 2: 3, 4: 1})
    assert table.each("health") == [2, 0, 4, 4, 1]


def test_blackout_makes_attacks_hit_one_time_in_two(table):
    table.arrange(event="Blackout")
    assert table.shares("attack player 1", of=lambda: table[1].health) == {3: about(1 / 2), 4: about(1 / 2)}


def test_klaxons_stop_conferences_and_infection_for_the_round(table):
    table.arrange(turn=4, event="Klaxons", next_event="Frenzy", rooms={0: "Comms", 4: "Comms"})
    assert not {"confer", "infect"} & table.moves
    table.end_round()
    table.pass_until("turn", 4)
    assert {"confer", "infect"} <= table.moves


def test_pod_fault_stops_quarantine_for_the_round(table):
    table.arrange(event="Pod Fault")
    assert "call quarantine" not in table.moves
    table.end_round()
    table.pass_until("turn")
    assert "call quarantine" in table.moves


def test_frenzy_makes_small_aliens_hit_two_times_in_three(table):
    table.arrange(turn=4, event="Frenzy", rooms={0: "Nest"}, small={"Nest": 1})
    assert table.shares("pass", of=lambda: table[0].health) == {3: about(2 / 3), 4: about(1 / 3)}
