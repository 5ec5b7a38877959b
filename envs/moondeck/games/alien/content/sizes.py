"""The game's fixed numbers. The counts of cards are checked against the data."""

MIN_SEATS, MAX_SEATS = 4, 8
ROUNDS = 8
ACTIONS_PER_TURN = 2
STARTING_PLOTS = 2
DEALT_POWERS = 3
LAB_PURGES = 3  # Exposure cards that the Medical Lab can discard in a game
SMALL_ALIENS = 12  # models in the box
BALLOT = 3  # objectives to vote on
# The most are in a turn: every kind of item on the floor, full hands, and the whole table in the room.
MAX_LEGAL_ACTIONS = 68

# The map is a grid of places, lettered in reading order.
ROWS, COLUMNS = 3, 4
ROOMS = ROWS * COLUMNS
ALL_ROOMS = (1 << ROOMS) - 1  # as a set of places
SHUTTLE, SHELTER = 5, 6  # their places
ROOM_USES = 2  # the most effects that one room offers

CHARACTERS, POWERS, PENALTIES = 11, 8, 6
EVENTS, OBJECTIVES = 16, 12
ITEM_KINDS, PLOT_KINDS = 19, 19
EXPOSURE_CARDS = 30
MAX_EXPOSURE = 5  # one more than the highest threshold
MAX_DECK = 62  # a deck is a bit set
