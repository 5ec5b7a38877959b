"""The networks that ship. Each has the `forward` that a user's network has."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

import torch
from torch import Tensor, nn

from moondeck import Game
from moondeck_agents.networks.decisions import Decisions
from moondeck_agents.networks.model_config import OTHER_SEATS, ModelConfig
from moondeck_agents.networks.precision import Linear, cast_and_pad, unpad_and_cast

HEADS, HEAD_SIZE = 4, 8  # of attention


class Extras(NamedTuple):
    """A network's optional parts, as in `ModelConfig`."""

    trunk: int = 0
    trunk_width: int = 0
    privileged_size: int = 0
    roles: int = 0
    memory_size: int = 0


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
    """The critic shares no layer with the actor, and reads no moves. It reads any memory, and cannot train it."""

    reads_features: ClassVar[bool] = True
    inputs: Sequence[str] = ()
    use_bfloat16 = False  # in the hidden layers

    def __init__(self, size: int, width: int, extras: Extras) -> None:
        super().__init__()
        critic_width, self.memory_size = extras.trunk_width if extras.trunk else width, extras.memory_size
        self.critic = _mlp(size, critic_width, 1, gain=0.1)
        # The layer for the privileged critic input. Its tensors are stored under the name of this attribute.
        self.secrets = _linear(extras.privileged_size, critic_width, gain=1) if extras.privileged_size else None
        self.trunk, self.summary_size = nn.Sequential(), size
        for _ in range(extras.trunk):
            self.trunk.extend([_linear(self.summary_size, extras.trunk_width), nn.ReLU(inplace=True)])
            self.summary_size = extras.trunk_width
        if self.memory_size:
            self.encoder = nn.Sequential(_linear(self.summary_size, self.memory_size), nn.ReLU(inplace=True))
            self.gru = nn.GRUCell(self.memory_size, self.memory_size)
            self.critic_memory = _linear(self.memory_size, critic_width, gain=0.5)
            self.summary_size += self.memory_size
        self.roles = _linear(self.summary_size, extras.roles * OTHER_SEATS, gain=0.01) if extras.roles else None

    def forward(self, decisions: Decisions, memory: Tensor) -> tuple[Tensor, ...]:
        summary = observation = decisions.observation
        if len(self.trunk):
            summary = unpad_and_cast(self.trunk(self._fed(observation)), observation.shape[0])
        if self.memory_size:
            memory = self.gru(self.encoder(summary), memory)
            summary = torch.cat([summary, memory], 1)
        outputs = self._scores(decisions, summary), self.value(observation, decisions.privileged, memory), memory
        return outputs if self.roles is None else (*outputs, self.roles(summary).unflatten(1, (-1, OTHER_SEATS)))

    @abstractmethod
    def _scores(self, decisions: Decisions, summary: Tensor) -> Tensor: ...

    def value(self, observation: Tensor, privileged: Tensor | None = None, memory: Tensor | None = None) -> Tensor:
        if self.secrets is not None and privileged is None:  # no value is wanted
            return torch.zeros_like(observation[:, 0])
        first, *rest = self.critic
        hidden = first(self._fed(observation))
        if self.secrets is not None and privileged is not None:
            hidden = hidden + self.secrets(self._fed(privileged))
        if self.memory_size and memory is not None:
            hidden = hidden + self.critic_memory(memory.detach())
        return _through(rest, hidden, observation.shape[0]).squeeze(-1)

    def _fed(self, rows: Tensor) -> Tensor:
        return cast_and_pad(rows) if self.use_bfloat16 else rows


class MoveScorer(Network):
    """Scores each legal move from its features and the position, with the same weights for every move."""

    def __init__(self, size: int, width: int, feature_size: int, extras: Extras = PLAIN) -> None:
        super().__init__(size, width, extras)
        self.position = _linear(self.summary_size, width, gain=0.5)
        self.move = _linear(feature_size, width)
        self.head = nn.Sequential(
            nn.ReLU(inplace=True), _linear(width, width), nn.ReLU(inplace=True), _linear(width, 1, gain=0.01)
        )

    def _scores(self, decisions: Decisions, summary: Tensor) -> Tensor:
        features, row = self._fed(decisions.action_features), decisions.row
        if self.use_bfloat16:
            row = nn.functional.pad(row, (0, len(features) - len(row)))
        position = self.position(self._fed(summary)).index_select(0, row)
        return _through(self.head, self.move(features) + position, decisions.row.shape[0]).squeeze(1)


class AttentionNetwork(MoveScorer):
    """The position attends to its legal moves and to its things, and each move is scored knowing what it found there.

    A thing is a row of an observation field that is a table, such as a seat of `seats`. With one query for each head,
    the cost grows with the number of moves, and not with its square.
    """

    def __init__(self, shapes: Sequence[tuple[int, ...]], width: int, feature_size: int, extras: Extras) -> None:
        self.sizes, size = [math.prod(shape) for shape in shapes], HEADS * HEAD_SIZE
        self.tables = {field: shape[0] for field, shape in enumerate(shapes) if len(shape) > 1}
        super().__init__(sum(self.sizes), width, feature_size, extras)
        self.move_query, self.move_keys = _linear(width, size, gain=1), _linear(width, 2 * size, gain=1)
        if self.tables:
            self.things = nn.ModuleList(_linear(self.sizes[k] // rows, size) for k, rows in self.tables.items())
            self.thing_places = nn.Parameter(0.1 * torch.randn(sum(self.tables.values()), size))
            self.thing_query, self.thing_keys = _linear(width, size, gain=1), _linear(size, 2 * size, gain=1)
        self.context = _linear(size * (1 + bool(self.tables)), width, gain=0.5)

    def _scores(self, decisions: Decisions, summary: Tensor) -> Tensor:
        position, row = self.position(summary), decisions.row
        moves = self.move(decisions.action_features) + position.index_select(0, row)
        found = [self._over_moves(self.move_query(position), moves.relu(), row)]
        if self.tables:
            found.append(self._over_things(self.thing_query(position), decisions.observation))
        scores: Tensor = self.head(moves + self.context(torch.cat(found, 1)).index_select(0, row))
        return scores.squeeze(1)

    def _over_moves(self, query: Tensor, moves: Tensor, row: Tensor) -> Tensor:
        """The softmax runs over each decision's own moves, without padding."""
        keys, values = self.move_keys(moves).view(-1, 2, HEADS, HEAD_SIZE).unbind(1)
        query, each = query.view(-1, HEADS, HEAD_SIZE), row[:, None].expand(-1, HEADS)
        logits = (keys * query.index_select(0, row)).sum(2) / HEAD_SIZE**0.5
        zeros = torch.zeros_like(query[:, :, 0])
        highest = (zeros - 1e9).scatter_reduce(0, each, logits.detach(), "amax")
        weights = (logits - highest.index_select(0, row)).exp()
        sums = torch.zeros_like(query).scatter_add(0, each[:, :, None].expand_as(values), weights[:, :, None] * values)
        return (sums / zeros.scatter_add(0, each, weights)[:, :, None]).flatten(1)

    def _over_things(self, query: Tensor, observation: Tensor) -> Tensor:
        fields, tables = observation.split_with_sizes(self.sizes, 1), zip(self.things, self.tables.items(), strict=True)
        things = torch.cat([embed(torch.unflatten(fields[k], 1, (rows, -1))) for embed, (k, rows) in tables], 1)
        keys, values = self.thing_keys((things + self.thing_places).relu()).unflatten(2, (2, HEADS, -1)).unbind(2)
        weights = ((keys * query.view(-1, 1, HEADS, HEAD_SIZE)).sum(3) / HEAD_SIZE**0.5).softmax(1)
        found: Tensor = (weights[..., None] * values).sum(1)
        return found.flatten(1)


class FlatNetwork(Network):
    """One output per action, from the observation alone."""

    reads_features = False

    def __init__(self, size: int, width: int, num_actions: int, extras: Extras = PLAIN) -> None:
        super().__init__(size, width, extras)
        self.actor = _mlp(self.summary_size, width, num_actions, gain=0.01)

    def _scores(self, decisions: Decisions, summary: Tensor) -> Tensor:
        logits = _through(self.actor, self._fed(summary), summary.shape[0])
        return logits.flatten().index_select(0, decisions.row * logits.shape[1] + decisions.action_ids)


def build_network(game: Game, config: ModelConfig) -> Network:
    extras = Extras(config.trunk, config.trunk_width, config.critic_secrets, len(config.roles), config.memory_size)
    network: Network
    if config.network == "flat":
        network = FlatNetwork(sum(config.inputs.values()), config.width, game.num_actions, extras)
    elif config.network == "attention":
        shapes = [game.engine.observation.fields[name].shape for name in config.inputs]
        network = AttentionNetwork(shapes, config.width, game.feature_size, extras)
    else:
        network = MoveScorer(sum(config.inputs.values()), config.width, game.feature_size, extras)
    network.inputs = tuple(config.inputs)
    return network
