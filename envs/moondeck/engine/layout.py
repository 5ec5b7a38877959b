"""Observations and action features are records of floats. A layout names the parts of the flat vector."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from enum import EnumType
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moondeck.engine.checks import brief, choice
from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.intrinsics import clear, copy_floats
from moondeck.engine.records import Array, Axis, Record, dtype_of

ALL_FIELDS = -1
_LAST_BIT = 62  # which all fields from there on share
_WANTED, _IS_WHOLE, _SPANS = range(3)  # in a selection's plan


def fields_of(record: type[Record], *names: str) -> int:
    """These fields of a record as a bit set, for a rule to test against its `wanted`. `ALL_FIELDS` has them all.

    Args:
        record: An observation or a global state. Records that extend it have the same bits.
        names: Of its own fields, not of those inside them.

    Example:
        >>> class Observation(Record):
        ...     hand: Annotated[Array[F32], 48, "1 if the card is in the hand"]
        ...     board: Annotated[Array[F32], 900, "1 if the square is taken"]
        >>> BOARD = fields_of(Observation, "board")
        >>> bool(ALL_FIELDS & BOARD), bool(fields_of(Observation, "hand") & BOARD)
        (True, False)
    """
    places = {name: min(place, _LAST_BIT) for place, name in enumerate(record.hints)}
    known = (name if name in [*places] else choice(f"field of {record.__name__}", name, places) for name in names)
    return sum({1 << places[name] for name in known})


class Field(NamedTuple):
    name: str
    start: int
    shape: tuple[int, ...]

    @property
    def stop(self) -> int:
        return self.start + math.prod(self.shape)


class Selection(NamedTuple):
    """Some fields, in the order in which they were named. Kernels take its `plan`, so a new one compiles nothing."""

    names: tuple[str, ...]
    columns: NDArray[np.intp]  # where its numbers lie in the whole vector
    plan: NDArray[np.int64]  # its bit set, whether it is the whole vector, and the start and size of each stretch

    @property
    def size(self) -> int:
        return len(self.columns)

    @property
    def is_whole(self) -> bool:
        return bool(self.plan[_IS_WHOLE])


@rule
def blank_for(plan: Array[int], scratch: Array[float], out: Array[float]) -> bool:
    """Zero the room for a whole vector. Returns whether that is `scratch`, from which `pick` then takes the fields."""
    clear(out if plan[_IS_WHOLE] else scratch)
    return not plan[_IS_WHOLE]


@rule
def wanted_by(plan: Array[int]) -> int:
    return plan[_WANTED]


@rule
def pick(plan: Array[int], scratch: Array[float], out: Array[float]) -> None:
    at = 0
    for k in range(_SPANS, len(plan), 2):
        copy_floats(out, at, scratch, plan[k], plan[k + 1])
        at += plan[k + 1]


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

    def __init__(self, record: type[Record], what: str = "field") -> None:
        """`what` is a field's name in errors."""
        _require_meanings(record)
        self.record, self.dtype, self._what = record, record.dtype, what
        self.size = record.dtype.itemsize // 4
        self.fields: dict[str, Field] = {}
        start = 0
        for name in record.hints:
            kind = record.dtype[name]
            self.fields[name] = Field(name, start, kind.shape + ((kind.base.itemsize // 4,) if kind.base.names else ()))
            start = self.fields[name].stop
        self._selected = lru_cache(64)(self._selection)
        self.whole, self.nothing = self._selection(tuple(self.fields)), self._selection(())

    def names(self, labels: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
        """One for each number, such as `fight.health` or `hand[Civilian]`."""
        return tuple(_names(self.record, labels))

    def select(self, names: Iterable[str] | None) -> Selection:
        """The fields that a user has named. None means all of them."""
        if names is None:
            return self.whole
        if isinstance(names, str | bytes | Set) or not isinstance(names, Iterable):
            raise ValueError(f"fields must be a list of names, in the order that you want them, not {brief(names)}")
        listed = tuple(itertools.islice(names, len(self.fields) + 1))  # one more than there are must be a fault
        if not listed:
            raise ValueError("fields must name at least one field, or be None for all of them")
        names = tuple(map(self._known, listed))
        if twice := next((name for k, name in enumerate(names) if name in names[:k]), None):
            raise ValueError(f"the {self._what} {twice!r} is named twice")
        return self._selected(names)

    def configured(self, names: Iterable[str]) -> Selection:
        """The fields that a network's config lists, where none means all of them."""
        return self._selected(tuple(map(self._known, names)) or self.whole.names)

    def _selection(self, names: tuple[str, ...]) -> Selection:
        spans: list[int] = []
        for field in map(self.fields.__getitem__, names):
            if spans and spans[-2] + spans[-1] == field.start:
                spans[-1] += field.stop - field.start
            else:
                spans += field.start, field.stop - field.start
        columns = np.array(
            [k for name in names for k in range(self.fields[name].start, self.fields[name].stop)], np.intp
        )
        is_whole = names == tuple(self.fields)
        wanted = ALL_FIELDS if is_whole else fields_of(self.record, *names)
        return Selection(names, columns, np.array([wanted, is_whole, *spans], np.int64))

    def _known(self, name: object) -> str:
        if isinstance(name, str) and name in self.fields:
            return name
        outer, *inner = re.split(r"[.\[]", name, maxsplit=1) if isinstance(name, str) else [None]
        if inner and outer in self.fields:
            raise ValueError(f"{brief(name)} is only a part of the {self._what} {outer!r}: name all of that")
        return choice(self._what, name, self.fields)

    def scratch(self, threads: int) -> NDArray[np.float32]:
        """Room for a whole vector on each thread, with a gap, so that no two write to one cache line."""
        return np.empty((threads, self.size + 32), np.float32)

    def records(self, floats: NDArray[np.float32]) -> NDArray[Any]:
        """The same memory with the last axis as one record, for rules to write to."""
        return floats.view(self.dtype).reshape(floats.shape[:-1])

    def decode(self, vectors: ArrayLike, names: Iterable[str] | None = None) -> dict[str, NDArray[Any]]:
        array, chosen = np.array(vectors), self.select(names)
        if array.shape[-1:] != (chosen.size,):
            hint = ". For an observation of some fields, give those as `fields`" * (names is None)
            raise ValueError(f"expected vectors of {chosen.size} numbers, not an array of shape {array.shape}{hint}")
        fields = [self.fields[name] for name in chosen.names]
        parts = np.split(array, np.cumsum([field.stop - field.start for field in fields])[:-1], axis=-1)
        return {
            field.name: each.reshape((*array.shape[:-1], *field.shape))
            for field, each in zip(fields, parts, strict=True)
        }
