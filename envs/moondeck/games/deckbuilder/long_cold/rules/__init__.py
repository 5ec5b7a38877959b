"""What The Long Cold adds to the common rules: figures, several players, the expansion's cards, and campaigns."""
