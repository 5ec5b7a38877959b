"""The actions that this game adds to the common numbering."""

from ...common.rules.actions import BLOCKS, BY_FACE, FIRST_OWN
from ..content.sizes import CARD_FACES

SUPPRESS = FIRST_OWN  # a block, by level
NUM_ACTIONS = BY_FACE + BLOCKS * CARD_FACES
