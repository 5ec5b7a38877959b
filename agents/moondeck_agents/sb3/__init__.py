"""Stable-Baselines3 on the batch."""

from moondeck_agents import extras

extras.require("train", "moondeck_agents.sb3", "torch", "stable_baselines3", "sb3_contrib")

from moondeck_agents.sb3.policy import MoveScoringPolicy  # noqa: E402

__all__ = ["MoveScoringPolicy"]
