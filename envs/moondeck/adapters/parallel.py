"""A game of several players as a PettingZoo parallel environment. One agent moves in a step, and the others pass."""

from collections.abc import Mapping
from typing import Any

from pettingzoo import ParallelEnv

from moondeck.adapters import common
from moondeck.adapters.several import SeveralAgents
from moondeck.engine.checks import IllegalActionError, brief
from moondeck.engine.core import NOBODY, PASS, RUNNING

ByAgent = dict[str, Any]
_BEFORE_ANY_STEP = {"illegal_action": False, "is_success": False, "end_reason": RUNNING}


class _InfoAfterAnEnding(dict[str, Any]):
    """SuperSuit lays a reset's info over that of the step which ended the game, and would so erase how it ended.

    This info therefore does not list the keys about a step, though they can be looked up.
    """

    def __missing__(self, key: str) -> Any:
        return _BEFORE_ANY_STEP[key]


class GameParallelEnv(SeveralAgents, ParallelEnv):  # type: ignore[misc]
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[ByAgent, ByAgent]:
        follows_an_ending = seed is None and self._table.end_reason != RUNNING
        self._deal(seed, common.known_reset_options(self.game, options))
        if self.render_mode == "human":
            self.render()
        infos = self._infos()
        for agent, info in infos.items() if follows_an_ending else ():
            infos[agent] = _InfoAfterAnEnding({key: info[key] for key in info.keys() - _BEFORE_ANY_STEP.keys()})
        return self._observations(), infos

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        table, seat = self._table, self._table.state.player
        self._copies, self._is_spare_copy = 0, False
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
