"""Assault on Luna's options, its format of packs, and its own cards, characters and missions in `data/`."""
