"""The layout of a seat's table, which each game completes, and the keys of the pieces that both have."""
