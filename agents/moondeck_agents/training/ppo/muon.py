"""Muon, which makes each update of a weight matrix orthogonal, here with the layer's inputs standardised.

Torch has one from version 2.9, but it works in bfloat16, which most processors must emulate.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import torch
from torch import Tensor, nn

from moondeck_agents.training import ranks

NARROWEST = 8  # a layer with fewer inputs or outputs, as one that gives a score or a value, is left to Adam
MOMENTUM = 0.95
FLOOR = 0.1  # added to each input's variance, as a share of their mean, so that a rare input's step is bounded
KEPT = 0.9  # of the statistics, from one rollout to the next
# The terms of odd polynomials that, one after the other, take any number from 0.06 to 1 to within 0.18 of 1.
POLYNOMIALS = (6.387, -16.4174, 11.3469), (2.4267, -1.7799, 0.4309)


def matrices_of(network: nn.Module) -> Iterator[nn.Linear]:
    """The layers for Muon: plain linear ones, which share no parameter with another module."""
    uses = [id(each) for module in network.modules() for each in module.parameters(recurse=False)]
    for layer in network.modules():
        if isinstance(layer, nn.Linear) and isinstance(layer.weight, nn.Parameter):
            own = all(each.requires_grad and uses.count(id(each)) == 1 for each in layer.parameters(recurse=False))
            if own and min(layer.weight.shape) >= NARROWEST:
                yield layer


def orthogonalized(matrix: Tensor) -> Tensor:
    """Roughly: with the same singular vectors, and singular values near 1. By two steps of Newton and Schulz."""
    tall = matrix.shape[0] > matrix.shape[1]
    x = matrix.T if tall else matrix
    for number, (a, b, c) in enumerate(POLYNOMIALS):
        gram = x @ x.T
        scale = 1.0 if number else float(gram.norm()) + 1e-20  # at least the square of every singular value
        gram /= scale
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a / scale**0.5, alpha=scale**-0.5)
    return x.T if tall else x


class Muon(torch.optim.Optimizer):
    """It steps as it would if each layer's inputs had mean 0 and variance 1, by their running statistics.

    The network itself is not rescaled, so new statistics change no output, and a saved policy needs none of them.
    A bias is the weight of one more input, which is always 1.
    """

    def __init__(self, layers: list[nn.Linear], weight_decay: float) -> None:
        super().__init__([layer.weight for layer in layers], {"lr": 0.0})
        self.weight_decay = weight_decay
        self.layers, self._statistics = layers, dict[nn.Linear, tuple[Tensor, Tensor]]()

    def measure(self, forward: Callable[[], object]) -> None:
        """Update the statistics with the inputs that the layers get in this call. Every rank must make it."""
        found = {layer: layer.weight.new_zeros(3, layer.in_features) for layer in self.layers}

        def note(layer: nn.Linear, given: tuple[Any, ...], named: dict[str, Any]) -> None:
            rows = (*given, *named.values())[0].float().reshape(-1, layer.in_features)
            found[layer] += torch.stack(
                [torch.full_like(found[layer][0], len(rows)), rows.sum(0), rows.square().sum(0)]
            )

        with ExitStack() as hooks, torch.no_grad():
            for layer in self.layers:
                hooks.callback(layer.register_forward_pre_hook(note, with_kwargs=True).remove)
            forward()
        for layer in self.layers:
            state = self.state[layer.weight]
            count, sums, squares = state["sums"] = KEPT * state.get("sums", 0) + ranks.summed(found[layer])
            mean = sums / count.clamp_min(1)
            variance = (squares / count.clamp_min(1) - mean.square()).clamp_min(0)
            varies = variance.mean() > 1e-6  # or else the layer was not called, or with one input only
            scale = (variance + FLOOR * variance.mean()).rsqrt() if varies else torch.ones_like(mean)
            self._statistics[layer] = mean, scale

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for layer in self.layers:
            if (gradient := layer.weight.grad) is None:
                continue
            state, rate, (mean, scale) = self.state[layer.weight], self.param_groups[0]["lr"], self._statistics[layer]
            of_bias = None if layer.bias is None else layer.bias.grad
            if of_bias is None:
                gradient = gradient * scale
            else:
                gradient = torch.cat([torch.addr(gradient, of_bias, mean, alpha=-1).mul_(scale), of_bias[:, None]], 1)
            if "momentum" not in state:
                state["momentum"] = torch.zeros_like(gradient)
            update = orthogonalized(gradient.lerp_(state["momentum"].lerp_(gradient, 1 - MOMENTUM), MOMENTUM))
            of_weight = update[:, : layer.in_features] * scale
            kept, rate = (
                1 - min(rate * self.weight_decay, 1),
                rate * max(layer.out_features / layer.in_features, 1) ** 0.5,
            )
            layer.weight.mul_(kept).sub_(of_weight, alpha=rate)
            if of_bias is not None:
                layer.bias.mul_(kept).sub_(update[:, -1] - of_weight @ mean, alpha=rate)
