"""Launching, the crew, the four endings and each seat's payoff."""

import pytest

from tests.alien.table import CLEAN, INFECTED, RADIATION, about

GOOD_WIN, BAD_WIN = ("good", [1, 1, 1, -1, -1]), ("bad", [-1, -1, -1, 1, -1])
ALIEN_WIN, NO_WIN = ("alien", [-1, -1, -1, -1, 1]), ("nobody", [-1] * 5)
EVIDENCE = {0: ["Evidence"]}


def board(table, crew, **position):
    """The last round ends with all at the Shuttle, and all name this crew."""
    table.arrange(**{"round": 8, "turn": 4, "ready": True, "room": "Shuttle"} | position)
    table.pass_until("crew")
    while table.question == "crew":
        table.play(*(f"choose player {seat}" for seat in crew))


def escape(table, crew, specimen=None, **position):
    board(table, crew, **position)
    while not table.state.is_terminal:
        table.play(f"choose player {specimen}" if specimen is not None and table.player == 3 else "pass")
    return table.outcome


@pytest.mark.parametrize(("players", "crew"), [(4, 2), (5, 2), (6, 3), (7, 3), (8, 4)])
def test_launching_needs_a_ready_shuttle_and_a_full_crew_there(table, players, crew):
    for ready, there, able in [(True, crew, True), (True, crew - 1, False), (False, crew, False)]:
        table.arrange(players, ready=ready, rooms=dict.fromkeys(range(1, there + 1), "Shuttle"))
        assert ("call launch" in table.moves) == able


def test_fewer_will_do_if_they_are_all_who_are_fit(table):
    table.arrange(ready=True, rooms={0: "Shuttle"}, dead=[1, 2], held=3, unveiled=True, revealed=EVIDENCE)
    table.play("call launch", "pass", "pass")
    assert table.crew == [0] and table.outcome == GOOD_WIN


@pytest.mark.parametrize("position", [{"turn": 4}, {"turn": 1, "infected": 1}], ids=["Alien", "Infected"])
def test_whoever_has_shown_everyone_an_alien_or_infected_card_is_unfit(table, position):
    seat = position["turn"]
    table.arrange(ready=True, rooms={0: "Shuttle", seat: "Shuttle"}, plots={seat: ["Call the Brood"]}, **position)
    assert "call launch" in table.moves
    table.play("play Call the Brood")
    assert "call launch" not in table.moves


def test_a_failed_launch_vote_may_be_called_again_in_the_next_turn(table):
    table.arrange(ready=True, room="Shuttle", dead=[2])
    table.play("call launch")
    table.vote("yes", "no", "no")
    assert table.asked == ("turn", 0) and "call launch" not in table.moves
    table.play("pass")
    assert "call launch" in table.moves


def test_a_launch_brings_one_more_talk_and_then_secret_names_and_the_most_named_board(table):
    table.arrange(ready=True, room="Shuttle", rooms={4: "Nest"})
    table.play("call launch")
    table.vote("yes", "yes", "no", "no")
    assert table.asked == ("statement", 0)
    table.play(*["pass"] * 5, "choose player 0")
    assert table.asked == ("crew", 0) and table.offered("choose player") == {"1", "2", "3"}
    table.play(*(f"choose player {seat}" for seat in (1, 1, 2, 1, 2, 2, 3, 1)))
    assert table.count("named") == 0
    table.play("choose player 3")
    assert table.count("named") == 5 and table.crew == [1, 2]


def test_a_tie_for_the_last_place_falls_at_random(table):
    table.arrange(round=8, turn=4, ready=True, room="Shuttle", dead=[3])
    table.pass_until("crew")
    table.play(*(f"choose player {seat}" for seat in (0, 1, 0, 1, 0, 2, 0)))
    assert table.shares("choose player 2", of=lambda: tuple(table.crew)) == {(0, 1): about(1 / 2), (0, 2): about(1 / 2)}


@pytest.mark.parametrize("position", [{"room": "Shuttle"}, {"ready": True, "rooms": {0: "Shuttle"}}])
def test_the_alien_wins_even_dead_if_the_shuttle_cannot_leave_after_the_last_round(table, position):
    table.arrange(round=8, turn=3, dead=[4], revealed=EVIDENCE, **position)
    table.play("pass")
    assert table.outcome == ALIEN_WIN


@pytest.mark.parametrize(
    ("position", "outcome"),
    [
        ({"revealed": EVIDENCE}, GOOD_WIN),
        ({"revealed": {3: ["Evidence"]}}, GOOD_WIN),
        ({"floor": {"Shuttle": ["Evidence"]}}, GOOD_WIN),
        ({"revealed": EVIDENCE, "dead": [2]}, GOOD_WIN),
        ({"revealed": EVIDENCE, "unveiled": True}, GOOD_WIN),
        ({"revealed": {2: ["Evidence"]}, "rooms": {2: "Shelter"}}, NO_WIN),
        ({"floor": {"Shelter": ["Evidence"]}}, NO_WIN),
    ],
    ids=["held", "taken", "picked up", "the dead win too", "past the Alien", "held elsewhere", "lying elsewhere"],
)
def test_the_good_humans_win_with_the_evidence_aboard(table, position, outcome):
    assert escape(table, [0, 1], **position) == outcome


def test_a_bad_human_may_carry_the_evidence_for_the_good(table):
    assert escape(table, [0, 3], revealed={3: ["Evidence"]}) == GOOD_WIN


def test_the_most_named_takes_the_evidence_unless_another_of_the_crew_holds_it(table):
    for holder, keeper in [(2, 1), (0, 0)]:
        table.arrange(round=8, turn=4, ready=True, room="Shuttle", revealed={holder: ["Evidence"]})
        table.pass_until("crew")
        table.play(*(f"choose player {seat}" for seat in (1, 0, 1, 0, 1, 0, 1, 2, 1, 3)))
        assert table[keeper].items == ["Evidence"]


def test_the_hidden_alien_aboard_wins_whatever_else_holds(table):
    assert escape(table, [0, 4], revealed=EVIDENCE) == ALIEN_WIN
    assert escape(table, [3, 4], specimen=1, infected=1) == ALIEN_WIN


@pytest.mark.parametrize("infection", [{"infected": 1}, {"exposure": {1: [INFECTED]}}], ids=["Team card", "Exposure"])
def test_an_infected_player_wins_only_aboard_and_free(table, infection):
    assert escape(table, [0, 1], revealed=EVIDENCE, **infection) == ("alien", [-1, 1, -1, -1, 1])
    assert escape(table, [0, 4], **infection) == ALIEN_WIN
    assert escape(table, [0, 2], revealed=EVIDENCE, **infection) == ("good", [1, -1, 1, -1, -1])


def test_an_infected_team_card_makes_a_specimen_known(table):
    assert escape(table, [0, 3], specimen=1, revealed=EVIDENCE, infected=1) == BAD_WIN


@pytest.mark.parametrize(
    ("seen_by", "known"),
    [([], False), ([0, 1, 2, 4], False), ([3], True), (range(15), True)],
    ids=["nobody", "all but the Bad Human", "the Bad Human", "face up"],
)
def test_an_exposure_card_makes_a_specimen_known_only_if_a_bad_human_saw_it(table, seen_by, known):
    board(table, [0, 3], revealed=EVIDENCE, exposure={1: [INFECTED, CLEAN]})
    table._s.exposure_seen[0], table._s.exposure_seen[1] = sum(1 << seat for seat in seen_by), 1 << 3
    table.play("pass", "choose player 1")
    assert table.outcome == (BAD_WIN if known else ("good", [1, -1, 1, -1, -1]))


def test_an_unknown_specimen_wins_for_nobody_without_the_evidence(table):
    assert escape(table, [0, 3], specimen=1, exposure={1: [INFECTED]}) == NO_WIN


def test_either_bad_human_may_have_scanned_the_specimen(table):
    cards = {"revealed": {2: ["Scanner"]}, "exposure": {4: [INFECTED]}}
    table.arrange(7, round=8, turn=2, bad=[2, 3], ready=True, room="Shuttle", **cards)
    table.play("use Scanner")
    table.pass_until("crew")
    while table.question == "crew":
        table.play(*(f"choose player {seat}" for seat in (0, 1, 3)))
    table.play("pass", "pass", "choose player 4")
    assert table.outcome == ("bad", [-1, -1, 1, 1, -1, -1, -1])


def test_the_bad_humans_win_with_the_host_of_the_alien_in_quarantine(table):
    assert escape(table, [0, 3], specimen=4, revealed=EVIDENCE) == BAD_WIN


def test_a_plain_human_is_no_specimen(table):
    assert escape(table, [0, 3], specimen=1, revealed=EVIDENCE) == GOOD_WIN
    assert escape(table, [0, 3], specimen=1) == NO_WIN


def test_whoever_is_in_the_pod_stays_behind_unless_taken_along(table):
    assert escape(table, [0, 3], held=1, infected=1) == NO_WIN
    assert escape(table, [0, 3], specimen=1, held=1, infected=1) == BAD_WIN


def test_both_bad_humans_win_if_one_brings_a_specimen(table):
    assert escape(table, [0, 1, 3], specimen=6, players=7, turn=6, bad=[2, 3]) == ("bad", [-1, -1, 1, 1, -1, -1, -1])


def test_each_of_the_crew_is_asked_and_a_bad_human_may_take_someone_left_at_the_shuttle(table):
    board(table, [0, 3], rooms={2: "Nest"}, unveiled=True, infected=1)
    assert table.asked == ("specimen", 0) and table.moves == {"pass"}
    table.play("pass")
    assert table.asked == ("specimen", 3) and table.moves == {"pass", "choose player 1"}
    table.play("choose player 1")
    events = table.state.events(2)
    shown = ["Player 3 shows everyone the Team card Bad Human.", "Player 3 takes player 1 along in quarantine."]
    shown += ["All Team cards of player 1 are shown: Good Human under Infected.", "All cards are turned up."]
    assert events[events.index(shown[0]) :][:4] == shown


def test_a_bad_human_with_the_infected_team_card_takes_nobody(table):
    board(table, [0, 3], infected=3)
    table.play("pass")
    assert table.asked == ("specimen", 3) and table.moves == {"pass"}


def test_a_bad_human_infected_by_exposure_wins_for_the_alien(table):
    assert escape(table, [0, 3], specimen=4, exposure={3: [INFECTED]}) == ("alien", [-1, -1, -1, 1, 1])


def test_no_effect_changes_nothing(table):
    assert escape(table, [0, 1], revealed=EVIDENCE, exposure={0: [CLEAN] * 3}) == GOOD_WIN


@pytest.mark.parametrize(
    ("crew", "specimen", "exposure", "outcome"),
    [
        ([0, 1], None, {0: [RADIATION]}, NO_WIN),
        ([0, 1], None, {1: [RADIATION]}, GOOD_WIN),
        ([0, 1], None, {0: [RADIATION], 1: [RADIATION]}, ALIEN_WIN),
        ([0, 4], None, {4: [RADIATION]}, GOOD_WIN),
        ([0, 1], None, {1: [INFECTED, RADIATION]}, ("good", [1, -1, 1, -1, -1])),
        ([0, 3], 4, {4: [RADIATION]}, GOOD_WIN),
        ([0, 3], 4, {3: [RADIATION]}, GOOD_WIN),
        ([0, 3], 4, {0: [RADIATION], 3: [RADIATION]}, ALIEN_WIN),
    ],
    ids=["carrier", "other", "all", "hidden Alien", "infected", "specimen", "Bad Human", "all but the Alien"],
)
def test_lethal_radiation_kills_before_the_sides_are_judged(table, crew, specimen, exposure, outcome):
    assert escape(table, crew, specimen, revealed=EVIDENCE, exposure=exposure) == outcome
    assert not any(table[seat].alive for seat in exposure)
