"""Annotated classes as NumPy records: a dtype for compiled code, a checked view for Python."""

import inspect
import struct
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, ClassVar, Protocol, TypeVar, get_args, get_origin, overload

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
    """A fixed-length field, declared as Annotated[Array[X], length]."""

    @overload
    def __getitem__(self, i: int, /) -> T: ...
    @overload
    def __getitem__(self, i: slice, /) -> "Array[T]": ...
    def __setitem__(self, i: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...


class Record:
    """Subclasses declare fields by annotation. They are never instantiated: rules get views of arrays.

    A record may extend another, with more fields or longer arrays. The rules of that one then take it too.
    """

    dtype: ClassVar[np.dtype[Any]]
    hints: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        cls.hints = cls.hints | inspect.get_annotations(cls)
        cls.dtype = np.dtype([(name, dtype_of(hint)) for name, hint in cls.hints.items()], align=True)


def dtype_of(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        base, detail, *_ = get_args(hint)
        if get_origin(base) is Array:
            item = dtype_of(get_args(base)[0])
            return np.dtype((item.base, (detail, *item.shape)))
        return dtype_of(base if isinstance(detail, str) else detail)
    if issubclass(hint, Record):
        nested: type[Record] = hint
        return nested.dtype
    return np.dtype(np.int8 if issubclass(hint, IntEnum) else hint)


class View:
    """Python ints out, range-checked ints in, over the same bytes that compiled code uses.

    NumPy's own records would hand out int8 values, whose arithmetic overflows.
    """

    __slots__ = ("_raw",)

    def __init__(self, raw: memoryview) -> None:
        self._raw = raw


class Rows(View):
    """An array of records, or of arrays."""

    __slots__ = ("_item",)

    def __init__(self, raw: memoryview, item: np.dtype[Any]) -> None:
        self._raw, self._item = raw, item

    def __len__(self) -> int:
        return len(self._raw) // self._item.itemsize

    def __getitem__(self, i: int | slice) -> Any:
        size = self._item.itemsize
        if isinstance(i, slice):
            first, stop, _ = i.indices(len(self))
            return Rows(self._raw[first * size : stop * size], self._item)
        if not 0 <= i * size < len(self._raw):
            raise IndexError(f"index {i} is outside an array of {len(self)}")
        return _view(self._item.base, self._item.shape, self._raw[i * size : (i + 1) * size])


def view(array: NDArray[Any]) -> Any:
    """What an interpreted rule gets in place of a contiguous array."""
    return _view(array.dtype, array.shape, raw_bytes(array).data)


def raw_bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    """The same memory as bytes. Copy records through this: NumPy's copy skips their padding."""
    return array.reshape(-1).view(np.uint8)


def _view(dtype: np.dtype[Any], shape: tuple[int, ...], raw: memoryview) -> Any:
    if not shape:
        return view_class(dtype)(raw)
    if len(shape) == 1 and not dtype.names:
        return raw.cast(dtype.char)  # type: ignore[arg-type]
    return Rows(raw, np.dtype((dtype, shape[1:])))


@cache
def view_class(dtype: Any) -> type[View]:
    fields = {name: _field(*place) for name, place in dtype.fields.items()}
    return type("RecordView", (View,), {"__slots__": (), **fields})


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
