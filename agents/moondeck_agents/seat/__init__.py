"""One seat of a game of several players as an environment, with agents in the other seats."""
