"""What rules can call that compiles straight to machine instructions: bit sets and memory."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from moondeck.engine.jit.arrays import WORD, extent, first_item
from moondeck.engine.jit.compiler import emit_call, record_type, rule
from moondeck.engine.records import Record, View, view_class

F = TypeVar("F", bound=Callable[..., Any])
_CACHE_LINE = 64
_NOT_POISON = ir.Constant(ir.IntType(1), 0)


def native(result: Any, emit: Callable[..., Any]) -> Callable[[F], F]:
    """Compiled callers get `emit(context, builder, types, *values)`, with every integer widened to int64."""

    def signature(*args: Any) -> Any:
        return result(*(types.int64 if isinstance(kind, types.Integer) else kind for kind in args))

    def register(function: F) -> F:
        type_callable(function)(lambda _: wraps(function)(signature))
        lower_builtin(function, types.VarArg(types.Any))(
            lambda context, builder, sig, args: emit(context, builder, sig.args, *args)
        )
        return function

    return register


@native(types.int64, lambda _, builder, __, bits: builder.ctpop(bits))
def count(bits: int) -> int:
    """The size of the bit set `bits`. Sets use bits 0 to 62.

    Example:
        >>> count(0b1010)
        2
    """
    return bits.bit_count()


@native(types.int64, lambda _, builder, __, bits: builder.cttz(bits, _NOT_POISON))
def lowest(bits: int) -> int:
    """The smallest member of the bit set `bits`, or 64 if there is none.

    Example:
        >>> lowest(0b1010)
        1
    """
    return (bits & -bits).bit_length() - 1 if bits else 64


@native(types.int64, lambda _, builder, __, bits: builder.sub(bits.type(63), builder.ctlz(bits, _NOT_POISON)))
def highest(bits: int) -> int:
    """The largest member of the bit set `bits`, or -1 if there is none.

    Example:
        >>> highest(0b1010)
        3
    """
    return bits.bit_length() - 1


@rule
def _deposit_one_by_one(pattern: int, bits: int) -> int:
    found = 0
    while pattern and bits:
        found, pattern, bits = found | (bits & -bits) * (pattern & 1), pattern >> 1, bits & bits - 1
    return found


def _emit_deposit(context: Any, builder: Any, kinds: Any, pattern: Any, bits: Any) -> Any:
    _, processor, features = context.codegen().magic_tuple()
    if "+bmi2" not in features or processor in ("znver1", "znver2"):  # where the instruction is slower than the loop
        return emit_call(_deposit_one_by_one, context, builder, types.int64(*kinds), (pattern, bits))
    instruction = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(WORD, [WORD] * 2), "llvm.x86.bmi.pdep.64"
    )
    return builder.call(instruction, [pattern, bits])


@native(types.int64, _emit_deposit)
def deposit(pattern: int, bits: int) -> int:
    """Those members of the bit set `bits` whose places in it, from the lowest, are in the bit set `pattern`.

    Example:
        >>> bin(deposit(1 << 2, 0b11010)), bin(deposit((1 << 2) - 1, 0b11010))  # the third, and the lowest two
        ('0b10000', '0b1010')
    """
    return _deposit_one_by_one(pattern, bits)


def _emit_clear(context: Any, builder: Any, kinds: Any, target: Any) -> Any:
    cgutils.memset(builder, *extent(builder, kinds[0], target), 0)
    return context.get_dummy_value()


@native(types.void, _emit_clear)
def clear(target: Any) -> None:
    """Zero `target`, which is a record or an array.

    Example:
        >>> clear(s.deck)
    """
    raw = bytes_of(target)
    raw[:] = bytes(len(raw))


@native(
    types.void,
    lambda _, builder, k, target, byte: cgutils.memset(
        builder, *extent(builder, k[0], target), builder.trunc(byte, ir.IntType(8))
    ),
)
def fill(target: Any, byte: int) -> None:
    """Set each byte of a record or an array. With -1, each integer becomes -1."""
    raw = bytes_of(target)
    raw[:] = bytes([byte & 255]) * len(raw)


def bytes_of(target: Any) -> Any:
    return target._raw if isinstance(target, View) else target.cast("B")


def _emit_prefetch(context: Any, builder: Any, kinds: Any, target: Any, first: Any, size: Any) -> Any:
    number = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
    instruction = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    start, _ = extent(builder, kinds[0], target)
    with cgutils.for_range_slice(builder, first, builder.add(first, size), size.type(_CACHE_LINE)) as (offset, _):
        reading, second_level, data = number(0), number(2), number(1)
        builder.call(instruction, [builder.gep(start, [offset]), reading, second_level, data])


@native(types.void, _emit_prefetch)
def prefetch(target: Any, first: int, size: int) -> None:
    """Start loading `size` bytes of the record or array `target`, from byte `first`, into the processor's cache.

    A processor waits once a few dozen cache lines are under way, so prefetch a large one in parts, with work between.

    Example:
        >>> prefetch(s.deck, 0, 52)
    """


def _emit_copy(context: Any, builder: Any, kinds: Any, target: Any, source: Any) -> Any:
    (into, room), (whole, size) = extent(builder, kinds[0], target), extent(builder, kinds[1], source)
    require(context, builder, builder.icmp_signed("==", room, size), "copy takes two of one size")
    cgutils.raw_memmove(builder, into, whole, size, 1)
    return context.get_dummy_value()


@native(types.void, _emit_copy)
def copy(target: Any, source: Any) -> None:
    """Make the record or array `target` equal to `source`, which is of the same type and size.

    Example:
        >>> copy(row.traits, t.cards[face].traits)  # doctest: +SKIP
    """
    bytes_of(target)[:] = bytes_of(source)


def require(context: Any, builder: Any, holds: Any, complaint: str) -> None:
    """Of the sizes of fields, this is decided when compiling, and so costs nothing."""
    with cgutils.if_unlikely(builder, builder.not_(holds)):
        context.call_conv.return_user_exc(builder, ValueError, (complaint,))


def _emit_copy_floats(
    context: Any, builder: Any, kinds: Any, target: Any, at: Any, source: Any, start: Any, size: Any
) -> Any:
    into, whole = builder.gep(first_item(builder, target), [at]), builder.gep(first_item(builder, source), [start])
    cgutils.raw_memcpy(builder, into, whole, size, 4)
    return context.get_dummy_value()


@native(types.void, _emit_copy_floats)
def copy_floats(target: Any, at: int, source: Any, start: int, size: int) -> None:
    target[at : at + size] = source[start : start + size]


def record_cast(record: type[Record]) -> Callable[[Any], Any]:
    """Gives `as_record(floats)`: the same memory, as this record."""

    def emit(context: Any, builder: Any, kinds: Any, floats: Any) -> Any:
        return builder.bitcast(first_item(builder, floats), context.get_value_type(record_type(record.dtype)))

    @native(lambda floats: record_type(record.dtype)(floats), emit)
    def as_record(floats: Any) -> Any:
        return view_class(record.dtype)(bytes_of(floats))

    return as_record
