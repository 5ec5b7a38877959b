import pytest

from tests.alien.table import CLEAN, INFECTED, RADIATION, about

COMMAND = ["command", "choose Shelter"]


@pytest.mark.parametrize(
    ("position", "goal"),
    [
        ({"rooms": {0: "Reactor", 1: "Reactor"}, "health": {2: 1}}, "Reactor"),
        ({"rooms": {0: "Reactor", 1: "Reactor", 2: "Galley"}, "health": {0: 3}}, "Reactor"),
        ({"rooms": {0: "Reactor", 1: "Reactor", 2: "Galley"}}, "Galley"),
        ({"rooms": {4: "Reactor", 0: "Hydroponics"}}, "Reactor"),
        ({"rooms": {4: "Reactor", 0: "Hydroponics"}, "unveiled": True}, "Galley"),
        ({"rooms": {1: "Reactor", 0: "Hydroponics"}, "dead": [1]}, "Galley"),
        ({"rooms": {0: "Hydroponics"}, "face_down": ["Nest", "Galley"]}, "Galley"),
    ],
    ids=["nearest", "weakest", "loneliest", "hidden Alien", "not the revealed", "not the dead", "unexplored"],
)
def test_they_move_one_room_toward_the_nearest_weakest_loneliest_human(table, position, goal):
    table.arrange(turn=4, room="Workshop", small={"Nest": 2}, **position)
    before = table.state
    for seed in range(8):  # a tie would show
        table.state = before.clone()
        table.reseed(seed)
        table.play("pass")
        assert table.small == {goal: 2}


def test_a_tie_falls_at_random_and_the_pack_stays_together(table):
    table.arrange(turn=4, room="Workshop", rooms={0: "Medical Lab", 1: "Hydroponics"}, small={"Nest": 3})
    shares = table.shares("pass", of=lambda: tuple(table.small.items()))
    assert shares == {(("Reactor", 3),): about(1 / 2), (("Galley", 3),): about(1 / 2)}


def test_a_pack_that_enters_the_room_of_another_does_not_move_again(table):
    table.arrange(turn=4, room="Armory", small={"Nest": 1, "Reactor": 2})
    table.play("pass")
    assert table.small == {"Reactor": 1, "Medical Lab": 2}


def test_they_attack_on_arrival_and_nobody_can_respond(table):
    table.arrange(turn=4, rooms={0: "Reactor"}, small={"Nest": 2}, plots={0: ["Dodge"]})
    table.hit("pass")
    assert table[0].health == 2 and table.question == "statement"


def test_they_hit_one_time_in_two_for_one_and_do_not_spare_the_infected(table):
    table.arrange(turn=4, rooms={0: "Nest"}, infected=0, small={"Nest": 1})
    shares = table.shares("pass", of=lambda: (table[0].health, table.exposure[0]))
    assert shares == {(3, 0): about(1 / 2), (4, 0): about(1 / 2)}


def test_they_keep_to_their_prey_though_a_weaker_human_comes(table):
    table.arrange(turn=4, rooms={0: "Comms"}, small={"Comms": 1}, health={1: 1})
    table.hit("pass")
    table.pass_until("turn", 1)
    table.play("move to Comms")
    table.pass_until("turn", 0)
    table.hit("pass")
    assert table.each("health")[:2] == [2, 1]


def test_once_their_prey_is_dead_the_rest_turn_on_the_next(table):
    table.arrange(turn=4, small={"Shelter": 3}, health={2: 2, 1: 3})
    table.hit("pass")
    assert table.each("health") == [4, 2, 0, 4, 4]


def test_they_can_kill_the_hidden_alien(table):
    table.arrange(turn=4, small={"Shelter": 1}, health={4: 1})
    table.hit("pass")
    assert not table[4].alive


def test_they_cannot_reach_into_the_pod(table):
    table.arrange(turn=4, held=0, health={0: 1}, small={"Shuttle": 1})
    table.hit("pass")
    assert table[0].health == 1 and table.small == {"Shelter": 1}


def test_they_stay_put_when_no_human_is_at_large(table):
    table.arrange(turn=4, held=0, dead=[1, 2, 3], unveiled=True, small={"Nest": 1})
    table.play("pass")
    assert table.small == {"Nest": 1}


def test_there_are_twelve_at_most(table):
    table.arrange(turn=4, small={"Nest": 11}, plots={4: ["Call the Brood"]})
    table.play("play Call the Brood")
    assert table.small == {"Nest": 11, "Shelter": 1}


def test_the_hidden_alien_commands_nothing(table):
    table.arrange(turn=4, small={"Shelter": 1})
    assert "command" not in table.moves


def test_commanded_they_may_split_up_and_do_not_act_again_while_the_others_do(table):
    table.arrange(turn=4, unveiled=True, room="Armory", small={"Nest": 3, "Data Core": 1}, face_down=["Galley"])
    table.play("command", "choose Nest", "move to Reactor", "move to room E", "pass")
    assert table.actions == 1 and "command" not in table.moves
    table.luckily("pass", so_that=lambda: "Workshop" in table.small)
    assert table.small == {"Nest": 1, "Reactor": 1, "Galley": 1, "Workshop": 1}
    table.end_round()
    assert table.small["Medical Lab"] == 1  # the orders held for one round


def test_commanded_each_may_move_one_room_and_then_attack_anyone_there(table):
    table.arrange(turn=4, unveiled=True, small={"Comms": 2}, health={0: 1})
    table.play("command", "choose Comms", "move to Shelter")
    assert table.moves == {"pass", *(f"{verb} player {seat}" for verb in ("attack", "infect") for seat in range(4))}
    table.hit("attack player 1", "move to Shelter", "attack player 2", "pass")
    assert table.each("health")[:4] == [1, 3, 3, 4]


@pytest.mark.parametrize(
    ("card", "team_cards"),
    [(CLEAN, ["Good Human"]), (RADIATION, ["Good Human"]), (INFECTED, ["Good Human", "Infected"])],
)
def test_the_secondary_attack_deals_a_face_up_exposure_card_in_place_of_a_wound(table, card, team_cards):
    table.arrange(turn=4, unveiled=True, small={"Shelter": 1}, exposure_deck=[card])
    table.hit(*COMMAND, "infect player 0")
    assert (table[0].health, table[0].exposure, table[0].team_cards) == (4, [card], team_cards)
    assert table.witnesses(f"turned up: {card}") == [0, 1, 2, 3, 4]


def test_the_secondary_attack_hits_one_time_in_two(table):
    table.arrange(turn=4, unveiled=True, small={"Shelter": 1})
    table.play(*COMMAND)
    assert table.shares("infect player 0", of=lambda: table.exposure[0]) == {0: about(1 / 2), 1: about(1 / 2)}


def test_the_secondary_attack_still_kills_over_the_threshold_and_the_orders_go_on(table):
    table.arrange(turn=4, unveiled=True, small={"Shelter": 2}, exposure={0: [CLEAN] * 3}, items={0: ["Pistol"]})
    table.hit(*COMMAND, "infect player 0")
    table.play("pick up Pistol")
    assert not table[0].alive and table.asked == ("order", 4) and table.offered("attack player") == {"1", "2", "3"}


def test_the_infected_team_card_outlasts_its_exposure_card_and_bars_from_the_crew(table):
    position = {"small": {"Shuttle": 1}, "exposure_deck": [INFECTED], "items": {1: ["Antidote"]}, "ready": True}
    table.arrange(turn=4, unveiled=True, rooms={0: "Shuttle", 1: "Shuttle"}, **position)
    table.hit("command", "choose Shuttle", "infect player 0")
    table.pass_until("turn", 1)
    table.play("use Antidote")
    assert (table[0].exposure, table[0].team_cards[-1]) == ([], "Infected") and "call launch" not in table.moves
