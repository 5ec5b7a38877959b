"""The corrections to the rules, in order. Only a stored replay is ever played without one."""

KNOWN_SPECIMEN, LOSS_IS_NO_WOUND, KARMA_FOR_THE_ROOM = range(1, 4)
LATEST = KARMA_FOR_THE_ROOM
