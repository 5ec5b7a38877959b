"""One solo game as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from moondeck.adapters import common
from moondeck.adapters.table import Table
from moondeck.engine.chance import checked_seed
from moondeck.engine.core import FIRST_ENDING, STEP_CAP
from moondeck.engine.game import Game
from moondeck.engine.state import State


class GameEnv(gymnasium.Env[Any, Any]):
    metadata = common.RENDERING
    seat = 0

    def __init__(self, game: str | Game, **options: Any) -> None:
        self.game = common.loaded(game, options, solo=True) if isinstance(game, str) else game
        self._table = Table(self.game, "vector")
        self.render_mode = self.game.adapter_options.render_mode
        self._renderer = common.Renderer(self.game)
        self.observation_space = common.observation_space(self.game, self._table.obs_mode)
        self.action_space = gymnasium.spaces.Discrete(self.game.num_actions)

    @property
    def game_state(self) -> State:
        """The live state."""
        return self._table.state

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        seed = None if seed is None else checked_seed(seed)
        self._deal(seed, common.known_reset_options(self.game, options))
        super().reset(seed=seed)
        if self.render_mode == "human":
            self.render()
        return self._table.report(self.seat, ignored=False)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        table = self._table
        rewards, ignored = self._play(action)
        observation, info = table.report(self.seat, ignored)
        if self.render_mode == "human":
            self.render()
        return observation, rewards[self.seat], table.end_reason >= FIRST_ENDING, table.end_reason == STEP_CAP, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. Once the game is over, only action 0 is set."""
        return self._table.mask(self.seat)

    def render(self) -> Any:
        return self._renderer.render(self._table.state, self.seat)

    def close(self) -> None:
        self._renderer.close()

    def _deal(self, seed: int | None, start: dict[str, Any]) -> None:
        self._table.deal(seed, start, self.np_random)

    def _play(self, action: Any) -> tuple[list[float], bool]:
        return self._table.play(action)
