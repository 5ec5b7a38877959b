"""Config files: users' own, a run's, and those that ship."""

import os
from pathlib import Path
from typing import Any

from moondeck.authoring import brief, by_proper_name, folded, read_toml, validated
from moondeck_agents.engine import PACK, advice, outside_games, pack_path, short_name, spec_of, unknown
from moondeck_agents.networks.run_record import Origin
from moondeck_agents.training.settings import Settings, as_stored

USUAL_MINUTES = 3
_PACKAGE = Path(__file__).parents[1]
# In a wheel they are inside the package, and in a checkout at its root.
CONFIGS = _PACKAGE / "configs" if (_PACKAGE / "configs").is_dir() else _PACKAGE.parents[1] / "configs"
RELEASED_CONFIGS = CONFIGS / "v1"  # those of the first release that have been tuned again since


def read_settings(path: Path) -> Settings:
    contents = read_toml(path)
    try:
        values = by_proper_name("setting", contents, Settings.model_fields)
        settings = validated(Settings, values if "steps" in values else {"minutes": USUAL_MINUTES, **values}, "setting")
        found = {name: _with_pack_from(path.parent, getattr(settings, name)) for name in ("options", "eval_options")}
        settings = settings.model_copy(update=found)
        as_stored(settings.game, settings.options)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return settings


def _with_pack_from(folder: Path, options: dict[str, Any]) -> dict[str, Any]:
    """A config names its pack from its own folder."""
    if not (pack := pack_path(options)) or folded(str(pack)) == "none":
        return options
    return {key: value for key, value in options.items() if folded(key) != PACK} | {PACK: str(folder / pack)}


def shipped_configs(target: str = "") -> dict[str, Path]:
    """Ours, or if `target` names an outside game or one of its configs, that game's own."""
    ours, name = {path.stem: path for path in sorted(CONFIGS.glob("*.toml"))}, short_name(target) or folded(target)
    for game in sorted(outside_games(), key=len, reverse=True):
        if name == game or (name.startswith(f"{game}-") and name not in ours):
            folder = spec_of(game).configs
            paths = sorted(Path(folder).glob("*.toml")) if folder else []
            return {path.stem: path for path in paths if f"{path.stem}-".startswith(f"{game}-")}
    return ours


def config_path(target: str, *variants: object) -> Path:
    """A user's file, or a shipped config: a game's own, unless there is one tuned for a variant such as "sb3"."""
    if target.casefold().endswith(".toml"):
        return Path(target)
    shipped = shipped_configs(target)
    name = short_name(target) or folded(target)
    if name not in shipped and os.path.isdir(target):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        raise ValueError(f"{target} is a folder: to go on with its run add --resume, and else name a game or a config")
    if name not in shipped:
        raise unknown(
            f"unknown game or config {brief(target)}. {advice(target, [*shipped, *outside_games()])}, or a .toml file"
        )
    tuned = [f"{name}-{folded(str(variant))}" for variant in variants]
    return next(shipped[stem] for stem in (*tuned, name) if stem in shipped)


def read_config(target: str, *variants: object) -> Settings:
    """As `config_path` finds it. A game that has no config yet trains on the default settings."""
    if (name := short_name(target)) and name not in shipped_configs(target):
        return validated(Settings, {"game": name, "minutes": USUAL_MINUTES}, "setting")
    return read_settings(config_path(target, *variants))


def origin_of(target: str, *variants: object) -> Origin:
    """The config that `read_config` reads, as a run records it."""
    settings = read_config(target, *variants)
    if (name := short_name(target)) is None or name in shipped_configs(target):
        path = config_path(target, *variants)
        name = str(path.resolve()) if target.casefold().endswith(".toml") else path.stem
    game = as_stored(settings.game, settings.options)
    return Origin(name=name, settings=settings.model_dump() | {"game": game.name, "options": game.options})
