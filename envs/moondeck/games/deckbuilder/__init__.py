"""The deck-building games: one set of rules over cards, characters and missions that are data.

`luna` builds Assault on Luna from them, and `long_cold` The Long Cold, with what `cold/` adds and replaces.
"""
