"""Trained policies: their files, and playing them with NumPy alone."""
