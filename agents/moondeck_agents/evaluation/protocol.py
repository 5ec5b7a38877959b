"""The benchmark protocol. Published results rest on it, so a change is a new version beside this one."""

from typing import Any, NamedTuple

import moondeck
from moondeck.authoring import brief, choice

VERSION = 1


class Protocol(NamedTuple):
    options: dict[str, Any]  # all others are at their defaults
    episodes: int
    seed: int = 0
    opponents: str = "heuristic"


PROTOCOLS = {
    "solitaire": Protocol({}, 10_000),
    "luna": Protocol({"mission": "all"}, 12_800),
    "alien": Protocol({"players": 5}, 15_000),
    "long-cold": Protocol({"mission": "all"}, 22_400),
    "airstrike": Protocol({}, 8000),
}
# A game's further rows, each of which is asked for by its options.
FURTHER = {
    "long-cold": [
        *(Protocol({"campaign": chapter}, 4000) for chapter in ("airstrike", "journey", "long-cold")),
        Protocol({"players": 2}, 4000),
    ],
    "airstrike": [Protocol({"hero_players": 4}, 8000)],
}


def row_for(game: moondeck.Game, version: object) -> tuple[moondeck.Game, Protocol]:
    """The row that has this game's options, and its game. The default options stand for a game's first row."""
    if type(version) is not int or version != VERSION:
        raise ValueError(f"there is no protocol {brief(version)}: the only version is {VERSION}")
    first, further = PROTOCOLS[choice("game with a protocol", game.name, PROTOCOLS)], FURTHER.get(game.name, [])
    given = game.options | {"reward": "win"}  # the reward changes no result
    for options, row in [({}, first), *((row.options, row) for row in (first, *further))]:
        if moondeck.load(game.name, **options).options == given:
            return moondeck.load(game.name, **row.options, jit=game.engine.jit), row
    usual = moondeck.load(game.name).options | {"max_steps": game.engine.sizes.max_steps}
    changed = ", ".join(f"{name}={brief(value)}" for name, value in given.items() if value != usual[name])
    choices = ", ".join(" ".join(f"{key}={value}" for key, value in row.options.items()) for row in further)
    advice = "leave them out" + f", or choose from: {choices}" * bool(further)
    raise ValueError(f"the protocol fixes the game's options, and has no row with {changed}: {advice}")
