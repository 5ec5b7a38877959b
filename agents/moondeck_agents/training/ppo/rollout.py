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
        return self.places.shape[0]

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

    @staticmethod
    def joined(parts: Sequence["ValueOnlySamples"]) -> "ValueOnlySamples":
        choices, memories, returns = zip(*parts, strict=True)
        return ValueOnlySamples(Choices.joined(choices), torch.cat(memories), torch.cat(returns))


class Rollout(NamedTuple):
    steps: list[Samples]
    slots: NDArray[np.intp]  # of each decision's seat, step after step
    is_first: NDArray[np.bool_]  # likewise
    value_only: ValueOnlySamples | None  # none in a solo game, whose seat never waits

    @staticmethod
    def joined(parts: Sequence["Rollout"], slot_counts: Sequence[int]) -> "Rollout":
        """Those of several vectors of games, with the advantages normalised over all of them."""
        steps, waiting = [step for part in parts for step in part.steps], [p.value_only for p in parts if p.value_only]
        advantages = torch.cat([step.advantages for step in steps])
        advantages = (advantages - advantages.mean()) / (advantages.std(correction=0) + 1e-8)
        for step, own in zip(steps, advantages.split([len(step) for step in steps]), strict=True):  # type: ignore[no-untyped-call]
            step.advantages = own
        slots = np.concatenate([part.slots + sum(slot_counts[:k]) for k, part in enumerate(parts)])
        is_first = np.concatenate([part.is_first for part in parts])
        return Rollout(steps, slots, is_first, ValueOnlySamples.joined(waiting) if waiting else None)


class Minibatch(NamedTuple):
    """The first decision of every sequence, then the second of those that have one, and so on, the longest first."""

    samples: Samples
    sequences: list[int]  # how many have a first decision, a second, ...
    for_critic: Samples | None = None  # if the critic and the role head learn from others than the actor


def some_decisions(steps: list[Samples], count: int) -> Samples:
    """At most about so many, from a few of the steps."""
    chosen = [steps[k] for k in torch.randperm(len(steps))[:8]]
    return Samples.joined([step[torch.randperm(len(step))[: count // 8].to(step.places.device)] for step in chosen])


def filtered_minibatches(
    steps: list[Samples], size: int, actor_share: float, critic_share: float
) -> Iterator[Minibatch]:
    """The actor gets `size` decisions at a time, drawn by their absolute advantages, and the critic gets any.

    Most advantages are near zero, and a move with no alternative has no gradient at all. Each advantage is divided by
    its chance of being drawn, so that the policy's gradient has no bias.
    """
    samples = Samples.joined(steps)
    device, wanted = samples.places.device, actor_share * len(samples)
    chances = _chances(torch.where(samples.choices.counts > 1, samples.advantages.abs(), 0).cpu(), wanted)
    drawn = (torch.rand(len(samples)) < chances).nonzero()[:, 0]
    for_actor = drawn[torch.randperm(len(drawn))] if len(drawn) else torch.zeros(1, dtype=torch.int64)
    samples.advantages = samples.advantages * torch.where(chances > 0, actor_share / chances, 0).to(device)
    count = min(ranks.gathered(max(round(len(for_actor) / size), 1)))  # all ranks take each gradient step together
    for_critic = torch.randperm(len(samples))[: max(round(critic_share * len(samples)), count)]
    actors, critics = (_cut(samples[rows.to(device)], count) for rows in (for_actor, for_critic))
    for actor, critic in zip(actors, critics, strict=True):
        yield Minibatch(actor, [len(actor)], critic)


def _chances(sizes: Tensor, wanted: float) -> Tensor:
    """In proportion to the sizes, as far as none is above 1, and adding up to about `wanted`."""
    if wanted >= sizes.count_nonzero():
        return (sizes > 0).float()
    for _ in range(6):
        sizes = (sizes * (wanted / sizes.sum())).clamp_max(1)
    return sizes


def _cut(samples: Samples, count: int) -> Iterator[Samples]:
    return (samples[start:stop] for start, stop in pairwise(len(samples) * k // count for k in range(count + 1)))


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
    pieces = [piece for step in steps for piece in _cut(step, max(round(len(step) / size), 1))]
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
