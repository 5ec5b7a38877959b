"""Weights for missions and characters: reading them as users give them, and scaling them for the tables."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from moondeck.authoring import Array, brief, choice, folded

Weights = dict[str, int | float]
HEAVIEST = 2**24  # in the tables. All of them together stay below the 2**31 that `below` takes.
_TYPED = re.compile(r"(.*)[:=](.*)", re.DOTALL)


def has_weights(parts: Iterable[Any], names: Iterable[str]) -> bool:
    """Whether any of these is typed as `name:weight`. A pack's own name may have a colon."""
    typed = [folded(part) for part in parts if isinstance(part, str) and _TYPED.fullmatch(part)]
    return bool(typed) and not set(typed) <= set(map(folded, names))


def typed_weights(what: str, parts: Iterable[Any], names: Sequence[str]) -> Weights:
    """From parts such as `1-1:3`, `1-1 = 3` or `"1-1": 3`. A name alone weighs 1."""
    pairs: list[tuple[Any, Any]] = []
    for part in parts:
        found = has_weights([part], names) and _TYPED.fullmatch(part)
        name, weight = (found[1], _number(found[2])) if found else (part, 1)
        pairs.append((_unquoted(name, names), weight))
    return checked_weights(what, pairs, names)


def _unquoted(name: Any, names: Iterable[str]) -> Any:
    return name.strip().strip("'\"") if isinstance(name, str) and folded(name) not in map(folded, names) else name


def _number(text: str) -> Any:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text.strip()


def checked_weights(what: str, pairs: Iterable[tuple[Any, Any]], names: Sequence[str]) -> Weights:
    weights: Weights = {}
    for given, weight in pairs:
        name = choice(what, brief(given) if type(given) is int else given, names)
        if name in weights:
            raise ValueError(f"{what} {name!r} is given twice")
        weights[name] = _checked_weight(f"the weight of {what} {name!r}", weight)
    if not any(weights.values()):
        raise ValueError(f"at least one {what} needs a weight above 0, and {brief(weights)} has none")
    return weights


def _checked_weight(what: str, given: Any) -> int | float:
    weight = given.item() if getattr(given, "shape", None) == () else given  # as from NumPy or torch
    if isinstance(weight, int | float) and not isinstance(weight, bool):
        with suppress(OverflowError):
            if 0 <= float(weight) < math.inf:
                return weight if weight < 2**53 else float(weight)  # TOML has no longer ints
    raise ValueError(f"{what} must be a finite number, 0 or more, not {brief(weight)}")


def write_weights(table: Array[int], weights: Mapping[int, float]) -> int:
    """Returns the set of the numbers that can be drawn. No weight above 0 is rounded down to it."""
    most = max(weights.values())
    for number in range(len(table)):
        weight = weights.get(number, 0)
        table[number] = max(round(weight / most * HEAVIEST), 1) if weight else 0
    return sum(1 << number for number, weight in weights.items() if weight)
