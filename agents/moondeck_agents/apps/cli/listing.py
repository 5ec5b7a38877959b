"""List the games, their options, the agents and the training configs."""

import argparse
import textwrap
from collections.abc import Iterator

import moondeck
from moondeck_agents.agents.loading import BUILT_IN
from moondeck_agents.agents.pretrained import POOLS
from moondeck_agents.engine import GAMES, is_ours
from moondeck_agents.training.configs import shipped_configs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> bool:
    print("games, and their options with the default first:")
    configs = list(shipped_configs())
    for name in moondeck.names():
        try:
            game = moondeck.load(name)
        except ValueError as error:
            print(f"\n{name}: {error}")
            continue
        configs += [] if is_ours(name) else shipped_configs(name)
        players = f"{game.num_players} player{'s' * (game.num_players > 1)}"
        print(f"\n{game.name}: {GAMES[game.name].title}, {game.id}, {players}")
        print(*_options(game), sep="\n")
    print(f"\nagents: {', '.join(BUILT_IN)}, search:KEY=VALUE,..., llm:model=NAME,url=URL,")
    print("  a run's folder, module:Class")
    print(*(f"the pool of {name}: {', '.join(pool)}" for name, pool in POOLS.items()), sep="\n")
    print(textwrap.fill(f"configs: {', '.join(configs)}", 100, subsequent_indent="  ", break_on_hyphens=False))
    return True


def _options(game: moondeck.Game) -> Iterator[str]:
    for name, default in game.options.items():
        choices = game.engine.options.names_for(name)
        values = [default, not default] if isinstance(default, bool) else [default, *choices]
        yield f"  {name}={'|'.join(dict.fromkeys(map(str, values)))}"
    if game.engine.spec.generate_pack and "card_sets" in game.options:
        yield "  card_sets also takes a number of training sets, as in card_sets=1000"
    if game.engine.spec.reweigh and len(game.missions) > 1:
        yield f"  mission and character also take weights, as in mission={game.missions[0]}:3,{game.missions[1]}:1"
