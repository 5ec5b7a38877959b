"""Train a policy with PPO."""

import argparse
import os
from pathlib import Path
from typing import Any

from moondeck.authoring import folded
from moondeck_agents.apps.cli.common import add_network_flag, add_option_flag, parsed_lineup, parsed_options
from moondeck_agents.engine import choices_of
from moondeck_agents.networks.model_config import NETWORKS
from moondeck_agents.trainer import TrainingRun, stopped_by, train
from moondeck_agents.training.settings import Settings
from moondeck_agents.typed_text import as_typed, typed

FLAGS = [name for name in Settings.model_fields if name not in ("game", "options")]
_PAIRS = {"reward": "STAT=WEIGHT", "opponents": "[ROLE=]AGENT", "eval_options": "KEY=VALUE", "vary": "KEY=A,B"}
_TEXTS = {"start_from": "NAME", "role": "NAME"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="GAME|CONFIG.toml", help="or, with --resume, a run's folder")
    add_option_flag(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="the run's folder; default: a new one under runs/")
    reuse = parser.add_mutually_exclusive_group()
    reuse.add_argument("--resume", action="store_true", help="go on with the run in --out, or the config's newest")
    reuse.add_argument("--overwrite", action="store_true", help="replace the run in --out")
    parser.add_argument("--quiet", action="store_true", help="show no progress")
    add_network_flag(parser, "--opponent-network")
    group = parser.add_argument_group("settings", "Each replaces the config's key of the same name.")
    for name in FLAGS:
        field, flag = Settings.model_fields[name], f"--{name.replace('_', '-')}"
        if field.annotation is bool:
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=field.description)
        elif name in _PAIRS:
            group.add_argument(flag, action="extend", nargs="+", metavar=_PAIRS[name], help=field.description)
        elif name == "network":
            metavar = "|".join([*NETWORKS, "MODULE:CLASS"])
            group.add_argument(flag, action="append", metavar=metavar, help=field.description)
        elif name in _TEXTS:
            group.add_argument(flag, metavar=_TEXTS[name], help=field.description)
        elif isinstance(field.default, list):
            group.add_argument(flag, nargs="*", metavar="NAME", help=field.description)
        else:
            metavar = "|".join(choices_of(field.annotation)) or "N"
            group.add_argument(flag, type=typed, metavar=metavar, help=field.description)


def run(args: argparse.Namespace) -> bool:
    found: TrainingRun | None
    try:
        found = train(
            args.target, args.out, resume=args.resume, overwrite=args.overwrite, quiet=args.quiet, **_settings(args)
        )
    except KeyboardInterrupt as interrupt:
        if not (found := stopped_by(interrupt)):
            raise
    if not args.quiet and os.environ.get("RANK", "0") == "0":
        print(_next_command(found, args))
    return found.finished


def _settings(args: argparse.Namespace) -> dict[str, Any]:
    settings = {name: getattr(args, name) for name in FLAGS} | {"options": parsed_options(args.option)}
    for name in ("inputs", "critic_inputs"):  # with commas too, as an option's list is written
        settings[name] = settings[name] and [each for word in settings[name] for each in word.split(",") if each]
    if args.network:
        settings["network"] = args.network[-1]
        if len(set(args.network)) > 1 and any(":" in name for name in args.network):
            raise ValueError("--network names the one network to train: give an opponent's with --opponent-network")
    if args.eval_options:
        settings["eval_options"] = parsed_options(args.eval_options, "--eval-options")
    if args.vary:
        pairs = [word.partition("=") for word in args.vary if folded(word) != "none"]
        if len({folded(name) for name, _, _ in pairs}) < len(pairs):
            raise ValueError("--vary names an option twice: list all its values at once, as in players=4,5,6")
        settings["vary"] = {
            name: [typed(each) for each in values.split(",") if each.strip()] for name, _, values in pairs
        }
    if args.reward:
        is_function = len(args.reward) == 1 and "=" not in args.reward[0]
        settings["reward"] = args.reward[0] if is_function else parsed_options(args.reward, "--reward")
    if args.opponents:
        settings["opponents"] = parsed_lineup(args.opponents)
    return settings


def _next_command(found: TrainingRun, args: argparse.Namespace) -> str:
    """With the code that the run's files cannot name."""
    network = ["--network", args.network[-1]] if found.settings["network"] not in NETWORKS else []
    if found.finished:
        return "Next: " + as_typed(["moondeck", "evaluate", str(found.folder), *network])
    reward = ["--reward", *args.reward] if isinstance(found.settings["reward"], str) else []
    opponents = ["--opponents", *args.opponents] if args.opponents else []
    opponents += [word for name in args.networks or () for word in ("--opponent-network", name)]
    again = "torchrun ... train.py" if int(os.environ.get("WORLD_SIZE", "1")) > 1 else "moondeck train"
    return f"To go on: {again} " + as_typed([str(found.folder), "--resume", *network, *reward, *opponents])
