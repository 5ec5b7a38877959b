"""The Long Cold in words for people."""
