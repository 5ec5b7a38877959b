"""The Long Cold's heuristic is the deck-builder's, with the rules of thumb and the weights of `deckbuilder.cold`."""

from moondeck_agents.heuristics.deckbuilder.cold_choice import choose

__all__ = ["choose"]
