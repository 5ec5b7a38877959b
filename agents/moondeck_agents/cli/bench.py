"""Measure speed, training speed, memory, waiting and pictures. Run it on a quiet machine."""

import argparse
from pathlib import Path

import moondeck
from moondeck.engine.checks import brief, choice, whole_number
from moondeck.engine.files import claim_output, write_json
from moondeck_agents.bench import memory, pictures, speed, training, waiting
from moondeck_agents.typed_text import typed

PARTS = {"speed": speed, "training": training, "memory": memory, "waiting": waiting, "pictures": pictures}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("games", nargs="*", metavar="GAME", help="default: all")
    parser.add_argument("--only", nargs="+", default=list(PARTS), metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=typed, default=9, metavar="N", help="turns for each program; default: 9")
    parser.add_argument("--seconds", type=typed, default=0.5, metavar="S", help="length of a turn; default: 0.5")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures here")
    parser.add_argument("--overwrite", action="store_true", help="replace that file if it exists")


def run(args: argparse.Namespace) -> bool:
    games = [moondeck.load(name) for name in args.games or moondeck.names()]
    parts = [choice("part", name, PARTS) for name in args.only]
    rounds = whole_number("--rounds", args.rounds, 1, 1000)
    if type(args.seconds) not in (int, float) or not 0 < args.seconds <= 600:
        raise ValueError(f"--seconds must be a number above 0 and at most 600, not {brief(args.seconds)}")
    if args.json:
        claim_output(args.json, args.overwrite)
    figures = []
    for game in games:
        for part in parts:
            print(f"{game.name}: {part}", flush=True)
            for figure in PARTS[part].measure(game, rounds, args.seconds):
                digits = 0 if figure.unit in ("steps/s", "bytes") else 2
                print(f"  {figure.what:<46}{figure.value:>14,.{digits}f} {figure.unit}", flush=True)
                figures.append({"game": game.name, **figure._asdict()})
    if args.json:
        write_json(args.json, {"figures": figures})
    return True
