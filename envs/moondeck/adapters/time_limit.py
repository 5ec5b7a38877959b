"""`gymnasium.make_vec(..., max_episode_steps=n)`: the native batch, as if each game were wrapped in TimeLimit."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from moondeck.adapters.vector import Flags, GameVectorEnv
from moondeck.engine.checks import whole_number

NO_LIMIT = (None, -1)  # as `gymnasium.make` takes them


def make_vector_env(game: str, max_episode_steps: int | None = None, **options: Any) -> GameVectorEnv:
    if max_episode_steps in NO_LIMIT:
        return GameVectorEnv(game, **options)
    return TimeLimitVectorEnv(game, whole_number("max_episode_steps", max_episode_steps, 1, 2**62), **options)


class TimeLimitVectorEnv(GameVectorEnv):
    """Unlike the option `max_steps`, the limit ends no game: one that is cut still has its legal moves."""

    def __init__(self, game: str, max_episode_steps: int, **options: Any) -> None:
        super().__init__(game, **options)
        self.max_episode_steps, self._elapsed = max_episode_steps, np.zeros(self.num_envs, np.int64)
        self.vector.episode_rules.restart_at_once = False  # the kernel does not know of the limit

    def advance(self, actions: Any) -> Flags:
        arrays = self.vector.arrays
        restarting = arrays.terminated | arrays.truncated
        illegal = super().advance(actions)
        self._elapsed = np.where(restarting, 0, self._elapsed + 1)
        arrays.truncated[self._elapsed >= self.max_episode_steps] = True
        return illegal

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        if self.autoreset_mode != AutoresetMode.SAME_STEP:
            return super().step(actions)
        illegal, last, slots = self.advance(actions), self.outcome(), self.vector.arrays.slots
        reward, terminated, truncated = last.reward.astype(np.float64), last.terminated.copy(), last.truncated.copy()
        ended, final = terminated | truncated, {}
        if ended.any():
            final = self._final_info(illegal, ended)
            self._deal(ended, {}, slots["first_seed"], slots["games"])
        if self.render_mode == "human":
            self.render()
        info = self._info(np.ones_like(ended), illegal & ~ended, np.zeros_like(ended))
        return self.observations(), reward, terminated, truncated, info | final

    def final_observation(self, i: int) -> Any:
        arrays, space = self.vector.arrays, self.single_observation_space
        if isinstance(space, Mapping):
            return {name: getattr(arrays, name)[i].copy() for name in space}
        return arrays.observation[i].copy()

    def _final_info(self, illegal: Flags, ended: Flags) -> dict[str, Any]:
        final = super()._final_info(illegal, ended)
        final["final_info"]["action_mask"][ended] = self.vector.arrays.action_mask[ended]
        return final

    def _deal(self, chosen: Flags, start: Mapping[str, Any], first_seeds: NDArray[Any], games: NDArray[Any]) -> None:
        super()._deal(chosen, start, first_seeds, games)
        self._elapsed[chosen] = 0
