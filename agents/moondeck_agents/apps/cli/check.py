"""Hold a game to the promises that all games make, as moondeck.check_game does."""

import argparse

import moondeck
from moondeck_agents.apps.cli.common import add_option_flag, parsed_options
from moondeck_agents.engine import play_checked
from moondeck_agents.typed_text import typed

UNCOUNTED = ("running", "forfeit")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="with --option jit=false, nothing is compiled")
    add_option_flag(parser)
    parser.add_argument("--games", type=typed, default=40, metavar="N", help="how many to play; default: 40")
    parser.add_argument("--seed", type=typed, default=0, metavar="S", help="of the first; default: 0")


def run(args: argparse.Namespace) -> bool:
    game = moondeck.load(args.game, **parsed_options(args.option))
    endings, wins = play_checked(game, args.games, args.seed)
    print(f"{game.name} kept every promise in {args.games:,} games" + ", interpreted only" * (not game.engine.jit))
    print("endings:", ", ".join(f"{name} {endings[name]}" for name in game.end_reasons if name not in UNCOUNTED))
    print("wins:", ", ".join(f"seat {seat} {wins[seat]}" for seat in range(game.num_players)))
    return True
