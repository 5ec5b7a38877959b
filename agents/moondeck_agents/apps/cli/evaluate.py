"""Score agents on the same held-out seeds, and compare them."""

import argparse
import sys
from itertools import combinations
from pathlib import Path
from typing import Any

from moondeck.authoring import whole_number
from moondeck_agents.apps.cli.common import add_network_flag, add_option_flag, parsed_opponents
from moondeck_agents.apps.cli.lineup import game_and_agents, groups_of, protocol_game, recover_target
from moondeck_agents.apps.cli.publishing import publish
from moondeck_agents.engine import MAX_EPISODES, MAX_EVALUATION_SEED, claim_output
from moondeck_agents.evaluation import replays
from moondeck_agents.evaluation.comparison import Study, by_name
from moondeck_agents.evaluation.journal import RESUMING, Journals
from moondeck_agents.evaluation.protocol import VERSION
from moondeck_agents.evaluation.report.tables import in_words
from moondeck_agents.evaluation.trial import Trial
from moondeck_agents.typed_text import typed

EXPLOIT_STEPS = 1_000_000
MEASURED_FOR_FILES = 500  # games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("target", nargs="?", metavar="GAME|RUN_DIR", help="a run's folder gives its game, options and policy")
    add("--agents", action="extend", nargs="+", metavar="AGENT", help="default: heuristic random. See `moondeck list`")
    add(
        "--opponents",
        action="extend",
        nargs="+",
        metavar="[ROLE=]AGENT",
        help="for the other seats, or those of a role; several are drawn from; default: heuristic",
    )
    add_network_flag(parser)
    add("--role", help="the agent takes only seats with this role")
    add("--team", action="store_true", help="it also takes all the other seats of its role")
    add_option_flag(parser)
    add("--episodes", type=typed, metavar="N", help="default: 1000")
    add("--seed", type=typed, metavar="S", help="which set of held-out seeds; default: 0")
    add(
        "--protocol",
        nargs="?",
        const=str(VERSION),
        metavar="N",
        help=f"take options, line-up, episodes and seed from the benchmark protocol; default: {VERSION}",
    )
    add("--threads", type=typed, default=1, metavar="N", help="for the games and our agents; default: 1")
    add("--batch-size", type=typed, default=Trial.batch_size, metavar="N", help="games at once; default: 1024")
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--greedy", action="store_const", const=True, help="policies take their likeliest move")
    style.add_argument("--sample", action="store_const", const=False, dest="greedy", help="policies sample")
    add("--group", action="append", nargs="+", default=[], metavar=("NAME", "AGENT"), help="sum up these training runs")
    add("--cross-play", action="store_true", help="also play each agent against each, and rate them")
    add(
        "--exploit",
        type=typed,
        nargs="?",
        const=EXPLOIT_STEPS,
        default=0,
        metavar="STEPS",
        help=f"also train a best response to each agent; default: {EXPLOIT_STEPS:,} steps",
    )
    first: dict[str, Any] = {"type": typed, "nargs": "?", "const": True, "metavar": "GAMES"}
    add("--regret", **first, default=0, help="set each move against that of search, in all games or the first few")
    add(
        "--measures",
        **first,
        help=f"the game's own measures, such as lies; default: {MEASURED_FOR_FILES} games, with --json or --report",
    )
    add("--journal", type=Path, metavar="FILE", help="keep every reply of a language model here, and resume from it")
    add("--json", type=Path, metavar="FILE", help="also write the results here")
    add("--report", type=Path, metavar="FILE.html", help="also write them as a page")
    add("--replays", type=Path, metavar="DIR", help="save every game here")
    add("--overwrite", action="store_true", help="replace those files if they exist")


def run(args: argparse.Namespace) -> bool:
    with Journals(args.journal) as journals:
        _run(_study(args, journals), args)
    return True


def _run(study: Study, args: argparse.Namespace) -> None:
    files = {f"--{name}": path for name in ("json", "report", "journal") if (path := getattr(args, name))}
    for (flag, path), (other, other_path) in combinations(files.items(), 2):
        if path.resolve() == other_path.resolve():
            raise ValueError(f"{flag} and {other} both name {path}")
    if args.replays:
        replays.claim_replays(args.replays, study.trial.game, args.overwrite)
    for path in filter(None, (args.json, args.report)):
        claim_output(path, args.overwrite)
    if args.replays:
        replays.clear_folder(args.replays)
    complete = False
    try:
        study.run(_announce)
        complete = True
    finally:  # an interruption keeps the agents that have finished
        if study.found.results or study.found.failures:
            publish(study, args, complete)
    if failures := study.found.failures:
        lines = [f"{_pairing(failure)} failed: {failure['message']}" for failure in failures]
        raise ValueError("\n".join(lines + [RESUMING] * study.journals.in_use))


def _study(args: argparse.Namespace, journals: Journals) -> Study:
    recover_target(args)
    game, names = game_and_agents(args)
    protocol = None if args.protocol is None else typed(args.protocol) or args.protocol  # "none" is no version
    game = game if args.protocol is None else protocol_game(args, game.name)
    episodes = whole_number("--episodes", 1000 if args.episodes is None else args.episodes, 1, MAX_EPISODES)
    seed = whole_number("--seed", 0 if args.seed is None else args.seed, 0, MAX_EVALUATION_SEED)
    lineup = parsed_opponents(args.opponents, game), args.greedy, args.role, args.team
    for_files = MEASURED_FOR_FILES if (args.json or args.report) and game.engine.spec.measures else 0
    how = args.threads, args.batch_size, args.regret, args.measures, for_files
    trial = Trial(game, episodes, seed, *lineup, protocol, *how)
    return Study(by_name(names), trial, groups_of(args.group), args.cross_play, args.exploit, journals, args.replays)


def _announce(work: str) -> None:
    if sys.stderr.isatty():
        print(f"{work}...", file=sys.stderr)


def _pairing(failure: dict[str, Any]) -> str:
    return str(failure["agent"]) + (f" against {in_words(failure['opponents'])}" if "opponents" in failure else "")
