"""The grid, the six boards, and the 360 layouts."""

from functools import cache
from itertools import permutations, product
from typing import NamedTuple

import pytest

from moondeck.engine.core import NOBODY
from moondeck.engine.state import State
from moondeck.games.airstrike.content.areas import spaces_in, stored
from moondeck.games.airstrike.content.catalog import catalog
from moondeck.games.airstrike.content.grid import SPACE_AT, SPACE_NAMES, SQUARES, apart
from moondeck.games.airstrike.rules.town import ways_from
from moondeck.games.airstrike.text.names import names
from tests.airstrike.table import laid_out, shared_game, spaces

PLACES = {
    "Main Street": {"General Store", "Gun Shop", "Plant"},
    "Highway": {"Bank", "Junkyard", "Gas Station", "Road Out of Town"},
    "Churchyard": {"Church", "Police Station", "Graveyard"},
    "Airfield": {"Hangar", "Diner", "Hospital", "Morgue"},
    "Farm": {"Barn", "Farmhouse", "Cornfield"},
    "School": {"High School", "Gym"},
}
OUTDOORS = {"Road Out of Town", "Graveyard", "Cornfield"}


class Layout(NamedTuple):
    boards: tuple
    building: list  # by space, its name or None
    ways: list  # by space, where a hero can step
    pits: list

    def spaces_of(self, building):
        return {space for space, name in enumerate(self.building) if name == building}

    @property
    def buildings(self):
        return set(self.building) - {None}


@cache
def layouts():
    every = []
    for boards in permutations(PLACES, 4):
        s = State(shared_game().engine, laid_out(boards))._s
        places = [None if place == NOBODY else names("places")[place] for place in s.place_at]
        building = [None if name in OUTDOORS else name for name in places]
        ways = [set(spaces_in(ways_from(s, shared_game().engine.t, space))) for space in range(len(s.ways))]
        every.append(Layout(boards, building, ways, spaces_in(stored(s.pits))))
    assert len(every) == 360
    return every


def reached(layout, start, within):
    found, front = {start}, {start}
    while front:
        front = set().union(*(layout.ways[space] for space in front)) & within - found
        found |= front
    return found


def test_the_table_is_twelve_squares_wide_with_nine_large_spaces_among_117():
    assert set(SPACE_AT) == set(product(range(12), repeat=2)) and len(set(SPACE_AT.values())) == 117
    large = [squares for squares in SQUARES if len(squares) > 1]
    assert large == [list(product((row, row + 1), (col, col + 1))) for row, col in product((3, 5, 7), repeat=2)]


@pytest.mark.parametrize(
    ("space", "neighbours"),
    [("A1", "B1 A2 B2"), ("C3", "B2 C2 D2 B3 D3 B4 C4 NW"), ("centre N", "E3 F3 G3 H3 NW NE W middle E")],
)
def test_adjacency_counts_diagonals_and_ignores_walls(space, neighbours):
    steps = apart()[SPACE_NAMES.index(space)]
    assert {name for name, away in zip(SPACE_NAMES, steps, strict=True) if away == 1} == spaces(neighbours)


def test_each_board_has_its_published_places_and_all_but_three_are_buildings():
    boards = catalog().boards
    assert {name: {place.name for place in board.places.values()} for name, board in boards.items()} == PLACES
    assert {name for name, place in catalog().places.items() if not place.numbers} == OUTDOORS


def test_a_layout_has_the_buildings_of_its_boards_and_a_pit_on_each_with_one_outdoors():
    for layout in layouts():
        assert layout.buildings == set().union(*(PLACES[board] for board in layout.boards)) - OUTDOORS
        assert len({(row // 6, column // 6) for pit in layout.pits for row, column in SQUARES[pit]}) == 4
        assert len(layout.pits) == 4 and any(layout.building[pit] is None for pit in layout.pits)


def test_a_hero_can_reach_every_space_and_so_each_building_and_each_corner():
    everywhere = set(range(117))
    for layout in layouts():
        assert reached(layout, SPACE_NAMES.index("centre middle"), everywhere) == everywhere, layout.boards


def test_the_open_ground_is_connected_without_passing_through_a_building():
    for layout in layouts():
        ground = layout.spaces_of(None)
        assert reached(layout, SPACE_NAMES.index("centre middle"), ground) == ground, layout.boards


def test_each_building_is_a_rectangle_with_a_door_to_open_ground():
    for layout in layouts():
        for building in layout.buildings:
            inside = layout.spaces_of(building)
            rows, columns = zip(*(square for space in inside for square in SQUARES[space]), strict=True)
            assert len(inside) == (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1), building
            assert any(layout.building[there] is None for space in inside for there in layout.ways[space]), building


def test_every_step_can_be_taken_back():
    for layout in layouts():
        assert all(space in layout.ways[there] for space, way in enumerate(layout.ways) for there in way)


def test_no_diagonal_step_crosses_a_door_or_squeezes_between_two_buildings():
    crossings = [
        [SPACE_AT[row + down, column + across] for down, across in corners]
        for row, column in product(range(11), repeat=2)
        for corners in (((0, 0), (1, 1), (0, 1), (1, 0)), ((0, 1), (1, 0), (0, 0), (1, 1)))
    ]
    for layout, (here, there, *beside) in product(layouts(), crossings):
        if there in layout.ways[here] and here not in beside and there not in beside:
            building = layout.building[here]
            assert layout.building[there] == building, layout.boards
            assert building in (layout.building[space] for space in beside), layout.boards
