"""The deck-building games: one set of rules over cards, characters and missions that are data.

`luna` builds Assault on Luna from them. docs/luna.md has its rules and our rulings.
"""
