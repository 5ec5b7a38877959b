"""What a network's `forward` is given. Importing this needs no torch."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from moondeck import Batch, State
from moondeck_agents.match.views import Views, behind, observed

if TYPE_CHECKING:
    from torch import Tensor


class Decisions(NamedTuple):
    """Some decisions, and all their legal moves, as tensors. Each has at least one move.

    Attributes:
        observation: [n, size]. It is the whole observation, unless the network lists some fields in its `inputs`.
        action_ids: [moves], decision after decision.
        action_features: [moves, game.feature_size].
        row: [moves], the decision that each move belongs to.
        privileged: [n, size of its own], hidden facts for the value alone. It is None unless the run has
            `critic="state"`, and then too wherever no value is wanted.

    Example:
        >>> decisions = moondeck_agents.Decisions.of([state, state])
        >>> decisions.observation.shape == (2, game.observation_size), decisions.row.unique().tolist()
        (True, [0, 1])
    """

    observation: "Tensor"
    action_ids: "Tensor"
    action_features: "Tensor"
    row: "Tensor"
    privileged: "Tensor | None" = None

    @staticmethod
    def of(states: Views | State | Sequence[State] | Batch, inputs: Sequence[str] = ()) -> "Decisions":
        """Those of the seats to move in `states`, with the observation's fields in `inputs`, or else all of them."""
        import torch

        views = states if isinstance(states, Views) else Views.of(states)
        fields = behind(views).engine.observation.configured(inputs)
        arrays = observed(views, fields), views.move_ids, views.move_features, views.move_row
        return Decisions(*map(torch.tensor, arrays))
