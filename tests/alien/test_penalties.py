import pytest

from tests.alien.table import CLEAN, about


def kill_and_draw(table, penalty, **position):
    """Player 0 kills player 1, and is asked about this penalty."""
    table.arrange(health={1: 1}, **position)
    table.luckily("attack player 1", so_that=lambda: table.count(f"draws the penalty {penalty}"))


def test_shock_costs_the_next_turn(table):
    kill_and_draw(table, "Shock")
    table.play("pass")
    assert table.asked == ("turn", 0)
    table.end_round()
    table.end_round()
    assert table.count("the turn of player 0") == 0
    table.end_round()
    assert table.count("the turn of player 0") == 1


def test_guilt_discards_all_plot_cards(table):
    kill_and_draw(table, "Guilt", plots={0: ["Dodge", "Karma"]})
    table.play("pass")
    assert table[0].plots == [] and table.witnesses("Karma") == [0]


def test_shunned_silences_until_the_next_round_is_over(table):
    kill_and_draw(table, "Shunned", next_event="Frenzy")
    table.play("pass")
    assert "call quarantine" not in table.moves
    table.end_round()
    table.pass_until("turn", 2)
    table.play("call quarantine", "choose player 4", "vote no", "vote no")
    assert table.count("with 1 for and 2 against") == 1 and table.count("Player 0 makes no claim") == 0
    table.end_round()
    table.pass_until("turn")
    assert table.count("Player 0 makes no claim") == 1


def test_shaking_hands_drops_all_items_for_the_others_to_salvage(table):
    kill_and_draw(table, "Shaking Hands", items={0: ["Toolkit"]}, revealed={0: ["Evidence"]})
    table.play("pass")
    assert table.floor("Shelter") == ["Toolkit", "Evidence"] and table.asked == ("salvage", 2)


def test_madness_spends_the_first_action_of_each_turn_on_a_random_move(table):
    kill_and_draw(table, "Madness", face_down=["Comms", "Data Core"])
    table.end_round()
    table.pass_until("turn", 4)
    shares = table.shares("pass", of=lambda: (table[0].room, table.actions))
    assert shares == {("Shuttle", 1): about(1 / 2), ("Medical Lab", 1): about(1 / 2)}
    table.end_round()
    table.pass_until("turn", 0)
    assert table.actions == 1


def test_bloodstains_deals_an_exposure_card(table):
    kill_and_draw(table, "Bloodstains")
    table.play("pass")
    assert table.exposure[0] == 1


@pytest.mark.parametrize(
    ("bad_may", "penalty"),
    [
        (True, "Shock"),
        (True, "Guilt"),
        (True, "Shunned"),
        (True, "Shaking Hands"),
        (False, "Madness"),
        (False, "Bloodstains"),
    ],
)
def test_all_are_asked_and_the_alien_can_cancel_any_penalty_and_a_bad_human_most(table, bad_may, penalty):
    for role, able in [({}, False), ({"infected": 0}, False), ({"bad": [0]}, bad_may), ({"alien": 0}, True)]:
        kill_and_draw(table, penalty, **role)
        assert table.asked == ("penalty", 0) and ("reveal Team card" in table.moves) == able


@pytest.mark.parametrize(("role", "card"), [({"bad": [0]}, "Bad Human"), ({"alien": 0}, "Alien")])
def test_revealing_cancels_the_penalty(table, role, card):
    kill_and_draw(table, "Guilt", plots={0: ["Dodge"]}, **role)
    table.play("reveal Team card")
    assert table[0].plots == ["Dodge"] and table.count(card, 2) and table[0].revealed_alien == (card == "Alien")


@pytest.mark.parametrize(("victim", "infected", "drawn"), [(1, None, 1), (3, None, 1), (4, None, 0), (1, 1, 0)])
def test_only_killing_a_good_or_bad_human_is_punished(table, victim, infected, drawn):
    table.arrange(health={victim: 1}, infected=infected)
    table.hit(f"attack player {victim}")
    assert table.count("draws the penalty") == drawn


def test_all_who_wounded_or_exposed_the_dead_draw_one_but_not_those_who_missed(table):
    table.arrange(health={3: 3}, plots={1: ["Torn Suit"]})
    table.hit("attack player 3", "attack player 3", "play Torn Suit", "choose player 3", "pass")
    table.miss("attack player 3", "pass", "pass")
    table.hit("attack player 3")
    table.pass_until("turn")
    assert [table.count(f"Player {seat} had a part") for seat in range(5)] == [1, 1, 0, 0, 1]


@pytest.mark.parametrize(("rounds_later", "drawn"), [(1, 1), (2, 0)])
def test_blame_lasts_through_the_next_round(table, rounds_later, drawn):
    table.arrange(health={1: 2}, unveiled=True)
    table.hit("attack player 1")
    for _ in range(rounds_later):
        table.end_round()
    table.pass_until("turn", 4)
    table.hit("attack player 1")
    assert table.count("Player 0 had a part") == table.count("draws the penalty") == drawn


def test_killing_by_exposure_is_punished(table):
    table.arrange(exposure={1: [CLEAN] * 3}, plots={0: ["Torn Suit"]})
    table.play("play Torn Suit", "choose player 1")
    assert table.asked == ("penalty", 0)


def test_no_blame_comes_of_an_exposure_card_that_the_empty_deck_did_not_deal(table):
    table.arrange(plots={0: ["Torn Suit"]}, exposure_deck=[], health={2: 1})
    table.play("play Torn Suit", "choose player 2", "pass")
    table.hit("attack player 2")
    assert table.asked == ("penalty", 1)
