"""What a player would ask about a game, for results to explain its losses."""

from typing import Annotated

from moondeck.authoring import F32, Record, rule
from .content import LEAK, Tables
from .rules import State


class Stats(Record):
    crates_opened: Annotated[F32, "crates opened"]
    leaks: Annotated[F32, "dives that a leak ended"]
    parts_home: Annotated[F32, "parts brought home"]
    parts_lost: Annotated[F32, "parts that leaks took"]


@rule
def count_stats(s: State, t: Tables, seat: int, stats: Stats) -> None:
    found = 0
    for k in range(s.opened):
        found += s.crates[k]
        stats.leaks += s.crates[k] == LEAK
    stats.crates_opened, stats.parts_home, stats.parts_lost = s.opened, s.home, found - s.home - s.carried
