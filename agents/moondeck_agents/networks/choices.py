"""What a network is shown: some positions, and all their legal moves as one ragged matrix."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from moondeck_agents.match.views import Views, behind

ILLEGAL_LOGIT = -1e9  # finite, so that its zero probability times its log is zero


class Choices:
    def __init__(self, observation: Tensor, counts: Tensor, actions: Tensor, features: Tensor) -> None:
        self.observation = observation  # [positions, the network's columns]
        self.counts = counts  # [positions]: legal moves
        self.actions = actions  # [moves]
        self.features = features  # [moves, feature_size], or [moves, 0] for a network that reads none

    @cached_property
    def first(self) -> Tensor:
        """Each position's first move."""
        return self.counts.cumsum(0) - self.counts

    @cached_property
    def owner(self) -> Tensor:
        """Each move's position."""
        return torch.repeat_interleave(self.counts, output_size=len(self.actions))

    @cached_property
    def slot(self) -> Tensor:
        """Each move's place among those of its position."""
        return torch.arange(len(self.actions), device=self.counts.device) - self.first[self.owner]

    def log_probabilities(self, scores: Tensor) -> Tensor:
        """From a score per move to [positions, slots]. Unused slots have probability 0."""
        width = int(self.counts.max())
        padded = scores.new_full((len(self.counts) * width,), ILLEGAL_LOGIT)
        return padded.scatter(0, self.owner * width + self.slot, scores).view(-1, width).log_softmax(1)

    def action_at(self, slots: Tensor) -> Tensor:
        return self.actions[self.first + slots]

    def slot_of(self, actions: Tensor) -> Tensor:
        """Of one legal action per position."""
        return self.slot[self.actions == actions[self.owner]]

    def part(self, rows: slice) -> "Choices":
        counts = self.counts[rows]
        first = int(self.first[rows.start])
        moves = slice(first, first + int(counts.sum()))
        return Choices(self.observation[rows], counts, self.actions[moves], self.features[moves])

    @staticmethod
    def joined(parts: Sequence["Choices"]) -> "Choices":
        names = ("observation", "counts", "actions", "features")
        return Choices(*(torch.cat([getattr(part, name) for part in parts]) for name in names))


def cut_to(columns: Tensor, observation: NDArray[np.float32]) -> Tensor:
    """A copy of these columns, on their device. Copying whole rows is much faster than picking every column."""
    whole = torch.from_numpy(observation).to(columns.device)
    everything = torch.equal(columns, torch.arange(whole.shape[1], device=columns.device))
    return whole.clone() if everything else whole.index_select(1, columns)


def choices_in(views: Views, columns: Tensor, with_features: bool) -> Choices:
    """On the device of `columns`, and sharing no memory with the games."""
    actions = torch.from_numpy(views.move_ids)
    features = torch.from_numpy(views.move_features) if with_features else torch.empty(len(actions), 0)
    rest = (torch.from_numpy(behind(views).counts()), actions, features)
    return Choices(cut_to(columns, views.observation), *(part.to(columns.device) for part in rest))


def sampled_slots(log_probabilities: Tensor, uniform: Tensor) -> Tensor:
    """By the Gumbel trick, from numbers in [0, 1) of the same shape. It cannot land on an unused slot."""
    return (log_probabilities - (-uniform.clamp_min(1e-20).log()).log()).argmax(1)
