"""What Assault on Luna adds to the common rules: damage that lasts, suppression, and the turn of one player."""
