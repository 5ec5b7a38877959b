"""Agents for Moondeck's games, and their evaluation. Torch is imported only once something needs it."""

from typing import TYPE_CHECKING, Any

import gymnasium

from moondeck import Game
from moondeck_agents import extras
from moondeck_agents.base import Agent
from moondeck_agents.evaluation import evaluate
from moondeck_agents.evaluation.comparison import Comparison, compare
from moondeck_agents.evaluation.result import Result
from moondeck_agents.loading import load, require_game
from moondeck_agents.outside import from_policy
from moondeck_agents.seat.env import SeatEnv
from moondeck_agents.seat.opponents import Given
from moondeck_agents.solver import Solution, solve

if TYPE_CHECKING:
    from stable_baselines3.common.vec_env import VecEnv

__all__ = [
    "Agent",
    "Comparison",
    "Result",
    "Solution",
    "compare",
    "evaluate",
    "from_policy",
    "load",
    "make_sb3_env",
    "single_agent",
    "solve",
]


def single_agent(game: Game, opponents: Given = "heuristic", role: str | None = None) -> gymnasium.Env[Any, Any]:
    """One seat of a game of several players, drawn anew for each game. With `role`, always a seat that has it."""
    require_game(game)
    return SeatEnv(game, opponents, role)


def make_sb3_env(
    game: Game,
    num_envs: int = 256,
    seed: int | None = 0,
    opponents: Given | None = None,
    *,
    obs_mode: str | None = None,
    role: str | None = None,
) -> "VecEnv":
    """The batch as a Stable-Baselines3 VecEnv, with masks. MoveScoringPolicy needs obs_mode="features".

    With several players each game is as in `single_agent`, against the heuristic unless `opponents` says otherwise.
    """
    extras.require("train", "make_sb3_env", "torch", "stable_baselines3")
    from moondeck_agents.sb3.making import vec_env

    return vec_env(game, num_envs, seed, opponents, obs_mode, role)
