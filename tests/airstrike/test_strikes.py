from collections import Counter
from itertools import product

import pytest

from moondeck.games.airstrike.content.areas import spaces_in
from moondeck.games.airstrike.content.catalog import catalog
from moondeck.games.airstrike.content.grid import SPACE_NAMES
from moondeck.games.airstrike.rules.state import TaskKind
from moondeck.games.airstrike.rules.town import squares
from moondeck.games.airstrike.text.names import names
from tests.airstrike.table import BANK, CHURCH, GUN_SHOP, PLANT, SHERIFF, STORE, TAKEN_OVER, TOWN, about, spaces

# How many of its board's six numbers each building of the usual town has.
NUMBERS = {
    place.name: len(place.numbers)
    for board in TOWN
    for place in catalog().boards[board].places.values()
    if place.numbers
}
MORGUE = (5, 6)


def strike(table, dice, heroes=None, **position):
    table.arrange(heroes, turn=7, **position)
    table.zombie_turn(dice)


def all_but(*standing):
    return [name for name in NUMBERS if name not in standing]


@pytest.mark.parametrize("airstrikes", range(15))
def test_a_strike_falls_on_each_of_the_last_turns(table, airstrikes):
    struck = []
    for turn in range(1, 15):
        table.arrange({"Jake": "A3"}, turn=turn, airstrikes=airstrikes)
        table.zombie_turn()
        struck += [turn] * table.count("An airstrike")
    assert struck == list(range(1, airstrikes + 1))


def test_a_strike_falls_before_the_zombies_do_anything(table):
    table.arrange(turn=7, zombie_hand=["Trip!"])
    table.zombie_turn(PLANT, draws=[])
    assert table.destroyed == ["Plant"] and table.question == TaskKind.DISCARD


def test_the_first_die_picks_a_board_and_the_second_a_building_by_its_numbers(table):
    for (first, board), second in product(enumerate(TOWN, 2), range(1, 7)):
        strike(table, [first, second])
        assert table.destroyed == [p.name for p in catalog().boards[board].places.values() if second in p.numbers]


def test_a_destroyed_building_is_rolled_again(table):
    strike(table, [*PLANT, *BANK], destroyed=["Plant"])
    assert table.destroyed == ["Plant", "Bank"]


def test_a_hero_inside_takes_a_wound_without_a_roll_and_is_moved_out_by_the_heroes(table):
    strike(table, PLANT, {"Jake": "C2"})
    assert table["Jake"].wounds == 1 and table.moves == {f"go to {space}" for space in spaces("D1 D2 D3 C3 B3")}
    assert table.state.player == 0
    table.play("go to D1")
    assert table["Jake"].space == "D1" and table["Jake"].wounds == 1 and not table.count("for the blast")


def test_a_figure_goes_two_spaces_if_it_must(table):
    strike(table, PLANT, {"Jake": "A1"})
    assert table.reach == spaces("A3 B3 C3")


def test_zombies_inside_die_and_a_zombie_hero_is_wounded_and_moved_out_by_the_zombies(table):
    strike(
        table, GUN_SHOP, zombies=["E1", "F2", "F2"], zombie_heroes={SHERIFF: "E1", "Billy": "F1"}, wounds={"Billy": 1}
    )
    assert table.zombies == [] and table.zombie_heroes == {f"Zombie {SHERIFF}": {"space": "E1", "wounds": 1}}
    assert table.reach == spaces("D1 D2") and table.state.player == 1


def test_a_hero_is_not_pushed_into_a_building_that_is_taken_over_but_a_zombie_hero_may_be(table):
    strike(table, MORGUE, {"Jake": "C12"}, zombie_heroes={"Billy": "C12"}, in_play=[(TAKEN_OVER, "Hospital")])
    assert table.reach == spaces("D11 D12")
    table.play("go to D12")
    assert table.reach == spaces("B11 B12 D11 D12")


@pytest.mark.parametrize("roll", range(1, 7))
def test_a_figure_next_to_the_building_is_wounded_on_three(table, roll):
    strike(table, [*STORE, roll, roll], {"Jake": "C6", "Becky": "centre NW"}, zombies=["A3", "A2"])
    assert (table["Jake"].wounds, table["Becky"].wounds) == (roll >= 3, 0)
    assert table.zombies == ["A2", "A3"][: 2 - (roll >= 3)]


def test_walls_are_no_shelter_from_a_strike_next_door(table):
    strike(table, [*MORGUE, 3], {"Jake": "B10"})
    assert table["Jake"].wounds == 1 and table["Jake"].space == "B10"


def test_just_a_scratch_prevents_the_wound_but_not_the_push(table):
    strike(table, PLANT, {"Jake": "C2"}, hand=["Just a Scratch"])
    table.play("play Just a Scratch", "go to D2")
    assert table["Jake"].wounds == 0


@pytest.mark.parametrize("choice", [1, 6])
def test_either_choice_hits_everyone_on_the_centre_board_on_three(table, choice):
    heroes = {"Jake": "centre SE", "Becky": "centre N", "Jenny": "C6"}
    strike(table, [choice, 2, 3, 3, 2], heroes, zombies=["centre W", "centre W", "L1"])
    assert [table[name].wounds for name in heroes] == [1, 0, 0] and table.destroyed == []
    assert table.count("is killed") == 1 and table.count("for the blast") == 4


def test_with_no_building_left_the_centre_board_is_hit(table):
    strike(table, [3], destroyed=all_but())
    assert table["Jake"].wounds == 1 and table.count("hits the centre board")


def test_a_strike_harms_no_flare(table):
    strike(table, [1], flares=["centre NW"])
    assert table.flares == ["centre NW"]


def test_a_death_by_a_strike_counts_and_the_zombie_hero_is_moved_out_unwounded(table):
    strike(table, [*PLANT, *PLANT, *BANK], {"Jake": "C1"}, wounds={"Jake": 2})
    table.play("go to K5", "go to D1")
    assert table.deaths == 1 and table.zombie_heroes == {"Zombie Jake": {"space": "D1", "wounds": 0}}


def test_with_no_building_left_a_new_hero_enters_in_the_middle(table):
    strike(table, PLANT, {"Jake": "C1"}, wounds={"Jake": 2}, destroyed=all_but("Plant"))
    assert table["Billy"].space == "centre middle"


def test_a_counter_moves_to_a_building_that_stands_has_none_and_is_not_taken_over(table):
    position = {"counters": {"Plant": 3, "Bank": 5}, "in_play": [(TAKEN_OVER, "Church")]}
    strike(table, [*PLANT, *PLANT, *BANK, *CHURCH, *GUN_SHOP], {"Jake": "F1"}, **position)
    assert table.counters == {"Gun Shop": 3, "Bank": 5}


@pytest.mark.parametrize(("roll", "seat"), [(1, 0), (6, 1)])
def test_for_a_counter_a_choice_is_a_choice(table, roll, seat):
    strike(table, [*PLANT, roll], counters={"Plant": 3, "Bank": 5})
    assert table.state.player == seat and table.offered("choose the") == set(all_but("Plant", "Bank"))
    table.play("choose the Diner")
    assert table.counters == {"Diner": 3, "Bank": 5}


def test_a_counter_with_nowhere_to_go_is_removed(table):
    strike(table, PLANT, counters={"Plant": 3, "Bank": 5}, destroyed=all_but("Plant", "Bank"))
    assert table.counters == {"Bank": 5}


def test_the_pits_and_lasting_cards_of_a_destroyed_building_go(table):
    lost = [(TAKEN_OVER, "Plant"), ("Lights Out", "Plant"), ("New Spawning Pit", "C2")]
    strike(table, [*PLANT, 4], in_play=[*lost, "Heavy Rain", ("Lights Out", "Bank"), ("New Spawning Pit", "E1")])
    assert table.in_play == ["Heavy Rain", "Lights Out (Bank)", "New Spawning Pit (E1)"]
    assert table.discards == sorted(name for name, _ in lost)
    assert sorted(table.pits) == table.zombies == ["C12", "E1", "L12", "L3"]


def test_strikes_match_their_odds(table):
    table.arrange({"Jake": "A3"}, turn=7, zombie_hand=["Trip!"], destroyed=["Church"])
    shares = table.shares(lambda: table.zombie_turn(draws=[]), 700, of=lambda: table.state._s.destroyed)
    church, rolls = 1 << names("places").index("Church"), 36 - NUMBERS["Church"]
    odds = {church | 1 << names("places").index(name): NUMBERS[name] / rolls for name in all_but("Church")}
    assert shares == {hit: about(chance, 700) for hit, chance in (odds | {church: 12 / rolls}).items()}


def test_a_blast_wounds_two_times_in_three(table):
    table.arrange({"Jake": "A3"}, turn=7, zombie_hand=["Trip!"])
    shares = table.shares(lambda: table.zombie_turn(PLANT, draws=[]), 300, of=lambda: table.state._s.heroes[0].wounds)
    assert shares[1] == about(2 / 3, 300)


def test_a_random_building_matches_its_odds(table):
    def result():
        return table.state.player if table.question == TaskKind.CHOOSE_BUILDING else next(iter(table.counters))

    table.arrange(turn=7, zombie_hand=["Trip!"], counters={"Plant": 1})
    rolls = Counter({0: 6, 1: 6} | {name: NUMBERS[name] for name in all_but("Plant")})
    shares = table.shares(lambda: table.zombie_turn(PLANT, draws=[]), 700, of=result)
    assert shares == {each: about(ways / rolls.total(), 700) for each, ways in rolls.items()}


@pytest.mark.parametrize("others_destroyed", [False, True])
@pytest.mark.parametrize("board", catalog().boards)
def test_no_figure_is_left_in_a_destroyed_building(table, board, others_destroyed):
    boards = [board, *(other for other in catalog().boards if other != board)][:4]
    buildings = {each: [p for p in catalog().boards[each].places.values() if p.numbers] for each in boards}
    for building in buildings[board]:
        others = [place.name for places in buildings.values() for place in places if place != building]
        table.arrange(boards=boards)
        inside = spaces_of(table, building.name)
        for space in inside:
            heroes, risen = {"Jake": space, "Jenny": space, "Becky": "centre SE"}, {"Father Joseph": space}
            position = {"wounds": {"Jenny": 1}, "destroyed": others * others_destroyed, "zombies": [space]}
            strike(table, [2, building.numbers[0]], heroes, boards=boards, zombie_heroes=risen, **position)
            ruins = {each for name in table.destroyed for each in spaces_of(table, name)}
            while table.question in (TaskKind.ENTER, TaskKind.PUSH_OUT):
                assert table.reach and not table.reach & ruins
                table.play(table.state.legal_actions()[0])
            whole = table.state.to_dict()
            figures = [each["space"] for each in (*whole["heroes"].values(), *whole["zombie_heroes"].values())]
            assert len(figures) == 6 and space in ruins and not {*figures, *whole["zombies"]} & {*ruins, None}


def spaces_of(table, place):
    area = squares(table.state._s, table.game.engine.t, names("places").index(place))
    return [SPACE_NAMES[space] for space in spaces_in(area)]
