"""Train a policy with PPO."""

import argparse
import io
import os
import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from moondeck.engine.checks import choices_of
from moondeck.engine.options import pack_path
from moondeck_agents import extras
from moondeck_agents.cli.common import add_option_flag, parsed_options
from moondeck_agents.training.configs import read_config, read_settings
from moondeck_agents.training.folder import CONFIG, newest_run, require_free
from moondeck_agents.training.settings import Settings
from moondeck_agents.typed_text import typed

if TYPE_CHECKING:
    from moondeck_agents.training.run import Run

FLAGS = [name for name in Settings.model_fields if name not in ("game", "options")]
MAY_CHANGE_ON_RESUME = ("minutes", "steps", "device", "precision", "threads", "checkpoint_seconds")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="GAME|CONFIG.toml", help="or, with --resume, a run's folder")
    add_option_flag(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="the run's folder; default: a new one under runs/")
    reuse = parser.add_mutually_exclusive_group()
    reuse.add_argument("--resume", action="store_true", help="go on with the run in --out, or the game's newest")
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
        settings, resumed, pack = early or ranks.from_first(lambda: _planned(args))
        training = Run.resume(settings, resumed) if resumed else Run.create(settings, args.out, args.overwrite, pack)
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
        return _resumed(args, flags)
    config = read_config(args.target, args.algo, args.network)
    plan = Plan(config.overridden(flags), pack=pack_path(config.options | flags["options"]))
    require_free(args.out, args.overwrite)
    return plan


def _resumed(args: argparse.Namespace, flags: dict[str, Any]) -> Plan:
    if (Path(args.target) / CONFIG).is_file() and args.out in (None, Path(args.target)):
        folder, game = Path(args.target), None
    else:
        game = read_config(args.target).overridden({}).game
        folder = args.out or newest_run(game)
    if not (folder / CONFIG).is_file():
        raise ValueError(f"{folder} holds no run to resume: it has no {CONFIG}")
    own = read_settings(folder / CONFIG).overridden({})
    if game not in (None, own.game):
        raise ValueError(f"{folder} is a run of {own.game}, not {game}")
    settings = own.overridden(flags)
    for name, value in own:
        if name not in MAY_CHANGE_ON_RESUME and getattr(settings, name) != value:
            raise ValueError(
                f"--resume keeps the run's own settings, and its {name} is {value!r}. "
                f"Only these may change: {', '.join(MAY_CHANGE_ON_RESUME)}"
            )
    return Plan(settings, folder)
