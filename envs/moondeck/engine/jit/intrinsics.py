"""What rules can call that compiles straight to machine instructions: bit sets, memory and vectors."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from moondeck.engine.jit.arrays import WORD, extent, first_item
from moondeck.engine.jit.compiler import record_type
from moondeck.engine.records import Array, Record, View, view_class

F = TypeVar("F", bound=Callable[..., Any])
LANES = 32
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


def _emit_clear(context: Any, builder: Any, kinds: Any, target: Any) -> Any:
    cgutils.memset(builder, *extent(builder, kinds[0], target), 0)
    return context.get_dummy_value()


@native(types.void, _emit_clear)
def clear(target: Any) -> None:
    """Zero `target`, which is a record or an array.

    Example:
        >>> clear(s.deck)
    """
    raw = _bytes(target)
    raw[:] = bytes(len(raw))


@native(
    types.void,
    lambda _, builder, k, target, byte: cgutils.memset(
        builder, *extent(builder, k[0], target), builder.trunc(byte, ir.IntType(8))
    ),
)
def fill(target: Any, byte: int) -> None:
    """Set each byte of a record or an array. With -1, each integer becomes -1."""
    raw = _bytes(target)
    raw[:] = bytes([byte & 255]) * len(raw)


def _bytes(target: Any) -> Any:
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
    """Start loading some bytes of a record or an array into the processor's cache, which a batch is too large for.

    A processor waits once a few dozen cache lines are under way, so prefetch a large one in parts, with work between.
    """


def _emit_add_shares(context: Any, builder: Any, kinds: Any, totals: Any, shares: Any) -> Any:
    """LLVM does not vectorise the plain loop, which the deck-builders' observations run for every card."""
    vector = ir.VectorType(ir.FloatType(), kinds[1].nitems)
    into, source = (builder.bitcast(first_item(builder, array), vector.as_pointer()) for array in (totals, shares))
    added = builder.load(source, align=4)
    added.set_metadata("invariant.load", builder.module.add_metadata([]))  # so that a loop keeps its sums in registers
    sums, ones = builder.fadd(builder.load(into, align=4), added), vector([1.0] * vector.count)
    builder.store(builder.select(builder.fcmp_ordered("<", sums, ones), sums, ones), into, align=4)


@native(types.void, _emit_add_shares)
def add_shares(totals: Array[float], shares: Array[float]) -> None:
    """Add `shares`, a whole `F32` array of the tables, to `totals`, which is as long, and cut each sum off at 1.

    Example:
        >>> add_shares(o.powers, t.cards[face].powers)  # doctest: +SKIP
    """
    for k in range(len(shares)):
        totals[k] = min(totals[k] + shares[k], 1.0)


def _emit_copy(context: Any, builder: Any, kinds: Any, target: Any, at: Any, source: Any, start: Any, size: Any) -> Any:
    into, whole = builder.gep(first_item(builder, target), [at]), builder.gep(first_item(builder, source), [start])
    cgutils.raw_memcpy(builder, into, whole, size, 4)
    return context.get_dummy_value()


@native(types.void, _emit_copy)
def copy_floats(target: Any, at: int, source: Any, start: int, size: int) -> None:
    target[at : at + size] = source[start : start + size]


def record_cast(record: type[Record]) -> Callable[[Any], Any]:
    """Gives `as_record(floats)`: the same memory, as this record."""

    def emit(context: Any, builder: Any, kinds: Any, floats: Any) -> Any:
        return builder.bitcast(first_item(builder, floats), context.get_value_type(record_type(record.dtype)))

    @native(lambda floats: record_type(record.dtype)(floats), emit)
    def as_record(floats: Any) -> Any:
        return view_class(record.dtype)(_bytes(floats))

    return as_record


def _emit_equal(context: Any, builder: Any, kinds: Any, record: Any, first: Any, value: Any) -> Any:
    lane, vector = ir.IntType(16), ir.VectorType(ir.IntType(16), LANES)
    start = builder.gep(builder.bitcast(record, lane.as_pointer()), [first])
    one = builder.insert_element(vector(None), builder.trunc(value, lane), WORD(0))
    spread = builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), LANES)(None))
    equal = builder.icmp_signed("==", builder.load(builder.bitcast(start, vector.as_pointer()), align=2), spread)
    return builder.zext(builder.bitcast(equal, ir.IntType(LANES)), WORD)


@native(types.int64, _emit_equal)
def equal_lanes(record: Any, first: int, value: int) -> int:
    """Of a record of I16 alone: the set of those of its LANES numbers from the `first` on that are `value`."""
    return sum(1 << k for k, each in enumerate(_bytes(record).cast("h")[first : first + LANES]) if each == value)
