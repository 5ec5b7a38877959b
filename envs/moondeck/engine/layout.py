"""Observations and action features are records of floats. A layout names the parts of the flat vector."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moondeck.engine.checks import choice
from moondeck.engine.compiler import rule
from moondeck.engine.records import Record


@rule
def part(amount: float, whole: float) -> float:
    """From 0 to 1. Where `whole` is a constant, this form compiles to no division."""
    return min(max(amount * (1 / whole), 0.0), 1.0)


class Field(NamedTuple):
    name: str
    start: int
    shape: tuple[int, ...]
    meaning: str

    @property
    def stop(self) -> int:
        return self.start + math.prod(self.shape)


class Layout:
    """From a record whose fields are each declared with their meaning: Annotated[F32, "..."]."""

    def __init__(self, record: type[Record]) -> None:
        self.dtype = record.dtype
        self.size = record.dtype.itemsize // 4
        self.fields: dict[str, Field] = {}
        start = 0
        for name, hint in record.hints.items():
            kind = record.dtype[name]
            shape = kind.shape + ((kind.base.itemsize // 4,) if kind.base.names else ())
            if not isinstance(meaning := (None, *get_args(hint))[-1], str):
                raise ValueError(f'{record.__name__}.{name} needs its meaning, last in Annotated[..., "like this"]')
            self.fields[name] = Field(name, start, shape, meaning)
            start = self.fields[name].stop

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
