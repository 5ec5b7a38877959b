"""What `moondeck bench` measures. Speeds swing from minute to minute, so programs alternate and only ratios count."""

import statistics
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

Work = Callable[[], int]  # does a little, and returns how many steps that was


class Figure(NamedTuple):
    what: str
    value: float
    unit: str


class Race:
    """Runs each program in turn, round after round."""

    def __init__(self, programs: Mapping[str, Work], rounds: int, seconds: float) -> None:
        for work in programs.values():
            _rate(work, seconds / 2)
        self._rates: dict[str, list[float]] = {name: [] for name in programs}
        for _ in range(rounds):
            for name, work in programs.items():
                self._rates[name].append(_rate(work, seconds))

    def speeds(self) -> list[Figure]:
        return [Figure(name, statistics.median(rates), "steps/s") for name, rates in self._rates.items()]

    def ratio(self, what: str, ours: str, other: str) -> Figure:
        """The median of the rounds' ratios."""
        pairs = zip(self._rates[ours], self._rates[other], strict=True)
        return Figure(what, statistics.median(a / b for a, b in pairs), "x")


def _rate(work: Work, seconds: float) -> float:
    steps, start = 0, time.perf_counter()
    while True:
        steps += work()
        if (elapsed := time.perf_counter() - start) >= seconds:
            return steps / elapsed
