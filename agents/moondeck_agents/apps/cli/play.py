"""Play a game yourself, in a browser or in the terminal."""

import argparse
from collections.abc import Callable

import moondeck
from moondeck_agents import extras
from moondeck_agents.apps.cli.common import (
    add_network_flag,
    add_option_flag,
    add_server_flags,
    parsed_opponents,
    parsed_options,
    refuse_flags,
)
from moondeck_agents.apps.play.advisor import Advisor, usual_advisor
from moondeck_agents.apps.play.session import Session
from moondeck_agents.apps.play.terminal import Terminal
from moondeck_agents.engine import GAMES
from moondeck_agents.typed_text import typed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=f"one of: {', '.join(GAMES)}")
    add_option_flag(parser)
    parser.add_argument("--seed", type=typed, metavar="S", help="of the first game; default: a random one")
    parser.add_argument("--seat", type=typed, default=0, metavar="N", help="yours; default: 0")
    parser.add_argument(
        "--opponents", action="append", metavar="[ROLE=]AGENT", help="in the other seats; repeat it for a line-up"
    )
    parser.add_argument("--agent", metavar="AGENT", help="gives the hints; default: pretrained")
    add_network_flag(parser)
    add_server_flags(parser)
    parser.add_argument("--terminal", action="store_true", help="play here, with no server")


def run(args: argparse.Namespace) -> bool:
    game = moondeck.load(args.game, **parsed_options(args.option))
    opponents = parsed_opponents(args.opponents, game)

    def deal(seed: int | None = None) -> Session:
        """Later games' seeds owe nothing to the first's, which its end discloses."""
        return Session(game, seed, args.seat, opponents)

    advisor = Advisor(args.agent or usual_advisor(game), game)
    if args.terminal:
        refuse_flags(args, ["port"], "does not go with --terminal")
        Terminal(deal(args.seed), deal, advisor).run()
    else:
        _in_a_browser(args, deal, advisor)
    return True


def _in_a_browser(args: argparse.Namespace, deal: Callable[..., Session], advisor: Advisor) -> None:
    extras.require("web", "moondeck play, unless with --terminal,")
    from moondeck_agents.apps.web import app, lobby, server

    with server.listen(args.port) as listener:
        first = deal(args.seed)
        # It compiles now what the first move would wait for. A language model's moves would cost money.
        if not (first.has_models or (rehearsal := deal()).is_over):
            rehearsal.move(rehearsal.state.legal_actions()[0])
        server.serve(app.play_app(lobby.Lobby(first, deal, advisor)), listener, not args.no_browser)
