import pytest

from tests.alien.table import CLEAN, INFECTED, about

ITEMS = ["Toolkit", "Toolkit", "Keycard", "Keycard"]
PLOTS = ["Dodge"] * 4
VALUES = {
    "Medic": (4, 3, 3, 3), "Marine": (5, 3, 2, 2), "Engineer": (4, 4, 2, 3), "Scientist": (3, 3, 3, 4),
    "Scout": (3, 2, 3, 3), "Quartermaster": (4, 4, 2, 3), "Captain": (4, 2, 4, 3), "Counsellor": (3, 2, 4, 3),
    "Hunter": (4, 3, 2, 3), "Pilot": (4, 3, 3, 2), "Miner": (5, 2, 2, 4),
}  # fmt: skip


@pytest.mark.parametrize("name", VALUES)
def test_health_inventory_plot_and_threshold(table, name):
    health, inventory, plot, threshold = VALUES[name]
    table.arrange(characters={1: name}, items={0: ["Toolkit"], 1: ITEMS}, plots={1: [*PLOTS, "Karma"]})
    table.play("give Toolkit", "choose player 1")
    while table.question in ("drop", "discard"):
        table.play(min(table.moves))
    assert (table[1].health, len(table[1].items), len(table[1].plots)) == (health, inventory, plot)

    table.arrange(characters={1: name}, exposure={1: [CLEAN] * (threshold - 1)}, plots={0: ["Torn Suit"] * 2})
    table.play("play Torn Suit", "choose player 1")
    assert table[1].alive
    table.play("play Torn Suit", "choose player 1")
    assert not table[1].alive


def test_the_medic_heals_a_human_in_the_room_by_one_once_a_turn(table):
    table.arrange(health={0: 3, 1: 1, 2: 1}, rooms={2: "Comms"})
    table.play("use ability")
    assert table.moves == {"choose player 0", "choose player 1"}
    table.play("choose player 1")
    assert table[1].health == 2 and table.actions == 1 and "use ability" not in table.moves


def test_the_marine_never_misses_even_in_the_dark(table):
    table.arrange(characters={0: "Marine"}, event="Blackout")
    assert table.shares("attack player 1", of=lambda: table[1].health) == {3: 1}


def test_the_engineer_works_without_the_item(table):
    table.arrange(characters={1: "Engineer"}, room="Nest", objective="Burn Out the Nest")
    assert "work" not in table.moves
    table.play("pass", "work")
    assert table.objective is None


def test_the_scientist_scans_once_a_turn(table):
    table.arrange(characters={0: "Scientist"}, exposure={1: [INFECTED]})
    table.play("use ability")
    assert table.witnesses("card 1 of player 1 is Infected") == [0] and "use ability" not in table.moves


def test_the_scout_moves_once_for_free_in_each_turn(table):
    table.arrange(characters={0: "Scout"})
    table.play("move to Comms")
    assert table.actions == 2
    table.play("move to Armory")
    assert table.actions == 1
    table.end_round()
    table.pass_until("turn", 0)
    table.play("move to Comms")
    assert table.actions == 2


def test_the_scout_pays_for_exploring(table):
    table.arrange(characters={0: "Scout"}, face_down=["Comms"])
    table.play("explore H")
    assert table.actions == 1


@pytest.mark.parametrize(("room", "found"), [("Shelter", 2), ("Armory", 3)])
def test_the_quartermaster_finds_one_more(table, room, found):
    table.arrange(characters={0: "Quartermaster"}, room=room)
    table.play("search")
    assert len(table[0].items) == found


@pytest.mark.parametrize("call", [["call quarantine", "choose player 4"], ["call launch"]])
def test_the_captain_counts_twice_on_quarantine_and_launching(table, call):
    table.arrange(characters={1: "Captain"}, room="Shuttle", ready=True)
    table.play(*call)
    table.vote("no", "yes", "yes", "no")
    assert table.count("The vote fails, with 3 for and 3 against") == 1


def test_the_captain_counts_once_on_the_objective(table):
    table.arrange(characters={1: "Captain"}, turn=4, dead=[2, 3], unveiled=True, objective=None)
    table.pass_until("objective")
    shares = table.shares("vote for Ready the Shuttle", "vote for Pull the Floor Plan", of=lambda: table.objective)
    assert shares == {"Ready the Shuttle": about(1 / 2), "Pull the Floor Plan": about(1 / 2)}


@pytest.mark.parametrize(("seat", "drawn"), [(0, [2, 1]), (1, [1, 2])])
def test_the_counsellor_draws_two_whoever_began_the_conference(table, seat, drawn):
    table.arrange(characters={seat: "Counsellor"}, rooms={0: "Comms", 1: "Comms"})
    table.play("confer", "pass")
    assert [len(plots) for plots in table.each("plots")[:2]] == drawn


@pytest.mark.parametrize("attack", ["attack small alien", "attack player 4"])
def test_the_hunter_gains_an_action_for_a_kill(table, attack):
    table.arrange(characters={0: "Hunter"}, small={"Shelter": 1}, unveiled=True, health={4: 1})
    table.hit(attack)
    assert table.actions == 2


def test_the_hunter_gains_nothing_in_the_turn_of_another(table):
    table.arrange(characters={0: "Hunter"}, plots={0: ["Fight Back"]}, unveiled=True, health={4: 1}, turn=4)
    table.hit("attack player 0", "play Fight Back")
    assert not table[4].alive and table.count("gains") == 0


def test_the_pilot_goes_straight_to_the_shuttle(table):
    table.arrange(characters={0: "Pilot"}, room="Workshop")
    table.play("use ability")
    assert table[0].room == "Shuttle" and table.actions == 1


def test_the_miner_wounds_by_two_and_a_weapon_adds_nothing(table):
    table.arrange(characters={0: "Miner"}, items={0: ["Pistol"]})
    table.hit("attack player 1", "reveal Pistol", "attack player 2")
    assert table.each("health")[1:3] == [2, 2]
