"""The numbers that fix the records' shapes and the actions' numbering."""

HEROES, ZOMBIES = 0, 1  # the sides, which are also the roles, and number the decks and the dice
SIDES = ("heroes", "zombies")
MAX_SEATS = 5

WIDTH, BOARD_WIDTH, MARGIN = 12, 6, 3  # in squares: the table, an outer board, and the ring around the centre board
SPACES = 117
FIRST_CENTRAL = 108  # the centre board's nine spaces come last, row by row
MIDDLE = 112
CORNERS = (108, 110, 114, 116)
QUARTERS, BOARDS, MAX_DOORS = 4, 6, 12
BUILDINGS, PLACES = 16, 19  # a place is a building or a named part of the outdoors. The buildings come first.

TEAM, CHARACTERS = 4, 8  # a hero is a place in the team, which one of the characters fills
POOL, HORDE = 14, 16  # ordinary zombies, and those with the two Zombie Heroes: a third death ends the game
DEATHS_TO_LOSE, SAFE_HEROES = 3, 2
TURNS, COUNTERS, HAND_SIZE = 14, 6, 4
MAX_ITEMS, MAX_WEAPONS = 4, 2

ITEM_KINDS, HERO_KINDS, KINDS = 15, 27, 47  # of card: items come first, and Zombie cards last
MAX_CARDS = 60  # in one deck
USES = 58  # of all cards and heroes together. Each has an action number.
LASTING = 9  # Zombie cards that can be in play at once
FACES = 9  # of a fight die, for cards can change one to 0, 7 or 8
MAX_DICE = 20  # of one side in a fight
