"""What rules can call that compiles straight to machine instructions: bit sets, memory, vectors and atomics."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from moondeck.engine.records import Array, View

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


def _extent(context: Any, builder: Any, kind: Any, target: Any) -> tuple[Any, Any]:
    """The first byte of a record or a contiguous array, and its size."""
    if isinstance(kind, types.Record):
        return builder.bitcast(target, cgutils.voidptr_t), context.get_constant(types.intp, kind.size)
    array = context.make_array(kind)(context, builder, target)
    return builder.bitcast(array.data, cgutils.voidptr_t), builder.mul(array.nitems, array.itemsize)


def _emit_clear(context: Any, builder: Any, kinds: Any, target: Any) -> Any:
    cgutils.memset(builder, *_extent(context, builder, kinds[0], target), 0)
    return context.get_dummy_value()


@native(types.void, _emit_clear)
def clear(target: Any) -> None:
    """Zero `target`, which is a record or an array.

    Example:
        >>> clear(s.deck)
    """
    raw = target._raw if isinstance(target, View) else target.cast("B")
    raw[:] = bytes(len(raw))


def _emit_prefetch(context: Any, builder: Any, kinds: Any, target: Any, first: Any, size: Any) -> Any:
    number = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
    instruction = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    start, _ = _extent(context, builder, kinds[0], target)
    with cgutils.for_range_slice(builder, first, builder.add(first, size), size.type(_CACHE_LINE)) as (offset, _):
        reading, second_level, data = number(0), number(2), number(1)
        builder.call(instruction, [builder.gep(start, [offset]), reading, second_level, data])


@native(types.void, _emit_prefetch)
def prefetch(target: Any, first: int, size: int) -> None:
    """Start loading some bytes of a record or an array into the processor's cache, which a batch is too large for.

    A processor waits once a few dozen cache lines are under way, so prefetch a large one in parts, with work between.
    """


def first_item(context: Any, builder: Any, kinds: Any, cell: Any) -> Any:
    return context.make_array(kinds[0])(context, builder, cell).data


def _emit_add_shares(context: Any, builder: Any, kinds: Any, totals: Any, shares: Any) -> Any:
    """LLVM does not vectorise the plain loop, which the deck-builders' observations run for every card."""
    vector = ir.VectorType(ir.FloatType(), kinds[1].nitems)
    into, source = (
        builder.bitcast(first_item(context, builder, [kind], array), vector.as_pointer())
        for kind, array in zip(kinds, (totals, shares), strict=True)
    )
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


# Interpreted batches run on one thread, so the Python bodies below need not be atomic.


@native(types.int64, lambda c, builder, k, cell: builder.load_atomic(first_item(c, builder, k, cell), "acquire", 8))
def atomic_read(cell: Array[int]) -> int:
    """The first item of an int64 array, as other threads last left it."""
    return cell[0]


@native(
    types.int64, lambda c, builder, k, cell, n: builder.atomic_rmw("add", first_item(c, builder, k, cell), n, "acq_rel")
)
def atomic_add(cell: Array[int], amount: int) -> int:
    """Add to the first item, and return what it was."""
    cell[0] += amount
    return cell[0] - amount


@native(
    types.int64,
    lambda c, builder, k, cell, n: builder.atomic_rmw("xchg", first_item(c, builder, k, cell), n, "acq_rel"),
)
def atomic_swap(cell: Array[int], value: int) -> int:
    """Replace the first item, and return what it was."""
    before, cell[0] = cell[0], value
    return before
