"""The policies that ship: one folder per game, as `benchmarks/ship_policy.py` cuts it from a run."""

from pathlib import Path

from moondeck import Game

NAME = "pretrained"


def has_pretrained(game: Game) -> bool:
    return (Path(__file__).parent / game.name).is_dir()


def pretrained_folder(game: Game) -> Path:
    if not has_pretrained(game):
        raise ValueError(f"the game {game.name} has no pretrained policy")
    return Path(__file__).parent / game.name
