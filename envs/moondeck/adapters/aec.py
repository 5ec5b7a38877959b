"""A game of several players as a PettingZoo AEC environment. It checks its own calls, so needs no slow wrappers."""

from typing import Any

from pettingzoo import AECEnv

from moondeck.adapters import common
from moondeck.adapters.several import Infos, SeveralAgents
from moondeck.engine.core import NOBODY, PASS, RUNNING


class GameAECEnv(SeveralAgents, AECEnv):  # type: ignore[misc]
    _offender = NOBODY  # the seat whose action the last step ignored
    _known_infos: Infos | None = None

    @property
    def infos(self) -> Infos:
        """Built when asked for: most loops read only the mover's, through `last`."""
        if self._known_infos is None:
            self._known_infos = self._infos(self._offender)
        return self._known_infos

    @infos.setter
    def infos(self, infos: Infos) -> None:
        self._known_infos = infos

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._deal(seed, common.known_reset_options(self.game, options))
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = self._endings()
        self._offender, self._known_infos = NOBODY, None
        self.agent_selection = self.agents[self._table.state.player]
        if self.render_mode == "human":
            self.render()

    def step(self, action: Any) -> None:
        table, self._copies, self._is_spare_copy = self._table, 0, False
        if table.end_reason != RUNNING:
            self._retire(action)
            return
        rewards, ignored = table.play(action)
        agent, owed = self.agent_selection, self._cumulative_rewards
        owed[agent] = 0.0
        self.rewards = dict(zip(self._seats, rewards))  # noqa: B905 (a keyword slows every step)
        if any(rewards):
            self._accumulate_rewards()
        self._offender, self._known_infos = self._seats[agent] if ignored else NOBODY, None
        if table.end_reason == RUNNING:
            self.agent_selection = self.possible_agents[table.state._core.player]
        else:
            self.terminations, self.truncations = self._endings()
            self.agent_selection = self.agents[0]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Any:
        return self._table.look(self._seats[self._known(agent)])

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if not self.agents:
            raise common.reset_needed()
        table, agent = self._table, self.agent_selection
        seat = self._seats[agent]
        observation = table.look(seat) if observe else None
        if self._known_infos is None and table.obs_mode != "vector":
            info = table.info(seat, seat == self._offender)
        else:
            info = self.infos[agent].copy()
        return observation, self._cumulative_rewards[agent], self.terminations[agent], self.truncations[agent], info

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        _ = self.game_state  # before reset, raise rather than play no game
        return super().agent_iter(max_iter)

    def _retire(self, action: Any) -> None:
        """After the end each agent takes one more step, with None."""
        if not self.agents:
            self._table.play(PASS)  # which warns or raises
            return
        if action is not None:
            raise ValueError(f"the game is over, so the only action of {self.agent_selection} is None")
        # PettingZoo's helper edits these in place, and the caller may have kept them.
        self.agents, self.rewards, self.infos = list(self.agents), dict(self.rewards), dict(self.infos)
        self.terminations, self.truncations = dict(self.terminations), dict(self.truncations)
        self._was_dead_step(None)
