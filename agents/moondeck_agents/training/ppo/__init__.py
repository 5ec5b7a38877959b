"""Our PPO, in torch, on the batch."""
