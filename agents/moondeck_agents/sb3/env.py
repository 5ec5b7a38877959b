"""The batch as an SB3 VecEnv. SB3 refuses Gymnasium's vector environments, and keeps references to what it is given."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import Wrapper
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvObs, VecEnvStepReturn

from moondeck.adapters.common import mask_of
from moondeck.adapters.vector import GameVectorEnv


class BatchVecEnv(VecEnv):
    def __init__(self, games: GameVectorEnv, seed: int) -> None:
        """`games` restart in the same step that ends them."""
        self.games = games
        super().__init__(games.num_envs, games.single_observation_space, games.single_action_space)
        self.seed(seed)

    def reset(self) -> VecEnvObs:
        observations, info = self.games.reset(seed=self._seeds)
        for i, options in enumerate(self._options):
            if options:
                only = {"reset_mask": np.arange(self.num_envs) == i}
                observations, _ = self.games.reset(seed=self._seeds, options=options | only)
        self._reset_seeds()
        self._reset_options()
        self.reset_infos = self._running_infos(info["illegal_action"])
        return observations  # type: ignore[no-any-return]

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        infos = self._running_infos(self.games.advance(self._actions))
        if self.render_mode == "human":
            self.render()
        last = self.games.outcome()
        ended = last.terminated | last.truncated
        for i in np.flatnonzero(ended).tolist():
            self.reset_infos[i] = infos[i] | {"illegal_action": False}
            infos[i] |= {
                "action_mask": mask_of(self.games.game, []),
                "is_success": bool(last.returns[i] > 0),
                "end_reason": int(last.end_reason[i]),
                "terminal_observation": self.games.final_observation(i),
                "TimeLimit.truncated": bool(last.truncated[i]),
            }
        return self.games.observations(), last.reward.copy(), ended, infos

    def _running_infos(self, illegal: NDArray[np.bool_]) -> list[dict[str, Any]]:
        usual = {"is_success": False, "end_reason": 0, "TimeLimit.truncated": False}
        pairs = zip(self.games.action_masks(), illegal.tolist(), strict=True)
        return [{"action_mask": mask, "illegal_action": ignored, **usual} for mask, ignored in pairs]

    def action_masks(self) -> NDArray[np.int8]:
        return self.games.action_masks()

    def close(self) -> None:
        self.games.close()

    def has_attr(self, attr_name: str) -> bool:
        return attr_name in self.games.CALLABLE

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return self.env_method(attr_name, indices=indices)

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"cannot set {attr_name!r}: a batch's games have no attributes of their own")

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        results = self.games.call(method_name, *args, **kwargs)
        return [results[i] for i in self._get_indices(indices)]

    def env_is_wrapped(
        self, wrapper_class: type[Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def render(self, mode: str | None = None) -> Any:
        return "\n\n".join(self.games.render()) if self.render_mode == "ansi" else super().render(mode)

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        return self.games.render() if self.render_mode == "rgb_array" else [None] * self.num_envs
