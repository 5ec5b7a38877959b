"""The sorts of card that rules ask about. Each is an index into `Seat.sorts`."""

from .sizes import LEVELS, TERMS

# An instant has its effect when it is played, and is never in play. Each game has its own word for one.
INSTANT, PERSON, WEAPON, FIREARM, TRAP, VEHICLE, MEDICAL, SAVABLE, LOADABLE, BANNED, ENEMY = range(11)
OF_LEVEL = ENEMY + 1  # plus a level - 1: the enemies of that level
ACTING = OF_LEVEL + LEVELS  # plus an occasion: the cards that have an ability for it
IN_TERM = ACTING + 8  # plus k: the cards that count for term k of the goal. When leaves one of the 8 to a game.
SORTS = IN_TERM + TERMS
