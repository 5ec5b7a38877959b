"""The batch as an SB3 VecEnv. SB3 refuses Gymnasium's vector environments, and keeps references to what it is given."""

import time
from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import Wrapper, registry
from numpy.typing import NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvObs, VecEnvStepReturn

from moondeck_agents.engine import FOR_BATCH, RENDERING, GameVectorEnv, derived_seed, mask_of


class EpisodeStatistics:
    """What SB3's Monitor keeps of each environment, for all games at once."""

    def __init__(self, games: int) -> None:
        self.started, self.steps = time.time(), 0
        self.reward, self.length = np.zeros(games), np.zeros(games, np.int64)
        self.past = {name: [array(kind) for _ in range(games)] for name, kind in zip("rlt", "dqd", strict=True)}

    def add_step(self, rewards: NDArray[np.float32]) -> None:
        self.reward += rewards
        self.length += 1
        self.steps += 1

    def end_episode(self, i: int) -> dict[str, Any]:
        episode: dict[str, Any] = {"r": round(float(self.reward[i]), 6), "l": int(self.length[i])}
        episode["t"] = round(time.time() - self.started, 6)
        for name, value in episode.items():
            self.past[name][i].append(value)
        self.reward[i] = self.length[i] = 0
        return episode


_HISTORIES = {"get_episode_rewards": "r", "get_episode_lengths": "l", "get_episode_times": "t"}


class BatchVecEnv(VecEnv):
    def __init__(self, games: GameVectorEnv, seed: int) -> None:
        """`games` restart in the same step that ends them."""
        self.games = games
        super().__init__(games.num_envs, games.single_observation_space, games.single_action_space)
        self.metadata, self.statistics = dict(RENDERING), EpisodeStatistics(games.num_envs)
        self.seed(derived_seed(seed, 0, FOR_BATCH) >> 1)  # game i gets this plus i, so near seeds would share deals
        self.action_space.seed(seed)

    def reset(self) -> VecEnvObs:
        observations, info = self.games.reset(seed=self._seeds)
        for i, options in enumerate(self._options):
            if options:
                only = {"reset_mask": np.arange(self.num_envs) == i}
                observations, _ = self.games.reset(seed=self._seeds, options=options | only)
        self.statistics.reward[:] = self.statistics.length[:] = 0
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
        self.statistics.add_step(last.reward)
        for i in np.flatnonzero(ended).tolist():
            self.reset_infos[i] = infos[i] | {"illegal_action": False}
            infos[i] |= {
                "action_mask": mask_of(self.games.game, []),
                "is_success": bool(last.won[i]),
                "end_reason": int(last.end_reason[i]),
                "stats": dict(zip(self.games.game.stat_names, last.stats[i].tolist(), strict=True)),
                "terminal_observation": self.games.final_observation(i),
                "TimeLimit.truncated": bool(last.truncated[i]),
                "episode": self.statistics.end_episode(i),
            }
        return self.games.observations(), last.reward.copy(), ended, infos

    def _running_infos(self, illegal: NDArray[np.bool_]) -> list[dict[str, Any]]:
        usual = {"is_success": False, "end_reason": 0, "TimeLimit.truncated": False}
        pairs = zip(self.games.action_masks(), illegal.tolist(), strict=True)
        return [{"action_mask": mask, "illegal_action": ignored, **usual} for mask, ignored in pairs]

    def action_masks(self) -> NDArray[np.int8]:
        return self.games.action_masks()

    def set_weights(self, **weights: Any) -> None:
        self.games.set_weights(**weights)

    def close(self) -> None:
        self.games.close()

    def has_attr(self, attr_name: str) -> bool:
        return attr_name in (*self.games.CALLABLE, *self._shared(), *_HISTORIES, "get_total_steps")

    def _shared(self) -> dict[str, Any]:
        """What each game's own environment would have, alike for all."""
        games = self.games
        spaces = {"observation_space": games.single_observation_space, "action_space": games.single_action_space}
        return spaces | {"metadata": dict(RENDERING), "spec": registry.get(games.game.id)}

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return self.env_method(attr_name, indices=indices)

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"cannot set {attr_name!r}: a batch's games have no attributes of their own")

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        results: Sequence[Any]
        if method_name in _HISTORIES:
            results = [each.tolist() for each in self.statistics.past[_HISTORIES[method_name]]]
        elif method_name == "get_total_steps":
            results = [self.statistics.steps] * self.num_envs
        elif method_name in self.games.CALLABLE:
            results = self.games.call(method_name, *args, **kwargs)
        elif method_name in (shared := self._shared()):
            results = [shared[method_name]] * self.num_envs
        else:
            raise AttributeError(f"the games of make_sb3_env have no {method_name!r}")
        return [results[i] for i in self._get_indices(indices)]

    def env_is_wrapped(
        self, wrapper_class: type[Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        """It does all that Monitor does, and SB3's evaluation asks for that class by name."""
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]

    def render(self, mode: str | None = None) -> Any:
        return "\n\n".join(self.games.render()) if self.render_mode == "ansi" else super().render(mode)

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        return self.games.render() if self.render_mode == "rgb_array" else [None] * self.num_envs
