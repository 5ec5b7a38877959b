"""Write a generated set of cards, characters and missions as a pack."""

import argparse
from pathlib import Path

import tomli_w

import moondeck
from moondeck_agents.engine import claim_output, write_atomically
from moondeck_agents.typed_text import typed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help="of ours, only luna has a generator")
    add("--seed", type=typed, required=True, metavar="S", help="the set's number")
    add("--split", default="training", help="or to look at a held-out set: validation, test or test-novel")
    add("--out", type=Path, metavar="FILE", help="default: print it")
    add("--overwrite", action="store_true", help="replace that file if it exists")


def run(args: argparse.Namespace) -> bool:
    text = tomli_w.dumps(moondeck.generate_pack(args.game, args.seed, args.split))
    if args.out:
        claim_output(args.out, args.overwrite)
        write_atomically(args.out, text)
    else:
        print(text, end="")
    return True
