"""The batch as an SB3 VecEnv. SB3 refuses Gymnasium's vector environments, and keeps references to what it is given."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import Wrapper
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvObs, VecEnvStepReturn

from moondeck import Game
from moondeck.adapters.common import mask_of
from moondeck.adapters.vector import GameVectorEnv
from moondeck.engine.chance import checked_seed
from moondeck_agents.loading import require_game


class BatchVecEnv(VecEnv):
    def __init__(self, game: Game, num_envs: int, seed: int | None, obs_mode: str | None) -> None:
        require_game(game)
        options: dict[str, Any] = (
            game.options | game.adapter_options.model_dump() | ({"obs_mode": obs_mode} if obs_mode else {})
        )
        self.games = GameVectorEnv(game.name, num_envs, AutoresetMode.SAME_STEP, jit=game.engine.jit, **options)
        super().__init__(self.games.num_envs, self.games.single_observation_space, self.games.single_action_space)
        self.seed(checked_seed(seed))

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
        arrays = self.games.arena.arrays
        ended = arrays.terminated | arrays.truncated
        for i in np.flatnonzero(ended).tolist():
            self.reset_infos[i] = infos[i] | {"illegal_action": False}
            infos[i] |= {
                "action_mask": mask_of(self.games.game, []),
                "is_success": bool(arrays.returns[i, 0] > 0),
                "end_reason": int(arrays.end_reason[i]),
                "terminal_observation": self.games.final_observation(i),
                "TimeLimit.truncated": bool(arrays.truncated[i]),
            }
        return self.games.observations(), arrays.reward[:, 0].copy(), ended, infos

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
        return "\n\n".join(self.games.render()) if self.render_mode == "ansi" else None

    def get_images(self) -> Sequence[None]:
        return [None] * self.num_envs
