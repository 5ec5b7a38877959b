"""The game's fixed numbers. The counts of cards are checked against the data."""

MAX_SEATS = 8
ROUNDS = 8
ACTIONS_PER_TURN = 2
STARTING_PLOTS = 2
DEALT_POWERS = 3
LAB_PURGES = 3
SMALL_ALIENS = 12  # models in the box
BALLOT = 3

# The map is a grid of places, lettered in reading order.
ROWS, COLUMNS = 3, 4
ROOMS = ROWS * COLUMNS
SHUTTLE, SHELTER = 5, 6
ROOM_USES = 2

CHARACTERS, POWERS, PENALTIES = 11, 8, 6
EVENTS, OBJECTIVES = 16, 12
ITEM_KINDS, PLOT_KINDS = 19, 19
EXPOSURE_CARDS = 30
MAX_EXPOSURE = 5  # one more than the highest threshold
MAX_DECK = 62  # a deck is a bit set
