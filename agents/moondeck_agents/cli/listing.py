"""List the games, their options, the agents and the training configs."""

import argparse

import moondeck
from moondeck.games import CATALOG
from moondeck_agents.cli.common import print_table
from moondeck_agents.loading import BUILT_IN
from moondeck_agents.training.configs import shipped_configs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> bool:
    games = [moondeck.load(name) for name in moondeck.names()]
    print_table(
        ["game", "id", "title", "players", "options, default first"],
        [[game.name, game.id, CATALOG[game.name].title, game.num_players, _options(game)] for game in games],
    )
    print(f"\nagents: {', '.join(BUILT_IN)}, search:KEY=VALUE,..., a run's folder, module:Class")
    print(f"configs: {', '.join(shipped_configs())}")
    return True


def _options(game: moondeck.Game) -> str:
    lines = []
    for name, default in game.options.items():
        choices = game.engine.options.names_for(name)
        values = [default, not default] if isinstance(default, bool) else [default, *choices]
        lines.append(f"{name}={'|'.join(dict.fromkeys(map(str, values)))}")
    return "\n".join(lines)
