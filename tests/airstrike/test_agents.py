import pytest

import moondeck
import moondeck_agents
from tests.airstrike.table import FLARE, GROAN, LOSS, WIN, spaces
from tests.fixtures.airstrike import assert_conserved
from tests.play import walk


def heuristics_move(table):
    return table.state.action_name(moondeck_agents.load("heuristic", table.game).act(table.state))


def test_the_heroes_place_a_flare_on_an_open_corner(table):
    table.arrange({"Jake": "centre NW"}, items={"Jake": [FLARE]})
    table.act()
    assert heuristics_move(table) == "place a flare"


def test_the_heroes_step_into_the_safe_zone_to_win(table):
    table.arrange({"Jake": "C3", "Becky": "centre S"}, flares=spaces("NW NE SW SE"), zombies=["centre NW"] * 3)
    table.act(roll=1)
    assert heuristics_move(table) == "go to centre NW"


def test_the_zombies_close_in(table):
    table.arrange({"Jake": "A3"}, zombies=["D3"])
    table.zombie_turn()
    table.play(heuristics_move(table))
    assert heuristics_move(table) in ("go to C2", "go to C3", "go to C4")


@pytest.mark.parametrize(("dice", "move"), [(WIN, f"play {GROAN}"), (LOSS, "pass")])
def test_the_zombies_spend_a_fight_card_only_when_behind(table, dice, move):
    table.arrange({"Jake": "A3"}, wounds={"Jake": 2}, zombies=["A3"], zombie_hand=[GROAN])
    table.fight(*dice)
    assert heuristics_move(table) == move


@pytest.mark.parametrize("options", [{}, {"hero_players": 2, "airstrikes": 0}, {"hero_players": 4, "airstrikes": 14}])
def test_nothing_is_lost_or_left_in_the_ruins_in_the_heuristics_games(options):
    """Random heroes seldom place a flare, or live to see the last strikes."""
    game = moondeck.load("airstrike", **options)
    agent = moondeck_agents.load("heuristic", game)
    for seed in range(4):
        for state in walk(game, seed, agent):
            assert_conserved(state)
        assert not state.is_truncated


def test_each_heuristic_wins_a_quarter_against_the_other_and_more_than_random_play_does():
    scripted, random = (
        moondeck_agents.evaluate(name, moondeck.load("airstrike"), 1000).by_role for name in ("heuristic", "random")
    )
    assert all(scripted[side]["ci95"][0] > max(0.25, random[side]["ci95"][1]) for side in ("heroes", "zombies"))


def test_the_pretrained_policy_wins_most_games_against_the_heuristic_on_either_side():
    sides = moondeck_agents.evaluate("pretrained", moondeck.load("airstrike"), 600).by_role
    assert all(sides[side]["ci95"][0] > 0.5 for side in ("heroes", "zombies"))
