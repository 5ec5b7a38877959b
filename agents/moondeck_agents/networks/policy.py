"""A trained policy, which plays. `DensePolicy` repeats two of `modules` without torch, and a test holds them equal."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck import Game
from moondeck_agents.match.memory import Numbering, SeatMemory
from moondeck_agents.match.views import Views, observed, with_details
from moondeck_agents.networks.model_config import OTHER_SEATS, ModelConfig
from moondeck_agents.networks.perceptron import Perceptron
from moondeck_agents.networks.run_record import Save
from moondeck_agents.networks.tensor_file import Arrays, require_finite, require_shapes

Floats = NDArray[np.float32]


class Policy(ABC):
    """One with a memory keeps it with the views' match. Any method moves it on, once for each decision."""

    folder: Path | None = None
    save: Save | None = None  # the one of its run that wrote these weights
    build: Callable[[Game], Any] | None = None  # a user's network
    key = ""  # of its memory

    def __init__(self, game: Game, config: ModelConfig, weights: Arrays) -> None:
        self.game, self.config, self.weights = game, config, weights
        self.fields = game.engine.observation.configured(config.inputs)
        game.engine.drivers.expect("observations", *["features"] * bool(config.move_features))

    @abstractmethod
    def scores(self, views: Views) -> Floats:
        """The log odds of each legal move."""

    @abstractmethod
    def value(self, views: Views, privileged: Floats | None = None) -> Floats:
        """The critic's estimate of the discounted reward to come. `privileged` is for one trained with that input."""

    @abstractmethod
    def role_logits(self, views: Views) -> Floats:
        """[decisions, roles, the other seats], starting from the next seat. Only if its config has roles."""

    def _as_trained(self, views: Views) -> Views:
        return with_details(views, self.game.engine.detailed) if self.game.engine.spec.details else views

    def memory(self, numbering: Numbering, slots: int) -> SeatMemory:
        return SeatMemory(numbering, self.key, slots, self.config.memory_size)


class DensePolicy(Policy):
    def __init__(self, game: Game, config: ModelConfig, weights: Arrays, source: Path | str = "the policy") -> None:
        super().__init__(game, config, weights)
        require_shapes(weights, _shapes(config), source)
        require_finite(weights, source)
        self._chains = {
            part: Perceptron([(weights[f"{name}.weight"], weights[f"{name}.bias"]) for name in names])
            for part, names in chains_of(config).items()
        }

    def scores(self, views: Views) -> Floats:
        views = self._as_trained(views)
        by_position = self._chains["actor"](observed(views, self.fields))
        if "moves" not in self._chains:
            return by_position[views.move_row, views.move_ids]
        return self._chains["moves"](views.move_features, by_position, views.move_row)[:, 0]

    def value(self, views: Views, privileged: Floats | None = None) -> Floats:
        seen = observed(self._as_trained(views), self.fields)
        extra = (
            self._chains["privileged"](privileged) if self.config.critic_secrets and privileged is not None else None
        )
        return self._chains["critic"](seen, extra, np.arange(len(views)))[:, 0]

    def role_logits(self, views: Views) -> Floats:
        logits = self._chains["roles"](observed(self._as_trained(views), self.fields))
        return logits.reshape(len(views), -1, OTHER_SEATS)[:, :, : self.game.num_players - 1]


def chains_of(config: ModelConfig) -> dict[str, list[str]]:
    """The layers of `moves` or `flat`, as perceptrons. `actor` and `privileged` add to the next one's first layer."""
    trunk, flat = [f"trunk.{2 * k}" for k in range(config.trunk)], config.network == "flat"
    chains = {
        "actor": [*trunk, "actor.0", "actor.2", "actor.4"] if flat else [*trunk, "position"],
        "moves": [] if flat else ["move", "head.1", "head.3"],
        "privileged": ["secrets"] if config.critic_secrets else [],
        "critic": ["critic.0", "critic.2", "critic.4"],
        "roles": [*trunk, "roles"] if config.roles else [],
    }
    return {part: names for part, names in chains.items() if names}


def _shapes(config: ModelConfig) -> dict[str, tuple[int, ...]]:
    inputs, width = sum(config.inputs.values()), config.width
    wide, summary = (config.trunk_width, config.trunk_width) if config.trunk else (width, inputs)
    sizes = {"critic.0": (inputs, wide), "critic.2": (wide, wide), "critic.4": (wide, 1)}  # inputs and outputs
    sizes |= {f"trunk.{2 * k}": (wide if k else inputs, wide) for k in range(config.trunk)}
    if config.critic_secrets:
        sizes["secrets"] = config.critic_secrets, wide  # the stored name of the layer for the privileged input
    if config.roles:
        sizes["roles"] = summary, len(config.roles) * OTHER_SEATS
    if config.network == "flat":
        sizes |= {"actor.0": (summary, width), "actor.2": (width, width), "actor.4": (width, config.num_actions)}
    else:
        features = sum(config.move_features.values())
        sizes |= {
            "position": (summary, width),
            "move": (features, width),
            "head.1": (width, width),
            "head.3": (width, 1),
        }
    weights: dict[str, tuple[int, ...]] = {f"{name}.weight": size[::-1] for name, size in sizes.items()}
    return weights | {f"{name}.bias": size[1:] for name, size in sizes.items()}
