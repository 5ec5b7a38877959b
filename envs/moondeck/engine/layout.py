"""Observations and action features are records of floats. A layout names the parts of the flat vector."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moondeck.engine.checks import choice
from moondeck.engine.records import Record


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
            part = record.dtype[name]
            shape = part.shape + ((part.base.itemsize // 4,) if part.base.names else ())
            self.fields[name] = Field(name, start, shape, get_args(hint)[-1])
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
