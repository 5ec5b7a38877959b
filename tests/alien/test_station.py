"""Moving, exploring, searching and the rooms."""

import pytest

from tests.alien.table import CLEAN, INFECTED, RADIATION, about


def test_humans_move_to_adjacent_explored_rooms_and_explore_the_others(table):
    table.arrange(face_down=["Comms", "Nest"])
    assert table.offered("move to") == {"Shuttle", "Medical Lab", "Data Core"} and table.offered("explore") == {"H"}


def test_the_grid_does_not_wrap_around(table):
    table.arrange(room="Armory")
    assert table.offered("move to") == {"Medical Lab", "Comms"}


def test_exploring_turns_up_a_random_room_and_moves_in(table):
    table.arrange(face_down=["Comms", "Galley"])
    shares = table.shares("explore H", of=lambda: (table[0].room, table.rooms["H"]["name"], table.actions))
    assert shares == {("Comms", "Comms", 1): about(1 / 2), ("Galley", "Galley", 1): about(1 / 2)}


@pytest.mark.parametrize(
    ("room", "start", "place", "exposure", "small"),
    [("Comms", "Shelter", "H", 1 / 3, 1 / 10), ("Reactor", "Shuttle", "B", 1, 1 / 10), ("Nest", "Galley", "A", 1, 1)],
)
def test_the_dangers_of_exploring(table, room, start, place, exposure, small):
    table.arrange(room=start, face_down=[room])
    shares = table.shares(f"explore {place}", of=lambda: (table.exposure[0], table.small.get(room, 0)))
    assert sum(share * cards for (cards, _), share in shares.items()) == about(exposure)
    assert sum(share * aliens for (_, aliens), share in shares.items()) == about(small)


def test_walking_into_an_explored_hazard_is_safe(table):
    table.arrange(room="Shuttle")
    table.play("move to Reactor", "move to Nest")
    assert table.exposure[0] == 0 and table.small == {}


@pytest.mark.parametrize(
    ("room", "finds"),
    [
        ("Shuttle", [1]), ("Shelter", [1, 1]), ("Medical Lab", [1, 1]), ("Armory", [2, 2]), ("Reactor", [1]),
        ("Data Core", [1]), ("Comms", [1]), ("Nest", [2]), ("Galley", [1, 1]), ("Cargo Bay", [1, 1, 1]),
        ("Hydroponics", [1, 1]), ("Workshop", [1, 1]),
    ],
)  # fmt: skip
def test_what_a_room_yields_to_searches(table, room, finds):
    table.arrange(room=room)
    while "search" in table.moves:
        table.play("search", "pass")
    assert [len(items) for items in table.each("items") if items] == finds


def test_only_the_searcher_sees_the_find_and_an_empty_deck_ends_searching(table):
    table.arrange(room="Armory", item_deck=["Pistol"])
    table.play("search")
    assert table[0].items == ["Pistol"] and table.witnesses("Pistol") == [0] and "search" not in table.moves


def test_the_medical_lab_scans_and_discards_each_once_a_turn(table):
    table.arrange(room="Medical Lab", exposure={1: [CLEAN, RADIATION, INFECTED]}, plots={0: ["Adrenaline"]})
    table.play("play Adrenaline", "use room: scan")
    assert table.witnesses("card 2 of player 1 is Lethal radiation") == [0]
    table.play("use room: purge", "discard Exposure card 2")
    assert table[1].exposure == [CLEAN, INFECTED] and table.actions == 1 and not table.offered("use room")


def test_the_medical_lab_discards_three_cards_in_a_game(table):
    table.arrange(room="Medical Lab", exposure={seat: [CLEAN] for seat in range(4)})
    for seat in range(3):
        table.play("use room: purge", f"choose player {seat}", "pass")
    assert table.exposure == [0, 0, 0, 1, 0] and table.offered("use room:") == {"scan"}


def test_comms_deals_a_plot_card_once_a_turn(table):
    table.arrange(room="Comms")
    table.play("use room: draw plots")
    assert len(table[0].plots) == 1 and not table.offered("use room")


def test_the_galley_heals_its_user_once_a_turn(table):
    table.arrange(room="Galley", health={0: 1, 1: 1})
    table.play("use room: heal")
    assert table.each("health")[:2] == [2, 1] and not table.offered("use room")


def test_using_one_room_does_not_use_up_another(table):
    table.arrange(rooms={0: "Comms"}, exposure={0: [CLEAN]}, plots={0: ["Adrenaline"] * 3}, plot_deck=[])
    table.play(*["play Adrenaline"] * 3, "use room: draw plots", "move to Armory", "move to Medical Lab")
    assert table.offered("use room:") == {"scan", "purge"}


def test_leaving_a_room_and_coming_back_gives_no_second_use(table):
    table.arrange(rooms={0: "Comms"}, plots={0: ["Adrenaline"] * 2})
    table.play(*["play Adrenaline"] * 2, "use room: draw plots", "move to Armory", "move to Comms")
    assert table.asked == ("turn", 0) and not table.offered("use room")
    table.pass_until("statement")
    table.pass_until("turn", 0)
    assert "use room: draw plots" in table.moves
