"""What a person is told: why the game ended, the card in question, and which moves to confirm."""

import pytest

from moondeck.games.alien.content.catalog import catalog
from moondeck_agents.apps.play.cautions import cautions
from moondeck_agents.evaluation.story import standings
from tests.alien.table import CLEAN, INFECTED, RADIATION
from tests.alien.test_escape import EVIDENCE, escape


@pytest.mark.parametrize(
    ("crew", "position", "reason"),
    [
        ([0, 1], {"revealed": EVIDENCE}, "A Good Human, player 0, got away with the Evidence aboard"),
        ([0, 4], {}, "The Alien, player 4, got aboard the shuttle outside quarantine."),
        (
            [0, 1],
            {"exposure": {0: [INFECTED]}},
            "Player 0 got aboard the shuttle outside quarantine, and was infected by",
        ),
        (
            [0, 1],
            {"infected": 1},
            "Player 1 got aboard the shuttle outside quarantine, and was infected in a conference",
        ),
        ([0, 4], {"infected": 1}, "The win is not shared by player 1: the infected must be aboard"),
        ([0, 1], {"exposure": {0: [RADIATION], 1: [RADIATION]}}, "those aboard died of radiation."),
        ([0, 3], {"specimen": 4}, "A Bad Human, player 3, got away with player 4, the Alien, locked in quarantine."),
        ([0, 1], {}, "But nobody alive aboard held the Evidence, and no Bad Human was aboard alive."),
        ([0, 3], {"specimen": 1}, "and nobody known as the Alien or infected was alive in quarantine."),
    ],
)
def test_the_ending_says_why(table, crew, position, reason):
    escape(table, crew, **position)
    assert reason in table.state.text(2)


@pytest.mark.parametrize(("ready", "reason"), [(False, "the shuttle was not ready"), (True, "too few who were fit")])
def test_a_stranded_table_is_told_what_it_lacked(table, ready, reason):
    table.arrange(round=8, turn=4, ready=ready)
    table.play("pass")
    assert reason in table.state.events(0)[-1]


def test_a_good_human_who_wins_with_the_alien_is_shown_as_infected(table):
    escape(table, [0, 1], exposure={0: [INFECTED], 2: [INFECTED, RADIATION]})
    assert "Player 0 was dealt Good Human, ends as Infected by an Exposure card, and wins." in table.state.text(0)
    assert [each[:3] for each in standings(table.state)] == [
        ("good", "Infected by an Exposure card", "won"),
        ("good", "Good Human", "did not win"),
        ("good", "Infected by an Exposure card", "did not win"),
        ("bad", "Bad Human", "did not win"),
        ("alien", "Alien", "won"),
    ]
    [card] = [piece.thing for piece in table.state._scene(0).pieces if piece.key == "team"]
    assert (card.title, card.status) == ("Infected", "dealt Good Human")


def notices(table):
    return list(table.game.engine.spec.guide.notices(table._s, table.state._narrator, table.player))


def test_a_card_that_may_be_answered_shows_its_text(table):
    table.arrange(turn=1, rooms={0: "Nest", 1: "Nest"}, plots={0: ["Karma"], 1: ["Interrogation"]})
    table.play("play Interrogation")
    assert table.state._scene(0).prompt == "You may respond to Interrogation by player 1 on you."
    assert notices(table) == ["Interrogation: Look at the Team card of another human in your room."]


def test_a_vote_on_quarantine_is_asked_for_in_plain_words(table):
    table.arrange()
    table.play("call quarantine")
    assert "You must choose a player to put to a vote on quarantine." in table.state.text(0)


def test_the_last_health_and_the_threshold_are_told(table):
    table.arrange(health={0: 1}, exposure={0: [CLEAN] * catalog().characters["Medic"].threshold})
    assert notices(table) == ["The next wound kills you.", "One more Exposure card kills you."]


def test_what_gives_a_side_away_or_harms_a_human_is_confirmed_and_no_more(table):
    table.arrange(alien=0, rooms={0: "Nest", 1: "Nest"}, plots={0: ["Call the Brood", "Interrogation"]})
    asked = {table.state.action_name(action) for action, caution in cautions(table.state).items() if caution}
    assert asked == {"reveal Team card", "infect", "play Call the Brood", "attack player 1"}


def test_an_attack_on_a_known_enemy_is_not_confirmed(table):
    table.arrange(rooms={0: "Nest", 3: "Nest"}, plots={0: ["Interrogation"]})
    assert "who may be on your side" in str(cautions(table.state))
    table.play("play Interrogation")
    assert "attack player 3" in table.moves and not any(cautions(table.state).values())
