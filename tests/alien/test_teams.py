"""Team cards, revealing, conferences and the secret infection."""

import pytest

from tests.alien.table import CLEAN, INFECTED

EVERYONE = [0, 1, 2, 3, 4]
PAIR = {0: "Comms", 4: "Comms"}


def test_a_good_human_has_nothing_to_reveal(table):
    table.arrange()
    assert "reveal Team card" not in table.moves


def test_a_bad_human_reveals_once_to_look_at_any_team_card(table):
    table.arrange(turn=3, rooms={4: "Nest"})
    table.play("reveal Team card", "choose player 4")
    assert table.witnesses("Player 3 shows everyone the Team card Bad Human") == EVERYONE
    assert table.witnesses("the Team card of player 4 is Alien") == [3]
    assert table.actions == 1 and "reveal Team card" not in table.moves


@pytest.mark.parametrize(
    ("players", "round", "health"), [(4, 1, 1), (5, 1, 1), (5, 6, 6), (6, 2, 3), (7, 2, 5), (8, 8, 12)]
)
def test_the_alien_reveals_with_health_by_the_round(table, players, round, health):
    table.arrange(players, alien=0, round=round, health={0: 2})
    table.play("reveal Team card")
    assert table[0].revealed_alien and table[0].health == health and table.actions == 1


def test_revealing_sheds_items_and_exposure_but_keeps_plot_cards(table):
    table.arrange(alien=0, rooms={0: "Comms"}, items={0: ["Pistol"]}, exposure={0: [CLEAN]}, plots={0: ["Dodge"]})
    table.play("reveal Team card")
    assert (table[0].items, table[0].exposure, table[0].plots) == ([], [], ["Dodge"])
    assert table.floor("Comms") == ["Pistol"]


def test_the_revealed_alien_only_moves_attacks_and_plays_its_own_cards(table):
    plots = ["Adrenaline", "Call the Brood", "Lucky Find"]
    table.arrange(turn=4, unveiled=True, room="Nest", rooms={0: "Armory", 4: "Armory"}, plots={4: plots})
    assert table.moves == {
        *("pass", "move to Comms", "move to Medical Lab", "attack player 0", "play Adrenaline", "play Call the Brood")
    }


def test_the_revealed_alien_passes_through_unexplored_rooms_and_leaves_them_so(table):
    table.arrange(turn=4, unveiled=True, face_down=["Comms"])
    table.play("move to room H", "move to Armory")
    assert table[4].room == "Armory" and table.face_down == ["Comms"]


def test_the_revealed_alien_wounds_by_two_and_has_lost_the_ability_of_its_host(table):
    table.arrange(turn=4, unveiled=True, characters={4: "Marine"})
    table.miss("attack player 0")
    table.hit("attack player 0")
    assert table[0].health == 2


def test_two_humans_alone_confer_and_both_draw(table):
    table.arrange(rooms={0: "Comms", 1: "Comms"})
    table.play("confer")
    assert table.asked == ("conference", 1) and table.moves == {"pass"}
    table.play("pass")
    assert [len(plots) for plots in table.each("plots")] == [1, 1, 0, 0, 0] and table.actions == 1


@pytest.mark.parametrize(
    "position",
    [{"rooms": {0: "Comms"}}, {"rooms": PAIR | {1: "Comms"}}, {"rooms": PAIR, "unveiled": True}],
    ids=["alone", "three", "revealed Alien"],
)
def test_a_conference_needs_exactly_two_humans(table, position):
    table.arrange(**position)
    assert "confer" not in table.moves


def test_a_character_confers_once_a_round(table):
    table.arrange(rooms={0: "Comms", 1: "Comms", 2: "Armory"}, next_event="Pod Fault")
    table.play("confer", "pass")
    assert "confer" not in table.moves
    table.play("pass", "move to Armory")
    assert "confer" not in table.moves
    table.end_round()
    table.pass_until("turn", 1)
    assert "confer" in table.moves


@pytest.mark.parametrize(("turn", "moves"), [(4, ["infect", "pass"]), (0, ["confer", "infect"])])
def test_the_hidden_alien_infects_whoever_began_and_it_looks_like_any_conference(table, turn, moves):
    table.arrange(turn=turn, rooms=PAIR)
    table.play("confer", "pass")
    innocent = table.state.events(2)
    table.arrange(turn=turn, rooms=PAIR)
    table.play(*moves)
    assert table[0].team_cards == ["Good Human", "Infected"] and table.witnesses("the Team card Infected") == [0, 4]
    assert table.state.events(2) == innocent


def test_the_alien_infects_once_a_game(table):
    table.arrange(turn=4, rooms=PAIR, infected=1)
    assert "confer" in table.moves and "infect" not in table.moves


@pytest.mark.parametrize(("round", "able"), [(4, False), (5, True)])
def test_with_four_players_infection_waits_for_round_five(table, round, able):
    table.arrange(4, alien=0, rooms={0: "Comms", 1: "Comms"}, round=round)
    assert ("infect" in table.moves) == able


@pytest.mark.parametrize(("seat", "card"), [(0, "Rousing Speech"), (3, "Company Files")])
def test_the_infected_lose_the_cards_of_their_old_side_and_gain_the_aliens(table, seat, card):
    table.arrange(turn=seat, infected=seat, plots={seat: [card, "Call the Brood"]})
    assert table.offered("play") == {"Call the Brood"} and "reveal Team card" not in table.moves


def test_a_test_finds_out_the_infected_team_card(table):
    table.arrange(infected=1, items={0: ["Blood Test"]})
    table.play("use Blood Test", "choose player 1")
    assert table.witnesses("the Team card of player 1 is Infected") == [0]


def test_infected_by_an_exposure_card_a_player_keeps_the_old_team_card(table):
    table.arrange(exposure={1: [INFECTED]}, items={0: ["Blood Test", "Scanner"]}, plots={1: ["Rousing Speech"]})
    table.play("use Scanner", "pass", "use Blood Test", "choose player 1", "pass")
    assert table.witnesses("the Team card of player 1 is Good Human") == [0] and "play Rousing Speech" in table.moves


@pytest.mark.parametrize("fate", [{"unveiled": True}, {"dead": [4]}])
def test_once_no_alien_is_hidden_a_conference_asks_nothing(table, fate):
    table.arrange(rooms={0: "Comms", 1: "Comms"}, **fate)
    table.play("confer")
    assert table.asked == ("turn", 0) and len(table[1].plots) == 1
