"""The Long Cold: what it adds to the deck-builder's rules, and those of them that it replaces.

docs/long-cold.md has its rules and our rulings.
"""
