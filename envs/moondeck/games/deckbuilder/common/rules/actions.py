"""The numbering of actions: `pass`, the words, four of the game's own, two blocks by place, and blocks by face."""

from moondeck.authoring import rule
from ..content.tables import ABILITIES, MAX_ENEMIES, Tables

EXPLORE, ARM, LEG, TOP, BOTTOM, COUNT_SAVED, TAKE_TOP, FIRST_OWN = range(1, 9)
ATTACK = FIRST_OWN + 4  # this block and the next go by place in the enemy area
TARGET = ATTACK + MAX_ENEMIES
BY_FACE = TARGET + MAX_ENEMIES  # the rest are blocks, with an action for each face that a player card may have
PLAY, RETRIEVE, PREPARE, CHOOSE, USE = range(5)  # USE is the first of one block for each ability
BLOCKS = USE + ABILITIES
BOTH_WOUNDS = 1 << ARM | 1 << LEG


@rule
def card_action(t: Tables, block: int, face: int) -> int:
    """A block is as long as the game's tables have room for player cards."""
    return BY_FACE + block * len(t.profiles) + face


@rule
def block_of(t: Tables, action: int) -> int:
    return (action - BY_FACE) // len(t.profiles)


@rule
def face_in(t: Tables, action: int) -> int:
    return (action - BY_FACE) % len(t.profiles)
