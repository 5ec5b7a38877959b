"""Agents for Moondeck's games, and their evaluation. Torch is imported only once something needs it."""

from typing import TYPE_CHECKING

from moondeck import Game
from moondeck_agents import extras
from moondeck_agents.base import Agent
from moondeck_agents.evaluation import evaluate
from moondeck_agents.evaluation.result import Result
from moondeck_agents.loading import load
from moondeck_agents.outside import from_policy

if TYPE_CHECKING:
    from stable_baselines3.common.vec_env import VecEnv

__all__ = ["Agent", "Result", "evaluate", "from_policy", "load", "make_sb3_env"]


def make_sb3_env(
    game: Game, num_envs: int = 256, seed: int | None = 0, opponents: None = None, *, obs_mode: str | None = None
) -> "VecEnv":
    """The batch as a Stable-Baselines3 VecEnv, with masks. MoveScoringPolicy needs obs_mode="features"."""
    extras.require("train", "make_sb3_env", "torch", "stable_baselines3")
    from moondeck_agents.sb3.env import BatchVecEnv

    if opponents is not None:
        raise ValueError("make_sb3_env plays solo games, which have no opponents")
    return BatchVecEnv(game, num_envs, seed, obs_mode)
