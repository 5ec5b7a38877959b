"""The policies that ship, each in a folder that `benchmarks/ship_policy.py` cuts from a run."""

from pathlib import Path

from moondeck import Game
from moondeck_agents.agents.heuristics import baseline
from moondeck_agents.engine import is_ours

NAME = "pretrained"
FIRST = "pretrained-v1"  # the first release's, which published results are of
NAMES = NAME, FIRST
HERE = Path(__file__).parent


def has_pretrained(game: Game) -> bool:
    return is_ours(game.name)


def or_baseline(game: Game) -> str:
    """The name of the best plain agent that the game has."""
    return NAME if has_pretrained(game) else baseline(game)


def pretrained_folder(game: Game, name: str = NAME) -> Path:
    """A game that is played alone or together has a policy for each."""
    if not has_pretrained(game):
        raise ValueError(f"the game {game.name} has no pretrained policy")
    root = HERE if name == NAME else HERE / "v1"
    together = root / f"{game.name}-coop"
    return together if game.num_players > 1 and together.is_dir() else root / game.name
