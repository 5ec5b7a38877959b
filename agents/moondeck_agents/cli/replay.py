"""Print a saved game in words."""

import argparse
from pathlib import Path

from moondeck_agents.replays import told
from moondeck_agents.typed_text import typed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="as `moondeck evaluate --replays DIR` saves them")
    parser.add_argument("--seat", type=typed, metavar="N", help="only what this seat saw; default: everything")


def run(args: argparse.Namespace) -> bool:
    for line in told(args.file, args.seat):
        print(line)
    return True
