"""Which run `--resume` means, and the settings that it goes on with."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from moondeck.authoring import folded
from moondeck_agents.engine import short_name
from moondeck_agents.networks.model_config import MODEL_CONFIG, read_model_config
from moondeck_agents.networks.run_record import Origin
from moondeck_agents.training.belonging import difference, require_own_config
from moondeck_agents.training.configs import RELEASED_CONFIGS, origin_of, read_settings, shipped_configs
from moondeck_agents.training.folder import CONFIG, RUNS, runs_of
from moondeck_agents.training.own_code import AN_OBJECT
from moondeck_agents.training.settings import DEFAULTS, MAY_CHANGE_ON_RESUME, Settings
from moondeck_agents.user_code import same_code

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
    model_config = read_model_config(folder)
    origin = model_config.run.origin if model_config.run else None
    if named and named.settings["game"] != own.game:
        raise ValueError(f"{folder} is a run of {own.game}, not {named.settings['game']}")
    require_own_config(folder, model_config, own)
    if named and is_game:  # it stands for the game's own configs, and says nothing of a run that had another
        named = origin_of(origin.name) if origin and origin.name in _configs_meant(named, is_game) else None
    edits = _edits(named, origin or _nearest_config(own, named)) if named else {}
    if "minutes" in flags or "steps" in flags:
        edits = {name: value for name, value in edits.items() if name not in ("minutes", "steps")}
    changes = {**edits, **flags, "options": edits.get("options", {}) | flags["options"]}
    for name in ("network", "reward"):
        if same_code(str(changes.get(name)), str(getattr(own, name))):
            del changes[name]
    if len({str(each).replace(AN_OBJECT, "") for each in (changes.get("opponents"), own.opponents)}) == 1:
        changes.pop("opponents", None)  # a run may be given by its folder, or loaded
    settings = own.overridden(changes)
    for name, value in own:
        if name not in MAY_CHANGE_ON_RESUME and getattr(settings, name) != value:
            source = f" as in {target}" * (name in edits)
            raise ValueError(
                f"--resume keeps the run's own settings, and {difference(name, value, getattr(settings, name))}"
                f"{source}. Only these may change: {', '.join(MAY_CHANGE_ON_RESUME)}. "
                f"To go on as before: moondeck train {folder} --resume"
            )
    return Resumption(folder, settings, named or origin)


def _is_a_folder(target: str) -> bool:
    """A game or a shipped config keeps its name, unless a run in this folder has taken it."""
    if not os.path.isdir(target):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        return False
    return (Path(target) / CONFIG).is_file() or not (short_name(target) or folded(target) in shipped_configs(target))


def _own_settings(folder: Path) -> Settings:
    if not (folder / CONFIG).is_file():
        policy = f". A new run can take its policy with --start-from {folder}" * (folder / MODEL_CONFIG).is_file()
        raise ValueError(f"{folder} holds no run to resume: it has no {CONFIG}{policy}")
    settings = read_settings(folder / CONFIG)
    try:
        return settings.overridden({})
    except ValueError as error:
        advice = f"A new run with other options can take its policy with --start-from {folder}"
        raise ValueError(f"{folder} cannot be resumed, as its options are refused: {error}. {advice}") from None


def _edits(named: Origin, origin: Origin | None) -> dict[str, Any]:
    """Where the config that is named differs from the run's. With none on record, that is everywhere."""
    then, now = DEFAULTS | origin.settings if origin else {}, named.settings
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


def _configs_meant(named: Origin, is_game: bool) -> list[str]:
    return [named.name, *(f"{named.name}-{each}" for each in _VARIANTS if is_game)]


def _was_started_with(folder: Path, named: Origin, is_game: bool) -> bool:
    record = read_model_config(folder).run
    origin = (record and record.origin) or _nearest_config(read_settings(folder / CONFIG), named)
    return origin is None or origin.name in _configs_meant(named, is_game)


def _nearest_config(own: Settings, named: Origin) -> Origin | None:
    """A run of the first release names no config, so it is taken to be of the nearest, as that was then.

    None if that is a user's file, which may have been edited since. The plain defaults stand for all other files.
    """

    def differences(config: Origin) -> int:
        released = RELEASED_CONFIGS / f"{config.name}.toml"
        then = origin_of(str(released)) if config.name in shipped_configs() and released.is_file() else config
        return sum(value != then.settings[name] for name, value in own if name not in MAY_CHANGE_ON_RESUME)

    shipped = [origin_of(name) for name in shipped_configs(own.game) if name.startswith(own.game)]
    defaults = Settings.model_validate({"game": own.game, "steps": 1}).overridden({})
    plain = Origin(name="", settings=defaults.model_dump())
    nearest = min([named, *shipped, plain], key=differences)
    return None if nearest is named and named.name not in shipped_configs(own.game) else nearest
