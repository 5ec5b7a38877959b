"""The networks of `ppo.networks`, forward only, in NumPy. A test holds the two to the same numbers."""

from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from moondeck import Game
from moondeck.authoring import EVERYONE
from moondeck_agents.engine import Positions
from moondeck_agents.networks.model_config import MODEL_CONFIG, WEIGHTS, ModelConfig, read_model_config
from moondeck_agents.networks.run_record import Save
from moondeck_agents.networks.tensor_file import Arrays, checksum, read_tensors

OTHER_SEATS = EVERYONE.bit_length() - 1  # the most in any game, so that one role head fits every player count
SMALL = 2**18  # multiplications, up to which OpenBLAS starts no threads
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


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


def _relu(rows: Floats) -> Floats:
    return np.maximum(rows, 0, out=rows)


class Policy:
    def __init__(self, game: Game, config: ModelConfig, weights: Arrays, folder: Path | None = None) -> None:
        self.config, self.weights, self.folder = config, weights, folder
        self.save: Save | None = None  # the one of its run that wrote these weights
        self._columns = np.array(game.engine.observation.columns("observation field", list(config.inputs)))
        self._layers = {
            name: (np.ascontiguousarray(weights[f"{name}.weight"].T, np.float32), weights[f"{name}.bias"])
            for name in _layer_sizes(config)
        }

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

    def logits(self, positions: Positions) -> Floats:
        """[positions, slots]: a score for each legal move in order, then minus infinity."""
        counts, summary = positions.counts(), self._summary(positions.observation)
        if self.config.network == "flat":
            by_action = self._through(
                "actor.4", _relu(self._through("actor.2", _relu(self._through("actor.0", summary))))
            )
            scores = by_action[np.repeat(np.arange(len(counts)), counts), positions.actions()]
        else:
            hidden = self._through("move", positions.features())
            hidden += np.repeat(self._through("position", summary), counts, axis=0)
            scores = self._through("head.3", _relu(self._through("head.1", _relu(hidden))))[:, 0]
        used = np.arange(counts.max()) < counts[:, None]
        padded = np.full(used.shape, -np.inf, np.float32)
        padded[used] = scores
        return padded

    def value(self, observation: Floats, privileged: Floats | None = None) -> Floats:
        """The critic's estimate of the discounted reward to come. `privileged` is for one trained with that input."""
        hidden = self._through("critic.0", observation.take(self._columns, axis=1))
        if privileged is not None:
            hidden += self._through("secrets", privileged)
        return self._through("critic.4", _relu(self._through("critic.2", _relu(hidden))))[:, 0]

    def role_logits(self, observation: Floats, players: int) -> Floats:
        """[positions, roles, the other seats], starting from the next seat."""
        if not self.config.roles:
            raise ValueError("this policy predicts no roles: train it with role_weight above 0")
        logits = self._through("roles", self._summary(observation))
        return logits.reshape(len(observation), -1, OTHER_SEATS)[:, :, : players - 1]

    def _summary(self, observation: Floats) -> Floats:
        rows = observation.take(self._columns, axis=1)
        for k in range(self.config.trunk):
            rows = _relu(self._through(f"trunk.{2 * k}", rows))
        return rows

    def _through(self, layer: str, rows: Floats) -> Floats:
        weight, bias = self._layers[layer]
        # More threads gain little at these sizes, and on a busy machine they cost severalfold.
        with _blas().limit(limits=1) if len(rows) * weight.size > SMALL else nullcontext():
            outputs: Floats = rows @ weight
        outputs += bias
        return outputs
