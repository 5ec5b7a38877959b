"""A multilayer perceptron that skips zero inputs, and gives a row the same bits in any batch.

BLAS rounds a row's sums by its place in the matrix, so a policy on BLAS would play other games at another batch size.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moondeck_agents.engine import ALONE, BLOCK, SCANNED, ThreadPool, compiler_is_on
from moondeck_agents.networks.layers import BACKWARD, FORWARD, TILE, Inputs, Layers
from moondeck_agents.networks.sparse import Floats, RowStore, SparseRows

Linear = tuple[Floats, Floats]  # a weight, as [outputs, inputs], and a bias
_NO_EXTRA = np.zeros((0, BLOCK), np.float32), np.zeros(0, np.intp)
# A row whose gradient is below this share of the mean is left out. Most are moves that the policy all but never makes,
# whose gradients may be subnormal numbers, which are a hundred times as slow.
NEGLIGIBLE = 1e-3
_LINE = 16  # floats in a cache line


class Trace(NamedTuple):
    """What a forward pass leaves for the backward one."""

    inputs: Inputs
    hidden: Floats


class Perceptron:
    """Linear layers with a ReLU between each two."""

    def __init__(self, layers: Sequence[Linear], pool: ThreadPool = ALONE) -> None:
        self.pool, shapes, first, first_transposed, column = pool, [], 0, 0, 0
        for k, (weight, _) in enumerate(layers):
            outputs, inputs = weight.shape
            shapes.append((inputs, outputs, _blocks(outputs), first, first_transposed, column * (k < len(layers) - 1)))
            first, column = first + _blocks(outputs) * (1 + inputs), column + _blocks(outputs) * BLOCK
            first_transposed += _blocks(inputs) * outputs * (k > 0)
        self._shapes, self._inputs, self._outputs = shapes, shapes[0][0], outputs
        self._is_single = len(layers) > 1 and outputs == 1
        self._hidden = column - _blocks(outputs) * BLOCK
        self._padded = 1 if self._is_single else _blocks(outputs) * BLOCK
        self._listed = TILE, 1 + BLOCK * max(each[2] for each in shapes) + SCANNED
        weights, transposed = _aligned(first, BLOCK), _aligned(first_transposed, BLOCK)
        weights[:], transposed[:] = 0, 0
        self._net = Layers(np.array(shapes, np.int64), weights, transposed, np.zeros(BLOCK, np.float32))
        self.load(layers)

    def __reduce__(self) -> tuple[Any, ...]:
        return Perceptron, (self._layers,)  # a copy of its arrays would not be aligned

    def load(self, layers: Sequence[Linear]) -> None:
        """Other weights of the same shapes."""
        self._layers, (_, weights, transposed, _) = layers, self._net
        for k, ((weight, bias), (inputs, outputs, _, at, across, _)) in enumerate(
            zip(layers, self._shapes, strict=True)
        ):
            for column in range(0, outputs, BLOCK):
                some = weight[column : column + BLOCK]
                weights[at, : len(some)], weights[at + 1 : at + 1 + inputs, : len(some)] = bias[column:][:BLOCK], some.T
                at += 1 + inputs
            for column in range(0, inputs if k else 0, BLOCK):
                some = weight[:, column : column + BLOCK]
                transposed[across : across + outputs, : some.shape[1]], across = some, across + outputs

    def __call__(
        self, rows: Floats | SparseRows, extra: Floats | None = None, extra_rows: NDArray[np.intp] | None = None
    ) -> Floats:
        """Row i of the first layer's outputs gains `extra[extra_rows[i]]`."""
        if (size := rows.size if isinstance(rows, SparseRows) else rows.shape[1]) != self._inputs:
            raise ValueError(f"this network reads {self._inputs} numbers of a row, not {size}")
        if not isinstance(rows, SparseRows):
            if not compiler_is_on():
                return self._in_numpy(rows, 0 if extra is None else extra[extra_rows])
            rows = RowStore().add(rows, self.pool)
        hidden = _aligned(self.pool.threads * TILE, self._hidden)
        return self._forward(_inputs(rows, extra, extra_rows), hidden, kept=False)

    def traced(
        self, rows: SparseRows, extra: Floats | None, extra_rows: NDArray[np.intp] | None
    ) -> tuple[Floats, Trace]:
        """As a call, for `gradients`. `extra_rows` never fall."""
        trace = Trace(_inputs(rows, extra, extra_rows), _aligned(len(rows), self._hidden))
        return self._forward(*trace, kept=True), trace

    def _forward(self, inputs: Inputs, hidden: Floats, kept: bool) -> Floats:
        outputs = _aligned(len(inputs.spans), self._padded)
        listed = np.empty((self.pool.threads, *self._listed), np.int32)
        self.pool.run(FORWARD, len(outputs), (self._net, inputs, hidden, kept, outputs, listed))
        return outputs[:, : self._outputs]

    def gradients(self, trace: Trace, of_outputs: Floats) -> tuple[list[Linear], Floats]:
        """Those of the layers, and of `extra`. Each thread sums its own rows, so their number changes the rounding."""
        (inputs, hidden), parts, chosen = trace, self.pool.threads, np.arange(len(of_outputs))
        if self._is_single:
            sizes = np.abs(of_outputs[:, 0])
            chosen = np.flatnonzero(~(sizes < NEGLIGIBLE * sizes.mean()))
            of_outputs = of_outputs[chosen]
        of_extra, bounds = np.zeros_like(inputs.extra), np.arange(parts + 1) * len(chosen) // parts
        if len(of_extra) and parts > 1:  # no two threads may add to one of its rows
            extra_rows = inputs.extra_rows[chosen]
            bounds[1:-1] = extra_rows.searchsorted(extra_rows[bounds[1:-1]])
        by_part, deltas = _aligned(parts, *self._net.weights.shape), _aligned(parts, TILE, self._hidden)
        given = self._net, inputs._replace(extra=of_extra), hidden, chosen, _widened(of_outputs, self._padded), bounds
        self.pool.run(BACKWARD, parts, (*given, by_part, deltas, np.empty((parts, *self._listed), np.int32)))
        for other in by_part[1:]:
            by_part[0] += other
        return [self._unpacked(by_part[0], k) for k in range(len(self._shapes))], of_extra[:, : self._shapes[0][1]]

    def _unpacked(self, packed: Floats, layer: int) -> Linear:
        inputs, outputs, blocks, at, _, _ = self._shapes[layer]
        if self._is_single and layer == len(self._shapes) - 1:
            return packed[at + 1 :].reshape(1, -1)[:, :inputs], packed[at, :1]
        own = packed[at : at + blocks * (1 + inputs)].reshape(blocks, 1 + inputs, BLOCK)
        return own[:, 1:].transpose(0, 2, 1).reshape(-1, inputs)[:outputs], own[:, 0].reshape(-1)[:outputs]

    def _in_numpy(self, rows: Floats, extra: Any) -> Floats:
        for k, (weight, bias) in enumerate(self._layers):
            rows = np.maximum(rows, 0) @ weight.T + bias if k else rows @ weight.T + bias + extra
        return rows


def _blocks(size: int) -> int:
    return -(-size // BLOCK)


def _aligned(*shape: int) -> Floats:
    """From the start of a cache line, or every vector would be loaded from two."""
    memory = np.empty(math.prod(shape) + _LINE, np.float32)
    return memory[-memory.ctypes.data // 4 % _LINE :][: math.prod(shape)].reshape(shape)


def _widened(rows: Floats, size: int) -> Floats:
    return np.ascontiguousarray(rows) if rows.shape[1] == size else np.pad(rows, ((0, 0), (0, size - rows.shape[1])))


def _inputs(rows: SparseRows, extra: Floats | None, extra_rows: NDArray[np.intp] | None) -> Inputs:
    added = _NO_EXTRA if extra is None else (_widened(extra, _blocks(extra.shape[1]) * BLOCK), extra_rows)
    return Inputs(rows.spans, rows.store.indices, rows.store.values, *added)
