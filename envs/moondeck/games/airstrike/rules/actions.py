"""How actions are numbered: a kind of move, and an index within that kind."""

from enum import IntEnum
from itertools import accumulate

from ..content import sizes


class Move(IntEnum):
    """A kind of move. Each has a block of action numbers, in this order."""

    PASS = 0
    SEARCH = 1
    REVEAL = 2
    PLACE_FLARE = 3
    REST = 4
    FIGHT_THROUGH = 5
    YES = 5  # the same action also takes the two other offers: to spawn, and to draw a new hero
    FETCH_FLARE = 6
    DRAW = 7
    HERO = 8
    SPACE = 9
    ZOMBIE = 10  # an ordinary one by its space, then the two Zombie Heroes
    BUILDING = 11
    LASTING = 12
    DIE = 13  # the hero's by what they show, then the zombie's
    TAKE = 14
    GIVE = 15
    DISCARD = 16
    USE = 17


SIZES = dict.fromkeys(Move, 1) | {
    Move.HERO: sizes.TEAM,
    Move.SPACE: sizes.SPACES,
    Move.ZOMBIE: sizes.SPACES + sizes.HORDE - sizes.POOL,
    Move.BUILDING: sizes.BUILDINGS,
    Move.LASTING: sizes.LASTING,
    Move.DIE: 2 * sizes.FACES,
    Move.TAKE: sizes.HERO_KINDS,
    Move.GIVE: sizes.ITEM_KINDS,
    Move.DISCARD: sizes.KINDS,
    Move.USE: sizes.USES,
}
*FIRST_ACTION, NUM_ACTIONS = accumulate(SIZES.values(), initial=0)
ACTIONS = [(move, index) for move, size in SIZES.items() for index in range(size)]
# The most are in a Move Action: staying or any other space, six other actions, and the nine uses outside a fight.
MAX_LEGAL_ACTIONS = sizes.SPACES + 6 + 9
