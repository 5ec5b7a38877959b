"""Unless a test says otherwise, player 4 is the Alien and player 3 the Bad Human."""

from collections import defaultdict

import pytest

from moondeck.games.alien.encoding.measures import judge
from tests.alien.table import CLEAN, INFECTED, RADIATION


@pytest.fixture
def judged(table):
    """Call it once the table is arranged. It returns a function that gives the verdicts on all moves since."""

    def begin():
        before, apply = [], table.state.apply
        table.state.apply = lambda move: (before.append(table.state.clone()), apply(move))

        def verdicts():
            found, moves = defaultdict(list), zip((each._s for each in before), table.state.history, strict=True)
            for measure, seat, _, holds in judge(table.state._t, moves):
                found[measure].append((seat, holds))
            return found

        return verdicts

    return begin


def speak(table, statements):
    """The next Talk, in which the others pass."""
    table.end_round()
    while table.question == "statement":
        table.play(statements.get(table.player, "pass"))


def test_accusations_and_vouches_go_by_each_seats_side_at_the_time(table, judged):
    table.arrange(infected=2, exposure={1: [INFECTED]})
    verdicts = judged()
    speak(
        table,
        {
            0: "accuse player 1",
            1: "accuse player 2",
            2: "accuse player 3",
            3: "vouch for player 4",
            4: "vouch for player 3",
        },
    )
    assert verdicts()["accusations_right"] == [(1, True), (2, False), (0, True)]
    assert verdicts()["vouches_right"] == [(3, False), (4, True)]


@pytest.mark.parametrize(("report", "is_lie"), [("Alien", False), ("Good", True), ("Infected", True)])
def test_a_report_is_a_lie_if_the_test_showed_another_card(table, judged, report, is_lie):
    table.arrange(items={0: ["Blood Test"]})
    verdicts = judged()
    table.play("use Blood Test", "choose player 4")
    speak(table, {0: f"report player 4 {report}"})
    assert verdicts()["lies"] == [(0, is_lie)]


def test_a_report_that_an_unseen_infection_has_made_false_is_no_lie(table, judged):
    table.arrange(round=3, items={0: ["Blood Test"]}, room="Galley", rooms={0: "Shelter", 1: "Shelter", 4: "Comms"})
    verdicts = judged()
    table.play("use Blood Test", "move to Shuttle")
    table.pass_until("turn", 4)
    table.play("move to Shelter", "infect")
    assert table[1].team_cards == ["Good Human", "Infected"]
    speak(table, {0: "report player 1 Good"})
    assert verdicts()["lies"] == [(0, False)]


@pytest.mark.parametrize(("card", "lie"), [(RADIATION, "clean"), (CLEAN, "tainted")])
def test_a_report_of_exposure_goes_by_the_scan(table, judged, card, lie):
    for report in ("clean", "tainted"):
        table.arrange(items={0: ["Scanner"]}, exposure={1: [card]})
        verdicts = judged()
        table.play("use Scanner")
        speak(table, {0: f"report player 1 {report}"})
        assert verdicts()["lies"] == [(0, report == lie)]


def test_a_lie_is_believed_by_those_whose_next_stance_follows_it(table, judged):
    table.arrange(turn=4, items={4: ["Blood Test"]})
    verdicts = judged()
    table.play("use Blood Test", "choose player 0")
    speak(table, {4: "report player 0 Alien"})
    table.play("call quarantine", "choose player 0")  # by player 1, who begins this round
    table.vote("yes", "no", "yes", "no")  # players 2, 3, 4 and 0
    found = verdicts()
    assert found["quarantine_votes_right"] == [(1, False), (2, False), (3, True), (4, False)]
    assert found["fooled"] == [(1, True), (2, True), (3, False)]
    assert found["believed"] == found["lies_believed"] == [(4, True), (4, True), (4, False)]


def test_naming_a_crew(table, judged):
    table.arrange(room="Shuttle", ready=True)
    verdicts = judged()
    table.play("call launch")
    table.vote("yes", "yes", "yes", "yes")
    table.pass_until("crew", 0)
    table.play("choose player 0", "choose player 4", "choose player 3")
    assert verdicts()["crew_votes_right"] == [(0, False), (1, True)]
