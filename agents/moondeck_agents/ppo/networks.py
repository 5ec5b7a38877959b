"""The two networks. Each gives a score per legal move, and a value per position."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

import torch
from torch import Tensor, nn

from moondeck import Game
from moondeck.engine.checks import choice
from moondeck.engine.positions import Positions
from moondeck_agents.ppo.choices import Choices, choices_in


def _linear(inputs: int, outputs: int, gain: float = 2**0.5) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, gain)
    nn.init.zeros_(layer.bias)
    return layer


def _mlp(inputs: int, width: int, outputs: int, gain: float) -> nn.Sequential:
    hidden = (_linear(inputs, width), nn.ReLU(inplace=True), _linear(width, width), nn.ReLU(inplace=True))
    return nn.Sequential(*hidden, _linear(width, outputs, gain))


class Network(nn.Module, ABC):
    """The critic reads the observation alone, so it can value a position where the seat has no move."""

    reads_features: ClassVar[bool]
    columns: Tensor  # the part of the observation that it reads

    def __init__(self, columns: Sequence[int], width: int) -> None:
        super().__init__()
        self.register_buffer("columns", torch.tensor(columns), persistent=False)
        self.critic = _mlp(len(columns), width, 1, gain=0.1)

    @abstractmethod
    def scores(self, choices: Choices) -> Tensor: ...

    def value(self, observation: Tensor) -> Tensor:
        """Of observations already cut to `columns`."""
        values: Tensor = self.critic(observation)
        return values.squeeze(-1)

    def choices(self, positions: Positions) -> Choices:
        return choices_in(positions, self.columns, self.reads_features)

    def log_probabilities(self, choices: Choices) -> Tensor:
        return choices.log_probabilities(self.scores(choices))


class MoveScorer(Network):
    """Scores each legal move from its features and the position, with the same weights for every move."""

    reads_features = True

    def __init__(self, columns: Sequence[int], width: int, feature_size: int) -> None:
        super().__init__(columns, width)
        self.position = _linear(len(columns), width, gain=0.5)
        self.move = _linear(feature_size, width)
        self.head = nn.Sequential(
            nn.ReLU(inplace=True), _linear(width, width), nn.ReLU(inplace=True), _linear(width, 1, gain=0.01)
        )

    def scores(self, choices: Choices) -> Tensor:
        position = self.position(choices.observation).index_select(0, choices.owner)
        scores: Tensor = self.head(self.move(choices.features) + position)
        return scores.squeeze(1)


class FlatNetwork(Network):
    """One output per action, from the observation alone."""

    reads_features = False

    def __init__(self, columns: Sequence[int], width: int, num_actions: int) -> None:
        super().__init__(columns, width)
        self.actor = _mlp(len(columns), width, num_actions, gain=0.01)

    def scores(self, choices: Choices) -> Tensor:
        logits: Tensor = self.actor(choices.observation)
        return logits.flatten().index_select(0, choices.owner * logits.shape[1] + choices.actions)


def columns_of(game: Game, inputs: Sequence[str]) -> list[int]:
    """Where these fields lie in the observation. No names means all of it."""
    fields = game.engine.observation.fields
    chosen = [fields[choice("observation field", name, fields)] for name in inputs or fields]
    return [column for field in chosen for column in range(field.start, field.stop)]


def build_network(game: Game, kind: str, width: int, inputs: Sequence[str]) -> Network:
    if kind == "flat":
        return FlatNetwork(columns_of(game, inputs), width, game.num_actions)
    return MoveScorer(columns_of(game, inputs), width, game.feature_size)
