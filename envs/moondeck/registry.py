"""The games that can be loaded: ours, those given to `register`, and those of installed plug-ins."""

import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from importlib import metadata
from typing import Any, NamedTuple

import gymnasium
import pettingzoo

from moondeck.engine.checks import advice, brief, by_proper_name, flag, folded, validated
from moondeck.engine.engine import Engine
from moondeck.engine.entry_points import cause, spec_at
from moondeck.engine.game import Game
from moondeck.engine.options import AdapterOptions
from moondeck.engine.spec import GameSpec

PLUG_INS = "moondeck.games"  # the group of entry points
_FORMS = {
    "name": (r"[a-z0-9][a-z0-9_-]{0,63}", "up to 64 small letters, digits and hyphens, such as 'salvage'"),
    "id": (r"([\w-]+/)?\w[\w.-]*-v\d+", "a name with a version, such as 'examples/Salvage-v0'"),
    "entry_point": (r"\w+(\.\w+)*(:\w+)?", "a module's name, such as 'my_package.salvage' or 'my_package.games:SPEC'"),
}


class Registration(NamedTuple):
    id: str
    title: str
    entry_point: str


GAMES: dict[str, Registration] = {}
_failures: dict[metadata.EntryPoint, str] = {}
_untold: dict[metadata.EntryPoint, str] = {}  # those that no message has named yet


class PlugInWarning(UserWarning):
    """An installed package failed to add its game. The other games work.

    Example:
        >>> warnings.filterwarnings("ignore", category=moondeck.PlugInWarning)
    """


def register(name: str, *, id: str, entry_point: str, title: str | None = None) -> None:
    """Add a game to Moondeck, Gymnasium and PettingZoo. Its module is imported when it is first loaded.

    Args:
        name: What `load` and the command line call it. A name or an id that is taken is refused.
        id: What `gymnasium.make` or `pettingzoo.make` call it, and what runs and replays record.
        entry_point: The module that holds its `GameSpec`, or "module:NAME" if that holds several.
        title: For pages and reports. Default: the name.

    Example:
        >>> moondeck.register("salvage", id="examples/Salvage-v0", entry_point="salvage.game")  # doctest: +SKIP
    """
    for what, given in (("name", name), ("id", id), ("entry_point", entry_point)):
        if not (isinstance(given, str) and re.fullmatch(_FORMS[what][0], given, re.ASCII)):
            raise ValueError(f"a game's {what} must be {_FORMS[what][1]}, not {brief(given)}")
    for what, given in (("name", name), ("id", id)):
        if owner := _name_of(given):
            raise ValueError(f"the {what} {given!r} is taken by the game in {GAMES[owner].entry_point}")
    if any(id in each for each in (gymnasium.registry, pettingzoo.aec_registry, pettingzoo.parallel_registry)):
        raise ValueError(f"the id {id!r} is taken by an environment of Gymnasium's or PettingZoo's")
    # Every API gets the id, so that one which does not serve the game can say which does.
    # No max_episode_steps or max_cycles: they would override the option max_steps.
    vector = "moondeck.adapters.time_limit:make_vector_env"
    try:
        gymnasium.register(id, "moondeck.adapters.single:GameEnv", vector_entry_point=vector, kwargs={"game": name})
    except gymnasium.error.Error as error:
        raise ValueError(f"Gymnasium refuses the id {id!r}: {error}") from None
    pettingzoo.register("aec", id, "moondeck.adapters.aec:GameAECEnv", kwargs={"game": name})
    pettingzoo.register("parallel", id, "moondeck.adapters.parallel:GameParallelEnv", kwargs={"game": name})
    GAMES[name] = Registration(id, str(title or name), entry_point)


def load_plug_ins() -> None:
    """Import the module that each names, which calls `register`. A failure is told when games are next looked up."""
    for point in sorted(metadata.entry_points(group=PLUG_INS), key=lambda point: point.name):
        # A user's `import plug_in` may be what imports us. That module registers its game once it goes on.
        unfinished, before = point.module in sys.modules, set(GAMES)
        try:
            if point.attr:
                raise ValueError(f"it must name a module alone, such as {point.module!r}")
            point.load()
            if not unfinished and set(GAMES) == before and not _name_of(point.name):
                raise ValueError("the module must call moondeck.register when it is imported")
        except (Exception, SystemExit) as error:
            message = (
                f"the plug-in '{point.name} = {point.value}' of the package {point.dist and point.dist.name} failed"
            )
            _failures[point] = _untold[point] = f"{message}: {cause(error)}"


def _tell_failures() -> None:
    while _untold:
        warnings.warn(_untold.popitem()[1], PlugInWarning, stacklevel=3)


def names() -> list[str]:
    """The short names of all games, ours first.

    Example:
        >>> moondeck.names()[:5]
        ['solitaire', 'luna', 'alien', 'long-cold', 'airstrike']
    """
    _tell_failures()
    return list(GAMES)


def _name_of(given: str) -> str | None:
    return next((name for name, game in GAMES.items() if folded(given) in (name, folded(game.id))), None)


def short_name(given: object) -> str | None:
    """The game that a name or an id stands for, if any."""
    if name := isinstance(given, str) and _name_of(given):
        _tell_failures()
    return name or None


def unknown(message: str) -> ValueError:
    """The error for a game that is not there, which a plug-in that failed may have been meant to add."""
    _untold.clear()
    return ValueError("".join([message, *(f". Note that {failure}" for failure in _failures.values())]))


def spec_of(given: str) -> GameSpec:
    if not (name := short_name(given)):
        raise unknown(f"unknown game {brief(given)}. {advice(given, GAMES)}")
    return spec_at(name, GAMES[name].entry_point)


def is_ours(name: str) -> bool:
    return name in GAMES and GAMES[name].entry_point.startswith("moondeck.games.")


def outside_games() -> Iterator[str]:
    return (name for name in GAMES if not is_ours(name))


def load(name: str, /, **options: Any) -> Game:
    """A game with its options chosen.

    Args:
        name: Its short name or its id.
        options: The game's own, and those of `gymnasium.make`. With `jit=False` it runs interpreted.

    Example:
        >>> moondeck.load("alien", players=6).num_players
        6
    """
    return load_as_recorded(name, options, None)


def generate_pack(name: str, /, seed: int, split: str = "training") -> dict[str, Any]:
    """A new set of cards, characters and missions, as a dict that the option `pack` takes.

    It is the same on every machine and in every later release.

    Args:
        name: The game's. Of ours, only "luna" has a generator.
        seed: The set's number. `card_sets=200` plays training sets 0 to 199.
        split: "training", or to look at a held-out set "validation", "test" or "test-novel".

    Example:
        >>> pack = moondeck.generate_pack("luna", seed=7)
        >>> moondeck.load("luna", pack=pack).missions[:2]
        ('rescue', 'build')
    """
    if not (spec := spec_of(name)).generate_pack:
        raise ValueError(f"the game {spec.name} has no generator of packs. Of ours, only luna has one")
    return spec.generate_pack(seed, split)


def load_as_recorded(name: str, options: Mapping[str, Any], rules_revision: int | None) -> Game:
    """With a revision, the game that a stored replay was played in. Not public: nothing else may use an old rule."""
    spec = spec_of(name)
    given = by_proper_name("option", options, [*spec.options.model_fields, *AdapterOptions.model_fields, "jit"])
    jit = flag("jit", given.pop("jit", True))
    ours = AdapterOptions.model_fields.keys() - spec.options.model_fields.keys()  # a game may have `fields` of its own
    for_adapters = {key: given.pop(key) for key in list(given) if key in ours}
    engine = Engine(spec, given, jit, rules_revision)
    return Game(engine, GAMES[spec.name].id, validated(AdapterOptions, for_adapters, "option"))
