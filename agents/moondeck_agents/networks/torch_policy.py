"""A trained policy that plays through its torch module: ours with memory or attention, or a user's."""

import copy
import threading
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import torch

from moondeck import Game
from moondeck_agents.match.views import Views, behind, slots_of
from moondeck_agents.networks.checked import CheckedNetwork, Outputs
from moondeck_agents.networks.isolation import isolated
from moondeck_agents.networks.model_config import ModelConfig
from moondeck_agents.networks.policy import Floats, Policy
from moondeck_agents.networks.tensor_file import Arrays, checksum
from moondeck_agents.networks.weights import set_weights

_ONE_AT_A_TIME = threading.RLock()  # a user's module need not bear several threads


class TorchPolicy(Policy):
    def __init__(
        self,
        game: Game,
        config: ModelConfig,
        weights: Arrays,
        source: Path | str = "the policy",
        build: Callable[[Game], Any] | None = None,
    ) -> None:
        super().__init__(game, config, weights)
        self.build, self.key = build, checksum(weights, {})
        with isolated():
            # A copy, as `build` may give the same module each time, even one that is being trained.
            self.network = CheckedNetwork(game, config, build and (lambda game: copy.deepcopy(build(game))))
        self.network.module.requires_grad_(False)
        require_same_interface(self.network.config, config, source)
        set_weights(self.network.module, weights, source)

    def scores(self, views: Views) -> Floats:
        return self._outputs(views).scores.numpy()

    def value(self, views: Views, privileged: Floats | None = None) -> Floats:
        return self._outputs(views, privileged).value.numpy()

    def role_logits(self, views: Views) -> Floats:
        logits = self._outputs(views).role_logits
        assert logits is not None
        return logits.numpy()

    def _outputs(self, views: Views, privileged: Floats | None = None) -> Outputs:
        views = self._as_trained(views)
        slots, total, is_first, numbering = slots_of(views)
        memory, steps = self.memory(numbering, total), behind(views).states["core"]["steps"]
        choices, before = self.network.choices(views, privileged), memory.recall(slots, is_first, steps)
        with torch.no_grad(), _ONE_AT_A_TIME if self.build else nullcontext():
            outputs = self.network(choices, torch.from_numpy(before))
        memory.keep(slots, steps, before, outputs.memory.numpy())
        return outputs


def require_same_interface(now: ModelConfig, then: ModelConfig, source: Path | str) -> None:
    """Weights of the right shapes may yet have been trained on other fields."""
    for name, own, stored in (
        ("inputs", [*now.inputs], [*then.inputs]),
        ("memory_size", now.memory_size, then.memory_size),
    ):
        if own != stored:
            raise ValueError(f"{source} is of a network whose {name} was {stored}, and this one's is {own}")
