"""Contiguous arrays in LLVM code, and bundles of them.

Numba's own code for an array is general, and ten times as long as these need. Compiling takes time by the instruction.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numba as nb
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, lower_getattr_generic, models, register_model, unbox

WORD = ir.IntType(64)
_ITEMS, _ITEM_SIZE, _DATA, _SHAPE, _STRIDES = range(2, 7)  # in Numba's struct for an array
_MAX_AXES = 3


def array_at(context: Any, builder: Any, kind: Any, data: Any, shape: Sequence[Any]) -> Any:
    """The array of this type that starts at `data`. Each length in `shape` is an int, or an LLVM value."""
    struct, size = context.get_value_type(kind), context.get_abi_sizeof(context.get_data_type(kind.dtype))
    data = builder.bitcast(data, struct.elements[_DATA])
    if isinstance(kind, types.NestedArray):
        nothing = [each(None) for each in struct.elements[:_ITEMS]]
        fixed = struct([*nothing, kind.nitems, size, data.type(None), kind.shape, kind.strides])
        return builder.insert_value(fixed, data, _DATA)
    array, items = builder.insert_value(struct(None), data, _DATA), WORD(1)
    for axis in reversed(range(len(shape))):
        length = WORD(shape[axis]) if isinstance(shape[axis], int) else shape[axis]
        array = builder.insert_value(array, length, [_SHAPE, axis])
        array = builder.insert_value(array, builder.mul(items, WORD(size)), [_STRIDES, axis])
        items = builder.mul(items, length)
    return builder.insert_value(builder.insert_value(array, items, _ITEMS), WORD(size), _ITEM_SIZE)


def first_item(builder: Any, array: Any) -> Any:
    return builder.extract_value(array, _DATA)


def extent(builder: Any, kind: Any, target: Any) -> tuple[Any, Any]:
    """The first byte of a record or an array, and its size."""
    if isinstance(kind, types.Record):
        return builder.bitcast(target, cgutils.voidptr_t), WORD(kind.size)
    size = builder.mul(builder.extract_value(target, _ITEMS), builder.extract_value(target, _ITEM_SIZE))
    return builder.bitcast(first_item(builder, target), cgutils.voidptr_t), size


def item_at(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> tuple[Any, list[Any]]:
    """Where an item or a row starts, and the row's shape. The index never counts from the end."""
    nested = isinstance(kind, types.NestedArray)
    shape = [kind.shape[k] if nested else builder.extract_value(array, [_SHAPE, k]) for k in range(1, kind.ndim)]
    if context.enable_boundscheck:
        with cgutils.if_unlikely(
            builder, builder.icmp_unsigned(">=", index, builder.extract_value(array, [_SHAPE, 0]))
        ):
            context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    for length in [WORD(math.prod(shape))] if nested and shape else shape:
        index = builder.mul(index, length)
    return builder.gep(first_item(builder, array), [index]), shape


class Bundle:
    """A named tuple of contiguous arrays, which compiled code gets as one pointer, to a table of where they are."""

    def __init__(self, arrays: Any) -> None:
        self.arrays, self._table = arrays, np.zeros((len(arrays), 1 + _MAX_AXES), np.int64)
        for row, array in zip(self._table, arrays, strict=True):
            row[: 1 + array.ndim] = array.ctypes.data, *array.shape
        self.address = self._table.ctypes.data

    @cached_property
    def _numba_type_(self) -> Any:
        return _BundleType(tuple(zip(self.arrays._fields, map(nb.typeof, self.arrays), strict=True)))


class _BundleType(types.Type):  # type: ignore[misc]
    def __init__(self, members: tuple[tuple[str, Any], ...]) -> None:
        self.members = dict(members)
        super().__init__(f"Bundle({', '.join(f'{name}: {kind}' for name, kind in members)})")

    @property
    def mangling_args(self) -> tuple[str, tuple[int]]:
        return "Bundle", (self._code,)


@register_model(_BundleType)
class _BundleModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, WORD.as_pointer())


@infer_getattr
class _BundleMembers(AttributeTemplate):  # type: ignore[misc]
    key = _BundleType

    def generic_resolve(self, kind: Any, name: str) -> Any:
        return kind.members.get(name)


def _member(context: Any, builder: Any, kind: Any, table: Any, name: str) -> Any:
    first, member = list(kind.members).index(name) * (1 + _MAX_AXES), kind.members[name]
    data, *shape = words = [builder.load(builder.gep(table, [WORD(first + k)])) for k in range(1 + member.ndim)]
    for word in words:
        word.set_metadata("invariant.load", builder.module.add_metadata([]))
    return array_at(context, builder, member, builder.inttoptr(data, cgutils.voidptr_t), shape)


def _unboxed(kind: Any, bundle: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(bundle, "address")
    table = c.builder.bitcast(c.pyapi.long_as_voidptr(address), WORD.as_pointer())
    c.pyapi.decref(address)
    return NativeValue(table)


lower_getattr_generic(_BundleType)(_member)
unbox(_BundleType)(_unboxed)
