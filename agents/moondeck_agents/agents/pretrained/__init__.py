"""The policies that ship, each in a folder that `benchmarks/ship_policy.py` cuts from a run."""

from pathlib import Path
from typing import Any

from moondeck import Game
from moondeck_agents.agents.heuristics import baseline
from moondeck_agents.engine import is_ours

NAME = "pretrained"
FIRST = "pretrained-v1"  # the first release's, which published results are of
GENERALIST = "pretrained-generalist"  # Assault on Luna's, trained on generated cards alone
NAMES = NAME, FIRST, GENERALIST
# Protocol 2's opponents and partners. Published results rest on them, so their files never change.
POOLS = {
    "alien": ["pool-brawler", "pool-detective", "pool-worker"],
    "long-cold": ["pool-collector", "pool-helper", "pool-loner"],
    "airstrike": ["pool-cautious", "pool-fighter", "pool-scavenger"],
}
POOL_NAMES = tuple(name for names in POOLS.values() for name in names)
HERE = Path(__file__).parent


def has_pretrained(game: Game) -> bool:
    return is_ours(game.name)


def or_baseline(game: Game) -> str:
    """The name of the best plain agent that the game has."""
    return NAME if has_pretrained(game) else baseline(game)


def pretrained_folder(game: Game, name: str = NAME) -> Path:
    """A game that is played alone or together has a policy for each. So has Luna for its own cards, and for others."""
    if not has_pretrained(game):
        raise ValueError(f"the game {game.name} has no pretrained policy")
    if name in POOL_NAMES:
        if name not in (pool := POOLS.get(game.name, [])):
            raise ValueError(f"{name} is not in the pool of {game.name}, which has {', '.join(pool) or 'none'}")
        return HERE / "pool" / f"{game.name}-{name.removeprefix('pool-')}"
    if name == GENERALIST and game.name != "luna":
        raise ValueError(f"{name} plays luna alone, not {game.name}")
    if name == GENERALIST or (name == NAME and game.name == "luna" and _has_other_cards(game)):
        return HERE / "luna-generalist"
    root = HERE if name == NAME else HERE / "v1"
    together = root / f"{game.name}-coop"
    return together if game.num_players > 1 and together.is_dir() else root / game.name


def _has_other_cards(luna: Game) -> bool:
    """Under `card_sets`, or with a pack that stands alone."""
    options: Any = luna.engine.options
    return bool(options.catalog.standalone)
