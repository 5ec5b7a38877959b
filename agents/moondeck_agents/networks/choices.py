"""Decisions as the trainer handles them: cut, joined, and with a probability for each of their moves."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from moondeck_agents.networks.decisions import Decisions

ILLEGAL_LOGIT = -1e9  # finite, so that its zero probability times its log is zero


class Choices:
    """As `Decisions`, with each one's number of moves in place of each move's row."""

    def __init__(
        self,
        observation: Tensor,
        counts: Tensor,
        action_ids: Tensor,
        features: Tensor,
        privileged: Tensor | None = None,
    ) -> None:
        self.observation, self.counts, self.privileged = observation, counts, privileged
        self.action_ids, self.features = action_ids, features  # a network that reads no features gets [moves, 0]

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def decisions(self) -> Decisions:
        return Decisions(self.observation, self.action_ids, self.features, self.row, self.privileged)

    @cached_property
    def first(self) -> Tensor:
        """Each decision's first move."""
        return self.counts.cumsum(0) - self.counts

    @cached_property
    def row(self) -> Tensor:
        return torch.repeat_interleave(self.counts, output_size=len(self.action_ids))

    @cached_property
    def place(self) -> Tensor:
        """Each move's place among those of its decision."""
        return torch.arange(len(self.action_ids), device=self.counts.device) - self.first[self.row]

    def log_probabilities(self, scores: Tensor) -> Tensor:
        """From a score per move to [decisions, places]. Unused places have probability 0."""
        width = int(self.counts.max())
        padded = scores.new_full((len(self) * width,), ILLEGAL_LOGIT)
        return padded.scatter(0, self.row * width + self.place, scores).view(-1, width).log_softmax(1)

    def action_at(self, places: Tensor) -> Tensor:
        return self.action_ids[self.first + places]

    def place_of(self, actions: Tensor) -> Tensor:
        """Of one legal action per decision."""
        return self.place[self.action_ids == actions[self.row]]

    def __getitem__(self, rows: slice | Tensor) -> "Choices":
        """A slice copies nothing."""
        counts = self.counts[rows]
        if isinstance(rows, slice):
            first = int(self.first[rows.start])
            moves: slice | Tensor = slice(first, first + int(counts.sum()))
        else:
            shifts = torch.repeat_interleave(self.first[rows] - (counts.cumsum(0) - counts), counts)
            moves = shifts + torch.arange(len(shifts), device=shifts.device)
        observation, privileged = taken(self.observation, rows), taken(self.privileged, rows)
        return Choices(observation, counts, self.action_ids[moves], taken(self.features, moves), privileged)

    @staticmethod
    def joined(parts: Sequence["Choices"]) -> "Choices":
        names = ("observation", "counts", "action_ids", "features", "privileged")
        return Choices(*(concatenated([getattr(part, name) for part in parts]) for name in names))


def taken(tensor: Any, rows: slice | Tensor) -> Any:
    """`index_select` copies whole rows, which is several times as fast as indexing by a tensor."""
    return None if tensor is None else tensor[rows] if isinstance(rows, slice) else tensor.index_select(0, rows)


def concatenated(parts: Sequence[Any]) -> Any:
    return None if parts[0] is None else torch.cat(list(parts))


def sampled_places(log_probabilities: Tensor, uniform: Tensor) -> Tensor:
    """By the Gumbel trick, from numbers in [0, 1) of the same shape. It cannot land on an unused place."""
    return (log_probabilities - (-uniform.clamp_min(1e-20).log()).log()).argmax(1)
