"""Print a saved game in words, step through it in a browser, or export it as a GIF."""

import argparse
from pathlib import Path

from moondeck_agents import extras
from moondeck_agents.agents.loading import policy_folder
from moondeck_agents.apps.cli.common import add_network_flag, add_server_flags, refuse_flags
from moondeck_agents.apps.play.advisor import Advisor, usual_advisor
from moondeck_agents.apps.play.gif import as_gif
from moondeck_agents.apps.play.review import Review
from moondeck_agents.engine import claim_output, write_atomically
from moondeck_agents.evaluation.replays import SavedGame, read_replay
from moondeck_agents.evaluation.story import told
from moondeck_agents.networks.model_config import MODEL_CONFIG
from moondeck_agents.typed_text import typed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="as `moondeck play` and `evaluate --replays` save them")
    parser.add_argument("--seat", type=typed, metavar="N", help="only what this seat saw; default: everything")
    parser.add_argument("--web", action="store_true", help="step through it in a browser")
    parser.add_argument(
        "--agent", metavar="AGENT", help="whose opinion the page shows; default: the run that played, else pretrained"
    )
    add_network_flag(parser)
    add_server_flags(parser)
    parser.add_argument("--gif", type=Path, metavar="FILE", help="write it as an animation")
    parser.add_argument("--overwrite", action="store_true", help="replace that file if it exists")


def run(args: argparse.Namespace) -> bool:
    if args.web:
        extras.require("web", "--web")
    else:
        refuse_flags(args, ["agent", "port", "no_browser"], "needs --web")
    saved = read_replay(args.file)
    seat = saved.checked_seat("--seat", args.seat)
    if args.gif:
        if args.gif.suffix.lower() != ".gif":
            raise ValueError(f"--gif writes a GIF, so its file's name must end in .gif, unlike {args.gif}")
        claim_output(args.gif, args.overwrite)
        write_atomically(args.gif, as_gif(saved, seat))
        print(f"Wrote {args.gif}: {len(saved.actions) + 1:,} frame{'s' * bool(saved.actions)}")
    if args.web:
        _in_a_browser(args, saved, seat)
    elif not args.gif:
        for line in told(saved, seat):
            print(line)
    return True


def _in_a_browser(args: argparse.Namespace, saved: SavedGame, seat: int | None) -> None:
    from moondeck_agents.apps.web import app, server

    with server.listen(args.port) as listener:
        review = Review(saved, Advisor(args.agent or default_agent(saved), saved.game))
        review.choices(review.state_after(0), None)  # it compiles, and asks the agent, before the page waits for that
        server.serve(app.replay_app(review, seat), listener, not args.no_browser)


def default_agent(saved: SavedGame) -> str:
    """A file may name a trained policy, which is data, and never code to import."""
    folder = policy_folder(saved.agent, saved.game) if saved.agent else None
    return saved.agent if saved.agent and folder and (folder / MODEL_CONFIG).is_file() else usual_advisor(saved.game)
