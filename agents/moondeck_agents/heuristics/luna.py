"""Assault on Luna's heuristic is the deck-builder's, with the weights that were fitted to it."""

from moondeck_agents.heuristics.deckbuilder import choose

__all__ = ["choose"]
