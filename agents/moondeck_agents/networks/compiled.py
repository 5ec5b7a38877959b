"""Training `moves` and `flat` on the CPU through compiled layers that skip zeros. Torch still holds their weights."""

import copy
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from moondeck import Game
from moondeck_agents.engine import ThreadPool, compiler_is_on
from moondeck_agents.networks.checked import CheckedNetwork, Outputs
from moondeck_agents.networks.choices import Choices
from moondeck_agents.networks.model_config import OTHER_SEATS, WITHOUT_TORCH, ModelConfig
from moondeck_agents.networks.perceptron import Linear, Perceptron
from moondeck_agents.networks.policy import chains_of
from moondeck_agents.networks.sparse import Floats, RowStore, SparseRows

WIDEST = 384  # the weights of wider layers outgrow the cache, and torch's dense products are then faster


def suits(config: ModelConfig) -> bool:
    widest = max(config.width, config.trunk_width * (config.trunk > 0))
    return config.network in WITHOUT_TORCH and widest <= WIDEST and compiler_is_on()


class _Chain:
    """Some of a module's linear layers, with a ReLU between each two."""

    def __init__(self, module: nn.Module, names: list[str], pool: ThreadPool) -> None:
        self.parameters = [module.get_parameter(f"{name}.{part}") for name in names for part in ("weight", "bias")]
        self.perceptron = Perceptron(self._arrays(), pool)

    def load(self) -> None:
        self.perceptron.load(self._arrays())

    def _arrays(self) -> list[Linear]:
        arrays = [each.detach().numpy() for each in self.parameters]
        return list(zip(arrays[::2], arrays[1::2], strict=True))


class _Pass(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, net: Perceptron, rows: SparseRows, extra_rows: Any, extra: Tensor | None, *_: Tensor) -> Any:
        outputs, ctx.trace = net.traced(rows, None if extra is None else extra.detach().numpy(), extra_rows)
        ctx.net = net
        return torch.from_numpy(outputs)

    @staticmethod
    def backward(ctx: Any, *of_outputs: Tensor) -> Any:
        layers, of_extra = ctx.net.gradients(ctx.trace, of_outputs[0].numpy())
        of_parameters = (torch.from_numpy(array) for layer in layers for array in layer)
        return None, None, None, torch.from_numpy(of_extra) if len(of_extra) else None, *of_parameters


class CompiledNetwork(CheckedNetwork):
    """Its choices hold `SparseRows` in place of the observation, the features and the privileged input."""

    def __init__(self, game: Game, config: ModelConfig, pool: ThreadPool) -> None:
        super().__init__(game, config)
        self.pool, self._is_acting = pool, False
        self._store: RowStore | None = RowStore()
        self._link()

    def _link(self) -> None:
        self._chains = {part: _Chain(self.module, names, self.pool) for part, names in chains_of(self.config).items()}

    def frozen(self) -> "CompiledNetwork":
        other = copy.copy(self)
        other.module, other._store = copy.deepcopy(self.module).requires_grad_(False), None
        other._link()
        return other

    @contextmanager
    def acting(self) -> Iterator[None]:
        """The weights are laid out once. Rows go to a new store."""
        for chain in self._chains.values():
            chain.load()
        self._is_acting = True
        if self._store is not None:
            earlier, room = weakref.ref(self._store), (self._store.indices, self._store.values)
            self._store = RowStore()
            if earlier() is None:  # no rollout holds it. Fresh memory would cost a twentieth of the time.
                self._store = RowStore(room)
        try:
            yield
        finally:
            self._is_acting = False

    def rows(self, array: Floats | None, shared: bool = False) -> Any:
        return None if array is None else (RowStore() if self._store is None else self._store).add(array, self.pool)

    def __call__(self, choices: Choices, memory: Tensor) -> Outputs:
        return self.apart(choices, choices)._replace(memory=memory)

    def apart(self, for_actor: Choices, for_critic: Choices) -> Outputs:
        scores, value, role_logits = self._scores(for_actor), self._value(for_critic), None
        if self.config.roles and not self._is_acting:
            logits = self._through("roles", for_critic.observation)
            role_logits = torch.unflatten(logits, 1, (-1, OTHER_SEATS))[:, :, : self.others]
        return Outputs(scores, value, scores.new_empty(len(for_actor), 0), role_logits)

    def policy(self, choices: Choices, memory: Tensor) -> tuple[Tensor, Tensor]:
        return self._scores(choices), memory

    def value(self, choices: Choices, memory: Tensor) -> Tensor:
        return self._value(choices)

    def _scores(self, choices: Choices) -> Tensor:
        by_position = self._through("actor", choices.observation)
        if "moves" not in self._chains:
            return by_position[choices.row, choices.action_ids]
        return self._through("moves", choices.features, by_position, choices.row.numpy()).squeeze(1)

    def _value(self, choices: Choices) -> Tensor:
        extra = self._through("privileged", choices.privileged) if self.config.critic_secrets else None
        return self._through("critic", choices.observation, extra, np.arange(len(choices))).squeeze(1)

    def _through(self, part: str, rows: Any, extra: Tensor | None = None, extra_rows: Any = None) -> Tensor:
        chain = self._chains[part]
        if self._is_acting:
            return torch.from_numpy(chain.perceptron(rows, None if extra is None else extra.numpy(), extra_rows))
        chain.load()
        outputs: Tensor = _Pass.apply(chain.perceptron, rows, extra_rows, extra, *chain.parameters)  # type: ignore[no-untyped-call]
        return outputs
