"""The actions that this game adds to the common numbering. While no question is open, TARGET pays a zombie card off."""

from ...common.content.tables import CHARACTERS
from ...common.rules.actions import ATTACK, BLOCKS, BY_FACE, FIRST_OWN
from ..content.tables import CARD_FACES, SEATS, ZOMBIE_FACES

COMPANION, SCOUT_JOINT, DISCARD, GIVE = range(FIRST_OWN, ATTACK)
TRAVEL, LEAVE, RAID, ENDURE, SEAT = range(BY_FACE + BLOCKS * CARD_FACES, BY_FACE + BLOCKS * CARD_FACES + 5)
ZOMBIE = SEAT + SEATS  # SEAT counts from the mover; this block goes by face
CHARACTER = ZOMBIE + ZOMBIE_FACES
NUM_ACTIONS = CHARACTER + CHARACTERS
