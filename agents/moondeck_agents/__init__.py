"""Agents for Moondeck's games, and their evaluation. Torch is imported only once something needs it."""

from typing import TYPE_CHECKING, Any

import gymnasium

from moondeck import Game
from moondeck_agents import extras
from moondeck_agents.agents.base import Agent
from moondeck_agents.agents.loading import load, require_game
from moondeck_agents.agents.outside import from_policy
from moondeck_agents.agents.solver import Solution, solve
from moondeck_agents.evaluation import evaluate
from moondeck_agents.evaluation.comparison import Comparison, compare
from moondeck_agents.evaluation.result import Result
from moondeck_agents.seat.env import SeatEnv
from moondeck_agents.seat.opponents import Given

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
    """A Gymnasium environment for one seat of a game of several players, with agents in the other seats.

    A step lasts until the learner is next to move, and its reward is all that the seat was paid meanwhile. Each game's
    seed draws the learner's seat, which `env.unwrapped.seat` gives.

    Args:
        game: From `moondeck.load`, which also takes the environment's options, such as `obs_mode`.
        opponents: An agent, or a name that `load` takes.
        role: One of `game.role_names`, which the learner's seat always has. Default: any.

    Example:
        >>> alien = moondeck.load("alien", players=5, jit=False)
        >>> env = moondeck_agents.single_agent(alien, opponents="random", role="good")
        >>> observation, info = env.reset(seed=1)
        >>> action = env.action_space.sample(info["action_mask"])
        >>> observation, reward, terminated, truncated, info = env.step(action)
    """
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
    """A batch of games as a Stable-Baselines3 `VecEnv`, with action masks. It needs the extra `train`.

    With several players, each game is as in `single_agent`.

    Args:
        game: From `moondeck.load`.
        num_envs: How many games are played at once.
        seed: From which all their deals follow, or None for a fresh one. Different seeds share no deals.
        opponents: With several players, an agent or a name that `load` takes. Default: "heuristic". An outside agent
            plays one game at a time, which is far slower.
        obs_mode: "vector", "dict" or "features", which `MoveScoringPolicy` needs. Default: the game's.
        role: With several players, the role that the learner's seat always has. Default: any.

    Example:
        >>> env = moondeck_agents.make_sb3_env(game, num_envs=4, seed=0)
        >>> env.reset().shape == (4, game.observation_size)
        True
        >>> actions = [mask.argmax() for mask in env.env_method("action_masks")]
        >>> observations, rewards, dones, infos = env.step(actions)
    """
    extras.require("train", "make_sb3_env", "torch", "stable_baselines3")
    from moondeck_agents.sb3.making import vec_env

    return vec_env(game, num_envs, seed, opponents, obs_mode, role)
