"""What agents are shown: planes, move features and the rest of the observation."""

from itertools import product

import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck.authoring import clear, edit
from moondeck.games.airstrike.encoding.fields import Plane
from moondeck.games.airstrike.encoding.odds import BITS, Dice, fight_odds
from moondeck.games.airstrike.rules.distances import Goal
from moondeck.games.airstrike.text.names import names
from tests.airstrike.table import DOUBLES, FLARE, GROAN, LOSS, NEEDED, shared_game, spaces
from tests.play import effort, walk


def seen(table, seat=0):
    return table.game.decode(table.state.observation(seat))


def painted(table, plane):
    grid = seen(table)["planes"][plane]
    return {f"{'ABCDEFGHIJKL'[column]}{row + 1}": grid[row, column] for row, column in np.argwhere(grid)}


def steps(table, move, goal):
    return round(15 * table.features(move)["steps"][goal])


def test_a_game_fits_in_4_kb():
    assert moondeck.load("airstrike").engine.spec.state.dtype.itemsize <= 4096


def test_every_number_has_a_name_of_its_own():
    game = shared_game()
    for listed in (game.observation_names, game.feature_names, game.global_state_names):
        assert len(set(listed)) == len(listed)
    assert {"question[move_action]", "hero.items[Revolver]", "effects[rain]"} < set(game.observation_names)
    assert {"steps[open_corner]", "fight.hero_loses"} < set(game.feature_names)
    assert "counters[Bank]" in game.global_state_names


def test_shapes_are_the_same_for_any_number_of_hero_players():
    games = [moondeck.load("airstrike", hero_players=players) for players in (1, 2, 4)]
    assert len({(game.observation_size, game.feature_size, game.num_actions) for game in games}) == 1


@pytest.mark.parametrize(("role", "seats"), [("heroes", {0, 1}), ("zombies", {2})])
def test_either_side_is_a_gymnasium_environment(role, seats):
    game = moondeck.load("airstrike", hero_players=2)
    env = moondeck_agents.single_agent(game, opponents="random", role=role)
    assert game.role_names == ("heroes", "zombies")
    assert {env.reset(seed=seed) and env.unwrapped.seat for seed in range(12)} == seats


def test_the_planes_show_the_map_by_square_and_a_large_space_fills_four(table):
    town = {"destroyed": ["Gun Shop"], "counters": {"Bank": 3}, "in_play": [("Lights Out", "Diner")]}
    table.arrange({"Jake": "B3", "Becky": "B3"}, zombies=["centre NE", "L7", "L7"], flares=["centre NW"], **town)
    table.act()
    assert painted(table, Plane.ZOMBIES) == dict.fromkeys(spaces("H4 I4 H5 I5"), 1 / 8) | {"L7": 2 / 8}
    assert painted(table, Plane.HEROES)["B3"] == 2 / 4 and painted(table, Plane.IN_QUESTION) == {"B3": 1}
    assert {*painted(table, Plane.DESTROYED)} == spaces("E1 F1 E2 F2")
    assert {*painted(table, Plane.COUNTER)} == spaces("K5 L5 K6 L6")
    assert {*painted(table, Plane.LIGHTS_OUT)} == spaces("E11 E12")
    assert {*painted(table, Plane.PIT)} == spaces("A1 L3 L12 C12")
    assert [painted(table, Plane.CORNER).get(square) for square in ("D4", "F4", "H4")] == [1, None, 0.5]


def test_the_planes_have_walls_with_gaps_for_doors(table):
    table.arrange()
    table.act()
    assert {*painted(table, Plane.NORTH_WALL)} & spaces("A3 B3 C3 D3") == spaces("A3 C3")
    assert {*painted(table, Plane.WEST_WALL)} & spaces("D1 D2 D3") == spaces("D1")


def test_a_heros_distances_go_through_doors_and_a_zombies_through_walls(table):
    table.arrange({"Jake": "A1"}, zombies=["A3"])
    table.act(roll=1)
    assert [steps(table, f"go to {space}", Goal.OPEN_CORNER) for space in ("B2", "A2", "B1")] == [3, 4, 4]
    assert [steps(table, f"go to {space}", Goal.ZOMBIE) for space in ("B2", "A2", "B1")] == [1, 1, 2]
    assert steps(table, "pass", Goal.PIT) == 0 and table.features("go to B2")["closer"][Goal.OPEN_CORNER]


def test_a_corner_with_its_flare_is_no_goal(table):
    table.arrange({"Jake": "C3"}, flares=["centre NW"])
    table.act(roll=1)
    assert [steps(table, "go to centre NW", goal) for goal in (Goal.CENTRE, Goal.OPEN_CORNER)] == [0, 2]


@pytest.mark.parametrize(("destroyed", "expected"), [([], 3), (["Gun Shop"], 4)])
def test_a_zombies_distances_go_around_ruins(table, destroyed, expected):
    table.arrange({"Jake": "G1"}, zombies=["C1"], destroyed=destroyed)
    table.zombie_turn()
    table.play("choose a zombie at C1")
    assert steps(table, "go to D2", Goal.HERO) == expected


def test_kept_distances_are_never_stale():
    """Without its survey, a state measures every distance anew."""
    game, kept = moondeck.load("airstrike"), set()
    for seed in range(effort(3, 30)):
        for state in walk(game, seed, moondeck_agents.load("heuristic", game)):
            bare = state.clone()
            with edit(bare) as s:
                clear(s.survey)
            assert np.array_equal(state.action_features(), bare.action_features())
            assert np.array_equal(state.observation(0), bare.observation(0))
            kept.add(state.record["survey"].tobytes())
    assert len(kept) > 10


def test_a_move_onto_a_zombie_has_the_odds_of_a_plain_fight(table):
    table.arrange({"Jake": "A3"}, zombies=["B3"])
    table.act(roll=1)
    assert table.features("go to B3")["fight"] == pytest.approx([1, 91 / 216, 15 / 216])


def test_a_fight_card_has_the_odds_after_it(table):
    table.arrange({"Jake": "A3"}, zombies=["A3"], zombie_hand=[GROAN])
    table.fight(5, 5, 1)
    assert table.features("pass")["fight"] == pytest.approx([1, 0, 1])
    assert table.features(f"play {GROAN}")["fight"] == pytest.approx([1, 20 / 36, 16 / 36])


@pytest.mark.parametrize(("ties", "saw", "cleaver"), list(product([False, True], repeat=3)))
@pytest.mark.parametrize(
    ("hero", "hero_rolls", "zombie", "zombie_rolls"),
    [
        ((), 2, (), 1),
        ((), 3, (), 2),
        ((4,), 1, (3,), 2),
        ((2, 2), 1, (5,), 0),
        ((6, 1), 0, (), 3),
        ((3, 5), 2, (7,), 0),
    ],
)
def test_the_odds_are_those_of_counting_every_roll(hero, hero_rolls, zombie, zombie_rolls, ties, saw, cleaver):
    results = []
    for roll in product(range(1, 7), repeat=hero_rolls + zombie_rolls):
        own, theirs = (*hero, *roll[:hero_rolls]), (*zombie, *roll[hero_rolls:])
        cleaves = cleaver and 6 in own
        wins = cleaves or max(own) > max(theirs) or (ties and max(own) == max(theirs))
        results.append((not wins, wins and (cleaves or saw or len(set(own)) < len(own))))
    shown = [sum(1 << BITS * face for face in dice) for dice in (hero, zombie)]
    found = fight_odds(Dice(shown[0], hero_rolls), Dice(shown[1], zombie_rolls), ties, saw, cleaver)
    assert found == pytest.approx(np.mean(results, axis=0))


@pytest.mark.parametrize(("turn", "chance"), [(9, 0), (8, 1 / 3 * 2 / 3), (1, 0)])
def test_the_chance_of_a_blast_is_that_of_the_next_turns_strike(table, turn, chance):
    table.arrange({"Jake": "centre middle"}, turn=turn)
    table.act()
    assert table.features("pass")["blast"] == pytest.approx(chance)


def test_a_card_taken_from_the_discards_stays_known_to_the_zombies(table):
    table.arrange({"Becky": "B2"}, discards=["Faith"], hand=["At Last"])
    table.act()
    table.play("search", draws=[NEEDED])
    table.play("take Faith")
    assert seen(table, 1)["known"].nonzero()[0].tolist() == [names("cards").index("Faith")]
    table.fair = True
    hands = [table.state.resample(1, seed).to_dict()["hands"][0] for seed in range(20)]
    assert all(len(hand) == 2 and "Faith" in hand for hand in hands) and len({*map(tuple, hands)}) > 3


def test_the_shaped_reward_pays_for_a_flare_and_the_zombies_get_the_opposite(table):
    table.arrange({"Jake": "centre NW"}, items={"Jake": [FLARE]})
    table.act()
    progress = [table.game.engine.spec.progress(table.state._s, table.game.engine.t, seat) for seat in (0, 1)]
    table.play("place a flare")
    assert progress == [1, -1] and table.game.engine.spec.progress(table.state._s, table.game.engine.t, 0) == 2


def test_wounds_and_healing_are_told_by_the_health_that_is_left(table):
    table.arrange({"Jake": "A3", "Becky": "A3"}, zombies=["A3"])
    table.fight(*LOSS)
    table.act("Becky")
    table.play("pass", dice=DOUBLES)
    table.end_turn()
    assert table.count("Jake takes a wound: health 2 of 3.") == table.count("Becky tends Jake.") == 1
    assert table.count("Jake is healed: health 3 of 3.") == 1


def test_a_spawn_that_the_pool_cuts_short_says_so(table):
    table.arrange(zombies=["L1"] * 13)
    table.zombie_turn()
    table.end_turn()
    assert table.count("The pool has 1 left.") == 1


def test_the_pressure_sums_each_zombies_nearness(table):
    table.arrange({"Jake": "A3", "Becky": "L7"}, items={"Becky": [FLARE]}, zombies=["A3", "L4"], flares=spaces("NW NE"))
    table.act()
    entries = dict(zip(table.game.observation_names, table.state.observation(0), strict=True))
    pressure = [8 * entries[f"pressure.{goal}"] for goal in ("hero", "carrier", "near_death")]
    assert pressure == pytest.approx([1 + 1 / 4, 1 / 9 + 1 / 4, 0])
