"""What a rollout leaves to learn from, and how it is cut into minibatches."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import torch
from torch import Tensor

from moondeck_agents.networks.choices import Choices
from moondeck_agents.training import ranks


class Decisions(NamedTuple):
    """One row per decision of the learner's own."""

    choices: Choices
    slot: Tensor
    log_probability: Tensor
    advantages: Tensor
    returns: Tensor  # the critic's targets
    privileged: Tensor | None = None  # the privileged input, for the critic alone
    roles: Tensor | None = None  # the role head's labels
    expert_slot: Tensor | None = None  # the slot of the heuristic's move, during behaviour cloning

    def part(self, rows: slice) -> "Decisions":
        rest: list[Any] = [None if column is None else column[rows] for column in self[1:]]
        return Decisions(self.choices.part(rows), *rest)

    @staticmethod
    def joined(parts: Sequence["Decisions"]) -> "Decisions":
        if len(parts) == 1:
            return parts[0]
        choices, *columns = zip(*parts, strict=True)
        rest: list[Any] = [None if column[0] is None else torch.cat(column) for column in columns]
        return Decisions(Choices.joined(choices), *rest)


class ValueOnlySamples(NamedTuple):
    """Samples that train only the critic: the learner's seats as the rollout began, and their returns.

    A rollout's end bootstraps from seats that are waiting, or out of the game. Only here does the critic learn those.
    """

    observation: Tensor
    privileged: Tensor | None
    returns: Tensor

    def sample(self, share: float) -> "ValueOnlySamples":
        rows = torch.randint(len(self.returns), (1 + int(share * len(self.returns)),))
        privileged = None if self.privileged is None else self.privileged[rows]
        return ValueOnlySamples(self.observation[rows], privileged, self.returns[rows])


class Rollout(NamedTuple):
    steps: list[Decisions]
    value_only: ValueOnlySamples | None  # none in a solo game, whose seat never waits


def minibatches(steps: list[Decisions], size: int) -> Iterator[Decisions]:
    """The rollout's steps in random order, cut or joined to about this size.

    The rows of one step come from different games, so shuffling single rows would cost a copy and gain nothing.
    """
    even = len({len(step.slot) for step in steps}) == 1
    groups = (_even_groups if even else _uneven_groups)(steps, size)
    count = min(ranks.gathered(len(groups)))  # all ranks take each gradient step together
    return (Decisions.joined([step for group in groups[k::count] for step in group]) for k in range(count))


def _even_groups(steps: list[Decisions], size: int) -> list[list[Decisions]]:
    games = len(steps[0].slot)
    if size < games:
        steps = [step.part(slice(first, first + size)) for step in steps for first in range(0, games, size)]
    return [[steps[k] for k in group] for group in torch.split(torch.randperm(len(steps)), max(size // games, 1))]


def _uneven_groups(steps: list[Decisions], size: int) -> list[list[Decisions]]:
    """No group is left small, for it would move the weights as far as a full one does."""
    pieces = []
    for step in steps:
        rows, cuts = len(step.slot), max(round(len(step.slot) / size), 1)
        pieces += [step.part(slice(*ends)) for ends in pairwise(rows * k // cuts for k in range(cuts + 1))]
    groups: list[list[Decisions]] = []
    group, rows = [], 0
    for k in torch.randperm(len(pieces)).tolist():
        group.append(pieces[k])
        if (rows := rows + len(pieces[k].slot)) >= 0.7 * size:
            groups.append(group)
            group, rows = [], 0
    return [groups[0] + group, *groups[1:]] if groups else [group]
