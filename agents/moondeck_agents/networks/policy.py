"""The networks of `modules`, forward only and without torch. A test holds the two to the same numbers."""

from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from moondeck import Game
from moondeck.authoring import EVERYONE
from moondeck_agents.engine import Perceptron
from moondeck_agents.match.views import Views
from moondeck_agents.networks.model_config import MODEL_CONFIG, WEIGHTS, ModelConfig, read_model_config
from moondeck_agents.networks.run_record import Save
from moondeck_agents.networks.tensor_file import Arrays, checksum, read_tensors

OTHER_SEATS = EVERYONE.bit_length() - 1  # the most in any game, so that one role head fits every player count
Floats = NDArray[np.float32]


def require_shapes(weights: Arrays, wanted: dict[str, tuple[int, ...]], path: Path) -> None:
    found = {name: array.shape for name, array in weights.items()}
    for name in sorted(wanted | found):
        if wanted.get(name) != found.get(name):
            shapes = f"{found.get(name, 'missing')}, and should be {wanted.get(name, 'absent')}"
            raise ValueError(f"{path} does not fit the run's network: {name!r} is {shapes}")
        if not np.isfinite(weights[name]).all():
            raise ValueError(f"{path} holds numbers that are not finite, in {name!r}")


def _layer_sizes(config: ModelConfig) -> dict[str, tuple[int, int]]:
    """Each layer's inputs and outputs."""
    inputs, width = sum(config.inputs.values()), config.width
    wide, summary = (config.trunk_width, config.trunk_width) if config.trunk else (width, inputs)
    sizes = {"critic.0": (inputs, wide), "critic.2": (wide, wide), "critic.4": (wide, 1)}
    sizes |= {f"trunk.{2 * k}": (wide if k else inputs, wide) for k in range(config.trunk)}
    if config.critic_secrets:
        sizes["secrets"] = config.critic_secrets, wide  # the stored name of the layer for the privileged input
    if config.roles:
        sizes["roles"] = summary, len(config.roles) * OTHER_SEATS
    if config.network == "flat":
        return sizes | {"actor.0": (summary, width), "actor.2": (width, width), "actor.4": (width, config.num_actions)}
    features = sum(config.move_features.values())
    return sizes | {
        "position": (summary, width),
        "move": (features, width),
        "head.1": (width, width),
        "head.3": (width, 1),
    }


class Policy:
    def __init__(self, game: Game, config: ModelConfig, weights: Arrays, folder: Path | None = None) -> None:
        self.config, self.weights, self.folder = config, weights, folder
        self.save: Save | None = None  # the one of its run that wrote these weights
        columns = np.array(game.engine.observation.columns("observation field", list(config.inputs)))

        def perceptron(*names: str, columns: NDArray[np.intp] | None = columns) -> Perceptron:
            return Perceptron([(weights[f"{name}.weight"], weights[f"{name}.bias"]) for name in names], columns)

        trunk, flat = [f"trunk.{2 * k}" for k in range(config.trunk)], config.network == "flat"
        self._actor = perceptron(*trunk, *(["actor.0", "actor.2", "actor.4"] if flat else ["position"]))
        self._move_scorer = None if flat else perceptron("move", "head.1", "head.3", columns=None)
        self._critic = perceptron("critic.0", "critic.2", "critic.4")
        self._privileged = perceptron("secrets", columns=None) if config.critic_secrets else None
        self._roles = perceptron(*trunk, "roles") if config.roles else None

    @classmethod
    def read(cls, folder: Path, game: Game) -> Self:
        """A trainer may save between the reading of the two files, so a mismatch is believed only the second time."""
        policy = cls._read(folder, game)
        if policy.config.run and not policy.save and not (policy := cls._read(folder, game)).save:
            raise ValueError(
                f"{folder / WEIGHTS} is not of the run that its {MODEL_CONFIG} describes: put back the run's own"
            )
        return policy

    @classmethod
    def _read(cls, folder: Path, game: Game) -> Self:
        config, wanted = read_model_config(folder), dict[str, tuple[int, ...]]()
        config.require_fit(game, folder / MODEL_CONFIG)
        for name, (inputs, outputs) in _layer_sizes(config).items():
            wanted |= {f"{name}.weight": (outputs, inputs), f"{name}.bias": (outputs,)}
        weights, notes = read_tensors(folder / WEIGHTS)
        require_shapes(weights, wanted, folder / WEIGHTS)
        policy, found = cls(game, config, weights, folder), checksum(weights, notes)
        saves = config.run.saves if config.run else []
        policy.save = next((save for save in reversed(saves) if save.weights == found), None)
        return policy

    def scores(self, views: Views) -> Floats:
        """The log odds of each legal move."""
        by_position = self._actor(views.observation)
        if not self._move_scorer:
            return by_position[views.move_row, views.move_ids]
        return self._move_scorer(views.move_features, by_position, views.move_row)[:, 0]

    def value(self, observation: Floats, privileged: Floats | None = None) -> Floats:
        """The critic's estimate of the discounted reward to come. `privileged` is for one trained with that input."""
        extra = self._privileged(privileged) if self._privileged and privileged is not None else None
        return self._critic(observation, extra, np.arange(len(observation)))[:, 0]

    def role_logits(self, observation: Floats, players: int) -> Floats:
        """[positions, roles, the other seats], starting from the next seat."""
        if not self._roles:
            raise ValueError("this policy predicts no roles: train it with role_weight above 0")
        return self._roles(observation).reshape(len(observation), -1, OTHER_SEATS)[:, :, : players - 1]
