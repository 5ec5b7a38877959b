"""Searching, picking up, exchanging, the carry limit and the counters."""

from itertools import product

import pytest

from moondeck.games.airstrike.rules.state import TaskKind
from tests.airstrike.table import FLARE, LOSS, TAKEN_OVER, about


def test_a_search_draws_one_card_in_place_of_the_move_though_the_die_is_rolled(table):
    table.arrange({"Becky": "B2"})
    table.act()
    table.play("search", draws=["Crowbar"])
    assert table["Becky"].items == ["Crowbar"] and table.count("Becky rolls") == 1
    assert table["Becky"].space == "B2" and table.question == TaskKind.NEXT_HERO


def test_an_event_goes_to_a_hand_that_the_zombies_do_not_see(table):
    table.arrange({"Becky": "B2"})
    table.act()
    table.play("search", draws=["Faith"])
    assert table.hand == ["Faith"] and table["Becky"].items == []
    assert table.count("Faith", seat=0) and not table.count("Faith", seat=1)


@pytest.mark.parametrize(
    ("board", "space"),
    [("Farm", "D3"), ("Farm", "centre NW"), ("Farm", "A1"), ("Churchyard", "A1"), ("Highway", "C1")],
    ids=["street", "centre", "Cornfield", "Graveyard", "Road"],
)
def test_nobody_searches_outdoors(table, board, space):
    table.arrange({"Becky": space}, boards=(board, "Main Street", "School", "Airfield"))
    table.act()
    assert table.question == TaskKind.MOVE_ACTION and "search" not in table.moves


def test_a_hero_may_search_among_zombies_and_then_fights_them(table):
    table.arrange({"Becky": "B2"}, zombies=["B2"])
    table.act()
    table.play("search", draws=["Ammo"], dice=LOSS)
    assert table["Becky"].items == ["Ammo"] and table["Becky"].wounds == 1


def test_an_empty_hero_deck_gives_no_card_and_is_not_reshuffled(table):
    table.arrange({"Becky": "B2"}, hero_deck=[])
    table.act()
    table.play("search")
    assert table["Becky"].items == table.hand == table.decks["heroes"] == [] and not table.state.is_terminal


def test_the_police_station_gives_a_discarded_shotgun_in_place_of_a_search(table):
    table.arrange({"Becky": "K8"}, discards=["Pump Shotgun", "Revolver"])
    table.act()
    assert table.offered("take") == {"Pump Shotgun"}
    table.play("take Pump Shotgun")
    assert table["Becky"].items == ["Pump Shotgun"] and table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize(
    ("space", "position"),
    [
        ("K8", {}),
        ("H2", {"discards": ["Pump Shotgun"]}),
        ("K8", {"discards": ["Pump Shotgun"], "in_play": [(TAKEN_OVER, "Police Station")]}),
    ],
    ids=["none discarded", "Gas Station", "Taken Over"],
)
def test_there_is_nothing_to_pick_up(table, space, position):
    table.arrange({"Becky": space}, **position)
    table.act()
    assert table.question == TaskKind.MOVE_ACTION and not table.offered("take")


def test_heroes_in_one_space_give_and_take_items(table):
    table.arrange({"Jake": "B3", "Becky": "B3"}, items={"Jake": ["Crowbar", "Ammo"], "Becky": [FLARE]})
    table.act()
    table.play("pass", "give Crowbar", f"take {FLARE}", "pass")
    assert table["Jake"].items == ["Ammo", FLARE] and table["Becky"].items == ["Crowbar"]


def test_adjacent_heroes_do_not_exchange(table):
    table.arrange({"Jake": "B3", "Becky": "C3"}, items={"Jake": ["Crowbar"]})
    table.act()
    table.play("pass")
    assert table.question == TaskKind.NEXT_HERO


def test_an_item_changes_hands_once_in_an_exchange(table):
    table.arrange({"Jake": "B3", "Becky": "B3"}, items={"Jake": ["Crowbar", "Ammo"]})
    table.act()
    table.play("pass", "give Crowbar")
    assert table.moves == {"pass", "give Ammo"}
    table.play("pass")
    table.act("Becky")
    table.play("pass")
    assert "give Crowbar" in table.moves


def test_among_several_heroes_the_partner_is_chosen(table):
    team = {"Jake": "B3", "Becky": "B3", "Jenny": "B3"}
    table.arrange(team, items={"Jake": ["Crowbar"], "Becky": ["Ammo"], "Jenny": ["Ammo"]})
    table.act()
    table.play("pass", "give Crowbar", "choose Jenny", "take Ammo", "choose Becky", "pass")
    assert [table[name].items for name in team] == [["Ammo"], [], ["Crowbar", "Ammo"]]


def test_a_fifth_item_forces_a_discard(table):
    table.arrange({"Becky": "B2"}, items={"Becky": ["Crowbar", "Ammo", "Ammo", "Torch"]})
    table.act()
    table.play("search", draws=["Signal Flare"])
    assert table.moves == {f"discard {item}" for item in ("Crowbar", "Ammo", "Torch", "Signal Flare")}
    table.play("discard Ammo")
    assert len(table["Becky"].items) == 4 and table.discards == ["Ammo"]


def test_a_third_weapon_forces_the_discard_of_a_weapon(table):
    table.arrange({"Becky": "B2"}, items={"Becky": ["Revolver", "Crowbar", "Ammo", "Torch"]})
    table.act()
    table.play("search", draws=["Chainsaw"])
    assert table.moves == {"discard Revolver", "discard Crowbar", "discard Chainsaw"}
    table.play("discard Crowbar")
    assert table["Becky"].items == ["Revolver", "Chainsaw", "Ammo", "Torch"]


@pytest.mark.parametrize(
    ("items", "found"),
    [(["Revolver", "Crowbar"], "Signal Flare"), (["Revolver", "Crowbar", "Ammo", "Torch"], FLARE)],
    ids=["a Signal Flare is no weapon", "an Emergency Flare is outside the limit"],
)
def test_flares_and_the_limits(table, items, found):
    table.arrange({"Becky": "B2"}, items={"Becky": items})
    table.act()
    table.play("search", draws=[found])
    assert set(table["Becky"].items) == {*items, found} and table.question == TaskKind.NEXT_HERO


def test_the_limit_is_kept_once_an_exchange_ends_so_that_full_hands_can_swap(table):
    table.arrange(
        {"Jake": "B3", "Becky": "B3"}, items={"Jake": ["Revolver", "Crowbar"], "Becky": ["Chainsaw", "Pitchfork"]}
    )
    table.act()
    table.play("pass", "give Crowbar", "take Chainsaw", "give Revolver", "pass")
    assert table.offered("discard") == {"Revolver", "Crowbar", "Pitchfork"}
    table.play("discard Pitchfork")
    assert table["Jake"].items == ["Chainsaw"] and table["Becky"].items == ["Revolver", "Crowbar"]


def test_nothing_is_discarded_within_the_limit(table):
    table.arrange({"Jake": "B2", "Becky": "B2"}, items={"Jake": ["Crowbar"]})
    table.act()
    assert not table.offered("discard")
    table.play("pass")
    assert table.question == TaskKind.EXCHANGE and not table.offered("discard")


def test_a_counter_gives_a_flare_on_a_roll_above_its_number_and_is_removed_either_way(table):
    for number, roll in product(range(1, 7), repeat=2):
        table.arrange({"Becky": "C1"}, counters={"Plant": number})
        table.act()
        table.play("reveal the counter", dice=[roll])
        assert table["Becky"].items == [FLARE] * (roll > number)
        assert table.counters == {} and table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize(("space", "here"), [("A1", True), ("C2", True), ("B3", False), ("B4", False)])
def test_a_counter_is_revealed_from_anywhere_in_its_building(table, space, here):
    table.arrange({"Becky": space}, counters={"Plant": 1})
    table.act()
    assert ("reveal the counter" in table.moves) == here


def test_a_counter_gives_a_discarded_flare_when_the_deck_has_none(table):
    table.arrange({"Becky": "B2"}, counters={"Plant": 1}, hero_deck=["Ammo"])
    table.act()
    table.play("reveal the counter", dice=[2])
    assert table["Becky"].items == [FLARE] and table.decks["heroes"] == ["Ammo"]


@pytest.mark.parametrize(("move", "discards"), [(f"take {FLARE}", []), ("fetch a flare from the deck", [FLARE])])
def test_the_hero_chooses_between_a_discarded_flare_and_the_deck(table, move, discards):
    table.arrange({"Becky": "B2"}, counters={"Plant": 1}, discards=[FLARE, "Ammo"])
    table.act()
    table.play("reveal the counter", dice=[2])
    assert table.moves == {f"take {FLARE}", "fetch a flare from the deck", "pass"}
    table.play(move)
    assert table["Becky"].items == [FLARE] and table.discards == ["Ammo", *discards]


def test_a_counter_gives_nothing_when_every_flare_is_carried(table):
    table.arrange()
    flares = table.decks["heroes"].count(FLARE)
    table.arrange({"Becky": "B2"}, counters={"Plant": 1}, items={"Jake": [FLARE] * flares})
    table.act()
    table.play("reveal the counter", dice=[6])
    assert table["Becky"].items == table.hand == [] and table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize("number", [1, 4])
def test_a_counter_gives_a_flare_as_often_as_a_die_beats_its_number(table, number):
    def reveal():
        table.act()
        table.play("reveal the counter")

    table.arrange({"Becky": "B2"}, counters={"Plant": number})
    shares = table.shares(reveal, 200, of=lambda: table.state._s.heroes[0].items != 0)
    assert shares[True] == about((6 - number) / 6, 200)
