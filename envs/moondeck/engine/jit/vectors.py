"""What rules can call to work on many numbers with each instruction. LLVM does not find these in the plain loops."""

import inspect
import struct
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from moondeck.engine.jit.arrays import WORD, extent, first_item
from moondeck.engine.jit.intrinsics import bytes_of, native, require
from moondeck.engine.records import Array

LANES = 32
_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_LONGEST_TABLE = 256
_F32 = struct.Struct("f")


def _loaded(builder: Any, pointer: Any, item: Any, count: int) -> Any:
    return builder.load(builder.bitcast(pointer, ir.VectorType(item, count).as_pointer()), align=1)


def _store(builder: Any, vector: Any, pointer: Any) -> None:
    builder.store(vector, builder.bitcast(pointer, vector.type.as_pointer()), align=4)


def _spread(builder: Any, value: Any, count: int) -> Any:
    one = builder.insert_element(ir.VectorType(value.type, count)(None), value, _INDEX(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INDEX, count)(None))


def _at_most_1(builder: Any, vector: Any) -> Any:
    ones = vector.type([1.0] * vector.type.count)
    return builder.select(builder.fcmp_ordered("<", vector, ones), vector, ones)


def _floats(builder: Any, kind: Any, target: Any) -> tuple[Any, Any]:
    """The first of a record or an array of floats, and their number."""
    start, size = extent(builder, kind, target)
    return builder.bitcast(start, _FLOAT.as_pointer()), builder.udiv(size, WORD(4))


def part(amount: float, whole: float) -> float:
    """`amount` / `whole`, cut off at 0 and at 1, as an F32 holds it. With a constant `whole` it needs no division.

    Example:
        >>> part(1, 4), part(9, 4)
        (0.25, 1.0)
    """
    share: float = _F32.unpack(_F32.pack(min(max(amount * (1 / whole), 0.0), 1.0)))[0]
    return share


def _part_signature(amount: Any, whole: Any) -> Any:
    """A whole number's share of a small constant is looked up."""
    small = isinstance(whole, types.IntegerLiteral) and 0 < whole.literal_value <= _LONGEST_TABLE
    if small and not isinstance(amount, types.Float):
        return types.float64(amount if amount == types.int8 else types.int64, whole)
    return types.float64(types.float64, types.float64)


def _looked_up(builder: Any, amount: Any, whole: int) -> Any:
    """An I8 has an entry for each of its values, and so need not be cut off first."""
    if amount.type == WORD:
        amounts = [*range(whole + 1)]
        amount = builder.select(builder.icmp_signed("<", amount, WORD(whole)), amount, WORD(whole))
        index = builder.select(builder.icmp_signed(">", amount, WORD(0)), amount, WORD(0))
    else:
        amounts, index = [*range(128), *range(-128, 0)], builder.zext(amount, WORD)
    if not (table := builder.module.globals.get(name := f"shares.{whole}.{amount.type}")):
        shares = bytearray(b"".join(_F32.pack(part(each, whole)) for each in amounts))
        table = cgutils.global_constant(builder, name, cgutils.make_bytearray(shares))
        table.unnamed_addr, table.align = True, 4
    return builder.load(builder.gep(builder.bitcast(table, _FLOAT.as_pointer()), [index]))


def _emit_part(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    amount, whole = args
    if sig.args[0] != types.float64:
        return builder.fpext(_looked_up(builder, amount, sig.args[1].literal_value), ir.DoubleType())
    zero, one = whole.type(0), whole.type(1)
    with cgutils.if_unlikely(builder, builder.fcmp_ordered("==", whole, zero)):
        context.call_conv.return_user_exc(builder, ZeroDivisionError, ("division by zero",))
    share = builder.fmul(amount, builder.fdiv(one, whole))
    share = builder.select(builder.fcmp_ordered(">", zero, share), zero, share)
    share = builder.select(builder.fcmp_ordered("<", one, share), one, share)
    return builder.fpext(builder.fptrunc(share, _FLOAT), ir.DoubleType())


@infer_global(part)
class _PartTyping(AbstractTemplate):  # type: ignore[misc]
    prefer_literal = True

    def generic(self, args: Any, named: Any) -> Any:
        return _part_signature(**dict(zip(("amount", "whole"), args, strict=False)), **named).replace(
            pysig=inspect.signature(part)
        )


lower_builtin(part, types.Any, types.Any)(_emit_part)


def _emit_add_shares(context: Any, builder: Any, kinds: Any, totals: Any, shares: Any) -> Any:
    into, added = first_item(builder, totals), _loaded(builder, first_item(builder, shares), _FLOAT, kinds[1].nitems)
    added.set_metadata("invariant.load", builder.module.add_metadata([]))  # so that a loop keeps its sums in registers
    _store(builder, _at_most_1(builder, builder.fadd(_loaded(builder, into, _FLOAT, kinds[1].nitems), added)), into)


@native(types.void, _emit_add_shares)
def add_shares(totals: Array[float], shares: Array[float]) -> None:
    """Add `shares`, a whole `F32` array of the tables, to `totals`, which is as long, and cut each sum off at 1.

    Example:
        >>> add_shares(o.powers, t.cards[face].powers)  # doctest: +SKIP
    """
    for k in range(len(shares)):
        totals[k] = min(totals[k] + shares[k], 1.0)


def _emit_write_flags(context: Any, builder: Any, kinds: Any, out: Any, bits: Any) -> Any:
    (start, count), done = _floats(builder, kinds[0], out), WORD(0)
    require(context, builder, builder.icmp_signed("<", count, WORD(64)), "a bit set has at most 63 members")
    for width in (16, 8, 4, 1):
        stop, vector = builder.and_(count, WORD(-width)), ir.VectorType(_FLOAT, width)
        with cgutils.for_range_slice(builder, done, stop, WORD(width)) as (first, _):
            some = _spread(builder, builder.trunc(builder.lshr(bits, first), _INDEX), width)
            is_set = builder.icmp_signed(
                "!=", builder.and_(some, some.type([1 << k for k in range(width)])), some.type(None)
            )
            _store(builder, builder.select(is_set, vector([1.0] * width), vector(None)), builder.gep(start, [first]))
        done = stop


@native(types.void, _emit_write_flags)
def write_flags(out: Any, bits: int) -> None:
    """Fill `out`, an array or a record of up to 63 `F32`, with 1 for each member of the bit set `bits`, and else 0.

    Example:
        >>> write_flags(o.hand, s.hands[seat])  # doctest: +SKIP
    """
    floats = bytes_of(out).cast("f")
    if len(floats) > 63:
        raise ValueError("a bit set has at most 63 members")
    floats[:] = (bits >> np.arange(len(floats)) & 1).astype(np.float32).data


def _emit_write_overlaps(context: Any, builder: Any, kinds: Any, out: Any, bits: Any, sets: Any, whole: Any) -> Any:
    (start, room), count = _floats(builder, kinds[0], out), len(kinds[2])
    require(
        context, builder, builder.icmp_signed("==", room, WORD(count)), "write_overlaps needs a set for each number"
    )
    whole = builder.select(builder.icmp_signed(">", whole, WORD(1)), whole, WORD(1))
    members = [context.cast(builder, builder.extract_value(sets, k), kinds[2][k], types.int64) for k in range(count)]
    for first in range(0, count, 8):
        width = 4 if count - first <= 4 else 8
        words, floats = ir.VectorType(WORD, width)(None), ir.VectorType(_FLOAT, width)
        for k, each in enumerate(some := members[first : first + width]):
            words = builder.insert_element(words, each, _INDEX(k))
        kind = ir.FunctionType(words.type, [words.type])
        count_bits = cgutils.get_or_insert_function(builder.module, kind, f"llvm.ctpop.v{width}i64")
        counts = builder.call(count_bits, [builder.and_(words, _spread(builder, bits, width))])
        counts = builder.sitofp(builder.trunc(counts, ir.VectorType(_INDEX, width)), floats)
        shares = _at_most_1(builder, builder.fdiv(counts, _spread(builder, builder.sitofp(whole, _FLOAT), width)))
        used = ir.VectorType(_INDEX, len(some))([*range(len(some))])
        _store(builder, builder.shuffle_vector(shares, shares, used), builder.gep(start, [WORD(first)]))


@native(types.void, _emit_write_overlaps)
def write_overlaps(out: Any, bits: int, sets: tuple[int, ...], whole: int) -> None:
    """Fill `out`, an array or a record of `F32`, with how many of the bit set `bits` are in each of the tuple `sets`.

    Each count is divided by `whole`, or by 1 if that is 0, and cut off at 1.

    Example:
        >>> write_overlaps(o.suits, s.hands[seat], (SPADES, HEARTS, DIAMONDS, CLUBS), 13)  # doctest: +SKIP
    """
    floats = bytes_of(out).cast("f")
    if len(floats) != len(sets):
        raise ValueError("write_overlaps needs a set for each number")
    for k, members in enumerate(sets):
        floats[k] = min((bits & members).bit_count() / max(whole, 1), 1.0)


def _equal(builder: Any, start: Any, item: Any, count: int, value: Any) -> Any:
    equal = builder.icmp_signed(
        "==", _loaded(builder, start, item, count), _spread(builder, builder.trunc(value, item), count)
    )
    return builder.zext(builder.bitcast(equal, ir.IntType(count)), WORD)


def _emit_matching(context: Any, builder: Any, kinds: Any, numbers: Any, value: Any) -> Any:
    if not isinstance(kinds[0], types.NestedArray) or kinds[0].dtype != types.int8 or kinds[0].nitems > 63:
        raise TypeError("matching takes a whole field that is an array of up to 63 I8")
    start, count, byte = first_item(builder, numbers), kinds[0].nitems, ir.IntType(8)
    width = 1 << count.bit_length() - 1  # two loads that overlap, so that neither passes the end
    low, high = (_equal(builder, builder.gep(start, [WORD(at)]), byte, width, value) for at in (0, count - width))
    fits = builder.icmp_signed("==", builder.sext(builder.trunc(value, byte), WORD), value)
    return builder.select(fits, builder.or_(low, builder.shl(high, WORD(count - width))), WORD(0))


@native(types.int64, _emit_matching)
def matching(numbers: Array[int], value: int) -> int:
    """The bit set of the places at which `numbers`, a whole field of up to 63 `I8`, holds `value`.

    Example:
        >>> bin(matching([7, 3, 7], 7))
        '0b101'
    """
    return sum(1 << k for k, each in enumerate(numbers) if each == value)


def _emit_equal_lanes(context: Any, builder: Any, kinds: Any, record: Any, first: Any, value: Any) -> Any:
    lane = ir.IntType(16)
    return _equal(builder, builder.gep(builder.bitcast(record, lane.as_pointer()), [first]), lane, LANES, value)


@native(types.int64, _emit_equal_lanes)
def equal_lanes(record: Any, first: int, value: int) -> int:
    """Of a record of I16 alone: the set of those of its LANES numbers from the `first` on that are `value`."""
    return sum(1 << k for k, each in enumerate(bytes_of(record).cast("h")[first : first + LANES]) if each == value)
