"""What a rollout leaves to learn from, and how it is cut into minibatches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from moondeck_agents.networks.choices import Choices, concatenated, taken
from moondeck_agents.training import ranks


@dataclass
class Samples:
    """One row per decision of the learner's own."""

    choices: Choices
    memory: Tensor  # as it was before the decision
    places: Tensor  # of the moves that were taken, among their decisions' legal ones
    log_probabilities: Tensor  # of those moves, then
    roles: Tensor | None = None  # the role head's labels
    expert_places: Tensor | None = None  # of the heuristic's moves, during behaviour cloning
    advantages: Tensor = field(default_factory=Tensor)  # these two are known once the rollout has ended
    returns: Tensor = field(default_factory=Tensor)  # the critic's targets

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, rows: slice | Tensor) -> "Samples":
        return Samples(self.choices[rows], *(taken(getattr(self, name), rows) for name in _TENSORS))

    @staticmethod
    def joined(parts: Sequence["Samples"]) -> "Samples":
        if len(parts) == 1:
            return parts[0]
        tensors = (concatenated([getattr(part, name) for part in parts]) for name in _TENSORS)
        return Samples(Choices.joined([part.choices for part in parts]), *tensors)


_TENSORS = [each.name for each in fields(Samples)[1:]]


class ValueOnlySamples(NamedTuple):
    """Samples that train only the critic: the learner's seats as the rollout began, and their returns.

    A rollout's end bootstraps from seats that are waiting, or out of the game. Only here does the critic learn those.
    """

    choices: Choices
    memory: Tensor
    returns: Tensor

    def sample(self, share: float) -> "ValueOnlySamples":
        rows = torch.randint(len(self.returns), (1 + int(share * len(self.returns)),)).to(self.returns.device)
        return ValueOnlySamples(self.choices[rows], self.memory[rows], self.returns[rows])


class Rollout(NamedTuple):
    steps: list[Samples]
    slots: NDArray[np.intp]  # of each decision's seat, step after step
    is_first: NDArray[np.bool_]  # likewise
    value_only: ValueOnlySamples | None  # none in a solo game, whose seat never waits


class Minibatch(NamedTuple):
    """The first decision of every sequence, then the second of those that have one, and so on, the longest first."""

    samples: Samples
    sequences: list[int]  # how many have a first decision, a second, ...


def minibatches(steps: list[Samples], size: int) -> Iterator[Minibatch]:
    """For a network with no memory: the rollout's steps in random order, cut or joined to about this size.

    The rows of one step come from different games, so shuffling single rows would cost a copy and gain nothing.
    """
    even = len({len(step) for step in steps}) == 1
    groups = (_even_groups if even else _uneven_groups)(steps, size)
    count = min(ranks.gathered(len(groups)))  # all ranks take each gradient step together
    for k in range(count):
        samples = Samples.joined([step for group in groups[k::count] for step in group])
        yield Minibatch(samples, [len(samples)])


def _even_groups(steps: list[Samples], size: int) -> list[list[Samples]]:
    games = len(steps[0])
    if size < games:
        steps = [step[first : first + size] for step in steps for first in range(0, games, size)]
    return [[steps[k] for k in group] for group in torch.split(torch.randperm(len(steps)), max(size // games, 1))]


def _uneven_groups(steps: list[Samples], size: int) -> list[list[Samples]]:
    """No group is left small, for it would move the weights as far as a full one does."""
    pieces = []
    for step in steps:
        cuts = max(round(len(step) / size), 1)
        pieces += [step[start:stop] for start, stop in pairwise(len(step) * k // cuts for k in range(cuts + 1))]
    groups: list[list[Samples]] = []
    group, rows = [], 0
    for k in torch.randperm(len(pieces)).tolist():
        group.append(pieces[k])
        if (rows := rows + len(pieces[k])) >= 0.7 * size:
            groups.append(group)
            group, rows = [], 0
    return [groups[0] + group, *groups[1:]] if groups else [group]


def sequence_minibatches(rollout: Rollout, size: int, length: int) -> Iterator[Minibatch]:
    """For a network with a memory: sequences of up to `length` decisions in a row, each of one seat in one game.

    A seat's first cut comes at a random place. At a fixed one, some neighbouring decisions would never be together.
    """
    samples, by_seat = Samples.joined(rollout.steps), np.argsort(rollout.slots, kind="stable")
    begins = rollout.is_first[by_seat] | (np.diff(rollout.slots[by_seat], prepend=-1) != 0)
    stretch = begins.cumsum() - 1  # one seat's decisions in one game
    offsets = torch.randint(length, (int(begins.sum()),)).numpy() - np.flatnonzero(begins)
    starts = np.flatnonzero(begins | ((np.arange(len(begins)) + offsets[stretch]) % length == 0))
    lengths = np.diff(starts, append=len(begins))
    count = min(ranks.gathered(min(max(round(len(samples) / size), 1), len(starts))))
    for chosen in np.array_split(torch.randperm(len(starts)).numpy(), count):
        chosen = chosen[np.argsort(-lengths[chosen], kind="stable")]
        times, sequences = np.nonzero(np.arange(lengths[chosen[0]])[:, None] < lengths[chosen])
        rows = torch.from_numpy(by_seat[starts[chosen][sequences] + times]).to(samples.places.device)
        yield Minibatch(samples[rows], np.bincount(times).tolist())
