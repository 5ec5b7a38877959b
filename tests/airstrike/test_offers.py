"""What the rulebook says that a player may do: spawn, draw a new hero, and take a counter's flare."""

import pytest

import moondeck_agents
from moondeck.games.airstrike.rules.state import TaskKind
from tests.airstrike.table import FLARE, LOSS


@pytest.fixture
def asked(table):
    table.willing = False
    return table


@pytest.mark.parametrize(("answer", "zombies"), [("spawn", 4), ("pass", 0)])
def test_the_zombies_may_spawn(asked, answer, zombies):
    asked.arrange()
    asked.zombie_turn()
    assert asked.asked == (TaskKind.SPAWN, 1) and asked.moves == {"spawn", "pass"}
    asked.play(answer)
    assert len(asked.zombies) == zombies and asked.side == "heroes"


def test_an_empty_pool_leaves_no_choice(asked):
    asked.arrange(zombies=["A1"] * 14)
    asked.zombie_turn()
    asked.play("pass")
    assert asked.side == "heroes"


def test_the_zombies_of_the_set_up_come_unasked(asked):
    asked.start()
    while asked.turn == 0:
        assert "spawn" not in asked.moves
        asked.play(asked.state.legal_actions()[0])
    assert len(asked.zombies) >= 2


def die(table, **position):
    table.arrange({"Becky": "centre middle"}, wounds={"Becky": 2}, zombies=["centre middle"], **position)
    table.fight(*LOSS)
    assert table.moves == {"draw a new hero", "pass"}


def test_a_dead_heros_player_may_draw_a_new_one(asked):
    die(asked)
    asked.play("draw a new hero")
    asked.pass_until(TaskKind.NEXT_HERO)
    assert "Becky" not in asked.heroes and len(asked.offered("choose")) == 4


@pytest.mark.parametrize("hero_players", [1, 4])
def test_a_team_that_declines_plays_on_with_three(asked, hero_players):
    die(asked, hero_players=hero_players)
    asked.play("pass")
    assert asked["Becky"].space is None and "Becky: dead." in asked.state.text(0)
    assert asked.offered("choose") == {"Jake", "Jenny", "Sheriff Anderson"}
    heuristic, asked.fair = moondeck_agents.load("heuristic", asked.game), True
    while asked.turn > 10 and not asked.state.is_terminal:
        assert asked.state.action_features().max() <= 1 and "choose Becky" not in asked.moves
        asked.play(heuristic.act(asked.state))


def test_a_hero_may_leave_a_counters_flare(asked):
    asked.arrange({"Becky": "B2"}, counters={"Plant": 1})
    deck = asked.decks["heroes"]
    asked.act()
    asked.play("reveal the counter", dice=[2])
    assert asked.moves == {"fetch a flare from the deck", "pass"}
    asked.play("pass")
    assert asked["Becky"].items == [] and asked.counters == {} and FLARE in deck == asked.decks["heroes"]
