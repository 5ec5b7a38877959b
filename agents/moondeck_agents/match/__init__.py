"""Who sits where, and playing their games: many at once, or one by one. It knows no particular agent."""
