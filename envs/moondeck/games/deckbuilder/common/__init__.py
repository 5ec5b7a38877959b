"""What both deck-building games use. It is no game by itself, and imports neither."""
