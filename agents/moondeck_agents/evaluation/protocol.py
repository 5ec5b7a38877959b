"""The benchmark protocol. Published results rest on it, so a change is a new version beside this one."""

from typing import Any, NamedTuple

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
