"""Agents by name."""

import os
import re
from pathlib import Path

from moondeck import Game
from moondeck.engine.checks import advice, brief, folded
from moondeck_agents import extras
from moondeck_agents.base import Agent, BatchAgent, RandomAgent
from moondeck_agents.heuristics import HeuristicAgent
from moondeck_agents.outside import imported_agent

BUILT_IN: dict[str, type[BatchAgent]] = {"random": RandomAgent, "heuristic": HeuristicAgent}
_CLASS_PATH = re.compile(r"[^\W\d][\w.]*:[^\W\d]\w*")


def load(name: str | os.PathLike[str], game: Game, seed: int | None = 0, *, greedy: bool | None = None) -> Agent:
    """An agent: "random", "heuristic", a run's folder, or "my_module:MyAgent".

    A run's policy takes its likeliest move in solo games and samples in others, unless `greedy` says otherwise.
    """
    require_game(game)
    if not isinstance(name, str | os.PathLike):
        raise ValueError(f"an agent is named by text or a path, not {brief(name)}")
    if isinstance(name, str) and folded(name) in BUILT_IN:
        return BUILT_IN[folded(name)](game, seed)
    if os.path.isdir(name):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        extras.require("train", "a trained policy", "torch", "safetensors")
        from moondeck_agents.ppo.agent import LearnedAgent

        return LearnedAgent(Path(name), game, seed, greedy)
    if _CLASS_PATH.fullmatch(str(name)):
        return imported_agent(str(name), game, seed)
    raise ValueError(f"unknown agent {brief(str(name))}. {advice(name, BUILT_IN)}, a run's folder, or module:Class")


def require_game(game: object) -> None:
    if not isinstance(game, Game):
        raise ValueError(f"expected a game from moondeck.load, not {brief(game)}")
