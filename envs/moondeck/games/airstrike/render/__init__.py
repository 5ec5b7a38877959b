"""The game as a picture. scene.py puts it together, and clicks.py ties each move to a piece of it."""
