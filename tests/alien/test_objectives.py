"""The ballot, work, and each Objective card and lower half of an Event."""

import pytest

from tests.alien.table import CLEAN, RADIATION

# What each reward changes, from the position of `test_the_work_and_the_reward`.
REWARDS = {
    "ready": {"ready": True},
    "Evidence": {"cards": ["Evidence"], "items": [0, 1, 0, 0, 0]},
    "Flight Codes": {"cards": ["Flight Codes"], "items": [0, 1, 0, 0, 0]},
    "Gene Sequencer": {"cards": ["Gene Sequencer"], "items": [0, 1, 0, 0, 0]},
    "test": {"saw the Alien": [1]},
    "cull": {"small": {}},
    "cleanse": {"exposure": [[], [], [RADIATION], [], []]},
    "disclose": {"saw radiation": [0, 1, 2, 3, 4]},
    "an item each": {"items": [1, 1, 1, 1, 1]},
    "two items": {"items": [0, 2, 0, 0, 0]},
    "a plot each": {"plots": [1, 1, 1, 1, 1]},
    "heal": {"health": [4, 4, 3, 4, 4]},
    "chart": {"face down": 0},
    "unmask": {"revealed": True, "health": [4, 4, 1, 3, 3]},
}
TASKS = [
    ("Ready the Shuttle", ["Reactor", "Shuttle"], None, "ready"),
    ("Copy the Records", ["Data Core"], None, "Evidence"),
    ("Crack the Safe", ["Armory", "Comms"], "Keycard", "Flight Codes"),
    ("Build a Sequencer", ["Workshop", "Medical Lab"], None, "Gene Sequencer"),
    ("Run the Bloodwork", ["Medical Lab", "Shelter"], None, "test"),
    ("Read the Crew Files", ["Data Core", "Comms"], None, "test"),
    ("Check the Cameras", ["Cargo Bay", "Shuttle"], None, "test"),
    ("Burn Out the Nest", ["Nest"], "Explosive", "cull"),
    ("Scrub the Air", ["Hydroponics", "Reactor"], "Toolkit", "cleanse"),
    ("Open the Lockers", ["Armory", "Cargo Bay"], None, "an item each"),
    ("Share a Meal", ["Galley", "Hydroponics"], None, "heal"),
    ("Sound the Pulse", ["Comms", "Reactor"], None, "unmask"),
    ("Seal the Ducts", ["Workshop", "Shelter"], "Toolkit", "cull"),
    ("Dissect the Shell", ["Nest", "Medical Lab"], None, "test"),
    ("Take Stock", ["Cargo Bay"], None, "two items"),
    ("Follow the Trail", ["Hydroponics", "Galley"], None, "test"),
    ("Flush the Pipes", ["Reactor", "Workshop"], None, "cleanse"),
    ("Change the Filters", ["Hydroponics"], "Toolkit", "cleanse"),
    ("Screen the Crew", ["Medical Lab", "Shuttle"], None, "disclose"),
    ("Set Up a Ward", ["Medical Lab", "Galley"], None, "heal"),
    ("Reset the Locks", ["Data Core", "Armory"], "Keycard", "an item each"),
    ("Trace the Signal", ["Comms", "Shelter"], None, "test"),
    ("Arm the Crew", ["Armory", "Shelter"], None, "an item each"),
    ("Compare Notes", ["Galley", "Shelter"], None, "a plot each"),
    ("Restore the Lights", ["Reactor"], "Toolkit", "chart"),
    ("Pull the Floor Plan", ["Shuttle", "Shelter"], None, "chart"),
    ("Read the Pod's Log", ["Shuttle", "Workshop"], None, "test"),
    ("Lay the Bait", ["Galley", "Cargo Bay"], None, "cull"),
]
LOWER_HALVES = {
    "Scratching in the Walls": "Seal the Ducts", "An Egg Splits": "Dissect the Shell",
    "Something in the Crates": "Take Stock", "A Trail of Slime": "Follow the Trail", "Coolant Leak": "Flush the Pipes",
    "Spores in the Vents": "Change the Filters", "Stale Air": "Screen the Crew", "Falling Debris": "Set Up a Ward",
    "Doors Jam": "Reset the Locks", "Whispers": "Trace the Signal", "Emergency Lockers": "Arm the Crew",
    "A Quiet Hour": "Compare Notes", "Blackout": "Restore the Lights", "Klaxons": "Pull the Floor Plan",
    "Pod Fault": "Read the Pod's Log", "Frenzy": "Lay the Bait",
}  # fmt: skip


def survey(table, tool_holder=None):
    return {
        "ready": table.shuttle_ready,
        "cards": table[1].revealed_items,
        "items": [len(items) - (seat == tool_holder) for seat, items in enumerate(table.each("items"))],
        "plots": [len(plots) for plots in table.each("plots")],
        "health": table.each("health"),
        "exposure": table.each("exposure"),
        "small": table.small,
        "face down": len(table.face_down),
        "revealed": table[4].revealed_alien,
        "saw the Alien": table.witnesses("player 4 is Alien"),
        "saw radiation": table.witnesses(RADIATION),
    }


@pytest.mark.parametrize(("objective", "rooms", "item", "reward"), TASKS, ids=[task[0] for task in TASKS])
def test_the_work_and_the_reward(table, objective, rooms, item, reward):
    first = 2 - len(rooms)  # so that player 1 works last
    position = {
        "objective": objective,
        "round": 3,
        "turn": first,
        "rooms": dict(enumerate(rooms, first)),
        "health": {2: 1, 3: 3},
        "exposure": {2: [RADIATION, CLEAN], 3: [CLEAN]},
        "small": {"Nest": 2, "Comms": 1},
        "face_down": [room for room in ("Nest", "Armory") if room not in rooms],
    }
    table.arrange(**position)
    assert ("work" in table.moves) == (item is None)
    holder = first if item else None
    table.arrange(items={holder: [item]}, **position)
    before = survey(table, holder)
    table.play(*["work", "pass"] * (len(rooms) - 1))
    assert survey(table, holder) == before
    table.play("work", *["choose player 4"] * (reward == "test"))
    assert survey(table, holder) == before | REWARDS[reward] and table.objective is None


@pytest.mark.parametrize(("event", "lower_half"), LOWER_HALVES.items())
def test_the_third_choice_is_the_lower_half_of_the_event_and_lasts_its_rounds(table, event, lower_half):
    table.arrange(turn=4, objective=None, next_event=event)
    table.pass_until("objective")
    assert len(table.moves) == 3
    table.vote(*[f"for {lower_half}"] * 5)
    last = 3 if lower_half in ("Take Stock", "Pull the Floor Plan") else 4
    assert table.count(f"The objective is {lower_half}, until the end of round {last}") == 1


def test_an_objective_fails_after_three_rounds_and_only_then_comes_a_new_vote(table):
    table.arrange(turn=4, objective=None)
    table.pass_until("objective")
    table.vote(*["for Ready the Shuttle"] * 5)
    table.pass_until("objective")
    assert table.round == 5 and table.objective is None and not table.shuttle_ready


def test_work_is_done_once_in_each_room_and_is_lost_with_the_round(table):
    table.arrange(objective="Ready the Shuttle", rooms={0: "Reactor", 1: "Shuttle"})
    table.play("work")
    assert "work" not in table.moves
    table.end_round()
    table.pass_until("turn", 1)
    table.play("work", "pass")
    assert not table.shuttle_ready and "work" not in table.moves
    table.pass_until("turn", 0)
    table.play("work")
    assert table.shuttle_ready


@pytest.mark.parametrize(
    ("done", "main_line"),
    [
        ([], {"Ready the Shuttle"}),
        (["Ready the Shuttle"], {"Copy the Records"}),
        (["Ready the Shuttle", "Copy the Records"], set()),
    ],
)
def test_the_ballot_offers_the_shuttle_and_then_the_evidence(table, done, main_line):
    table.arrange(turn=4, objective=None, done=done, ready=bool(done))
    table.pass_until("objective")
    assert table.offered("vote for") & {"Ready the Shuttle", "Copy the Records"} == main_line and len(table.moves) == 3


@pytest.mark.parametrize(
    ("position", "offered"),
    [({"round": 3}, False), ({"round": 4}, True), ({"round": 4, "unveiled": True}, False)],
    ids=["round 4", "round 5", "already revealed"],
)
def test_the_pulse_is_offered_from_round_five_and_a_done_objective_never(table, position, offered):
    table.arrange(turn=4, objective=None, done=["Share a Meal"], **position)
    table.pass_until("statement", 0)
    ballots = table.shares("pass", of=lambda: frozenset(table.offered("vote for")))
    seen = set().union(*ballots)
    assert ("Sound the Pulse" in seen) == offered and "Share a Meal" not in seen and "Open the Lockers" in seen


def test_the_most_votes_win_and_ballots_are_secret_until_all_are_in(table):
    table.arrange(turn=4, objective=None)
    table.pass_until("objective")
    table.vote(*["for Ready the Shuttle", "for Pull the Floor Plan"] * 2)
    assert table.count("voted") == 0
    table.vote("for Pull the Floor Plan")
    assert table.count("voted") == 5 and table.objective == "Pull the Floor Plan"


def test_the_pulse_draws_the_alien_out_of_the_pod(table):
    table.arrange(objective="Sound the Pulse", rooms={0: "Comms", 1: "Reactor"}, held=4)
    table.play("work", "pass", "work")
    assert table[4].revealed_alien and not table[4].in_quarantine and table[4].room == "Shuttle"


def test_the_pulse_does_not_raise_a_dead_alien(table):
    table.arrange(objective="Sound the Pulse", rooms={0: "Comms", 1: "Reactor"}, dead=[4])
    table.play("work", "pass", "work")
    assert table.objective is None and not table[4].alive and not table[4].revealed_alien


def test_a_tied_ballot_is_said_to_be_and_no_deadline_lies_past_the_last_round(table):
    table.arrange(players=4, round=7, objective=None)
    table.pass_until("objective")
    first, second, _ = table.state.legal_actions()
    table.play(first, first, second, second)
    assert table.count("A tie is broken at random.") == 1 and table.count("until the end of round 8") == 1
