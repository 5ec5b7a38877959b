"""The catalog of games. A game's module is imported when it is first loaded."""

import importlib
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from moondeck.engine.checks import by_proper_name, choice, flag, folded, validated
from moondeck.engine.engine import Engine
from moondeck.engine.game import Game
from moondeck.engine.options import AdapterOptions
from moondeck.engine.spec import SPECS


class Entry(NamedTuple):
    id: str
    title: str
    module: str  # builds the GameSpec of that name
    apis: tuple[Literal["gymnasium", "pettingzoo"], ...] = ("gymnasium",)  # for one player, and for several


CATALOG = {
    "solitaire": Entry("moondeck/LunarSolitaire-v0", "Lunar Colonization", "moondeck.games.solitaire"),
    "luna": Entry("moondeck/AssaultOnLuna-v0", "Assault on Luna", "moondeck.games.deckbuilder.luna"),
    "alien": Entry("moondeck/HiddenAlien-v0", "Hidden Alien", "moondeck.games.alien", ("pettingzoo",)),
    "long-cold": Entry(
        "moondeck/LongCold-v0", "The Long Cold", "moondeck.games.deckbuilder.long_cold", ("gymnasium", "pettingzoo")
    ),
    "airstrike": Entry(
        "moondeck/Airstrike-v0", "Last Night on Earth: Airstrike", "moondeck.games.airstrike", ("pettingzoo",)
    ),
}


def names() -> list[str]:
    """The games' short names."""
    return list(CATALOG)


def short_name(given: object) -> str | None:
    """The game that a name or an id stands for, if any."""
    wanted = folded(given) if isinstance(given, str) else None
    return next((name for name, entry in CATALOG.items() if wanted in (name, folded(entry.id))), None)


def load(name: str, /, **options: Any) -> Game:
    """A game by its short name or id, with the options of `gym.make`. With `jit=False` it runs interpreted."""
    return _loaded(name, options, None)


def load_as_recorded(name: str, options: Mapping[str, Any], rules_revision: int) -> Game:
    """The game that a stored replay was played in. Not public: nothing else may use an old rule."""
    return _loaded(name, options, rules_revision)


def _loaded(name: str, options: Mapping[str, Any], recorded: int | None) -> Game:
    name = short_name(name) or choice("game", name, CATALOG)
    importlib.import_module(CATALOG[name].module)
    spec = SPECS[name]
    spec.require_complete()
    given = by_proper_name("option", options, [*spec.options.model_fields, *AdapterOptions.model_fields, "jit"])
    jit = flag("jit", given.pop("jit", True))
    for_adapters = {key: given.pop(key) for key in AdapterOptions.model_fields if key in given}
    engine = Engine(spec, given, jit, recorded)
    if engine.sizes.players > 1 and "pettingzoo" not in CATALOG[name].apis:
        raise ValueError(f'{name} has several players, so its Entry needs apis=("pettingzoo",)')
    return Game(engine, CATALOG[name].id, validated(AdapterOptions, for_adapters, "option"))
