"""Attacks, the three ways to die, limits, dropping and salvaging."""

import pytest

from tests.alien.table import CLEAN, INFECTED, RADIATION, about

FULL = ["Toolkit", "Keycard", "Medkit"]


def test_an_attack_hits_two_times_in_three_for_one(table):
    table.arrange()
    assert table.shares("attack player 1", of=lambda: table[1].health) == {3: about(2 / 3), 4: about(1 / 3)}


def test_an_attack_kills_one_small_alien_two_times_in_three(table):
    table.arrange(small={"Shelter": 2})
    assert table.shares("attack small alien", of=lambda: table.small["Shelter"]) == {1: about(2 / 3), 2: about(1 / 3)}


def test_attacks_reach_only_the_living_in_the_room_and_out_of_the_pod(table):
    table.arrange(room="Shuttle", rooms={1: "Shelter"}, dead=[2], held=3)
    assert table.offered("attack") == {"player 4"}


def test_at_no_health_a_character_dies_shows_all_team_cards_and_drops_everything(table):
    table.arrange(health={1: 1}, infected=1, items={1: ["Pistol"]}, revealed={1: ["Evidence"]})
    table.hit("attack player 1")
    assert not table[1].alive and table[1].items == [] and table.floor("Shelter") == ["Pistol", "Evidence"]
    assert table.witnesses("player 1 are shown: Good Human under Infected") == [0, 1, 2, 3, 4]
    table.pass_until("turn")
    table.play("pass")
    assert table.asked == ("turn", 2)


def test_a_hidden_alien_at_no_health_is_dead_for_good(table):
    table.arrange(health={4: 1}, powers=["Last Gasp", "Its Blood is Acid!"])
    table.hit("attack player 4")
    assert not table[4].alive and not table[4].revealed_alien and table[0].health == 4
    assert table.asked == ("turn", 0)


def test_a_hidden_alien_killed_dramatically_is_dead_for_good(table):
    table.arrange(turn=4, items={4: ["Explosive"]}, plots={4: ["Taking You With Me!"]}, powers=["Last Gasp"])
    table.play("play Taking You With Me!", "choose Comms")
    assert not table[4].alive and not table[4].revealed_alien


def test_a_hidden_alien_over_its_threshold_reveals_instead_of_dying(table):
    table.arrange(round=3, exposure={4: [CLEAN] * 3}, plots={0: ["Torn Suit"]})
    table.play("play Torn Suit", "choose player 4")
    assert table[4].alive and table[4].revealed_alien and table[4].health == 3 and table.asked == ("turn", 0)


def test_dying_in_ones_own_turn_ends_it(table):
    table.arrange(room="Shuttle", face_down=["Reactor"], exposure={0: [CLEAN] * 3})
    table.play("explore B")
    assert table.count("Player 0 dies of too much Exposure") == 1 and table.asked == ("turn", 1)


@pytest.mark.parametrize("card", [CLEAN, RADIATION, INFECTED])
def test_nobody_sees_an_exposure_card_and_it_does_nothing_before_the_end(table, card):
    table.arrange(room="Shuttle", face_down=["Reactor"], exposure_deck=[card])
    table.play("explore B")
    assert (table[0].exposure, table[0].alive, table[0].team_cards) == ([card], True, ["Good Human"])
    assert table.witnesses(card) == [] and "Exposure [?]" in table.state.text(0)


def test_the_exposure_deck_is_not_reshuffled(table):
    table.arrange(room="Shuttle", face_down=["Reactor"], exposure_deck=[])
    table.play("explore B")
    assert table.exposure[0] == 0


def test_the_game_ends_when_the_last_human_dies(table):
    table.arrange(turn=4, unveiled=True, dead=[1, 2, 3], health={0: 2})
    table.hit("attack player 0")
    assert table.outcome == ("alien", [-1, -1, -1, -1, 1])


def test_an_excess_item_is_dropped_face_up_and_those_there_with_a_free_slot_may_salvage_it(table):
    table.arrange(
        items={0: ["Toolkit", "Keycard"], 1: FULL}, revealed={0: ["Rifle"]}, rooms={2: "Comms"}, item_deck=["Pistol"]
    )
    table.play("search")
    assert table.moves == {"drop Toolkit", "drop Keycard", "drop Rifle", "drop Pistol"}
    table.play("drop Keycard")
    assert table.witnesses("drops Keycard") == [0, 1, 2, 3, 4] and table.witnesses("Pistol") == [0]
    assert table.asked == ("salvage", 3)
    table.play("pass", "pick up Keycard")
    assert table[4].items == ["Keycard"] and table.asked == ("turn", 0) and table.actions == 1


def test_only_what_was_just_dropped_is_salvaged_and_only_while_a_slot_is_free(table):
    table.arrange(items={0: ["Rifle"] * 2, 1: FULL}, health={1: 1}, floor={"Shelter": ["Pistol"]})
    table.hit("attack player 1")
    assert table.offered("pick up") == set(FULL)
    table.play("pick up Medkit")
    assert table.asked == ("salvage", 2)
    table.play("pick up Toolkit", "pick up Keycard")
    assert table.floor("Shelter") == ["Pistol"]


def test_a_dropped_item_is_picked_up_later_for_an_action_without_a_search(table):
    table.arrange(floor={"Shelter": ["Pistol"], "Comms": ["Rifle"]}, item_deck=[])
    assert table.offered("pick up") == {"Pistol"}
    table.play("pick up Pistol")
    assert table[0].items == ["Pistol"] and table.floor("Shelter") == [] and table.actions == 1


def test_objective_cards_take_no_slot_and_are_salvaged_with_full_hands(table):
    table.arrange(items={0: FULL}, revealed={4: ["Evidence"]}, health={4: 1})
    table.hit("attack player 4")
    table.play("pick up Evidence")
    assert len(table[0].items) == 4 and table.asked == ("turn", 0)


def test_an_item_is_given_to_a_human_in_the_room_who_cannot_respond(table):
    table.arrange(items={0: ["Pistol"]}, rooms={2: "Comms"}, unveiled=True, plots={1: ["Not a Chance"]})
    table.play("give Pistol")
    assert table.moves == {"choose player 1", "choose player 3"}
    table.play("choose player 1")
    assert table.each("items")[:2] == [[], ["Pistol"]] and table.asked == ("turn", 0)


def test_an_excess_plot_card_is_discarded_in_secret(table):
    table.arrange(room="Comms", plots={0: ["Dodge", "Karma", "Shortcut"]}, plot_deck=["Adrenaline"])
    table.play("use room: draw plots", "discard Karma")
    assert sorted(table[0].plots) == ["Adrenaline", "Dodge", "Shortcut"] and table.witnesses("Karma") == [0]
    assert table.plot_deck == []
