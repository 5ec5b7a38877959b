"""The two networks. Each gives a score per legal move, and a value per position."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

import torch
from torch import Tensor, nn

from moondeck import Game
from moondeck_agents.match.views import Views
from moondeck_agents.networks.choices import Choices, choices_in
from moondeck_agents.networks.model_config import ModelConfig
from moondeck_agents.networks.policy import OTHER_SEATS
from moondeck_agents.networks.precision import Linear, cast_and_pad, unpad_and_cast


class Extras(NamedTuple):
    """A network's optional parts, as in `ModelConfig`."""

    trunk: int = 0
    trunk_width: int = 0
    privileged_size: int = 0
    roles: int = 0


PLAIN = Extras()


def _linear(inputs: int, outputs: int, gain: float = 2**0.5) -> nn.Linear:
    layer = Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, gain)
    nn.init.zeros_(layer.bias)
    return layer


def _mlp(inputs: int, width: int, outputs: int, gain: float) -> nn.Sequential:
    hidden = (_linear(inputs, width), nn.ReLU(inplace=True), _linear(width, width), nn.ReLU(inplace=True))
    return nn.Sequential(*hidden, _linear(width, outputs, gain))


def _through(layers: Iterable[nn.Module], rows: Tensor, count: int) -> Tensor:
    *hidden, last = layers
    for layer in hidden:
        rows = layer(rows)
    outputs: Tensor = last(unpad_and_cast(rows, count))
    return outputs


class Network(nn.Module, ABC):
    """The critic shares no layer with the actor. It reads no moves, so it can value a seat that has none."""

    reads_features: ClassVar[bool]
    columns: Tensor  # the part of the observation that it reads
    use_bfloat16 = False  # in the hidden layers

    def __init__(self, columns: Sequence[int], width: int, extras: Extras) -> None:
        super().__init__()
        self.register_buffer("columns", torch.tensor(columns), persistent=False)
        critic_width = extras.trunk_width if extras.trunk else width
        self.critic = _mlp(len(columns), critic_width, 1, gain=0.1)
        # The layer for the privileged critic input. Its tensors are stored under the name of this attribute.
        self.secrets = _linear(extras.privileged_size, critic_width, gain=1) if extras.privileged_size else None
        self.trunk, self.summary_size = nn.Sequential(), len(columns)
        for _ in range(extras.trunk):
            self.trunk.extend([_linear(self.summary_size, extras.trunk_width), nn.ReLU(inplace=True)])
            self.summary_size = extras.trunk_width
        self.roles = _linear(self.summary_size, extras.roles * OTHER_SEATS, gain=0.01) if extras.roles else None

    @abstractmethod
    def _scores(self, choices: Choices, summary: Tensor) -> Tensor: ...

    def summary(self, observation: Tensor) -> Tensor:
        """What the actor and the role head both read. Here and below, observations are already cut to `columns`."""
        return unpad_and_cast(self.trunk(self._fed(observation)), len(observation)) if len(self.trunk) else observation

    def scores(self, choices: Choices, summary: Tensor | None = None) -> Tensor:
        return self._scores(choices, self.summary(choices.observation) if summary is None else summary)

    def role_logits(self, summary: Tensor, players: int) -> Tensor:
        """[positions, roles, the other seats], starting from the next seat."""
        assert self.roles is not None
        logits: Tensor = self.roles(summary)
        return logits.view(len(summary), -1, OTHER_SEATS)[:, :, : players - 1]

    def value(self, observation: Tensor, privileged: Tensor | None = None) -> Tensor:
        first, *rest = self.critic
        hidden = first(self._fed(observation))
        if self.secrets is not None:
            assert privileged is not None
            hidden = hidden + self.secrets(self._fed(privileged))
        return _through(rest, hidden, len(observation)).squeeze(-1)

    def _fed(self, rows: Tensor) -> Tensor:
        return cast_and_pad(rows) if self.use_bfloat16 else rows

    def choices(self, views: Views) -> Choices:
        return choices_in(views, self.columns, self.reads_features)

    def log_probabilities(self, choices: Choices) -> Tensor:
        return choices.log_probabilities(self.scores(choices))


class MoveScorer(Network):
    """Scores each legal move from its features and the position, with the same weights for every move."""

    reads_features = True

    def __init__(self, columns: Sequence[int], width: int, feature_size: int, extras: Extras = PLAIN) -> None:
        super().__init__(columns, width, extras)
        self.position = _linear(self.summary_size, width, gain=0.5)
        self.move = _linear(feature_size, width)
        self.head = nn.Sequential(
            nn.ReLU(inplace=True), _linear(width, width), nn.ReLU(inplace=True), _linear(width, 1, gain=0.01)
        )

    def _scores(self, choices: Choices, summary: Tensor) -> Tensor:
        features, owner = self._fed(choices.features), choices.owner
        if spare := len(features) - len(owner):
            owner = nn.functional.pad(owner, (0, spare))
        position = self.position(self._fed(summary)).index_select(0, owner)
        return _through(self.head, self.move(features) + position, len(choices.actions)).squeeze(1)


class FlatNetwork(Network):
    """One output per action, from the observation alone."""

    reads_features = False

    def __init__(self, columns: Sequence[int], width: int, num_actions: int, extras: Extras = PLAIN) -> None:
        super().__init__(columns, width, extras)
        self.actor = _mlp(self.summary_size, width, num_actions, gain=0.01)

    def _scores(self, choices: Choices, summary: Tensor) -> Tensor:
        logits = _through(self.actor, self._fed(summary), len(summary))
        return logits.flatten().index_select(0, choices.owner * logits.shape[1] + choices.actions)


def columns_of(game: Game, inputs: Sequence[str]) -> list[int]:
    return game.engine.observation.columns("observation field", inputs)


def build_network(game: Game, config: ModelConfig) -> Network:
    columns = columns_of(game, list(config.inputs))
    extras = Extras(config.trunk, config.trunk_width, config.critic_secrets, len(config.roles))
    if config.network == "flat":
        return FlatNetwork(columns, config.width, game.num_actions, extras)
    return MoveScorer(columns, config.width, game.feature_size, extras)
