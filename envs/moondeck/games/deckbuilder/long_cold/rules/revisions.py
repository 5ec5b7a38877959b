"""The corrections to the rules, in order. Only a stored replay is ever played without one."""

OWNERS_TEXT, CHOSEN_COPY, FULL_DECK, HARDCORE_GOES_ON, DECLINED_REACTION = range(1, 6)
LATEST = DECLINED_REACTION
