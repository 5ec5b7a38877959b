"""Train a policy with PPO."""

import argparse
import shlex
from pathlib import Path
from typing import Any

from moondeck.engine.checks import choices_of
from moondeck_agents import extras
from moondeck_agents.cli.common import add_option_flag, parsed_options
from moondeck_agents.training.folder import CONFIG, newest_run, require_free
from moondeck_agents.training.settings import Settings, config_path, pack_path, read_settings
from moondeck_agents.typed_text import typed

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


def run(args: argparse.Namespace) -> bool:
    flags = {name: getattr(args, name) for name in FLAGS if getattr(args, name) is not None}
    flags["options"] = parsed_options(args.option)
    if args.resume:
        folder, settings = _resumed(args, flags)
    else:
        config = read_settings(config_path(args.target, args.algo, args.network))
        settings, pack = config.overridden(flags), pack_path(config.options | flags["options"])
        require_free(args.out, args.overwrite)
    extras.require("train", "training")
    from moondeck_agents.training.run import Run

    training = Run.resume(settings, folder) if args.resume else Run.create(settings, args.out, args.overwrite, pack)
    where, progress = shlex.quote(str(training.folder)), training.progress
    if training.share_done >= 1:
        print(
            f"{where} has spent its budget, with {progress.steps:,} steps in {progress.seconds / 60:.1f} minutes. "
            "To train on, give a larger total with --minutes or --steps."
        )
        return True
    print(f"{'Resuming' if args.resume else 'Training'} {training.title}, in {where}", flush=True)
    finished = training.train()
    print(f"Saved {progress.steps:,} steps in {where}")
    print(f"Next: moondeck evaluate {where}" if finished else f"To go on: moondeck train {where} --resume")
    return finished


def _resumed(args: argparse.Namespace, flags: dict[str, Any]) -> tuple[Path, Settings]:
    if (Path(args.target) / CONFIG).is_file() and args.out in (None, Path(args.target)):
        folder, game = Path(args.target), None
    else:
        game = read_settings(config_path(args.target)).overridden({}).game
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
    return folder, settings
