"""The Long Cold as numbers for agents."""
