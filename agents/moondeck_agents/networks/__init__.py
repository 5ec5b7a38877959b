"""Networks: their files, the torch modules that train, and the NumPy forward pass that plays."""
