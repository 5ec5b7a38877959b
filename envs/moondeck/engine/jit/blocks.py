"""Vector code for a network's layers, on blocks of floats that stay in registers. None of it runs interpreted.

An argument that is "a block" is an array of float32, of which the first BLOCK items count.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from moondeck.engine.jit.arrays import WORD, first_item
from moondeck.engine.jit.intrinsics import native

BLOCK = 64
SCANNED = 8  # numbers that `list_nonzero` takes at once
_FLOAT, _INDEX, _BYTE = ir.FloatType(), ir.IntType(32), ir.IntType(8)
_BLOCK = ir.VectorType(_FLOAT, BLOCK)
_ITEMS = 2  # in Numba's struct for an array
# For each set of SCANNED bits, its members.
_MEMBERS = b"".join(bytes(k for k in range(8) if bits >> k & 1).ljust(SCANNED, b"\0") for bits in range(256))


def _at(builder: Any, array: Any, kind: Any = _BLOCK, first: Any = None) -> Any:
    start = first_item(builder, array)
    return builder.bitcast(start if first is None else builder.gep(start, [first]), kind.as_pointer())


def _load(builder: Any, block: Any) -> Any:
    return builder.load(_at(builder, block), align=4)


def _spread(builder: Any, value: Any, count: int = BLOCK) -> Any:
    one = builder.insert_element(ir.VectorType(value.type, count)(None), value, _INDEX(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INDEX, count)(None))


def _multiply_add(builder: Any, *terms: Any) -> Any:
    kind = ir.FunctionType(_BLOCK, [_BLOCK] * 3)
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{BLOCK}f32"), terms)


def _where_positive(builder: Any, gate: Any, vector: Any) -> Any:
    """A NaN counts as positive, so that it is not lost."""
    return builder.select(builder.fcmp_unordered(">", gate, _BLOCK(None)), vector, _BLOCK(None))


def _for_each_input(builder: Any, rows: Any, indices: Any, values: Any, listed: Any, body: Callable[..., None]) -> None:
    """Calls `body(row, value)`. `listed` is a constant wherever this is compiled, so choosing by it costs nothing."""
    with cgutils.for_range(builder, builder.extract_value(indices, _ITEMS)) as loop:
        index = builder.zext(builder.load(builder.gep(first_item(builder, indices), [loop.index])), WORD)
        value = builder.load(builder.gep(first_item(builder, values), [builder.select(listed, loop.index, index)]))
        body(builder.gep(_at(builder, rows), [index]), _spread(builder, value))


def _emit_add_products(context: Any, builder: Any, kinds: Any, totals: Any, one: Any, other: Any, *inputs: Any) -> Any:
    sums = cgutils.alloca_once(builder, _BLOCK)
    builder.store(builder.fadd(_load(builder, one), _load(builder, other)), sums)

    def add(row: Any, value: Any) -> None:
        builder.store(_multiply_add(builder, value, builder.load(row, align=4), builder.load(sums)), sums)

    rows, indices, values, listed = inputs
    _for_each_input(builder, rows, indices, values, listed, add)
    builder.store(builder.load(sums), _at(builder, totals), align=4)


@native(types.void, _emit_add_products)
def add_products(totals: Any, one: Any, other: Any, rows: Any, indices: Any, values: Any, listed: bool) -> None:
    """Set the block `totals` to two blocks plus the `rows` at these indices, each times its value.

    The values are `listed` beside the indices, or else are found at them.
    """
    raise NotImplementedError


def _emit_add_outer(context: Any, builder: Any, kinds: Any, block: Any, *inputs: Any) -> Any:
    vector = _load(builder, block)

    def add(row: Any, value: Any) -> None:
        builder.store(_multiply_add(builder, value, vector, builder.load(row, align=4)), row, align=4)

    rows, indices, values, listed = inputs
    _for_each_input(builder, rows, indices, values, listed, add)


@native(types.void, _emit_add_outer)
def add_outer(block: Any, rows: Any, indices: Any, values: Any, listed: bool) -> None:
    """To each of the `rows` at these indices, add the block times its value, which is as in `add_products`."""
    raise NotImplementedError


def _emit_add_block(context: Any, builder: Any, kinds: Any, totals: Any, block: Any) -> Any:
    builder.store(builder.fadd(_load(builder, totals), _load(builder, block)), _at(builder, totals), align=4)


@native(types.void, _emit_add_block)
def add_block(totals: Any, block: Any) -> None:
    raise NotImplementedError


def _emit_gated(context: Any, builder: Any, kinds: Any, target: Any, block: Any, factor: Any, gate: Any) -> Any:
    factor = _spread(builder, context.cast(builder, factor, kinds[2], types.float32))
    scaled = builder.fmul(_load(builder, block), factor)
    builder.store(_where_positive(builder, _load(builder, gate), scaled), _at(builder, target), align=4)


@native(types.void, _emit_gated)
def gated(target: Any, block: Any, factor: float, gate: Any) -> None:
    """Set the block `target` to `block` times `factor` where the block `gate` is above zero, and elsewhere to zero."""
    raise NotImplementedError


def _emit_rectified_dot(context: Any, builder: Any, kinds: Any, block: Any, weights: Any) -> Any:
    units = _load(builder, block)
    sums = builder.fmul(_where_positive(builder, units, units), _load(builder, weights))
    while (half := sums.type.count // 2) > 0:
        lanes = (ir.VectorType(_INDEX, half)([*range(first, first + half)]) for first in (0, half))
        sums = builder.fadd(*(builder.shuffle_vector(sums, sums, each) for each in lanes))
    return builder.extract_element(sums, _INDEX(0))


@native(types.float32, _emit_rectified_dot)
def rectified_dot(block: Any, weights: Any) -> float:
    """The dot product of two blocks, the first after a ReLU."""
    raise NotImplementedError


def _emit_list_nonzero(context: Any, builder: Any, kinds: Any, numbers: Any, positive: Any, indices: Any) -> Any:
    if not (table := builder.module.globals.get("members")):
        table = cgutils.global_constant(builder, "members", cgutils.make_bytearray(_MEMBERS))
        table.unnamed_addr, table.align = True, SCANNED
    floats, places, members = (ir.VectorType(item, SCANNED) for item in (_FLOAT, _INDEX, _BYTE))
    size, found = builder.extract_value(numbers, _ITEMS), cgutils.alloca_once(builder, WORD)
    whole = builder.and_(size, WORD(-SCANNED))
    builder.store(WORD(0), found)

    def scan(first: Any, wanted: Any) -> None:
        loaded = builder.load(_at(builder, numbers, floats, first), align=4)
        above, other = (builder.fcmp_unordered(test, loaded, floats(None)) for test in (">", "!="))
        bits = builder.and_(builder.zext(builder.bitcast(builder.select(positive, above, other), _BYTE), WORD), wanted)
        listed = builder.load(builder.gep(builder.bitcast(table, members.as_pointer()), [bits]), align=SCANNED)
        listed = builder.add(builder.zext(listed, places), _spread(builder, builder.trunc(first, _INDEX), SCANNED))
        builder.store(listed, _at(builder, indices, places, count := builder.load(found)), align=4)
        builder.store(builder.add(count, builder.ctpop(bits)), found)

    with cgutils.for_range_slice(builder, WORD(0), whole, WORD(SCANNED)) as (first, _):
        scan(first, WORD(-1))
    with builder.if_then(builder.icmp_signed("!=", size, whole)):  # the last ones, with some that have been scanned
        first = builder.sub(size, WORD(SCANNED))
        scan(first, builder.shl(WORD(-1), builder.sub(whole, first)))
    return builder.load(found)


@native(types.int64, _emit_list_nonzero)
def list_nonzero(numbers: Any, positive: bool, indices: Any) -> int:
    """Write the indices of the numbers that are not zero, or that are above it, and return their count.

    There are at least SCANNED numbers, and the int32 `indices` have room for SCANNED more than that.
    """
    raise NotImplementedError
