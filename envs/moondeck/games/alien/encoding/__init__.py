"""The game as numbers for agents: a seat's observation, each legal move's features, and the global state."""
