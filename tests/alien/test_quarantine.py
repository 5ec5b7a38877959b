import pytest

from tests.alien.table import RADIATION


def lock_up(table, seat):
    table.play("call quarantine", f"choose player {seat}")
    while table.question == "quarantine":
        table.vote("yes")


@pytest.mark.parametrize(
    ("dead", "answers", "held"),
    [([], "yes yes no no", True), ([], "yes no no no", False), ([2], "yes no no", False)],
    ids=["majority", "minority", "tie"],
)
def test_the_caller_votes_yes_and_a_majority_is_needed(table, dead, answers, held):
    table.arrange(dead=dead)
    *early, last = answers.split()
    table.play("call quarantine", "choose player 4")
    table.vote(*early)
    assert table.count("voted") == 0
    table.vote(last)
    assert table[4].in_quarantine == held and table.asked == ("turn", 0) and table.actions == 1


def test_quarantine_takes_objective_cards_turns_up_exposure_and_shows_the_caller_the_team_card(table):
    table.arrange(rooms={4: "Nest"}, revealed={4: ["Rifle", "Evidence", "Flight Codes"]}, exposure={4: [RADIATION]})
    lock_up(table, 4)
    assert (table[4].room, table[4].items, table[0].items) == ("Shuttle", ["Rifle"], ["Evidence", "Flight Codes"])
    assert table.witnesses(RADIATION) == [0, 1, 2, 3, 4] and table.witnesses("player 4 is Alien") == [0]


def test_the_held_character_misses_one_turn_and_then_leaves(table):
    table.arrange()
    lock_up(table, 2)
    table.play("pass")
    assert table[2].in_quarantine
    table.play("pass")
    assert table.asked == ("turn", 3) and (table[2].in_quarantine, table[2].room) == (False, "Shuttle")
    table.end_round()
    table.pass_until("turn", 2)
    assert table.round == 2


def test_there_is_one_vote_a_round_even_if_it_fails(table):
    table.arrange()
    table.play("call quarantine", "choose player 4", *["vote no"] * 4, "pass")
    assert "call quarantine" not in table.moves


def test_the_pod_holds_one(table):
    table.arrange(held=4)
    assert "call quarantine" not in table.moves


def test_the_last_one_held_the_dead_and_the_revealed_alien_cannot_be_named(table):
    table.arrange(6, held=1, dead=[3], unveiled=True)
    table.play("pass", "call quarantine")
    assert table.player == 2 and table.offered("choose player") == {"0", "4"}


def test_nothing_in_the_shuttle_reaches_into_the_pod(table):
    cards = {"items": {0: ["Blood Test", "Medkit", "Stun Baton"]}, "plots": {0: ["Torn Suit", "Interrogation"]}}
    table.arrange(rooms={0: "Shuttle"}, held=1, health={1: 1}, **cards)
    assert not any(map(table.offered, ("use", "play", "give", "attack", "confer")))
