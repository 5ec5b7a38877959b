"""The capacities and the numbers that both games have."""

SLOTS = 63  # what a bit set holds
MAX_ENEMIES = 24
LEVELS = 4
ABILITIES = 3  # of a card
TERMS = 5  # of a goal
MISSIONS = 48
CHARACTERS = 16
HAND = 5
LAST_WAVE = 20
ANY = SLOTS  # as an amount
TRAITS = 45
POWERS = 16
OWN_LENGTH = 1  # of an array that each game declares again, with the length that it needs
