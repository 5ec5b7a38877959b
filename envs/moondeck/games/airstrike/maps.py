"""Reading a board's text map."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from moondeck.games.airstrike.grid import Square
from moondeck.games.airstrike.sizes import BOARD_WIDTH, MARGIN

GROUND, PIT = ".", "*"
_SQUARES = [(row, column) for row in range(BOARD_WIDTH) for column in range(BOARD_WIDTH) if min(row, column) < MARGIN]


class BoardMap(NamedTuple):
    letters: dict[Square, str]
    pit: Square
    doors: list[tuple[Square, Square]]  # from inside a building


def _neighbours(square: Square) -> Iterator[Square]:
    return ((square[0] + down, square[1] + across) for down, across in ((-1, 0), (0, -1), (0, 1), (1, 0)))


def read_map(text: str, places: Collection[str], buildings: Collection[str]) -> BoardMap:
    """A square is four characters wide and two lines high, with its letter in the middle."""
    marks = {(y, x): mark for y, line in enumerate(text.splitlines()) for x, mark in enumerate(line)}
    letters = {(row, column): marks.get((2 * row + 1, 4 * column + 2), " ") for row, column in _SQUARES}
    pits = [(row, column) for row, column in _SQUARES if marks.get((2 * row + 1, 4 * column + 3)) == PIT]
    if set(letters.values()) != {GROUND, *places} or len(pits) != 1:
        raise ValueError(f"a map needs one pit, and squares of {GROUND} and of each place: {', '.join(places)}")
    doors: list[tuple[Square, Square]] = []
    for here, letter in letters.items():
        for there in _neighbours(here):
            walled = marks.get((here[0] + there[0] + 1, 2 * (here[1] + there[1]) + 2), " ") in "-|"
            border = letters.get(there) != letter and (letter in buildings or letters.get(there) in buildings)
            if walled and not border:
                raise ValueError(f"the wall between the squares {here} and {there} is no building's")
            if border and not walled and letter in buildings and (there, here) not in doors:
                if not all(0 <= each < BOARD_WIDTH for each in there):
                    raise ValueError(f"the door of the square {here} leads off the board")
                doors.append((here, there))
    return BoardMap(letters, pits[0], doors)
