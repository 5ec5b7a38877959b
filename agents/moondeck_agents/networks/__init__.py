"""Networks: their interface and files, the torch modules that train, and the forward passes that play."""
