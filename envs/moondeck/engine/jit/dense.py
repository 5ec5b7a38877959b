"""A network's linear layer that skips zero inputs, which most are, and gives a row the same bits in any batch.

BLAS rounds a row's sums by its place in the matrix, so a policy on BLAS would play other games at another batch size.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.intrinsics import first_item, lowest, native
from moondeck.engine.jit.kernel import Kernel, compiler_is_on

BLOCK = 32  # outputs whose sums stay in registers
TILE = 64  # rows that use a block of weights while it is in the cache
Floats = NDArray[np.float32]


def _emit_add_products(context: Any, builder: Any, kinds: Any, *given: Any) -> Any:
    """Even and odd inputs have separate sums, so that neither waits for the other's addition."""
    totals, weights, used, values = (first_item(context, builder, [kinds[k]], given[k]) for k in range(4))
    vector, index = ir.VectorType(ir.FloatType(), BLOCK), ir.IntType(32)
    totals, weights = (builder.bitcast(each, vector.as_pointer()) for each in (totals, weights))
    kind = ir.FunctionType(vector, [vector] * 3)
    multiply_add = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{BLOCK}f32")
    sums = [cgutils.alloca_once_value(builder, each) for each in (builder.load(totals, align=4), vector(None))]
    number = given[4].type
    with cgutils.for_range_slice(builder, number(0), given[4], number(2)) as (pair, _):
        for offset, total in enumerate(sums):
            k = builder.add(pair, number(offset))
            row = builder.load(builder.gep(weights, [builder.load(builder.gep(used, [k]))]), align=4)
            value = builder.insert_element(vector(None), builder.load(builder.gep(values, [k])), index(0))
            spread = builder.shuffle_vector(value, value, ir.VectorType(index, BLOCK)(None))
            builder.store(builder.call(multiply_add, [spread, row, builder.load(total)]), total)
    builder.store(builder.fadd(*map(builder.load, sums)), totals, align=4)


@native(types.void, _emit_add_products)
def _add_products(totals: Any, weights: Any, used: Any, values: Any, count: int) -> None:
    """Add `count` rows of `weights`, each times its value. After an odd count comes a zero. It is only compiled."""
    raise NotImplementedError


def _emit_signs(context: Any, builder: Any, kinds: Any, numbers: Any, positive: Any) -> Any:
    vector = ir.VectorType(ir.FloatType(), BLOCK)
    loaded = builder.load(builder.bitcast(first_item(context, builder, kinds, numbers), vector.as_pointer()), align=4)
    above, other = (builder.fcmp_ordered(test, loaded, vector(None)) for test in (">", "!="))
    return builder.zext(builder.bitcast(builder.select(positive, above, other), ir.IntType(BLOCK)), ir.IntType(64))


@native(types.int64, _emit_signs)
def _nonzero_bits(numbers: Any, positive: bool) -> int:
    """The set of those of the first BLOCK numbers that are not zero, or that are above it. It is only compiled."""
    raise NotImplementedError


@rule
def _list_inputs(row: Any, read: Any, places: Any, rectify: bool, used: Any, values: Any) -> int:
    """Write the place and value of each input that counts. `read` has the set of inputs in each block of the row."""
    count = 0
    for block in range(len(read)):
        first, bits = block * BLOCK, read[block]
        if first + BLOCK <= len(row):
            bits &= _nonzero_bits(row[first:], rectify)
        while bits:
            k, bits = first + lowest(bits), bits & (bits - 1)
            used[count], values[count] = places[k], row[k]
            count += row[k] != 0
    used[count], values[count] = 0, 0.0
    return count


def _multiply(rows: Any, rectify: bool, layer: Any, totals: Any, used: Any, values: Any, counts: Any) -> None:
    read, places, blocks = layer
    for first in range(0, len(rows), TILE):
        size = min(TILE, len(rows) - first)
        for i in range(size):
            counts[i] = _list_inputs(rows[first + i], read, places, rectify, used[i], values[i])
        for block in range(len(blocks)):
            for i in range(size):
                _add_products(totals[first + i][block * BLOCK :], blocks[block], used[i], values[i], counts[i])


_KERNEL = Kernel(_multiply, label="the networks' layer", jit=True)


class Dense:
    """Its outputs are padded with zeros to whole blocks, which the next layer leaves out."""

    def __init__(self, weight: Floats, bias: Floats, columns: NDArray[np.intp] | None = None) -> None:
        """`weight` is [outputs, inputs], and `columns` are where the inputs lie in a row, if not at its start."""
        inputs, spare = weight.shape[1], -len(weight) % BLOCK
        padded = np.pad(weight.astype(np.float32), ((0, spare), (0, 0)))
        self._blocks = np.ascontiguousarray(padded.reshape(-1, BLOCK, inputs).transpose(0, 2, 1))
        self._columns = np.arange(inputs) if columns is None else columns
        self._least = int(self._columns.max()) + 1
        read, places = np.zeros(-(-self._least // BLOCK), np.int64), np.zeros(self._least, np.int32)
        np.bitwise_or.at(read, self._columns // BLOCK, 1 << self._columns % BLOCK)
        places[self._columns] = range(inputs)
        self._layer = read, places, self._blocks
        self.bias = np.pad(bias.astype(np.float32), (0, spare))

    def __call__(self, rows: Floats, rectify: bool = False, onto: Floats | None = None) -> Floats:
        """With `rectify` the rows, another layer's outputs, pass through a ReLU. `onto` is added to, in place."""
        if rows.shape[1] < self._least:
            raise ValueError(f"this layer reads {self._least} numbers of a row, not {rows.shape[1]}")
        totals = np.empty((len(rows), len(self.bias)), np.float32) if onto is None else onto
        np.add(0 if onto is None else onto, self.bias, out=totals)
        if not compiler_is_on():
            inputs = rows.take(self._columns, axis=1)
            totals += np.hstack(list((np.maximum(inputs, 0) if rectify else inputs) @ self._blocks))
            return totals
        shape = min(len(rows), TILE), len(self._columns) + 1
        scratch = np.empty(shape, np.int32), np.empty(shape, np.float32), np.empty(TILE, np.int64)
        _KERNEL.run(np.ascontiguousarray(rows, np.float32), rectify, self._layer, totals, *scratch)
        return totals
