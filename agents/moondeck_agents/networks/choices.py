"""Decisions as the trainer handles them: cut, joined, and with a probability for each of their moves."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from moondeck_agents.match.sampling import sampled
from moondeck_agents.networks.decisions import Decisions
from moondeck_agents.networks.sparse import SparseRows


class Choices:
    """As `Decisions`, with each one's number of moves in place of each move's row.

    The observation, the features and the privileged input are all tensors, or all `SparseRows`.
    """

    def __init__(
        self, observation: Any, counts: Tensor, action_ids: Tensor, features: Any, privileged: Any = None
    ) -> None:
        self.observation, self.counts, self.privileged = observation, counts, privileged
        self.action_ids, self.features = action_ids, features  # a network that reads no features gets [moves, 0]

    def __len__(self) -> int:
        return self.counts.shape[0]

    @property
    def decisions(self) -> Decisions:
        observation, features, privileged = (
            torch.from_numpy(each.dense()) if isinstance(each, SparseRows) else each
            for each in (self.observation, self.features, self.privileged)
        )
        return Decisions(observation, self.action_ids, features, self.row, privileged)

    @cached_property
    def first(self) -> Tensor:
        """Each decision's first move."""
        return self.counts.cumsum(0) - self.counts

    @cached_property
    def row(self) -> Tensor:
        return torch.repeat_interleave(self.counts, output_size=self.action_ids.shape[0])

    @cached_property
    def place(self) -> Tensor:
        """Each move's place among those of its decision."""
        return torch.arange(len(self.action_ids), device=self.counts.device) - self.first[self.row]

    def log_probabilities(self, scores: Tensor) -> Tensor:
        """From a score for each move, by a softmax over the moves of each decision."""
        zeros = scores.new_zeros(len(self))
        highest = zeros.scatter_reduce(0, self.row, scores.detach(), "amax", include_self=False)
        gaps = scores - highest.index_select(0, self.row)
        return gaps - zeros.index_add(0, self.row, gaps.exp()).log().index_select(0, self.row)

    def sample(self, scores: Tensor) -> tuple[Tensor, Tensor]:
        """The place of a move of each decision, drawn with torch's generator for the CPU, and its log probability."""
        counts, given = (each.cpu().contiguous().numpy() for each in (self.counts, scores))
        moves, log_probabilities = map(torch.from_numpy, sampled(counts, given, torch.rand(len(self)).numpy()))
        return moves.to(scores.device) - self.first, log_probabilities.to(scores.device)

    def action_at(self, places: Tensor) -> Tensor:
        return self.action_ids.index_select(0, self.first + places)

    def place_of(self, actions: Tensor) -> Tensor:
        """Of one legal action per decision."""
        return self.place[self.action_ids == actions[self.row]]

    def __getitem__(self, rows: slice | Tensor) -> "Choices":
        """A slice copies nothing."""
        counts = taken(self.counts, rows)
        if isinstance(rows, slice):
            first = int(self.first[rows.start])
            moves: slice | Tensor = slice(first, first + int(counts.sum()))
        else:
            shifts = torch.repeat_interleave(taken(self.first, rows) - (counts.cumsum(0) - counts), counts)
            moves = shifts + torch.arange(len(shifts), device=shifts.device)
        observation, privileged = taken(self.observation, rows), taken(self.privileged, rows)
        return Choices(observation, counts, taken(self.action_ids, moves), taken(self.features, moves), privileged)

    @staticmethod
    def joined(parts: Sequence["Choices"]) -> "Choices":
        names = ("observation", "counts", "action_ids", "features", "privileged")
        return Choices(*(concatenated([getattr(part, name) for part in parts]) for name in names))


def taken(whole: Any, rows: slice | Tensor) -> Any:
    """`index_select` copies whole rows, which is several times as fast as indexing by a tensor."""
    if whole is None or isinstance(rows, slice):
        return whole if whole is None else whole[rows]
    return whole[rows.numpy()] if isinstance(whole, SparseRows) else whole.index_select(0, rows)


def concatenated(parts: Sequence[Any]) -> Any:
    if isinstance(parts[0], SparseRows):
        return SparseRows.joined(list(parts))
    return None if parts[0] is None else torch.cat(list(parts))
