"""What the arguments of `moondeck evaluate` come to: a game, its agents, and their groups."""

import argparse
import os
from pathlib import Path
from typing import Any

import moondeck
from moondeck.authoring import brief, choice, folded
from moondeck_agents.agents.heuristics import baseline
from moondeck_agents.agents.loading import BUILT_IN, proper_name
from moondeck_agents.apps.cli.common import parsed_options
from moondeck_agents.engine import GAMES, advice, short_name, unknown
from moondeck_agents.evaluation.protocol import FURTHER, PROTOCOLS, Protocol
from moondeck_agents.networks.model_config import read_model_config
from moondeck_agents.training.settings import changed_options


def game_and_agents(args: argparse.Namespace) -> tuple[moondeck.Game, list[str]]:
    options, names = parsed_options(args.option), list[str]()
    if short_name(args.target):
        game = moondeck.load(args.target, **options)
    elif os.path.isdir(args.target):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        model_config = read_model_config(Path(args.target))
        if not short_name(model_config.id):
            raise unknown(
                f"{args.target} holds a policy for {model_config.id}, which this version of Moondeck does not have. "
                "For a game from outside, install the package that adds it"
            )
        game = moondeck.load(model_config.id, **changed_options(model_config.id, model_config.options, options))
        names.append(f"./{args.target}" if folded(args.target) in BUILT_IN else args.target)
    else:
        raise unknown(f"unknown game or run {brief(args.target)}. {advice(args.target, GAMES)}, or a run's folder")
    names += map(proper_name, args.agents or dict.fromkeys([baseline(game), "random"]))
    grouped = dict.fromkeys(proper_name(member) for _, *members in args.group for member in members)
    return game, names + [name for name in grouped if name not in names]


def follow_protocol(args: argparse.Namespace, name: str) -> moondeck.Game:
    """Sets the arguments that the protocol fixes, and returns its game."""
    fixed = PROTOCOLS[choice("game with a protocol", name, PROTOCOLS)]
    if args.option:
        fixed = _further_row(name, parsed_options(args.option))
    for flag in ("episodes", "seed", "opponents"):
        if getattr(args, flag) not in (None, []):
            raise ValueError(f"--protocol fixes --{flag}: leave one of them out")
    args.episodes, args.seed, args.opponents = fixed.episodes, fixed.seed, fixed.opponents
    return moondeck.load(name, **fixed.options)


def _further_row(name: str, options: dict[str, Any]) -> Protocol:
    rows, asked = FURTHER.get(name, []), moondeck.load(name, **options).options
    for row in rows:
        if moondeck.load(name, **row.options).options == asked:
            return row
    choices = ", ".join(" ".join(f"{key}={value}" for key, value in row.options.items()) for row in rows)
    raise ValueError("--protocol fixes --option: leave one of them out" + f", or choose from: {choices}" * bool(rows))


def groups_of(given: list[list[str]]) -> dict[str, list[str]] | None:
    """Those of --group, if any."""
    groups = {name: [*map(proper_name, members)] for name, *members in given}
    if len(groups) < len(given):
        raise ValueError("two of the groups have the same name")
    return groups or None
