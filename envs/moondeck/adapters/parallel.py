"""A game of several players as a PettingZoo parallel environment. One agent moves in a step, and the others pass."""

from collections.abc import Mapping
from typing import Any

from pettingzoo import ParallelEnv

from moondeck.adapters import common
from moondeck.adapters.several import SeveralAgents
from moondeck.engine.checks import IllegalActionError, brief
from moondeck.engine.core import NOBODY, PASS, RUNNING

ByAgent = dict[str, Any]


class GameParallelEnv(SeveralAgents, ParallelEnv):  # type: ignore[misc]
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[ByAgent, ByAgent]:
        self._table.deal(seed, common.known_reset_options(self.game, options))
        self.agents = list(self.possible_agents)
        if self.render_mode == "human":
            self.render()
        return self._observations(), self._infos()

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        table, seat = self._table, self._table.state.player
        if table.end_reason != RUNNING:
            table.play(PASS)  # which warns or raises
            return {}, {}, {}, {}, {}
        mover = self.possible_agents[seat]
        out_of_turn = self._screened(actions, mover)
        rewards, ignored = table.play(actions[mover])
        infos = self._infos(seat if ignored else NOBODY)
        for agent in out_of_turn:
            infos[agent]["illegal_action"] = True
        if table.end_reason != RUNNING:
            self.agents = []
        if self.render_mode == "human":
            self.render()
        return self._observations(), dict(zip(self._seats, rewards, strict=True)), *self._endings(), infos

    def _screened(self, actions: Mapping[str, Any], mover: str) -> list[str]:
        """The waiting agents that did not pass. They hold nothing up, so it brings them no nearer to a forfeit."""
        if not isinstance(actions, Mapping):
            raise ValueError(f"step takes a dict of actions by agent, not {brief(actions)}")
        numbers = {self._known(agent): self._table.number(action) for agent, action in actions.items()}
        if mover not in numbers:
            raise ValueError(f"{mover} is to move, and was given no action")
        out_of_turn = [agent for agent, number in numbers.items() if agent != mover and number != PASS]
        if out_of_turn and self._table.objects:
            agent = out_of_turn[0]
            fault = f"action {numbers[agent]} is not legal now: {agent} is not to move, so it has only 0 (pass)"
            self._table.object_to(IllegalActionError(fault))
        return out_of_turn

    def _observations(self) -> ByAgent:
        return {agent: self._table.look(seat) for agent, seat in self._seats.items()}
