"""Observations and action features are records of floats. A layout names the parts of the flat vector."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from enum import EnumType
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moondeck.engine.checks import choice
from moondeck.engine.jit.compiler import rule
from moondeck.engine.records import Array, Axis, Record, dtype_of


@rule
def part(amount: float, whole: float) -> float:
    """`amount` / `whole`, cut off at 0 and at 1. Where `whole` is a constant, it compiles to no division.

    Example:
        >>> part(1, 4), part(9, 4)
        (0.25, 1.0)
    """
    return min(max(amount * (1 / whole), 0.0), 1.0)


class Field(NamedTuple):
    name: str
    start: int
    shape: tuple[int, ...]

    @property
    def stop(self) -> int:
        return self.start + math.prod(self.shape)


class Entry(NamedTuple):
    """A field, or a field of a record inside one, as it was declared."""

    name: str
    meaning: str
    axes: tuple[Any, ...]  # the length of each array, outermost first, as it was written
    record: type[Record] | None  # of its items, unless they are floats


def entries(record: type[Record]) -> Iterator[Entry]:
    for name, hint in record.hints.items():
        meaning, axes = (None, *get_args(hint))[-1], []
        while get_origin(hint) is Annotated and get_origin(get_args(hint)[0]) is Array:
            axes.append(get_args(hint)[1])
            hint = get_args(get_args(hint)[0])[0]
        item = get_args(hint)[0] if get_origin(hint) is Annotated else hint
        inner = item if issubclass(item, Record) else None
        if not inner and dtype_of(hint) != np.float32:
            raise ValueError(f"{record.__name__}.{name} must hold F32, as all that agents read does")
        if not inner and not isinstance(meaning, str):
            raise ValueError(f'{record.__name__}.{name} needs its meaning, last in Annotated[..., "like this"]')
        yield Entry(name, meaning if isinstance(meaning, str) else "", tuple(axes), inner)


def item_names(axis: Any, labels: Mapping[str, Sequence[str]]) -> list[str]:
    if isinstance(axis, Axis):
        known = labels.get(axis.name, ())
        return [known[k] if k < len(known) else str(k) for k in range(axis.size)]
    if isinstance(axis, EnumType):
        return [axis(k).name.lower() for k in range(len(axis))]
    return list(map(str, range(axis) if isinstance(axis, int) else axis))


def _names(record: type[Record], labels: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for entry in entries(record):
        inner = [f".{name}" for name in _names(entry.record, labels)] if entry.record else [""]
        for items in itertools.product(*(item_names(axis, labels) for axis in entry.axes)):
            yield from (entry.name + "".join(f"[{item}]" for item in items) + name for name in inner)


def _require_meanings(record: type[Record]) -> None:
    for entry in entries(record):
        if entry.record:
            _require_meanings(entry.record)


class Layout:
    """From a record whose floats are each declared with their meaning: Annotated[F32, "..."]."""

    def __init__(self, record: type[Record]) -> None:
        _require_meanings(record)
        self.record, self.dtype = record, record.dtype
        self.size = record.dtype.itemsize // 4
        self.fields: dict[str, Field] = {}
        start = 0
        for name in record.hints:
            kind = record.dtype[name]
            self.fields[name] = Field(name, start, kind.shape + ((kind.base.itemsize // 4,) if kind.base.names else ()))
            start = self.fields[name].stop

    def names(self, labels: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
        """One for each number, such as `fight.health` or `hand[Civilian]`."""
        return tuple(_names(self.record, labels))

    def columns(self, what: str, names: Sequence[str]) -> list[int]:
        """Where these fields lie in the vector. No names means all of it."""
        chosen = [self.fields[choice(what, name, self.fields)] for name in names or self.fields]
        return [column for field in chosen for column in range(field.start, field.stop)]

    def records(self, floats: NDArray[np.float32]) -> NDArray[Any]:
        """The same memory with the last axis as one record, for rules to write to."""
        return floats.view(self.dtype).reshape(floats.shape[:-1])

    def decode(self, vectors: ArrayLike) -> dict[str, NDArray[Any]]:
        array = np.array(vectors)
        if array.shape[-1:] != (self.size,):
            raise ValueError(f"expected vectors of {self.size} numbers, not an array of shape {array.shape}")
        return {
            name: array[..., field.start : field.stop].reshape((*array.shape[:-1], *field.shape))
            for name, field in self.fields.items()
        }
