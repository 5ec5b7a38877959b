"""One solo game as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from moondeck.adapters import common
from moondeck.engine.chance import HELD_OUT, checked_seed, episode_seed
from moondeck.engine.checks import IllegalActionError, brief
from moondeck.engine.core import FIRST_ENDING, RUNNING, STEP_CAP
from moondeck.engine.drivers import ILLEGAL
from moondeck.engine.state import State
from moondeck.games import load


class GameEnv(gymnasium.Env[Any, Any]):
    metadata = common.RENDERING

    def __init__(self, game: str, **options: Any) -> None:
        self.game = load(game, **options)
        common.require_solo(self.game)
        self.render_mode = self.game.adapter_options.render_mode
        self._obs_mode = self.game.adapter_options.obs_mode or "vector"
        self.observation_space = common.observation_space(self.game, self._obs_mode)
        self.action_space = gymnasium.spaces.Discrete(self.game.num_actions)
        self._viewer = common.Viewer(self.game)
        self._state: State | None = None
        self._first_seed: int | None = None
        self._games = self._wasted = 0
        self._end_reason = RUNNING  # ignored actions can reach the cap before the state does
        self._warned = False

    @property
    def game_state(self) -> State:
        """The live state."""
        if self._state is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._state

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        if seed is not None:
            seed = checked_seed(seed)
            first_seed, games = seed, 0
        elif self._first_seed is None:
            first_seed, games = int(self.np_random.integers(HELD_OUT)), 0
        else:
            first_seed, games = self._first_seed, self._games
        start = common.known_reset_options(self.game, options)
        self._state = common.first_state(self.game, episode_seed(first_seed, games), start)
        super().reset(seed=seed)
        self._first_seed, self._games, self._wasted, self._end_reason = first_seed, games + 1, 0, RUNNING
        return self._report(self._state, illegal=False)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        state = self.game_state
        number = action if type(action) is int else self._number(action)
        if not 0 <= number < self.game.num_actions:
            raise IllegalActionError(f"action {brief(action)} is outside the space {self.action_space}")
        outcome = state._play(number) if self._end_reason == RUNNING else ILLEGAL
        illegal = outcome == ILLEGAL
        if illegal:
            self._ignore(state, number)
            outcome = self._end_reason or state.end_reason
        if self._wasted and outcome == RUNNING and state._core.steps + self._wasted >= self.game.engine.max_steps:
            outcome = STEP_CAP
        self._end_reason = outcome
        observation, info = self._report(state, illegal)
        return observation, 0.0 if illegal else state._reward.item(), outcome >= FIRST_ENDING, outcome == STEP_CAP, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. Once the game is over, only action 0 is set."""
        return common.mask_of(self.game, self.game_state.legal_actions() if self._end_reason == RUNNING else [])

    def render(self) -> Any:
        return self.game_state.text(0) if self.render_mode == "ansi" else None

    def _number(self, action: Any) -> int:
        if isinstance(action, np.integer):
            return int(action)
        given = np.asarray(action)
        return int(given) if given.ndim == 0 and given.dtype.kind in "iu" else ILLEGAL

    def _ignore(self, state: State, action: int) -> None:
        strict = self.game.adapter_options.illegal == "raise"
        if strict or not self._warned:
            over = IllegalActionError("the game is over: call reset()")
            refusal = state._refusal(action) if self._end_reason == RUNNING else over
            if strict:
                raise refusal
            common.warn_of_illegal_action(refusal)
            self._warned = True
        self._wasted += 1

    def _report(self, state: State, illegal: bool) -> tuple[Any, dict[str, Any]]:
        running = self._end_reason == RUNNING
        vector, mask = self._viewer.look(state, 0)
        info = {
            "action_mask": mask if running else self.action_masks(),
            "illegal_action": illegal,
            "is_success": not running and state.returns()[0] > 0,
            "end_reason": self._end_reason,
        }
        return common.packaged(self.game, self._obs_mode, vector, state if running else None), info
