"""Which cards there are, and what each costs to retrieve and to prepare."""

from collections import Counter

import pytest

from tests.luna.table import levels

# The cost to retrieve, and the cost to prepare where that is a plain number of cards.
COSTS = {
    "Fallback": (1, None),
    "Evacuation": (2, None),
    "Supply Run": (2, None),
    "Civilian": (1, 1),
    "Advisor": (3, 1),
    "Pathfinder": (2, 0),
    "Spotter": (2, 0),
    "War Hound": (2, 0),
    "Trench Knife": (1, 0),
    "Rifle Butt": (1, 0),
    "Violator Sword": (2, 2),
    "Stun Grenade": (2, 1),
    "P60 Punisher": (2, None),
    "Scattergun": (1, None),
    "LMG Destroyer": (2, None),
    "Marksman Rifle": (2, 1),
    "Gehenna Puker": (3, 1),
    "Ammo!": (2, 0),
    "Barricade": (2, 1),
    "Crossfire": (2, 1),
    "Minefield": (2, 1),
    "Demolition Charge": (2, 3),
    "Dust Bike": (1, 1),
    "Armored Rover": (2, 2),
    "First Aid Facility": (2, None),
    "Field Lab": (2, None),
    "Service Shaft": (2, None),
    "Weapons Drill": (1, 2),
    "Sapper Drill": (1, 1),
    "Steady Hands": (1, 3),
    "Stim Shot": (1, 0),
    "Trauma Kit": (1, 1),
    "Purifier": (2, 1),
    "Rations": (1, 0),
    "Power Cell": (2, 1),
    "Flak Vest": (2, 0),
}
MANEUVERS = ["Fallback", "Evacuation", "Supply Run"]


def hand_without(card):
    return [other for other in ("Fallback", "Civilian", "Advisor", "Spotter", "Barricade") if other != card]


@pytest.mark.parametrize("character", ["Trooper", "Ranger", "Warden", "Engineer"])
def test_there_are_40_player_cards_and_14_enemies(table, character):
    table.start(character=character)
    cards = table.whole_deck + table.unprepared + table.area + table.legion
    assert len(cards) == 40 + 14
    assert Counter(card for card in cards if card in COSTS) == dict.fromkeys(COSTS, 1) | {"Fallback": 3, "Civilian": 3}
    assert levels(cards) == [1] * 5 + [2] * 4 + [3] * 3 + [4] * 2


@pytest.mark.parametrize("card", COSTS)
def test_retrieving_takes_exactly_the_retrieve_cost(table, card):
    cost, hand = COSTS[card][0], hand_without(card)
    for held in (cost - 1, cost):
        table.arrange(explored=[card], hand=hand[:held])
        assert (f"retrieve {card}" in table.moves) == (held == cost)
    table.arrange(explored=[card], hand=hand)
    table.play(f"retrieve {card}", *(f"pay {paid}" for paid in hand[:cost]))
    assert sorted(table.hand) == sorted(hand[cost:]) and table.explored == []
    discarded, in_play = ([card], []) if card in MANEUVERS else ([], [card])
    assert sorted(table.discard) == sorted(hand[:cost] + discarded) and table.unprepared == in_play


@pytest.mark.parametrize("card", [card for card, (_, cost) in COSTS.items() if cost is not None])
def test_preparing_takes_exactly_the_prepare_cost(table, card):
    cost, hand = COSTS[card][1], hand_without(card)
    for held in range(cost + 1):
        table.arrange(unprepared=[card], hand=hand[:held])
        assert (f"prepare {card}" in table.moves) == (held == cost)
    table.arrange(unprepared=[card], hand=hand)
    table.play(f"prepare {card}", *(f"pay {paid}" for paid in hand[:cost]))
    assert sorted(table.hand) == sorted(hand[cost:]) and sorted(table.discard) == sorted(hand[:cost])
    assert table.prepared == [card] and table.ammo == {} and "explore" in table.moves


@pytest.mark.parametrize(
    ("facility", "price"),
    [("First Aid Facility", "Civilian"), ("Field Lab", "Evacuation"), ("Service Shaft", "Evacuation")],
)
def test_a_facility_is_prepared_with_one_particular_card_from_the_hand(table, facility, price):
    others = sorted({"Advisor", "Civilian", "Evacuation", "Fallback"} - {price})
    table.arrange(unprepared=[facility], hand=others, discard=[price])
    assert f"prepare {facility}" not in table.moves
    table.arrange(unprepared=[facility], hand=[*others, price])
    table.play(f"prepare {facility}")
    assert (table.prepared, table.discard, sorted(table.hand)) == ([facility], [price], others)


def test_a_civilian_in_play_does_not_pay_for_the_first_aid_facility(table):
    table.arrange(unprepared=["First Aid Facility", "Civilian"], prepared=["Civilian"], hand=["Fallback"])
    assert "prepare First Aid Facility" not in table.moves


def test_the_p60_punisher_is_prepared_with_exactly_one_card_as_ammunition(table):
    table.arrange(unprepared=["P60 Punisher"])
    assert table.moves == {"pass"}
    table.arrange(unprepared=["P60 Punisher"], hand=["Civilian", "Fallback"])
    table.play("prepare P60 Punisher")
    assert table.moves == {"load Civilian", "load Fallback"}
    table.play("load Civilian")
    assert table.ammo == {"P60 Punisher": ["Civilian"]} and table.discard == []
    assert table.prepared == ["P60 Punisher"] and table.moves == {"explore", "pass"}


@pytest.mark.parametrize("weapon", ["Scattergun", "LMG Destroyer"])
@pytest.mark.parametrize("rounds", [0, 1, 5])
def test_the_scattergun_and_the_lmg_are_prepared_with_any_amount_of_ammunition(table, weapon, rounds):
    hand = hand_without(weapon)[:rounds]
    table.arrange(unprepared=[weapon], hand=hand)
    table.play(f"prepare {weapon}", *(f"load {card}" for card in hand))
    assert table.prepared == [weapon] and sorted(table.ammo.get(weapon, [])) == sorted(hand)
    assert table.hand == table.discard == []


@pytest.mark.parametrize("card", [card for card in COSTS if card not in MANEUVERS])
def test_every_card_but_a_maneuver_is_played_unprepared(table, card):
    table.arrange(hand=[card])
    table.play(f"play {card}")
    assert table.unprepared == [card] and table.prepared == table.discard == []
