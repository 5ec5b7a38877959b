"""The compiled passes of a `Perceptron`, forward and back. Every layer skips those of its inputs that are zero.

A layer's outputs are padded to whole blocks. For each block, `weights` has a row of biases and then a row for each
input. So have its gradients. In `transposed` it has, for each block of inputs, a row for each output.
"""

from typing import Any, NamedTuple

from moondeck.authoring import clear, rule
from moondeck_agents.engine import (
    BLOCK,
    ROWS_PER_CLAIM,
    Kernel,
    add_block,
    add_outer,
    add_products,
    gated,
    in_parallel,
    inlined_rule,
    list_nonzero,
    prefetch,
    rectified_dot,
)

TILE = ROWS_PER_CLAIM  # rows that use a block of weights while it is in the cache
# The columns of `shapes`. FIRST and FIRST_TRANSPOSED are rows of those arrays, and COLUMN is of the hidden units.
INPUTS, OUTPUTS, BLOCKS, FIRST, FIRST_TRANSPOSED, COLUMN = range(6)


class Layers(NamedTuple):
    shapes: Any
    weights: Any
    transposed: Any  # the backward pass needs it, and so does a last layer with one output
    zeros: Any  # one block


class Inputs(NamedTuple):
    spans: Any
    indices: Any
    values: Any
    extra: Any  # the first layer's outputs for row i gain `extra[extra_rows[i]]`. Going back, this is its gradient.
    extra_rows: Any


@inlined_rule
def _is_single(net: Any, layer: int) -> bool:
    """A last layer with one output is a dot product."""
    return bool(layer > 0 and layer == len(net.shapes) - 1 and net.shapes[layer][OUTPUTS] == 1)


@inlined_rule
def _biases_at(net: Any, layer: int, block: int) -> int:
    return int(net.shapes[layer][FIRST] + block * (1 + net.shapes[layer][INPUTS]))


@inlined_rule
def _transposed_at(net: Any, layer: int, block: int) -> int:
    return int(net.shapes[layer][FIRST_TRANSPOSED] + block * net.shapes[layer][OUTPUTS])


@rule
def _prefetch_rows(inputs: Any, first: int, stop: int) -> None:
    """A minibatch's rows lie all over their store."""
    for i in range(first, stop):
        start, count = inputs.spans[i][0], inputs.spans[i][1] - inputs.spans[i][0]
        prefetch(inputs.indices, 4 * start, 4 * count)
        prefetch(inputs.values, 4 * start, 4 * count)


@inlined_rule
def _list_units(units: Any, column: int, blocks: int, positive: bool, listed: Any) -> None:
    """`listed` gets the count, and then the indices."""
    listed[0] = list_nonzero(units[column : column + blocks * BLOCK], positive, listed[1:])


@rule
def _first_layer(net: Any, inputs: Any, start: int, target: Any) -> None:
    for block in range(net.shapes[0][BLOCKS]):
        weights, column = net.weights[_biases_at(net, 0, block) :], block * BLOCK
        biases, rows = weights[0], weights[1:]
        for i in range(len(target)):
            first, stop = inputs.spans[start + i][0], inputs.spans[start + i][1]
            extra = inputs.extra[inputs.extra_rows[start + i]][column:] if len(inputs.extra) else net.zeros
            add_products(
                target[i][column:], biases, extra, rows, inputs.indices[first:stop], inputs.values[first:], True
            )


@rule
def _later_layer(net: Any, layer: int, units: Any, target: Any, listed: Any) -> None:
    source, blocks = net.shapes[layer - 1][COLUMN], net.shapes[layer - 1][BLOCKS]
    if _is_single(net, layer):
        for i in range(len(units)):
            total = net.weights[net.shapes[layer][FIRST]][0]
            for block in range(blocks):
                total += rectified_dot(
                    units[i][source + block * BLOCK :], net.transposed[_transposed_at(net, layer, block) :]
                )
            target[i][0] = total
        return
    for i in range(len(units)):
        _list_units(units[i], source, blocks, True, listed[i])
    for block in range(net.shapes[layer][BLOCKS]):
        weights, column = net.weights[_biases_at(net, layer, block) :], net.shapes[layer][COLUMN] + block * BLOCK
        biases, rows = weights[0], weights[1:]
        for i in range(len(units)):
            indices = listed[i][1 : 1 + listed[i][0]]
            add_products(target[i][column:], biases, net.zeros, rows, indices, units[i][source:], False)


@rule
def _forward_some(given: Any, first: int, stop: int, thread: int) -> None:
    """`hidden` has a row for each input if it is to be `kept`, and else a tile for each thread."""
    net, inputs, hidden, kept, outputs, listed = given
    last = len(net.shapes) - 1
    for start in range(first, stop, TILE):
        end, top = min(start + TILE, stop), start if kept else thread * TILE
        units, results = hidden[top : top + end - start], outputs[start:end]
        if kept:
            _prefetch_rows(inputs, end, min(end + TILE, len(outputs)))
        _first_layer(net, inputs, start, units if last else results)
        for layer in range(1, last + 1):
            _later_layer(net, layer, units, units if layer < last else results, listed[thread])


@rule
def _back_through_single(net: Any, layer: int, tile: Any, own: Any, gradients: Any) -> None:
    """The gradient of its weights is left in the rows after its bias, a block of inputs in each."""
    (chosen, hidden, deltas), source = tile, net.shapes[layer - 1][COLUMN]
    rows = gradients[_biases_at(net, layer, 0) :]
    for i in range(len(chosen)):
        rows[0][0] += own[i][0]
        for block in range(net.shapes[layer - 1][BLOCKS]):
            units, delta = hidden[chosen[i]][source + block * BLOCK :], deltas[i][source + block * BLOCK :]
            gated(delta, units, own[i][0], units)
            add_block(rows[1 + block], delta)
            gated(delta, net.transposed[_transposed_at(net, layer, block)], own[i][0], units)


@rule
def _back_through_later(net: Any, layer: int, tile: Any, own: Any, gradients: Any, listed: Any) -> None:
    (chosen, hidden, deltas), column = tile, net.shapes[layer][COLUMN]
    source, blocks = net.shapes[layer - 1][COLUMN], net.shapes[layer - 1][BLOCKS]
    for i in range(len(chosen)):
        _list_units(hidden[chosen[i]], source, blocks, True, listed[i])
    for block in range(net.shapes[layer][BLOCKS]):
        rows = gradients[_biases_at(net, layer, block) :]
        for i in range(len(chosen)):
            delta = own[i][column + block * BLOCK :]
            add_block(rows[0], delta)
            add_outer(delta, rows[1:], listed[i][1 : 1 + listed[i][0]], hidden[chosen[i]][source:], False)
    for i in range(len(chosen)):
        _list_units(own[i], column, net.shapes[layer][BLOCKS], False, listed[i])
    for block in range(blocks):
        rows, at = net.transposed[_transposed_at(net, layer, block) :], source + block * BLOCK
        for i in range(len(chosen)):
            delta, indices = deltas[i][at:], listed[i][1 : 1 + listed[i][0]]
            add_products(delta, net.zeros, net.zeros, rows, indices, own[i][column:], False)
            gated(delta, delta, 1.0, hidden[chosen[i]][at:])


@rule
def _back_through_first(net: Any, inputs: Any, chosen: Any, own: Any, gradients: Any) -> None:
    for block in range(net.shapes[0][BLOCKS]):
        rows, column = gradients[_biases_at(net, 0, block) :], block * BLOCK
        for i in range(len(chosen)):
            first, stop, delta = inputs.spans[chosen[i]][0], inputs.spans[chosen[i]][1], own[i][column:]
            add_block(rows[0], delta)
            add_outer(delta, rows[1:], inputs.indices[first:stop], inputs.values[first:], True)
            if len(inputs.extra):
                add_block(inputs.extra[inputs.extra_rows[chosen[i]]][column:], delta)


@rule
def _backward_some(given: Any, first: int, stop: int, thread: int) -> None:
    """`of_outputs` is for the `chosen` rows. Each claim stands for one part of those, with gradients of its own."""
    net, inputs, hidden, chosen, of_outputs, bounds, by_part, deltas, listed = given
    for part in range(first // ROWS_PER_CLAIM, stop // ROWS_PER_CLAIM):
        gradients = by_part[part]
        clear(gradients)
        for start in range(bounds[part], bounds[part + 1], TILE):
            end = min(start + TILE, bounds[part + 1])
            for row in chosen[end : end + TILE]:
                prefetch(hidden[row], 0, 4 * len(hidden[row]))
                _prefetch_rows(inputs, row, row + 1)
            tile, own = (chosen[start:end], hidden, deltas[part]), of_outputs[start:end]
            for layer in range(len(net.shapes) - 1, 0, -1):
                if _is_single(net, layer):
                    _back_through_single(net, layer, tile, own, gradients)
                else:
                    _back_through_later(net, layer, tile, own, gradients, listed[part])
                own = deltas[part]
            _back_through_first(net, inputs, chosen[start:end], own, gradients)


_forward_all, _backward_all = in_parallel(_forward_some), in_parallel(_backward_some)


def _forward(pool: Any, rows: int, given: Any) -> None:
    _forward_all(pool, rows, given)


def _backward(pool: Any, parts: int, given: Any) -> None:
    _backward_all(pool, parts * ROWS_PER_CLAIM, given)


FORWARD = Kernel(_forward, label="the policies' network", jit=True)
BACKWARD = Kernel(_backward, label="the network's gradients", jit=True)
