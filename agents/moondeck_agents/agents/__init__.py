"""Our agents, those written elsewhere, and loading either by name."""
