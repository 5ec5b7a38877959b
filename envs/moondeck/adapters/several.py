"""What PettingZoo's two kinds of environment share: agents, spaces, infos and the global state."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from numpy.typing import NDArray

from moondeck.adapters import common
from moondeck.adapters.table import Table
from moondeck.engine.chance import checked_seed
from moondeck.engine.checks import advice, brief, folded
from moondeck.engine.core import FIRST_ENDING, NOBODY, STEP_CAP
from moondeck.engine.state import State

Infos = dict[str, dict[str, Any]]


class SeveralAgents:
    """Every agent stays until the game ends, even if its character is dead, so that it gets paid."""

    def __init__(self, game: str, **options: Any) -> None:
        self.game = common.loaded(game, _with_max_steps(options), solo=False)
        self._table = Table(self.game, "dict")
        # PettingZoo's own conversion to parallel needs strict rounds, in which every agent moves once.
        self.metadata = {**common.RENDERING, "name": self.game.id, "is_parallelizable": False}
        self.render_mode = self.game.adapter_options.render_mode
        self._renderer = common.Renderer(self.game)
        self.possible_agents = self.game.engine.options.agent_names()
        self.agents: list[str] = []
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        # One each, so that they can be seeded apart.
        mode = self._table.obs_mode
        self.observation_spaces = {agent: common.observation_space(self.game, mode) for agent in self._seats}
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(self.game.num_actions) for agent in self._seats}
        self.state_space = spaces.Box(0, 1, (self.game.engine.global_state.size,), np.float32)
        self.np_random, _ = seeding.np_random()
        self._copies = 0  # made of it since its last reset or step
        self._is_spare_copy = False

    def __getstate__(self) -> dict[str, Any]:
        """SuperSuit fills a vector by pickling one environment again and again, and then resets each without a seed.

        So each copy of one moment but the first is spare: if it is reset before it plays on, it deals its own games.
        """
        is_spare, self._copies = self._is_spare_copy or self._copies > 0, self._copies + 1
        return vars(self) | {"_is_spare_copy": is_spare}

    @property
    def game_state(self) -> State:
        """The live state."""
        return self._table.state

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[self._known(agent)]

    def state(self) -> NDArray[np.float32]:
        """The whole game, hidden parts too: for a centralised critic."""
        return self._table.state.global_state()

    def render(self) -> str | NDArray[np.uint8] | None:
        """The view of the seat to move."""
        return self._renderer.render(self._table.state, self._table.state.player)

    def close(self) -> None:
        self._renderer.close()

    def _deal(self, seed: int | None, start: dict[str, Any]) -> None:
        seed = None if seed is None else checked_seed(seed)
        if self._is_spare_copy:
            self._table.leave_series()
            self.np_random, _ = seeding.np_random()
        self._table.deal(seed, start, self.np_random)
        if seed is not None:
            self.np_random, _ = seeding.np_random(seed)
        self.agents, self._copies, self._is_spare_copy = list(self.possible_agents), 0, False

    def _known(self, agent: str) -> str:
        if not isinstance(agent, str) or agent not in self._seats:
            raise ValueError(f"unknown agent {brief(agent)}. {advice(agent, self._seats)}")
        return agent

    def _infos(self, offender: int = NOBODY) -> Infos:
        table = self._table
        infos = {agent: table.info(seat, seat == offender) for agent, seat in self._seats.items()}
        if table.obs_mode == "vector":  # in the other modes the observation has it
            for agent, seat in self._seats.items():
                infos[agent]["action_mask"] = table.mask(seat)
        return infos

    def _endings(self) -> tuple[dict[str, bool], dict[str, bool]]:
        """Terminations and truncations."""
        reason = self._table.end_reason
        return dict.fromkeys(self._seats, reason >= FIRST_ENDING), dict.fromkeys(self._seats, reason == STEP_CAP)


def _with_max_steps(options: dict[str, Any]) -> dict[str, Any]:
    others = dict(options)
    if (max_cycles := others.pop("max_cycles", None)) is None:
        return others
    if "max_steps" in map(folded, others):
        raise ValueError("max_cycles is another name for max_steps: give one of them")
    return others | {"max_steps": max_cycles}
