"""The page for playing and for replays, and its server. It needs the `web` extra."""
