"""The capacities of this game's records."""

CARD_FACES = 48  # player cards come first, and each has its action numbers
FACES = 60  # then enemies
MAX_TASKS = 8
MAX_EVENTS = 48
