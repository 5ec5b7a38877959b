"""Assault on Luna as a picture."""
