"""Which run `--resume` means, and the settings that it goes on with."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from moondeck.engine.checks import folded
from moondeck.games import short_name
from moondeck_agents.policy.card import CARD, read_card
from moondeck_agents.policy.record import Origin
from moondeck_agents.training.belonging import difference, require_own_config
from moondeck_agents.training.configs import origin_of, read_settings, shipped_configs
from moondeck_agents.training.folder import CONFIG, RUNS, runs_of
from moondeck_agents.training.settings import MAY_CHANGE_ON_RESUME, Settings

_VARIANTS = ("sb3", "flat")  # configs that a game's name also selects, by flags


class Resumption(NamedTuple):
    folder: Path
    settings: Settings
    origin: Origin | None


def resumption(target: str, out: Path | None, flags: Mapping[str, Any]) -> Resumption:
    """`target` is a run's folder, a game or a config. What has been changed in a config counts as flags do."""
    named, is_game = None, bool(short_name(target))
    if _is_a_folder(target):
        if out is not None and out.resolve() != Path(target).resolve():
            raise ValueError(f"{target} and --out {out} name two folders, and a run is resumed in its own")
        folder = Path(target)
    else:
        named = origin_of(target, flags.get("algo"), flags.get("network"))
        folder = out or _newest_run(named, is_game)
    own = _own_settings(folder)
    card = read_card(folder)
    origin = card.run.origin if card.run else None
    if named and named.settings["game"] != own.game:
        raise ValueError(f"{folder} is a run of {own.game}, not {named.settings['game']}")
    require_own_config(folder, card, own)
    edits = {} if named is None or is_game else _edits(named, origin)
    if "minutes" in flags or "steps" in flags:
        edits = {name: value for name, value in edits.items() if name not in ("minutes", "steps")}
    changes = {**edits, **flags, "options": edits.get("options", {}) | flags["options"]}
    settings = own.overridden(changes)
    for name, value in own:
        if name not in MAY_CHANGE_ON_RESUME and getattr(settings, name) != value:
            source = f" as in {target}" * (name in edits)
            raise ValueError(
                f"--resume keeps the run's own settings, and {difference(name, value, getattr(settings, name))}"
                f"{source}. Only these may change: {', '.join(MAY_CHANGE_ON_RESUME)}. "
                f"To go on as before: moondeck train {folder} --resume"
            )
    return Resumption(folder, settings, origin if named is None or is_game else named)


def _is_a_folder(target: str) -> bool:
    """A game or a shipped config keeps its name, unless a run in this folder has taken it."""
    if not os.path.isdir(target):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        return False
    return (Path(target) / CONFIG).is_file() or not (short_name(target) or folded(target) in shipped_configs())


def _own_settings(folder: Path) -> Settings:
    if not (folder / CONFIG).is_file():
        policy = f". A new run can take its policy with --start-from {folder}" * (folder / CARD).is_file()
        raise ValueError(f"{folder} holds no run to resume: it has no {CONFIG}{policy}")
    return read_settings(folder / CONFIG).overridden({})


def _edits(named: Origin, origin: Origin | None) -> dict[str, Any]:
    """Where the config that is named differs from the run's. With none on record, that is everywhere."""
    if origin and origin.name == named.name and named.name in shipped_configs():
        return {}  # any difference is another release's
    then, now = origin.settings if origin else {}, named.settings
    edits = {name: value for name, value in now.items() if name not in then or value != then[name]}
    if "minutes" in edits or "steps" in edits:
        edits |= {"minutes": now["minutes"], "steps": now["steps"]}
    if "options" in edits:
        was = then.get("options", {})
        edits["options"] = {key: value for key, value in now["options"].items() if key not in was or value != was[key]}
    return edits


def _newest_run(named: Origin, is_game: bool) -> Path:
    game = named.settings["game"]
    runs = runs_of(game)
    for folder in runs:
        with suppress(ValueError):  # a folder that cannot be read is no candidate
            if _was_started_with(folder, named, is_game):
                return folder
    others = f". The newest run of {game} is {runs[0]}" if runs else ""
    raise ValueError(f"there is no run of {named.name} under {RUNS}/ to resume: name its folder with --out{others}")


def _was_started_with(folder: Path, named: Origin, is_game: bool) -> bool:
    record = read_card(folder).run
    if record and record.origin:
        return record.origin.name in (named.name, *(f"{named.name}-{each}" for each in _VARIANTS if is_game))
    own = _own_settings(folder)  # a run of the first release: only its settings tell
    return is_game or all(value == named.settings[name] for name, value in own if name not in MAY_CHANGE_ON_RESUME)
