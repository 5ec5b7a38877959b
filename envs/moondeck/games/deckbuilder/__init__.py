"""The deck-building games, whose cards, characters and missions are data.

`luna` is Assault on Luna, and `long_cold` The Long Cold. Each extends the records of `common` and calls its rules.
Where a common rule depends on the game it calls a hook, and each game's `__init__` lists its own rules for those.
"""
