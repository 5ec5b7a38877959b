"""A multilayer perceptron that skips zero inputs, which most are, and gives a row the same bits in any batch.

BLAS rounds a row's sums by its place in the matrix, so a policy on BLAS would play other games at another batch size.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from moondeck.engine.jit.arrays import first_item
from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.intrinsics import lowest, native
from moondeck.engine.jit.kernel import Kernel, compiler_is_on

BLOCK = 32  # outputs whose sums stay in registers
TILE = 32  # rows that use a block of weights while it is in the cache
Floats = NDArray[np.float32]


def _emit_add_products(context: Any, builder: Any, kinds: Any, *given: Any) -> Any:
    """Even and odd inputs have separate sums, so that neither waits for the other's addition."""
    totals, start, weights, used, values = (first_item(builder, given[k]) for k in range(5))
    vector, index = ir.VectorType(ir.FloatType(), BLOCK), ir.IntType(32)
    totals, start, weights = (builder.bitcast(each, vector.as_pointer()) for each in (totals, start, weights))
    kind = ir.FunctionType(vector, [vector] * 3)
    multiply_add = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{BLOCK}f32")
    sums = [cgutils.alloca_once_value(builder, each) for each in (builder.load(start, align=4), vector(None))]
    number = given[5].type
    with cgutils.for_range_slice(builder, number(0), given[5], number(2)) as (pair, _):
        for offset, total in enumerate(sums):
            k = builder.add(pair, number(offset))
            row = builder.load(builder.gep(weights, [builder.load(builder.gep(used, [k]))]), align=4)
            value = builder.insert_element(vector(None), builder.load(builder.gep(values, [k])), index(0))
            spread = builder.shuffle_vector(value, value, ir.VectorType(index, BLOCK)(None))
            builder.store(builder.call(multiply_add, [spread, row, builder.load(total)]), total)
    builder.store(builder.fadd(*map(builder.load, sums)), totals, align=4)


@native(types.void, _emit_add_products)
def _add_products(totals: Any, start: Any, weights: Any, used: Any, values: Any, count: int) -> None:
    """Set a block of totals to `start` plus the `used` rows of `weights`, each times its value. It is only compiled."""
    raise NotImplementedError


def _emit_signs(context: Any, builder: Any, kinds: Any, numbers: Any, positive: Any) -> Any:
    vector = ir.VectorType(ir.FloatType(), BLOCK)
    loaded = builder.load(builder.bitcast(first_item(builder, numbers), vector.as_pointer()), align=4)
    above, other = (builder.fcmp_ordered(test, loaded, vector(None)) for test in (">", "!="))
    return builder.zext(builder.bitcast(builder.select(positive, above, other), ir.IntType(BLOCK)), ir.IntType(64))


@native(types.int64, _emit_signs)
def _nonzero_bits(numbers: Any, positive: bool) -> int:
    """The set of those of the first BLOCK numbers that are not zero, or that are above it. It is only compiled."""
    raise NotImplementedError


@rule
def _list_inputs(row: Any, rectify: bool, used: Any, values: Any) -> int:
    """Write the row of weights and the value of the bias, of each input that counts, and of a zero to end a pair."""
    used[0], values[0], count, whole = 0, 1.0, 1, len(row) - len(row) % BLOCK
    for first in range(0, whole, BLOCK):
        bits = _nonzero_bits(row[first:], rectify)
        while bits:
            k, bits = first + lowest(bits), bits & (bits - 1)
            used[count], values[count], count = 1 + k, row[k], count + 1
    for k in range(whole, len(row)):  # only a first layer has such a rest
        used[count], values[count] = 1 + k, row[k]
        count += row[k] != 0
    used[count], values[count] = 0, 0.0
    return count


def _forward(rows: Any, extra: Any, extra_rows: Any, outputs: Any, net: Any, floats: Any, ints: Any) -> None:
    weights, shapes, zeros = net
    hidden, values, used, counts = floats[0], floats[1], ints[1:], ints[0]
    for first in range(0, len(rows), len(hidden)):
        size, at = min(len(hidden), len(rows) - first), 0
        for layer in range(len(shapes)):
            for i in range(size):
                inputs = hidden[i][: shapes[layer - 1, 0] * BLOCK] if layer else rows[first + i]
                counts[i] = _list_inputs(inputs, layer > 0, used[i], values[i])
            for column in range(0, shapes[layer, 0] * BLOCK, BLOCK):
                for i in range(size):
                    start = extra[extra_rows[first + i]][column:] if layer == 0 and len(extra) else zeros
                    _add_products(hidden[i][column:], start, weights[at:], used[i], values[i], counts[i])
                at += shapes[layer, 1]
        for i in range(size):
            for k in range(outputs.shape[1]):
                outputs[first + i, k] = hidden[i, k]


_KERNEL = Kernel(_forward, label="the policies' network", jit=True)
_NO_EXTRA = np.zeros((0, BLOCK), np.float32), np.zeros(0, np.intp)


class Perceptron:
    """Linear layers with a ReLU between each two."""

    def __init__(self, layers: Sequence[tuple[Floats, Floats]]) -> None:
        """Each layer is a weight, as [outputs, inputs], and a bias."""
        self._layers, self._inputs = layers, layers[0][0].shape[1]
        # For each block of outputs, a row for the bias and then one for each input.
        padded = [np.pad(np.column_stack([bias, weight]), ((0, -len(bias) % BLOCK), (0, 0))) for weight, bias in layers]
        blocks = [each.reshape(-1, BLOCK, each.shape[1]).transpose(0, 2, 1) for each in padded]
        weights = np.concatenate([each.reshape(-1, BLOCK) for each in blocks], dtype=np.float32)
        self._room = max(TILE, *(max(each.shape) + 2 for each in padded))
        shapes = np.array([each.shape[:2] for each in blocks])
        self._net = np.ascontiguousarray(weights), shapes, np.zeros(BLOCK, np.float32)

    def __call__(self, rows: Floats, extra: Floats | None = None, extra_rows: NDArray[np.intp] | None = None) -> Floats:
        """Row i of the first layer's outputs gains `extra[extra_rows[i]]`."""
        if rows.shape[1] != self._inputs:
            raise ValueError(f"this network reads {self._inputs} numbers of a row, not {rows.shape[1]}")
        if not compiler_is_on():
            return self._in_numpy(rows, 0 if extra is None else extra[extra_rows])
        if extra is not None and extra.shape[1] % BLOCK:
            extra = np.pad(extra, ((0, 0), (0, -extra.shape[1] % BLOCK)))
        outputs, tile = np.empty((len(rows), len(self._layers[-1][1])), np.float32), min(len(rows) + 1, TILE)
        scratch = np.empty((2, tile, self._room), np.float32), np.empty((1 + tile, self._room), np.int32)
        added = _NO_EXTRA if extra is None else (extra, extra_rows)
        _KERNEL.run(np.ascontiguousarray(rows, np.float32), *added, outputs, self._net, *scratch)
        return outputs

    def _in_numpy(self, rows: Floats, extra: Any) -> Floats:
        for k, (weight, bias) in enumerate(self._layers):
            rows = np.maximum(rows, 0) @ weight.T + bias if k else rows @ weight.T + bias + extra
        return rows
