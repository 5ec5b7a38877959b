"""The table's squares and spaces, which are the same in every layout."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from .sizes import FIRST_CENTRAL, MARGIN, SPACES, WIDTH

Square = tuple[int, int]  # a row from the north, and a column from the west

_ALL = [(row, column) for row in range(WIDTH) for column in range(WIDTH)]
_OUTER = [square for square in _ALL if not all(MARGIN <= each < WIDTH - MARGIN for each in square)]
SPACE_AT = {(row, column): FIRST_CENTRAL + (row - MARGIN) // 2 * 3 + (column - MARGIN) // 2 for row, column in _ALL}
SPACE_AT |= {square: space for space, square in enumerate(_OUTER)}
SQUARES = [[square for square in _ALL if SPACE_AT[square] == space] for space in range(SPACES)]

_CENTRAL = [f"centre {side}" for side in ("NW", "N", "NE", "W", "middle", "E", "SW", "S", "SE")]
SPACE_NAMES = [f"{chr(ord('A') + column)}{row + 1}" for row, column in _OUTER] + _CENTRAL
QUARTER_NAMES = ("north-west", "north-east", "south-east", "south-west")


def turned(square: Square, quarter: int) -> Square:
    """Where a square of a board, as it is drawn, lies when the board is in that quarter of the table."""
    row, column = square
    for _ in range(quarter):
        row, column = column, WIDTH - 1 - row
    return row, column


@cache
def apart() -> NDArray[np.int8]:
    """Steps between any two spaces, counting diagonals and ignoring walls."""
    steps = np.full((SPACES, SPACES), WIDTH, np.int8)
    for (row, column), down, across in product(_ALL, (-1, 0, 1), (-1, 0, 1)):
        if (neighbour := SPACE_AT.get((row + down, column + across))) is not None:
            steps[SPACE_AT[row, column], neighbour] = 1
    np.fill_diagonal(steps, 0)
    for via in range(SPACES):
        np.minimum(steps, steps[:, via, None] + steps[via], out=steps)
    return steps
