"""The game as a picture, and which of its pieces each move is about."""
