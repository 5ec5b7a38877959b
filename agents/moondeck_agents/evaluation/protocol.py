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
}
