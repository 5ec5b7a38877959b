"""Special zombies, the joint area deck, the exchange and the Trash Pile."""

import random
from collections import Counter

import pytest

from tests.long_cold.outcomes import (
    DYING,
    PLAIN,
    begin,
    calm,
    expansion_cards,
    levels,
    only_special_zombies,
    seats,
    win,
    wins,
    zombies_in,
)

TWICE = {"campaign": "1b,1b"}
HELMET = {"hand": ["Run"], "scouted": ["Leather Jacket"], "joint_row": ["Helmet"]}


def specials(table, seat=0):
    return expansion_cards(table, zombies_in(table, table[seat].all_cards))


@pytest.mark.parametrize("seed", range(4))
def test_each_new_mission_swaps_one_special_zombie_for_a_plain_one_of_its_level(table, seed):
    table.start(campaign="1b,1b", players=2, seed=seed)
    for number in (1, 2):
        for seat in (0, 1):
            assert len(specials(table, seat)) == number and levels(table, table[seat].all_cards) == levels(table, PLAIN)
            assert levels(table, table[seat].trash) == levels(table, specials(table, seat))
        win(table)


def test_crawling_zombies_are_of_level_1_and_so_first_in_the_pile(table):
    table.start("journey-a", pack=only_special_zombies(table, {"Crawling Zombies": 1}))
    assert zombies_in(table, table.whole_deck) == ["Crawling Zombies"] and table.trash == ["1 Zombie"]


@pytest.mark.parametrize(("extra", "added"), [(4, []), (5, ["Small Gang"])])
def test_the_small_gang_comes_after_level_1_and_before_the_rest_of_level_2(table, extra, added):
    table.start("journey-a", pack=only_special_zombies(table, {"Small Gang": 1}), extra_zombies=extra)
    assert zombies_in(table, table.whole_deck) == ["1 Zombie"] * 5 + added


def test_a_special_zombie_is_first_in_its_level_at_a_reshuffle(table):
    table.arrange("journey-a", wave=1, deck=[], zombie_pile=["2 Zombies", "2 Zombies", "Zombie Dogs", "1 Zombie"])
    table.play("pass")
    assert zombies_in(table, table.whole_deck) == ["1 Zombie", "Zombie Dogs"]


def test_a_special_zombie_is_first_in_its_level_in_a_reversed_pile_too(table):
    table.start("airstrike-c", pack=only_special_zombies(table, {"Shamblers": 1}))
    assert zombies_in(table, table.whole_deck) == ["Shamblers"]


def test_a_third_special_zombie_of_a_level_replaces_one_of_the_two_which_returns_to_the_pool(table):
    three = {"Sprinter", "Lurker", "Frozen Zombie"}
    table.start(campaign=["1b"] * 4, pack=only_special_zombies(table, dict.fromkeys(three, 1)))
    win(table)
    for _ in range(2):
        held = specials(table)
        win(table)
        assert table.moves == {f"replace {name}" for name in held} and len(held) == 2
        table.play(f"replace {held[0]}")
        assert set(specials(table)) == three - {held[0]} and table.trash == ["1 Zombie"] * 2


@pytest.mark.parametrize("players", [1, 2, 3])
def test_the_joint_deck_has_4_expansion_cards_that_anyone_scouts_for_a_card(table, players):
    table.start("journey-a", players=players)
    calm(table)
    while table.joint_face_down:
        mover, held = table.player, len(table[table.player].hand)
        table.play("scout the joint deck" if held else "pass")
        if any(move.startswith("pay") for move in table.moves):
            table.play(min(table.moves))
        assert len(table[mover].hand) == max(held - 1, 0)
    assert len(expansion_cards(table, table.joint_scouted)) == 4 and "scout the joint deck" not in table.moves


def test_a_helmet_is_bought_in_exchange_for_a_scouted_leather_jacket(table):
    table.arrange("journey-a", **HELMET | {"scouted": ["Leather Jacket", "Car"]})
    table.play("retrieve Helmet")
    assert table.moves == {"exchange Leather Jacket", "exchange Car"}
    table.play("exchange Leather Jacket")
    assert (table.unprepared, table.scouted, table.trash) == (["Helmet"], ["Car"], ["Leather Jacket"])
    assert (table.discard, table.joint_scouted, len(table.all_cards)) == (["Run"], [], 54)


def test_a_joint_event_goes_to_the_discard_pile_and_raid_may_fetch_it(table):
    table.arrange("journey-a", hand=["Raid"], scouted=["Car"], joint_row=["Sprint"])
    table.play("play Raid", "retrieve Sprint")
    assert sorted(table.discard) == ["Raid", "Sprint"] and table.trash == ["Car"]


def test_an_expansion_card_that_is_exchanged_goes_to_no_trash_pile(table):
    table.arrange("journey-a", **HELMET | {"scouted": ["Knife"]})
    trash = table.trash
    table.play("retrieve Helmet")
    assert table.trash == trash and "Knife" not in table.all_cards + table.joint_scouted


@pytest.mark.parametrize("scouted", [[], ["Machete"], ["Dog"]])
def test_there_is_no_exchange_without_a_scouted_card_that_is_no_starting_card(table, scouted):
    table.arrange("journey-a", **HELMET | {"scouted": scouted}, others=[{"scouted": ["Car"]}])
    assert "retrieve Helmet" not in table.moves


@pytest.mark.parametrize("first", [[], ["play Raid"]], ids=["paid for", "for free"])
def test_a_card_scouted_in_both_rows_is_retrieved_from_the_one_that_you_choose(table, first):
    position = HELMET | {"scouted": ["Helmet", "Car"], "hand": ["Raid"]}
    table.arrange("journey-a", **position)
    table.play(*first, "retrieve Helmet")
    assert (table.unprepared, table.scouted, table.joint_scouted) == (["Helmet"], ["Car"], ["Helmet"])
    table.arrange("journey-a", **position)
    table.play(*first)
    assert [table.features(f"retrieve Helmet{row}")["origin"][1] for row in ("", " (joint)")] == [0, 1]
    table.play("retrieve Helmet (joint)", "exchange Car")
    assert (table.unprepared, table.scouted, table.joint_scouted) == (["Helmet"], ["Helmet"], [])
    assert "Car" in table.trash


def test_one_player_may_take_what_another_scouted(table):
    table.arrange("journey-a", hand=["Run"], joint_deck=["Helmet"], others=[{"hand": ["Run"], "scouted": ["Car"]}])
    table.play("scout the joint deck", "retrieve Helmet")
    assert (table[1].unprepared, table[1].trash, table.trash, table.joint_scouted) == (["Helmet"], ["Car"], [], [])


def test_saving_and_abandoned_home_take_nothing_from_the_joint_deck(table):
    cards = {"hand": ["Safe House"], "prepared": ["Survivor", "Abandoned Home"], "scouted": ["Car"]}
    table.arrange("journey-d", **cards, area=[], joint_deck=["Helmet", "Knife"])
    assert "use Abandoned Home" not in table.moves
    table.play("play Safe House")
    assert (table.saved, table.unprepared, table.joint_face_down) == (1, [], 2)


def test_a_retry_keeps_the_exchange_and_the_remaining_joint_cards_and_adds_no_zombie(table):
    table.arrange(
        "journey-d", {"retries": 1}, **HELMET | DYING | {"joint_row": ["Helmet", "Cow"]}, joint_deck=["Fence"]
    )
    table.play("retrieve Helmet", "let 1 Zombie attack")
    begin(table)
    assert (table.failures, table.joint_face_down, table.joint_scouted, specials(table)) == (1, 2, [], [])
    assert "Helmet" in table.area and table.trash == ["Leather Jacket"]
    for _ in range(2):
        table.play("scout the joint deck")
        if any(move.startswith("pay") for move in table.moves):
            table.play(min(table.moves))
    assert sorted(table.joint_scouted) == ["Cow", "Fence"]


def test_a_new_mission_has_the_gained_card_in_the_area_deck_and_4_fresh_joint_cards(table):
    table.arrange(options=TWICE, **HELMET | {"joint_row": ["Helmet", "Cow"]}, saved=4)
    table.play("retrieve Helmet", "pass")
    assert table.moves == {"take back Leather Jacket", "pass"}
    table.play("pass")
    assert "Helmet" in table.area and "Leather Jacket" not in table.all_cards
    assert (table.joint_face_down, table.joint_scouted) == (4, [])


def test_any_trashed_card_may_be_switched_back_for_any_gained_one(table):
    table.arrange(options=TWICE, hand=["Run"] * 2, scouted=["Lab", "Car"], joint_row=["Helmet", "Cow"], saved=4)
    table.play("retrieve Helmet", "exchange Lab", "retrieve Cow", "pass", "take back Lab")
    assert table.moves == {"give up Helmet", "give up Cow"}
    table.play("give up Cow")
    assert table.moves == {"take back Car", "pass"}
    table.play("pass")
    assert {"Lab", "Helmet"} <= set(table.area) and not {"Car", "Cow"} & set(table.all_cards) and len(table.area) == 30


def test_a_card_may_be_switched_back_before_a_retry(table):
    table.arrange(options=TWICE | {"retries": 1}, **HELMET, **DYING)
    table.play("retrieve Helmet", "let 1 Zombie attack", "take back Leather Jacket")
    assert "Leather Jacket" in table.area and table.trash == [] and table.joint_face_down == 0


def test_a_characters_printed_set_up_is_never_switched_back(table):
    table.arrange(options=TWICE, character="Carrie", **HELMET, saved=4)
    table.play("retrieve Helmet", "pass")
    assert table.moves == {"take back Leather Jacket", "pass"}
    table.play("take back Leather Jacket")
    assert table.whole_deck.count("Helmet") == table.all_cards.count("Helmet") == 1 and not table.between_missions


def test_a_card_that_is_carried_over_is_not_in_the_area_deck_to_be_switched(table):
    table.arrange(options={"campaign": "airstrike-b,airstrike-c"}, **HELMET, deck=[], progress=20)
    table.play("retrieve Helmet", "pass", "carry Helmet")
    assert not table.between_missions and "Helmet" in table.unprepared


@pytest.mark.parametrize(("mission", "card"), [("3b", "Car"), ("5a", "Lab"), ("5b", "Lab"), ("5c", "Lab")])
def test_a_set_up_skips_a_card_that_is_in_the_trash_pile(table, mission, card):
    table.arrange(options={"campaign": f"1b,{mission}"}, **HELMET | {"scouted": [card]}, saved=4)
    table.play("retrieve Helmet")
    assert wins(table)
    table.play("pass")
    assert card not in table.all_cards and "Helmet" in table.area and len(table.all_cards) == 54


def test_three_players_never_hold_more_copies_than_the_box_has(table):
    table.start(character=["Carrie", "Ingrid", "Tomas"], campaign=["3a"] * 12, players=3)
    entries, rng, gained = table.game.engine.options.catalog.entries, random.Random(0), 0
    for _ in range(12):
        begin(table)
        calm(table)
        while table.turn == 1:
            eager = [move for move in table.moves if move.removeprefix("retrieve ") in table.joint_scouted]
            scouting = table.moves & {"scout the joint deck" if table[table.player].scouted else "scout"}
            table.play(rng.choice(sorted(eager or scouting or table.moves & {"pass"} or table.moves)))
        held = Counter(expansion_cards(table, sum((seat.all_cards for seat in seats(table)), table.joint_scouted)))
        assert all(count <= entries[name].copies for name, count in held.items())
        assert all(len(seat.all_cards) == 54 for seat in seats(table))
        assert all(max(Counter(levels(table, specials(table, seat))).values()) <= 2 for seat in range(3))
        gained = sum(count for name, count in held.items() if not zombies_in(table, [name]))
        win(table)
    assert gained > 4 + 4 + 3 + 4


def test_any_copy_may_be_exchanged_while_the_starting_deck_keeps_its_number(table):
    """Robert starts with two of the three Survivors."""
    table.arrange(
        "journey-a", character="Robert", hand=["Run", "Run"], scouted=["Survivor"] * 2, joint_row=["Helmet", "Goat"]
    )
    table.play("retrieve Helmet")
    assert table.trash == ["Survivor"] and table.scouted == ["Survivor"] and "retrieve Goat" not in table.moves
