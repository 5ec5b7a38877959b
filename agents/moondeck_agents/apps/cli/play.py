"""Play a game yourself, in a browser or in the terminal."""

import argparse
import sys

import moondeck
from moondeck.authoring import whole_number
from moondeck_agents import extras
from moondeck_agents.apps.cli.common import (
    add_network_flag,
    add_option_flag,
    add_server_flags,
    parsed_opponents,
    parsed_options,
    refuse_flags,
)
from moondeck_agents.apps.play.setups import Choices, Menu, Preset, Setup
from moondeck_agents.apps.play.terminal import Terminal
from moondeck_agents.engine import GAMES
from moondeck_agents.typed_text import typed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", metavar="GAME", help=f"one of: {', '.join(GAMES)}; default: choose on the page"
    )
    add_option_flag(parser)
    parser.add_argument("--seed", type=typed, metavar="S", help="of the first game; default: a random one")
    parser.add_argument("--seat", type=typed, metavar="N", help="yours; default: 0")
    parser.add_argument(
        "--opponents", action="append", metavar="[ROLE=]AGENT", help="in the other seats; repeat it for a line-up"
    )
    parser.add_argument("--agent", metavar="AGENT", help="gives the hints; default: pretrained")
    add_network_flag(parser)
    add_server_flags(parser)
    parser.add_argument("--terminal", action="store_true", help="play here, with no server")


def run(args: argparse.Namespace) -> bool:
    preset, seed = _preset(args), "" if args.seed is None else str(args.seed)
    if not args.terminal:
        _in_a_browser(args, preset, Choices(seed=seed))
        return True
    refuse_flags(args, ["port"], "does not go with --terminal")
    if preset is None:
        raise ValueError(
            f"--terminal needs a game, as in `moondeck play luna --terminal`. Choose from: {', '.join(GAMES)}"
        )
    setup = Setup(preset, moondeck.load(preset.name, **preset.options), Choices(seed=seed))
    session, advisor = setup.start()
    Terminal(session, lambda: setup.deal(None), advisor).run()  # the first game's end discloses its seed
    return True


def _preset(args: argparse.Namespace) -> Preset | None:
    if args.game is None:
        args.option = args.option or None
        refuse_flags(args, ["option", "seed", "seat", "opponents", "agent"], "needs a game: name it first")
        return None
    preset = Preset(args.game, parsed_options(args.option), agent=args.agent)
    game = moondeck.load(preset.name, **preset.options)
    preset.seat = whole_number("--seat", 0 if args.seat is None else args.seat, 0, game.num_players - 1)
    preset.opponents = parsed_opponents(args.opponents, game) if args.opponents else None
    return preset


def _in_a_browser(args: argparse.Namespace, preset: Preset | None, first: Choices) -> None:
    extras.require("web", "moondeck play, unless with --terminal,")
    from moondeck_agents.apps.web import app, server
    from moondeck_agents.apps.web.lobby import Lobby

    with server.listen(args.port) as listener:
        lobby = Lobby(Menu(preset))
        for failure in lobby.menu.failures:
            print(f"moondeck: warning: {failure}", file=sys.stderr)
        if preset:
            lobby.new_game(first)
        server.serve(app.play_app(lobby), listener, not args.no_browser)
