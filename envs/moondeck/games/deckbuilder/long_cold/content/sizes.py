"""The capacities of this game's records."""

from ...common.content.sizes import SLOTS

SEATS = 3
CARD_FACES = 96
FACES = 127  # NOBODY is none of them
ZOMBIE_FACES = FACES - CARD_FACES
MAX_ZOMBIES = 20
MAX_FIGURES = 8
JOINT_CARDS = 4
FIRST_JOINT = SLOTS - JOINT_CARDS  # the joint deck's scouted cards show in these last slots of every seat
CARRIES = 2
ROUTES = 4  # the three chapters, then the option `campaign`
MAX_ROUTE = 48
MORE_TRAITS = 13
GEAR = 8
MAX_TASKS = 12
MAX_EVENTS = 80
