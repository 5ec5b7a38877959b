"""Annotated classes as NumPy records: a dtype for compiled code, a checked view for Python."""

import inspect
import struct
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, TypeVar, get_args, get_origin, overload

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

# No unsigned types: Numba widens them to uint64, and mixes that with int64 as a float.
I8 = Annotated[int, np.int8]
I16 = Annotated[int, np.int16]
I32 = Annotated[int, np.int32]
I64 = Annotated[int, np.int64]
F32 = Annotated[float, np.float32]


class Array(Protocol[T]):
    """A field of fixed length, declared as `Annotated[Array[item], length]`.

    The length is a number, or names for the items: a tuple of strings, an `IntEnum` numbered from 0, or an `Axis`.

    Example:
        >>> class Observation(Record):
        ...     wounds: Annotated[Array[F32], ("arm", "leg"), "1 if it is wounded"]
    """

    @overload
    def __getitem__(self, i: int, /) -> T: ...
    @overload
    def __getitem__(self, i: slice, /) -> "Array[T]": ...
    def __setitem__(self, i: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...


class Axis(NamedTuple):
    """The length of an array whose items are named by the game's content, through `GameSpec.labels`.

    Args:
        name: The key under which `labels` gives the names.
        size: The length. Items beyond the names that `labels` gives are known by their numbers.

    Example:
        >>> class Observation(Record):
        ...     hand: Annotated[Array[F32], Axis("card", 48), "1 if the card is in the hand"]
    """

    name: str
    size: int


RECORDS: dict[np.dtype[Any], list[type["Record"]]] = {}  # every record that has been declared, by its dtype


class Record:
    """A fixed block of memory with named fields, which subclasses declare by annotation.

    A field is `I8`, `I16`, `I32`, `I64`, `F32`, `bool`, an `IntEnum`, another record, or an `Array`. Records are never
    instantiated: the engine hands them to rules, zeroed. A record may extend another, with more fields or longer
    arrays, and the rules of that one then take it too.

    Example:
        >>> class Seat(Record):
        ...     coins: I8
        ...     hand: Annotated[Array[I8], 5]
        >>> Seat.dtype.itemsize
        6
    """

    dtype: ClassVar[np.dtype[Any]]
    hints: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        cls.hints = cls.hints | inspect.get_annotations(cls, eval_str=True)
        fields = []
        for name, hint in cls.hints.items():
            try:
                fields.append((name, dtype_of(hint)))
            except TypeError:
                kinds = "I8, I16, I32, I64, F32, bool, an IntEnum, a Record, or Annotated[Array[one of these], length]"
                raise ValueError(f"the field {cls.__name__}.{name} must be {kinds}, not {hint}") from None
        cls.dtype = np.dtype(fields, align=True)
        RECORDS.setdefault(cls.dtype, []).append(cls)


def dtype_of(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        base, detail, *_ = get_args(hint)
        if get_origin(base) is Array:
            item = dtype_of(get_args(base)[0])
            return np.dtype((item.base, (_length(detail), *item.shape)))
        return dtype_of(base if isinstance(detail, str) else detail)
    if issubclass(hint, Record):
        nested: type[Record] = hint
        return nested.dtype
    if not issubclass(hint, IntEnum | bool | int | float | np.number):
        raise TypeError(hint)
    return np.dtype(np.int8 if issubclass(hint, IntEnum) else hint)


def _length(items: Any) -> int:
    if isinstance(items, str):
        raise TypeError(items)
    return items.size if isinstance(items, Axis) else int(items) if isinstance(items, int) else len(items)


def dtypes_within(dtype: np.dtype[Any]) -> Iterator[np.dtype[Any]]:
    """That of a record, and those of the records inside it."""
    if dtype.base.names:
        yield dtype.base
        for name in dtype.base.names:
            yield from dtypes_within(dtype.base[name])


class View:
    """Python ints out, range-checked ints in, over the same bytes that compiled code uses.

    NumPy's own records would hand out int8 values, whose arithmetic overflows.
    """

    __slots__ = ("_raw",)

    def __init__(self, raw: memoryview) -> None:
        self._raw = raw


class Rows(View):
    """An array of records, or of arrays."""

    __slots__ = ("_count", "_item")

    def __init__(self, raw: memoryview, item: np.dtype[Any], count: int) -> None:
        self._raw, self._item, self._count = raw, item, count

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, i: int | slice) -> Any:
        size = self._item.itemsize
        if isinstance(i, slice):
            first, stop, _ = i.indices(self._count)
            return Rows(self._raw[first * size : stop * size], self._item, max(stop - first, 0))
        if not 0 <= i < self._count:
            raise IndexError(f"index {i} is outside an array of {self._count}")
        return _view(self._item.base, self._item.shape, self._raw[i * size : (i + 1) * size])


def view(array: NDArray[Any]) -> Any:
    """What an interpreted rule gets in place of a contiguous array."""
    return _view(array.dtype, array.shape, raw_bytes(array).data)


def plain_values(record: Any, without: tuple[str, ...] = ()) -> Any:
    """A view, or one of its fields, as dicts, lists and numbers."""
    if isinstance(record, Rows | memoryview):
        return [plain_values(record[k]) for k in range(len(record))]
    if isinstance(record, View):
        names = [name for name, field in vars(type(record)).items() if isinstance(field, property)]
        return {name: plain_values(getattr(record, name)) for name in names if name not in without}
    return record


def raw_bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    """The same memory as bytes. Copy records through this: NumPy's copy skips their padding."""
    return array.reshape(-1).view(np.uint8)


def _view(dtype: np.dtype[Any], shape: tuple[int, ...], raw: memoryview) -> Any:
    if not shape:
        return view_class(dtype)(raw)
    if len(shape) == 1 and not dtype.names:
        return raw.cast(dtype.char)  # type: ignore[arg-type]
    return Rows(raw, np.dtype((dtype, shape[1:])), shape[0])


@cache
def view_class(dtype: Any) -> type[View]:
    fields = {name: _field(*place) for name, place in dtype.fields.items()}
    return type(RECORDS[dtype][0].__name__ if dtype in RECORDS else "Record", (View,), {"__slots__": (), **fields})


def _field(dtype: np.dtype[Any], at: int) -> property:
    end, base, shape = at + dtype.itemsize, dtype.base, dtype.shape
    if dtype.names:
        nested = view_class(dtype)
        return property(lambda self: nested(self._raw[at:end]))
    if shape:
        return property(lambda self: _view(base, shape, self._raw[at:end]))
    codec = struct.Struct(dtype.char)
    return property(
        lambda self: codec.unpack_from(self._raw, at)[0],
        lambda self, value: codec.pack_into(self._raw, at, value),
    )
