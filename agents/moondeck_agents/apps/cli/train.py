"""Train a policy with PPO."""

import argparse
import io
import os
import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from moondeck_agents import extras
from moondeck_agents.apps.cli.common import add_option_flag, parsed_options
from moondeck_agents.engine import choices_of, pack_path
from moondeck_agents.networks.run_record import Origin
from moondeck_agents.training.configs import origin_of, read_config
from moondeck_agents.training.folder import require_free
from moondeck_agents.training.resuming import resumption
from moondeck_agents.training.settings import Settings
from moondeck_agents.typed_text import typed

if TYPE_CHECKING:
    from moondeck_agents.training.run import Run

FLAGS = [name for name in Settings.model_fields if name not in ("game", "options")]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="GAME|CONFIG.toml", help="or, with --resume, a run's folder")
    add_option_flag(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="the run's folder; default: a new one under runs/")
    reuse = parser.add_mutually_exclusive_group()
    reuse.add_argument("--resume", action="store_true", help="go on with the run in --out, or the config's newest")
    reuse.add_argument("--overwrite", action="store_true", help="replace the run in --out")
    group = parser.add_argument_group("settings", "Each replaces the config's key of the same name.")
    for name in FLAGS:
        field, flag = Settings.model_fields[name], f"--{name.replace('_', '-')}"
        if field.annotation is bool:
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=field.description)
        elif isinstance(field.default, list):
            group.add_argument(flag, nargs="*", metavar="NAME", help=field.description)
        elif field.annotation == str | None:
            group.add_argument(flag, metavar="NAME", help=field.description)
        else:
            metavar = "|".join(choices_of(field.annotation)) or "N"
            group.add_argument(flag, type=typed, metavar=metavar, help=field.description)


class Plan(NamedTuple):
    settings: Settings
    origin: Origin | None
    resumed: Path | None = None
    pack: Path | None = None


def run(args: argparse.Namespace) -> bool:
    # Alone, bad input is refused before torch is imported. Under torchrun, only rank 0 reads files.
    early = None if "TORCHELASTIC_RUN_ID" in os.environ else _planned(args)
    if early:
        early.settings.require_trainable()
    extras.require("train", "training")
    from moondeck_agents.training import ranks
    from moondeck_agents.training.run import Run

    with ranks.joined():
        settings, origin, resumed, pack = early or ranks.from_first(lambda: _planned(args))
        if resumed:
            training = Run.resume(settings, resumed, origin)
        else:
            training = Run.create(settings, args.out, args.overwrite, pack, origin)
        with training.held, redirect_stdout(sys.stdout if ranks.rank() == 0 else io.StringIO()):
            return _train(training, "Resuming" if resumed else "Training", ranks.count())


def _train(training: "Run", doing: str, ranks: int) -> bool:
    where, progress = shlex.quote(str(training.folder)), training.progress
    if training.share_done >= 1:
        print(
            f"{where} has spent its budget, with {progress.steps:,} steps in {progress.seconds / 60:.1f} minutes. "
            "To train on, give a larger total with --minutes or --steps."
        )
        return True
    print(f"{doing} {training.title}, in {where}" + f", on {ranks} ranks" * (ranks > 1), flush=True)
    finished = training.train()
    print(f"Saved {progress.steps:,} steps in {where}")
    again = "torchrun ... train.py" if ranks > 1 else "moondeck train"
    print(f"Next: moondeck evaluate {where}" if finished else f"To go on: {again} {where} --resume")
    return finished


def _planned(args: argparse.Namespace) -> Plan:
    flags = {name: getattr(args, name) for name in FLAGS if getattr(args, name) is not None}
    flags["options"] = parsed_options(args.option)
    if args.resume:
        folder, settings, origin = resumption(args.target, args.out, flags)
        return Plan(settings, origin, folder)
    config = read_config(args.target, args.algo, args.network)
    origin = origin_of(args.target, args.algo, args.network)
    plan = Plan(config.overridden(flags), origin, pack=pack_path(config.options | flags["options"]))
    require_free(args.out, args.overwrite)
    return plan
