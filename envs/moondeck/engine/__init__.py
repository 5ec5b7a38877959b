"""What every game stands on. It names no game, and assumes no number of players."""
