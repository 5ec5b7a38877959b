import pytest

from moondeck.games.airstrike.rules.state import TaskKind
from tests.airstrike.table import FLARE, JOSEPH, LOSS, PLANT, spaces

CORNERS = spaces("NW NE SW SE")
HEROES_WIN, ZOMBIES_WIN = [1, -1], [-1, 1]


@pytest.mark.parametrize("corner", sorted(CORNERS))
def test_a_flare_is_discarded_as_a_move_action_to_place_it_on_a_corner(table, corner):
    table.arrange({"Jake": corner}, items={"Jake": [FLARE]})
    table.act()
    table.play("place a flare")
    assert table.flares == [corner] and table.discards == [FLARE] and table["Jake"].items == []
    assert table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize(
    ("space", "item"),
    [("centre N", FLARE), ("centre middle", FLARE), ("A1", FLARE), ("centre NE", FLARE), ("centre NW", "Signal Flare")],
)
def test_it_takes_an_emergency_flare_and_a_corner_that_has_none(table, space, item):
    table.arrange({"Jake": space}, items={"Jake": [item]}, flares=["centre NE"])
    table.act()
    assert table.question == TaskKind.MOVE_ACTION and "place a flare" not in table.moves


def test_a_hero_cannot_both_move_and_place_a_flare(table):
    table.arrange({"Jake": "C3"}, items={"Jake": [FLARE]})
    table.act()
    table.play("go to centre NW")
    assert table.question == TaskKind.NEXT_HERO and table.flares == []


def test_zombies_do_nothing_to_a_placed_flare(table):
    table.arrange({"Jake": "A3"}, zombies=["centre NW"], flares=["centre NW"])
    table.zombie_turn()
    table.end_turn()
    assert table.flares == ["centre NW"]


def test_the_fourth_flare_wins_at_once_with_two_heroes_on_the_centre_board(table):
    heroes, position = {"Jake": "centre NW", "Becky": "centre S"}, {"zombies": ["centre NW"], "deaths": 2}
    table.arrange(heroes, items={"Jake": [FLARE]}, flares=CORNERS - {"centre NW"}, **position)
    table.act()
    table.play("place a flare")
    assert table.outcome == ("safe_zone", HEROES_WIN) and not table.count("fights")


def test_with_four_flares_the_second_hero_to_arrive_wins(table):
    table.arrange({"Jake": "centre NW", "Becky": "C3"}, items={"Jake": [FLARE]}, flares=CORNERS - {"centre NW"}, turn=1)
    table.act()
    table.play("place a flare")
    assert not table.state.is_terminal
    table.act("Becky")
    table.play("go to centre W")
    assert table.outcome == ("safe_zone", HEROES_WIN)


def test_three_flares_are_not_enough(table):
    table.arrange({"Jake": "centre NW", "Becky": "centre S"}, flares=CORNERS - {"centre NW"})
    table.hero_turn()
    table.end_turn()
    assert not table.state.is_terminal


def test_a_hero_who_is_pushed_onto_the_centre_board_can_win(table):
    table.arrange({"Jake": "centre NW", "Becky": "H3"}, flares=CORNERS, turn=7)
    table.zombie_turn([3, 5])
    table.play("go to centre NE")
    assert table.outcome == ("safe_zone", HEROES_WIN)


@pytest.mark.parametrize(("deaths", "over"), [(1, False), (2, True)])
def test_the_zombies_win_at_the_third_death(table, deaths, over):
    table.arrange({"Jake": "A3"}, wounds={"Jake": 2}, zombies=["A3"], deaths=deaths)
    table.fight(*LOSS)
    assert table.outcome == (("three_dead", ZOMBIES_WIN) if over else ("running", [0, 0]))


def test_one_strike_can_kill_three(table):
    heroes = {"Jake": "A1", "Becky": "B1", "Jenny": "C1", JOSEPH: "C2"}
    table.arrange(heroes, wounds={"Jake": 2, "Becky": 2, "Jenny": 1, JOSEPH: 2}, turn=7)
    table.zombie_turn(PLANT)
    table.end_turn()
    assert table.outcome == ("three_dead", ZOMBIES_WIN) and table.deaths == 3


def test_the_town_is_destroyed_when_the_track_reaches_nought(table):
    table.arrange(turn=1)
    table.hero_turn()
    table.end_turn()
    assert table.outcome == ("town_destroyed", ZOMBIES_WIN) and table.turn == 0


def test_a_game_has_fourteen_turns_a_side_and_seven_strikes(table):
    table.start(seed=0)
    while not table.state.is_terminal:
        for hero in table.state._s.heroes:
            hero.wounds = 0  # so that the track runs out first
        table.play(table.state.legal_actions()[0])
    turns = [sentence for sentence in table.state.events(0) if sentence.startswith("Turn")]
    assert turns == [f"Turn {turn}: the {side}." for turn in range(14, 0, -1) for side in ("zombies", "heroes")]
    assert table.count("An airstrike") == 7 and table.ending == "town_destroyed"
