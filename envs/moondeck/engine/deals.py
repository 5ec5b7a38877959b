"""Under which choices each game of a vector was dealt, since its seed deals it again only with those."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

AS_LOADED = 0  # the stamp of a game that was dealt under the options alone
PLACED = -1  # and of one that was put in as a state


class Choices(NamedTuple):
    weights: dict[str, Any]  # from `set_weights`
    start: dict[str, Any]  # from a reset, for one game


class DealLog:
    """Choices by number. The vector stamps each game with one of these numbers."""

    def __init__(self) -> None:
        self.choices = {AS_LOADED: Choices({}, {})}

    def number(self, choices: Choices, in_use: NDArray[np.int32]) -> int:
        """The stamp for these choices. Others that are not in use are forgotten, as a curriculum makes thousands."""
        if not any(choices):
            return AS_LOADED
        self.choices = {number: self.choices[number] for number in {AS_LOADED, *np.unique(in_use).tolist()} - {PLACED}}
        number = next(number for number in range(len(self.choices) + 1) if number not in self.choices)
        self.choices[number] = Choices(*_plain(choices))
        return number

    def to_bytes(self, current: int) -> NDArray[np.uint8]:
        return np.frombuffer(json.dumps([current, list(self.choices.items())]).encode(), np.uint8).copy()

    def read(self, stored: NDArray[np.uint8]) -> int:
        """Returns the `current` that was stored."""
        current, entries = json.loads(stored.tobytes())
        self.choices = {number: Choices(*choices) for number, choices in entries}
        return int(current)

    def arguments(self, number: int) -> dict[str, Any]:
        """For `new_state`, besides the seed."""
        weights, start = _plain(self.choices[number])
        return {**weights, **start}


def _plain(given: Any) -> Any:
    """A copy in plain values. A user may go on changing the dict that was given."""
    if isinstance(given, np.ndarray | np.generic):
        return given.tolist()
    if isinstance(given, Mapping):
        return {_plain(key): _plain(value) for key, value in given.items()}
    return [_plain(each) for each in given] if isinstance(given, list | tuple) else given
