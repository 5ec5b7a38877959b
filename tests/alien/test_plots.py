"""Plot cards, response windows and counters."""

import pytest

from tests.alien.table import CLEAN, INFECTED, RADIATION, about

EVERYONE = [0, 1, 2, 3, 4]
BOMB = "Taking You With Me!"
TORN = ["play Torn Suit", "choose player 0"]


@pytest.mark.parametrize(("zone", "able"), [("items", True), ("revealed", True), ("floor", False)])
def test_taking_you_with_me_needs_an_explosive_hidden_or_revealed(table, zone, able):
    table.arrange(plots={0: [BOMB]}, **{zone: {"Shelter" if zone == "floor" else 0: ["Explosive"]}})
    assert (f"play {BOMB}" in table.moves) == able


def test_taking_you_with_me_sends_the_others_to_an_explored_room_and_clears_its_own(table):
    table.arrange(
        plots={0: [BOMB]},
        items={0: ["Explosive"]},
        revealed={0: ["Body Armor"]},
        rooms={2: "Nest"},
        small={"Shelter": 3, "Galley": 1},
        face_down=["Data Core"],
    )
    table.play(f"play {BOMB}")
    assert table.offered("choose") == {"Shuttle", "Medical Lab", "Comms"}
    table.play("choose Comms")
    assert table.each("room")[1:] == ["Comms", "Nest", "Comms", "Comms"] and table.each("health") == [0, 4, 4, 4, 4]
    assert table.count("Player 0 dies Dramatically") == 1 and table.small == {"Galley": 1}
    assert table.floor("Shelter") == ["Explosive", "Body Armor"] and table.asked == ("turn", 1)


def test_taking_you_with_me_counts_as_one_kill(table):
    table.arrange(plots={0: [BOMB]}, revealed={0: ["Explosive", "Sample Jar"]}, small={"Shelter": 3})
    table.play(f"play {BOMB}", "choose Comms")
    assert len(table[0].plots) == 1


@pytest.mark.parametrize(("room", "before", "after"), [("Shelter", 3, 2), ("Shelter", 1, 0), ("Nest", 3, 3)])
def test_taking_you_with_me_costs_the_alien_there_one_health_that_nothing_saves(table, room, before, after):
    alien = {"unveiled": True, "powers": ["Carapace", "Last Gasp"], "health": {4: before}, "rooms": {4: room}}
    table.arrange(plots={0: [BOMB]}, items={0: ["Explosive"]}, **alien)
    table.play(f"play {BOMB}", "choose Comms")
    assert (table[4].health, table[4].alive, table[4].room) == (after, after > 0, room)


def test_taking_you_with_me_is_stopped_by_cancelling_it(table):
    table.arrange(plots={0: [BOMB], 2: ["Not a Chance", "Dodge", "Karma"]}, items={0: ["Explosive"]})
    table.play(f"play {BOMB}", "choose Comms")
    assert table.moves == {"pass", "play Not a Chance"}
    table.play("play Not a Chance")
    assert table[0].alive and table[0].items == ["Explosive"] and table.each("room") == ["Shelter"] * 5


def test_karma_counters_and_kills_a_bad_human(table):
    table.arrange(turn=3, plots={0: ["Karma"], 3: ["Torn Suit"]}, revealed={3: ["Body Armor"]}, face_down=["Comms"])
    table.play(*TORN, "play Karma")
    assert table.witnesses("Player 0 shows everyone the Team card Good Human") == EVERYONE
    assert table.witnesses("Player 3 shows everyone the Team card Bad Human") == EVERYONE
    assert table.exposure[0] == 0 and table.count("Player 3 dies Dramatically") == 1 and table.small == {"Shelter": 1}
    assert table.player == 0 and table.moves == {"move to Shuttle", "move to Medical Lab", "move to Data Core"}
    table.play("move to Shuttle")
    table.pass_until("turn")
    assert table[0].room == "Shuttle" and table.player == 4 and table.count("penalty") == 0


@pytest.mark.parametrize(
    ("seat", "infected", "card"), [(1, None, "Good Human"), (4, None, "Alien"), (3, 3, "Infected")]
)
def test_karma_only_shows_any_other_active_team_card(table, seat, infected, card):
    table.arrange(turn=seat, infected=infected, plots={0: ["Karma"], seat: ["Torn Suit"]})
    table.play(*TORN, "play Karma")
    assert table.witnesses(f"Player {seat} shows everyone the Team card {card}") == EVERYONE
    assert table.exposure[0] == 1 and table[seat].alive and not table[seat].revealed_alien
    assert table.small == {} and table.asked == ("turn", seat)


@pytest.mark.parametrize("position", [{"bad": [0]}, {"alien": 0}, {"infected": 0}])
def test_karma_is_for_good_humans_only(table, position):
    table.arrange(turn=1, plots={0: ["Karma"], 1: ["Torn Suit"]}, **position)
    table.play(*TORN)
    assert table.asked == ("response", 0) and table.moves == {"pass"}


@pytest.mark.parametrize("move", ["attack player 0", "play Lucky Find"])
def test_karma_answers_only_a_card_that_targets_its_holder(table, move):
    table.arrange(turn=3, plots={0: ["Karma"], 3: ["Lucky Find"]})
    table.play(move)
    assert table.asked == ("response", 0) and table.moves == {"pass"}


def test_karma_answers_company_files_before_any_team_card_is_read(table):
    table.arrange(turn=3, plots={1: ["Karma"], 3: ["Company Files"]})
    table.play("play Company Files")
    assert table.asked == ("response", 1) and table.moves == {"pass", "play Karma"}
    table.play("play Karma")
    assert table.count("Player 3 dies Dramatically") == 1 and table.small == {"Shelter": 1}
    assert table.witnesses("player 4 is Alien") == []


def test_karma_answers_any_card_that_is_aimed_at_all_in_the_room(table):
    table.arrange(plots={0: ["Rousing Speech"], 1: ["Karma"]}, health={1: 1})
    table.play("play Rousing Speech", "play Karma")
    assert table[0].alive and table[1].health == 2


def test_karma_from_the_pod_puts_the_small_alien_where_the_bad_human_died_and_moves_nobody(table):
    table.arrange(turn=3, held=0, plots={0: ["Karma"]}, revealed={3: ["Gene Sequencer"]}, rooms={3: "Armory"})
    table.play("use Gene Sequencer", "choose player 0", "play Karma")
    assert table.small == {"Armory": 1} and table[0].in_quarantine and table.asked == ("turn", 4)


def test_karma_kills_nobody_if_it_is_countered(table):
    table.arrange(turn=3, plots={0: ["Karma"], 3: ["Torn Suit", "Saw It Coming"]})
    table.play(*TORN, "play Karma", "play Saw It Coming")
    assert table[3].alive and table.exposure[0] == 1 and table.count("Bad Human") == 0


def test_interrogation_shows_a_team_card_to_its_player(table):
    table.arrange(plots={0: ["Interrogation"]}, rooms={1: "Comms"})
    table.play("play Interrogation")
    assert table.offered("choose player") == {"2", "3", "4"}
    table.play("choose player 3")
    assert table.witnesses("player 3 is Bad Human") == [0] and table.played_plots == ["Interrogation"]


def test_cards_on_the_table_shows_each_the_card_of_the_other(table):
    table.arrange(plots={0: ["Cards on the Table"]})
    table.play("play Cards on the Table", "choose player 4")
    assert table.witnesses("player 4 is Alien") == [0] and table.witnesses("player 0 is Good Human") == [4]


@pytest.mark.parametrize("seat", [0, 4])
def test_adrenaline_gives_two_actions_for_one(table, seat):
    table.arrange(turn=seat, unveiled=True, plots={seat: ["Adrenaline"]})
    table.play("move to Comms", "play Adrenaline")
    assert table.player == seat and table.actions == 2


def test_field_dressing_heals_by_two(table):
    table.arrange(plots={0: ["Field Dressing"]}, health={1: 1})
    table.play("play Field Dressing")
    assert table[1].health == 3


@pytest.mark.parametrize(("left", "found"), [(3, 2), (1, 1), (0, 0)])
def test_lucky_find_deals_two_items_or_what_is_left(table, left, found):
    table.arrange(plots={0: ["Lucky Find"]}, item_deck=["Pistol"] * left)
    table.play("play Lucky Find")
    assert table[0].items == ["Pistol"] * found


def test_light_fingers_takes_a_random_item_for_all_to_see(table):
    table.arrange(plots={0: ["Light Fingers"]}, items={1: ["Toolkit"]}, revealed={1: ["Rifle"]})
    shares = table.shares("play Light Fingers", of=lambda: (*table[0].items, *table[1].items))
    assert shares == {("Rifle", "Toolkit"): about(1 / 2), ("Toolkit", "Rifle"): about(1 / 2)}
    assert table.witnesses(f"{table[0].items[0]} passes") == EVERYONE


def test_light_fingers_takes_an_objective_card_first(table):
    table.arrange(plots={0: ["Light Fingers"]}, revealed={1: ["Rifle", "Toolkit", "Evidence"]})
    assert table.shares("play Light Fingers", of=lambda: table[0].items[0]) == {"Evidence": 1}


def test_torn_suit_deals_an_unseen_exposure_card_despite_a_hazmat_suit(table):
    table.arrange(turn=1, plots={1: ["Torn Suit"]}, revealed={0: ["Hazmat Suit"]}, exposure_deck=[RADIATION])
    table.play(*TORN)
    assert table[0].exposure == [RADIATION] and table.witnesses(RADIATION) == []


def test_full_disclosure_turns_up_exposure_without_changing_the_team_card(table):
    table.arrange(plots={0: ["Full Disclosure"]}, exposure={1: [CLEAN, INFECTED]})
    table.play("play Full Disclosure")
    assert table.witnesses("card 2 of player 1 is turned up: Infected") == EVERYONE
    assert table[1].team_cards == ["Good Human"] and table.exposure[1] == 2


def test_shortcut_leads_to_the_shuttle(table):
    table.arrange(plots={0: ["Shortcut"] * 2}, room="Workshop")
    table.play("play Shortcut")
    assert table[0].room == "Shuttle" and "play Shortcut" not in table.moves


def test_rousing_speech_heals_each_human_in_the_room(table):
    table.arrange(plots={0: ["Rousing Speech"]}, health={0: 1, 1: 2, 2: 2, 4: 2}, rooms={2: "Comms"}, unveiled=True)
    table.play("play Rousing Speech")
    assert table.each("health") == [2, 3, 2, 4, 2]


def test_company_files_shows_the_team_card_of_each_human_in_the_room(table):
    table.arrange(turn=3, plots={3: ["Company Files"]}, rooms={1: "Comms", 2: "Comms"})
    table.play("play Company Files")
    assert table.witnesses("player 0 is Good Human") == table.witnesses("player 4 is Alien") == [3]
    assert table.count("In secret", 3) == 2


def test_call_the_brood_brings_two_small_aliens_and_leaves_the_alien_in_its_host(table):
    table.arrange(turn=4, plots={4: ["Call the Brood"]})
    table.play("play Call the Brood")
    assert table.small == {"Shelter": 2} and not table[4].revealed_alien


@pytest.mark.parametrize(
    ("seat", "card", "team"),
    [(0, "Rousing Speech", "Good Human"), (3, "Company Files", "Bad Human"), (4, "Call the Brood", "Alien")],
)
def test_a_card_for_one_side_shows_everyone_the_team_card(table, seat, card, team):
    table.arrange(turn=seat, plots={seat: ["Rousing Speech", "Company Files", "Call the Brood"]})
    assert table.offered("play") == {card}
    table.play(f"play {card}")
    assert table.witnesses(f"shows everyone the Team card {team}") == EVERYONE


@pytest.mark.parametrize(("seat", "health"), [(1, 4), (4, 3)])
def test_dodge_cancels_an_attack(table, seat, health):
    table.arrange(round=3, plots={seat: ["Dodge"]}, unveiled=True)
    table.hit(f"attack player {seat}", "play Dodge")
    assert table[seat].health == health and table.asked == ("turn", 0) and table.actions == 1


def test_not_a_chance_cancels_an_item_that_targets_its_holder_and_the_item_is_spent(table):
    table.arrange(items={0: ["Blood Test"]}, plots={4: ["Not a Chance"]})
    table.play("use Blood Test", "choose player 4", "play Not a Chance")
    assert table.witnesses("is Alien") == [] and table[0].items == []


def test_not_a_chance_cancels_an_untargeted_card_in_the_room_and_closes_the_other_windows(table):
    refusals = {seat: ["Not a Chance"] for seat in (1, 3, 4)}
    table.arrange(plots={0: ["Lucky Find"], 2: ["Shortcut"], **refusals}, rooms={1: "Comms"})
    table.play("play Lucky Find")
    assert table.asked == ("response", 2)
    table.play("pass", "play Not a Chance")
    assert table[0].items == [] and table.asked == ("turn", 0)


def test_fight_back_attacks_the_attacker_who_cannot_respond(table):
    table.arrange(plots={0: ["Dodge"], 1: ["Fight Back"]}, revealed={1: ["Pistol"]})
    table.hit("attack player 1", "play Fight Back", "pass")
    assert table.each("health")[:2] == [2, 3] and table.asked == ("turn", 0)


def test_fight_back_needs_its_player_to_survive(table):
    table.arrange(plots={1: ["Fight Back"]}, health={1: 1})
    table.hit("attack player 1", "play Fight Back")
    assert table.each("health")[:2] == [4, 0]


@pytest.mark.parametrize(("counters", "health"), [(0, 4), (1, 3), (2, 4), (3, 3)])
def test_saw_it_coming_counters_a_response_or_a_counter(table, counters, health):
    table.arrange(plots={0: ["Saw It Coming", "Saw It Coming"], 1: ["Dodge", "Saw It Coming", "Shortcut"]})
    table.hit("attack player 1", "play Dodge", *["play Saw It Coming"] * counters, "pass")
    assert table[1].health == health and table.asked == ("turn", 0)


def test_double_bluff_counters_and_draws(table):
    table.arrange(plots={0: ["Double Bluff"], 1: ["Dodge"]}, plot_deck=["Karma"])
    table.hit("attack player 1", "play Dodge", "play Double Bluff")
    assert table[1].health == 3 and table[0].plots == ["Karma"]


def test_double_bluff_draws_nothing_if_it_is_cancelled(table):
    table.arrange(plots={0: ["Double Bluff"], 1: ["Dodge", "Double Bluff"]}, plot_deck=["Karma"] * 2)
    table.hit("attack player 1", "play Dodge", "play Double Bluff", "play Double Bluff")
    assert table[1].health == 4 and table.each("plots")[:2] == [[], ["Karma"]] and table.asked == ("turn", 0)


def test_double_bluff_draws_if_what_cancelled_it_is_cancelled(table):
    table.arrange(plots={0: ["Double Bluff", "Saw It Coming"], 1: ["Dodge", "Saw It Coming"]}, plot_deck=["Karma"])
    table.hit("attack player 1", "play Dodge", "play Double Bluff", "play Saw It Coming", "play Saw It Coming")
    assert table[1].health == 3 and table[0].plots == ["Karma"]


@pytest.mark.parametrize(("hand", "asked"), [(["Shortcut"], ("response", 1)), ([], ("turn", 0))])
def test_a_window_opens_for_any_plot_card_however_useless(table, hand, asked):
    table.arrange(plots={1: hand, 2: ["Dodge"]})
    table.play("attack player 1")
    assert table.asked == asked


def test_each_response_has_its_own_moment_and_none_is_an_action(table):
    hand = ["Dodge", "Not a Chance", "Fight Back", "Saw It Coming"]
    table.arrange(characters={1: "Captain"}, plots={0: ["Torn Suit", "Karma"], 1: hand})
    table.play("attack player 1")
    assert table.offered("play") == {"Dodge", "Fight Back"}
    table.play("pass", "play Torn Suit", "choose player 1")
    assert table.offered("play") == {"Not a Chance"}
    table.play("play Not a Chance")
    assert table.asked == ("counter", 0) and table.moves == {"pass"}
    table.play("pass")
    assert table.asked == ("turn", 1) and not table.offered("play")


def test_the_revealed_alien_responds_only_with_its_own_cards(table):
    table.arrange(unveiled=True, plots={0: ["Double Bluff"], 4: ["Dodge", "Fight Back", "Saw It Coming"]})
    table.play("attack player 4")
    assert table.offered("play") == {"Dodge"}
    table.play("play Dodge", "play Double Bluff")
    assert table.offered("play") == {"Saw It Coming"}
