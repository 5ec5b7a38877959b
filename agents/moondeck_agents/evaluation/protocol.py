"""The benchmark protocols. Published results rest on them, so a change is a new version beside these."""

from typing import Any, NamedTuple

import moondeck
from moondeck.authoring import brief, choice
from moondeck_agents.agents.pretrained import POOLS
from moondeck_agents.engine import DETAILED

VERSION = 1  # which `--protocol` means without a number
VERSIONS = (1, 2)


class Protocol(NamedTuple):
    options: dict[str, Any]  # all others are at their defaults
    episodes: int
    seed: int = 0
    opponents: str | list[str] = "heuristic"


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
HELD_OUT = {"luna": [Protocol({"card_sets": split}, 16_000) for split in ("test", "test-novel")]}  # version 2 adds


def rows_of(name: str, version: object) -> list[Protocol]:
    """Version 2 has the rows of version 1, with the game's pool in the other seats, and the held-out cards."""
    if type(version) is not int or version not in VERSIONS:
        raise ValueError(f"there is no protocol {brief(version)}: the versions are 1 and 2")
    rows = [PROTOCOLS[choice("game with a protocol", name, PROTOCOLS)], *FURTHER.get(name, [])]
    if version == 1:
        return rows
    return [row._replace(opponents=POOLS.get(name, row.opponents)) for row in rows] + HELD_OUT.get(name, [])


def row_for(game: moondeck.Game, version: object) -> tuple[moondeck.Game, Protocol]:
    """The row that has this game's options, and its game. The default options stand for a game's first row."""
    first, *further = rows_of(game.name, version)
    given = game.options | {"reward": "win"}  # the reward changes no result
    kept = {DETAILED: True} if game.engine.detailed else {}  # and this only what the agent is shown
    for options, row in [({}, first), *((row.options, row) for row in (first, *further))]:
        if (
            all(given[key] == value for key, value in options.items())
            and moondeck.load(game.name, **options, **kept).options == given
        ):
            return moondeck.load(game.name, **row.options, **kept, jit=game.engine.jit), row
    usual = moondeck.load(game.name, **kept).options | {"max_steps": game.engine.sizes.max_steps}
    changed = ", ".join(f"{name}={brief(value)}" for name, value in given.items() if value != usual[name])
    choices = ", ".join(" ".join(f"{key}={value}" for key, value in row.options.items()) for row in further)
    advice = "leave them out" + f", or choose from: {choices}" * bool(further)
    raise ValueError(f"protocol {version} fixes the game's options, and has no row with {changed}: {advice}")
