"""The deal, the order of a round, and Talk."""

from collections import Counter

import pytest

from tests.alien.table import CLEAN, RADIATION


@pytest.mark.parametrize(
    ("players", "good", "bad", "inserted"), [(4, 2, 1, 1), (5, 3, 1, 2), (6, 4, 1, 2), (7, 4, 2, 2), (8, 5, 2, 3)]
)
def test_the_deal(table, players, good, bad, inserted):
    table.start(players, seed=players)
    assert Counter(map(tuple, table.each("team_cards"))) == {("Good Human",): good, ("Bad Human",): bad, ("Alien",): 1}
    assert sum(table.each("insertion_team")) == inserted and len(set(table.each("character"))) == players
    assert len(table.powers) == 3 and table.witnesses("power") == []
    assert {place: room["name"] for place, room in table.rooms.items() if room["name"]} == {
        "F": "Shuttle",
        "G": "Shelter",
    }
    exposure = Counter(table.exposure_deck + [card for cards in table.each("exposure") for card in cards])
    assert exposure == {"No effect": 26, "Lethal radiation": 2, "Infected": 2}
    assert table.round == 1 and not table.shuttle_ready and table.objective is None


@pytest.mark.parametrize("players", range(4, 9))
def test_the_insertion_team_starts_armed_at_the_shuttle_and_survivors_in_the_shelter(table, players):
    for seed in range(20):
        table.start(players, seed)
        if table.event not in ("Whispers", "Emergency Lockers"):  # they deal more
            break
    for seat in map(table.__getitem__, range(players)):
        start = ("Shuttle", ["Rifle"]) if seat.insertion_team else ("Shelter", [])
        assert (seat.room, seat.revealed_items) == start and (len(seat.items), len(seat.plots)) == (1, 2)


@pytest.mark.parametrize("players", [5, 7])
def test_only_bad_humans_know_each_other(table, players):
    table.start(players)
    bad = [seat for seat, role in enumerate(table.state.roles()) if table.game.role_names[role] == "bad"]
    for seat in range(players):
        assert table.witnesses(f"Player {seat} is dealt") == (bad if seat in bad else [seat])


def test_neither_seat_nor_faction_tells_of_the_role(table):
    seats, inserted = Counter(), 0
    for seed in range(200):
        table.start(seed=seed)
        alien = table.state.roles().index(2)
        seats[alien] += 1
        inserted += table[alien].insertion_team
    assert all(23 <= seats[seat] <= 57 for seat in range(5)) and 59 <= inserted <= 101


def test_a_round_is_talk_then_a_vote_then_turns_from_the_next_first_seat(table):
    table.arrange(turn=4, objective=None)
    table.play("pass")
    order = []
    while table.round == 2:
        order.append(table.asked)
        table.play("vote for Ready the Shuttle" if table.question == "objective" else "pass")
    assert order == [(step, seat) for step in ("statement", "objective", "turn") for seat in (1, 2, 3, 4, 0)]
    assert table.asked == ("statement", 2)


def test_eight_rounds_bring_eight_different_events(table):
    table.start(seed=3)
    events = {}
    while not table.state.is_terminal:
        events[table.round] = table.event
        table.play(table.state.legal_actions()[0])
    assert list(events) == [1, 2, 3, 4, 5, 6, 7, 8] and len(set(events.values())) == 8


def test_a_turn_is_two_actions_or_ends_with_a_pass(table):
    table.arrange()
    table.play("move to Comms")
    assert table.asked == ("turn", 0)
    table.play("move to Armory")
    assert table.asked == ("turn", 1)
    table.play("pass")
    assert table.asked == ("turn", 2)


def test_anyone_may_accuse_or_vouch_for_another_and_all_hear_it(table):
    table.arrange(turn=4)
    table.play("pass")
    others = {"player 0", "player 2", "player 3", "player 4"}
    assert table.offered("accuse") == table.offered("vouch for") == others and not table.offered("report")
    table.play("accuse player 0", "vouch for player 4", "pass")
    for words in ("Player 1 accuses player 0", "Player 2 vouches for player 4", "Player 3 makes no claim"):
        assert table.witnesses(words) == [0, 1, 2, 3, 4]


def test_a_report_is_of_someone_tested_or_scanned_and_may_be_a_lie(table):
    table.arrange(items={0: ["Blood Test", "Scanner"]}, exposure={2: [RADIATION, CLEAN]})
    table.play("use Blood Test", "choose player 1", "use Scanner")
    table.pass_until("statement", 0)
    cards = {f"player 1 {card}" for card in ("Good", "Bad", "Alien", "Infected")}
    assert table.offered("report") == cards | {"player 2 clean", "player 2 tainted"}
    table.play("report player 1 Alien")
    table.pass_until("statement", 0)
    table.play("report player 2 clean")
    assert table.count("the Team card of player 1 was Alien", 3) == table.count("of player 2 was clean", 3) == 1


def test_the_dead_the_revealed_alien_and_the_quarantined_neither_talk_nor_vote(table):
    table.arrange(turn=4, unveiled=True, dead=[1], held=2, objective=None)
    table.play("pass")
    asked = []
    while table.question != "turn":
        asked.append(table.player)
        table.play(table.state.legal_actions()[0])
    assert asked == [3, 0, 3, 0]
