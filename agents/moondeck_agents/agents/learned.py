"""A trained policy as an agent."""

from functools import cached_property
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from moondeck import Batch, Game, State
from moondeck_agents import extras
from moondeck_agents.agents.analysis import Analysis, Analyst, analysis
from moondeck_agents.agents.heuristics import HeuristicAgent, has_heuristic
from moondeck_agents.agents.past import Past
from moondeck_agents.agents.rollouts import Rollouts
from moondeck_agents.match.views import Views, by_row, chosen, lone_views, padded, rows_of
from moondeck_agents.networks.policy import Floats, Policy

DETERMINIZATIONS = 16  # for each move that it analyses


class LearnedAgent(Analyst):
    depth: int | None = 0  # of the roll-outs that value its moves

    def __init__(self, name: str, policy: Policy, game: Game, seed: int | None = 0, greedy: bool | None = None) -> None:
        super().__init__(game, seed)
        self.name, self.policy = name, policy
        self.greedy = game.num_players == 1 if greedy is None else greedy
        self.past = Past(policy) if policy.config.memory_size else None

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields of the observation that its network reads, in order."""
        return self.policy.fields.names

    @property
    def network(self) -> Any:
        """Its torch module, with `forward(decisions, memory)`. It is a copy, so changing it changes no move."""
        extras.require("train", "a policy's network", "torch")
        from moondeck_agents.networks.torch_policy import TorchPolicy

        policy = self.policy
        return TorchPolicy(policy.game, policy.config, policy.weights, build=policy.build).network.module

    def scores(self, views: Views) -> Floats:
        """The log odds of each legal move."""
        return self.policy.scores(views)

    def act_many(self, views: Views) -> NDArray[np.int64]:
        noise = self._noise(views)
        if len(views) > self.grain:  # the features of more rows would outgrow the cache
            parts = (rows_of(views, slice(first, first + self.grain)) for first in range(0, len(views), self.grain))
            return np.concatenate([self.act_many(part) for part in parts])
        return chosen(views, self.scores(views), None if self.greedy else noise)

    def probabilities(self, state: State | Batch) -> Floats:
        """The policy's probability for each of `state.legal_actions()`, in that order.

        Args:
            state: A running game, or a batch. For a batch the result is [games, max_legal_actions], in the order of its
                `action_ids` and padded with zeros.
        """
        positions = self._positions(state) if isinstance(state, Batch) else self._running(state)
        views = self.recalled(lone_views(positions, np.random.default_rng(0)), state)
        logits = padded(views, self.scores(views), -np.inf)
        rows: Floats = scipy.special.softmax(logits, axis=1)
        return rows if isinstance(state, Batch) else rows[0, : len(views.move_ids)]

    def beliefs(self, state: State) -> Floats:
        """How likely the seat to move finds each role at each seat, as [players, roles]. Its own row is certain.

        Only a policy that was trained with `role_weight` above 0 has beliefs. Any other raises ValueError.

        Args:
            state: A running game. The columns are in the order of its game's `role_names`.
        """
        views = self.views_of(state)
        if not self.policy.config.roles:
            raise ValueError("this policy predicts no roles: train it with role_weight above 0")
        logits = self.policy.role_logits(views)[0]
        own = np.eye(len(logits), dtype=np.float32)[state.roles()[state.player]]
        return np.roll(np.vstack([own, scipy.special.softmax(logits, axis=0).T]), state.player, axis=0)

    def views_of(self, state: State) -> Views:
        return self.recalled(lone_views(self._running(state), np.random.default_rng(0)), state)

    def _analyses(self, views: Views) -> list[Analysis]:
        seeds, scores = self._seeds(views), self.scores(views).astype(np.float64)
        return looked_ahead(self._rollouts, views, seeds, scores)

    @cached_property
    def _rollouts(self) -> Rollouts:
        """The other seats are imagined as a search imagines them."""
        own, scripted = self.player(), self.game.num_players > 1 and has_heuristic(self.game.engine.spec)
        return Rollouts(
            self.game, own, HeuristicAgent(self.game).player() if scripted else own, self.policy, self.depth
        )


def looked_ahead(
    rollouts: Rollouts, views: Views, seeds: NDArray[np.int64], logits: NDArray[np.float64]
) -> list[Analysis]:
    """Every move is tried alike, and keeps these log odds."""
    legal = by_row(views, views.move_ids)
    requests = [
        (row, legal[row], rollouts.determinizations(views, row, DETERMINIZATIONS, np.random.default_rng(seed)))
        for row, seed in enumerate(seeds.tolist())
    ]
    parts = zip(legal, by_row(views, logits), rollouts.values(views, requests), strict=True)
    return [analysis(each, odds, values.mean(1), np.full(len(each), DETERMINIZATIONS)) for each, odds, values in parts]
