"""The corrections to the rules, in order. Only a stored replay is ever played without one."""

SIX_COUNTERS, MAY_SPAWN, MAY_REPLACE, MAY_TAKE_FLARE = range(1, 5)
LATEST = MAY_TAKE_FLARE
