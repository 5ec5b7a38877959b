"""The game as numbers for agents: the fields, what fills them, and the odds and distances that heuristics share."""
