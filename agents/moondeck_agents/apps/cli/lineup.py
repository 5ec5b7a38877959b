"""What the arguments of `moondeck evaluate` come to: a game, its agents, and their groups."""

import argparse
import os
from pathlib import Path

import moondeck
from moondeck.authoring import brief, folded
from moondeck_agents.agents.heuristics import baseline
from moondeck_agents.agents.loading import BUILT_IN, proper_name
from moondeck_agents.apps.cli.common import parsed_options
from moondeck_agents.engine import GAMES, advice, short_name, unknown
from moondeck_agents.evaluation.protocol import VERSION
from moondeck_agents.networks.model_config import read_model_config
from moondeck_agents.training.settings import changed_options
from moondeck_agents.typed_text import typed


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


def recover_target(args: argparse.Namespace) -> None:
    """In `--protocol GAME`, `--opponents AGENT GAME` and the like, a flag has taken the target for its value."""
    if args.target is None and isinstance(args.protocol, str) and not isinstance(typed(args.protocol), int):
        args.target, args.protocol = args.protocol, str(VERSION)
    for flag in ("regret", "measures"):
        if args.target is None and isinstance(getattr(args, flag), str):
            args.target = getattr(args, flag)
            setattr(args, flag, True)
    if args.target is None and len(args.opponents or ()) > 1:
        args.target = args.opponents.pop()
    if args.target is None:
        raise ValueError("name a game or a run's folder, before --agents: as in `moondeck evaluate solitaire`")


def protocol_game(args: argparse.Namespace, name: str) -> moondeck.Game:
    """Only --option counts, and not the options that a run was trained with."""
    for flag in ("episodes", "seed", "opponents", "role", "team"):
        if getattr(args, flag) is not None and getattr(args, flag) is not False:
            raise ValueError(f"--protocol fixes --{flag}: leave one of them out")
    return moondeck.load(name, **parsed_options(args.option))


def groups_of(given: list[list[str]]) -> dict[str, list[str]] | None:
    """Those of --group, if any."""
    groups = {name: [*map(proper_name, members)] for name, *members in given}
    if len(groups) < len(given):
        raise ValueError("two of the groups have the same name")
    return groups or None
