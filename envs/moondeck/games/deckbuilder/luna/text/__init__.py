"""Assault on Luna in words for people."""
