"""Assault on Luna as numbers for agents."""
