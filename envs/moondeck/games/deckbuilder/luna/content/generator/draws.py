"""Random choices that are the same on every machine."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Draws:
    """Python promises to keep only the seeding and `random()` as they are, so all else is built on those two."""

    def __init__(self, seed: str) -> None:
        self._next = Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self._next() * (high - low + 1))

    def chance(self, percent: int) -> bool:
        return self._next() * 100 < percent

    def one_of(self, items: Sequence[T]) -> T:
        return items[int(self._next() * len(items))]

    def some_of(self, items: Sequence[T], wanted: int) -> list[T]:
        """So many different ones, or all of them, in a random order."""
        left = list(items)
        return [left.pop(int(self._next() * len(left))) for _ in range(min(wanted, len(left)))]
