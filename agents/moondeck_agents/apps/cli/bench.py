"""Measure speed, training, memory, waiting and pictures, beside other suites. Run it on a quiet machine."""

import argparse
import itertools
from pathlib import Path
from typing import Any

import moondeck
from moondeck.authoring import brief, choice, whole_number
from moondeck_agents import extras
from moondeck_agents.apps.bench import Figure, memory, peers, pictures, ranks, speed, training, waiting
from moondeck_agents.engine import claim_output, is_ours, write_atomically, write_json
from moondeck_agents.typed_text import typed

BY_GAME = {part.__name__.rpartition(".")[2]: part for part in (speed, training, ranks, memory, waiting, pictures)}
PARTS = [*BY_GAME, "peers"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("games", nargs="*", metavar="GAME", help="default: all")
    parser.add_argument("--only", nargs="+", default=PARTS, metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=typed, default=9, metavar="N", help="turns for each program; default: 9")
    parser.add_argument("--seconds", type=typed, default=0.5, metavar="S", help="length of a turn; default: 0.5")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures here")
    parser.add_argument("--chart", type=Path, metavar="FILE.png", help="also draw the ratios to the yardstick")
    parser.add_argument("--overwrite", action="store_true", help="replace those files if they exist")


def run(args: argparse.Namespace) -> bool:
    games = [moondeck.load(name) for name in args.games or filter(is_ours, moondeck.names())]
    parts = [choice("part", name, PARTS) for name in args.only]
    rounds = whole_number("--rounds", args.rounds, 1, 1000)
    if type(args.seconds) not in (int, float) or not 0 < args.seconds <= 600:
        raise ValueError(f"--seconds must be a number above 0 and at most 600, not {brief(args.seconds)}")
    if args.chart:
        extras.require("bench", "--chart", "matplotlib")
        if not {"speed", "peers"} & set(parts):
            raise ValueError("--chart draws the parts speed and peers, and --only names neither")
        if args.json and args.json.resolve() == args.chart.resolve():
            raise ValueError(f"--json and --chart both name {args.json}")
    for path in filter(None, (args.json, args.chart)):
        claim_output(path, args.overwrite)
    figures: list[dict[str, Any]] = []
    try:
        for game, part in itertools.product(games, (part for part in parts if part in BY_GAME)):
            print(f"{game.name}: {part}", flush=True)
            figures += _shown(game.name, BY_GAME[part].measure(game, rounds, args.seconds))
        if "peers" in parts:  # last, for JAX leaves threads behind
            print("peers", flush=True)
            figures += _shown(None, peers.measure(rounds, args.seconds))
    finally:  # an interruption keeps the parts that are done
        if figures:
            _write(figures, args)
    return True


def _shown(game: str | None, figures: list[Figure]) -> list[dict[str, Any]]:
    for figure in figures:
        digits = 0 if figure.unit in ("steps/s", "bytes") else 2
        print(f"  {figure.what:<52}{figure.value:>14,.{digits}f} {figure.unit}", flush=True)
    return [{"game": game, **figure._asdict()} for figure in figures]


def _write(figures: list[dict[str, Any]], args: argparse.Namespace) -> None:
    if args.json:
        write_json(args.json, {"figures": figures})
    if args.chart:
        from moondeck_agents.apps.bench.chart import chart

        write_atomically(args.chart, chart(figures))
