"""The Long Cold as a picture."""
