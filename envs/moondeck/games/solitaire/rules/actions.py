"""How actions are numbered: the controls first, then a block of 52 for each place that a card can be moved to."""

from moondeck.authoring import rule
from ..content import CARDS, COLUMNS

COLONY, FLEET = COLUMNS, COLUMNS + 1  # a place is one of these, or a column's number from 0 to 3
TARGETS = COLUMNS + 1  # how many places take cards: all but the fleet
CONTROLS = ("pass", "draw", "recycle", "back")
DRAW, RECYCLE, BACK, FIRST_MOVE = 1, 2, 3, 4  # a card's move is FIRST_MOVE + CARDS * place + card
NUM_ACTIONS = FIRST_MOVE + CARDS * TARGETS


@rule
def card_and_place(action: int) -> tuple[int, int]:
    return (action - FIRST_MOVE) % CARDS, (action - FIRST_MOVE) // CARDS
