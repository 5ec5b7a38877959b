"""The batch as a Gymnasium vector environment, equal step for step to SyncVectorEnv over single ones."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from moondeck.adapters import common
from moondeck.adapters.histories import Histories
from moondeck.engine.batch_driver import HOLD, NEXT_GAME, WASTE
from moondeck.engine.chance import checked_seed, episode_seed
from moondeck.engine.checks import IllegalActionError, brief, choice
from moondeck.engine.core import PASS, RUNNING
from moondeck.engine.deals import Choices
from moondeck.engine.game import Game
from moondeck.engine.state import State
from moondeck.engine.vector import GameVector

Flags = NDArray[np.bool_]


class Outcome(NamedTuple):
    """The last step of each game, for the agent's seat. All but the first three hold only where the game ended."""

    reward: NDArray[np.float32]
    terminated: Flags
    truncated: Flags
    returns: NDArray[np.float32]
    won: Flags
    end_reason: NDArray[np.int32]
    final_observation: NDArray[np.float32]
    stats: NDArray[np.float32]  # [n, len(game.stat_names)]


class GameVectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    CALLABLE = ("action_masks", "render", "game_state", "game", "render_mode")  # what `call` knows

    def __init__(
        self,
        game: str | Game,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        *,
        _openmp: bool = False,
        **options: Any,
    ) -> None:
        self.game = common.loaded(game, options, solo=True) if isinstance(game, str) else game
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**common.RENDERING, "autoreset_mode": self.autoreset_mode}
        self.render_mode = self.game.adapter_options.render_mode
        self._renderer = common.Renderer(self.game)
        self._obs_mode = self.game.adapter_options.obs_mode or "vector"
        self.vector = GameVector(
            self.game.engine, num_envs, threads, self._obs_mode == "features", fields=self.game.shown, openmp=_openmp
        )
        self.vector.episode_rules.restart_at_once = self.autoreset_mode == AutoresetMode.SAME_STEP
        self.num_envs, self._histories = self.vector.size, Histories(self.vector)
        self.single_observation_space = common.observation_space(self.game, self._obs_mode)
        self.single_action_space = gymnasium.spaces.Discrete(self.game.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._stat_keys = [*self.game.stat_names, *(f"_{name}" for name in self.game.stat_names)]
        self._started = self._warned = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        chosen = np.ones(self.num_envs, np.bool_)
        if isinstance(options, Mapping) and "reset_mask" in options:
            self._require_started()
            options = dict(options)
            chosen = self._checked_mask(options.pop("reset_mask"))
        start, seeds = common.known_reset_options(self.game, options), self._seeds(seed)
        slots = self.vector.arrays.slots
        first_seeds, games = slots["first_seed"].copy(), slots["games"].copy()
        for i in np.flatnonzero(chosen).tolist():
            if seeds[i] is not None or not self._started:
                first_seeds[i], games[i] = checked_seed(seeds[i]), 0
        self._deal(chosen, start, first_seeds, games)
        if seeds[0] is not None:
            super().reset(seed=checked_seed(seeds[0]))
        self._started = True
        if self.render_mode == "human":
            self.render()
        nowhere = np.zeros_like(chosen)
        return self.observations(), self._info(chosen, nowhere, nowhere)

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        illegal = self.advance(actions)
        if self.render_mode == "human":
            self.render()
        last, everywhere = self.outcome(), np.ones(self.num_envs, np.bool_)
        ended = last.terminated | last.truncated
        if self.autoreset_mode != AutoresetMode.SAME_STEP:
            info = self._info(everywhere, illegal, ended)
        else:
            info = self._info(everywhere, illegal & ~ended, np.zeros_like(ended))
            if ended.any():
                info |= self._final_info(illegal, ended)
        return self.observations(), last.reward.astype(np.float64), last.terminated.copy(), last.truncated.copy(), info

    def advance(self, actions: Any) -> Flags:
        """A step without its report. Returns where an illegal action was ignored."""
        orders = self._orders(actions)
        self._histories.note(orders)
        self.vector.obey(orders)
        illegal: Flags = orders == WASTE
        return illegal

    def outcome(self) -> Outcome:
        """Views, which the next step overwrites."""
        a = self.vector.arrays
        returns, won, final = a.returns[:, 0], a.winners & 1 != 0, a.final_observation[:, 0]
        return Outcome(a.reward[:, 0], a.terminated, a.truncated, returns, won, a.end_reason, final, a.stats[:, 0])

    def set_weights(self, /, **weights: Any) -> None:
        """As `Batch.set_weights`."""
        self.vector.set_weights(**weights)

    def get_deal(self, i: int) -> dict[str, Any]:
        """As `Batch.get_deal`."""
        self._require_started()
        return self.vector.get_deal(i)

    def observations(self) -> Any:
        arrays = self.vector.arrays
        if isinstance(self.single_observation_space, gymnasium.spaces.Dict):
            return {name: getattr(arrays, name).copy() for name in self.single_observation_space}
        return arrays.observation.copy()

    def final_observation(self, i: int) -> Any:
        return common.packaged(self.game, self._obs_mode, self.outcome().final_observation[i].copy(), None)

    def action_masks(self) -> NDArray[np.int8]:
        self._require_started()
        masks: NDArray[np.int8] = self.vector.arrays.action_mask.copy()
        return masks

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """As in SyncVectorEnv: one result per game. `game_state` gives copies."""
        if name == "action_masks":
            return tuple(self.action_masks())
        if name == "render":
            return self.render()
        if name == "game_state":
            self._require_started()
            return tuple(map(self._state, range(self.num_envs)))
        if name in ("game", "render_mode"):
            return (getattr(self, name),) * self.num_envs
        raise AttributeError(f"the native vector environment's games have no {name!r}: use vectorization_mode='sync'")

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def render(self) -> tuple[Any, ...]:
        """One result per game. The window of "human" shows the first."""
        self._require_started()
        shown = 1 if self.render_mode == "human" else self.num_envs
        states = map(self.vector.get_state, range(shown))
        return *(self._renderer.render(state, state.player) for state in states), *[None] * (self.num_envs - shown)

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "vector"):  # __del__ comes here after a failed __init__ too
            self.vector.close()
            self._renderer.close()

    def _state(self, i: int) -> State:
        return self._histories.state(i)

    def _deal(self, chosen: Flags, start: Mapping[str, Any], first_seeds: NDArray[Any], games: NDArray[Any]) -> None:
        """Start each chosen place on game number `games` of the series of its first seed."""
        slots, states = self.vector.arrays.slots, {}
        if start:
            seeds = {i: episode_seed(int(first_seeds[i]), int(games[i])) for i in np.flatnonzero(chosen).tolist()}
            in_force = {} if "state" in start else self.vector.weights
            weights = {name: value for name, value in in_force.items() if start.get(name) is None}
            states = {i: common.first_state(self.game, seed, {**start, **weights}) for i, seed in seeds.items()}
            given = {name: value for name, value in start.items() if name not in weights}
            self.vector.set_states(states, None if "state" in start else Choices(weights, given))
            slots["first_seed"], slots["games"] = first_seeds, games + chosen
        else:
            slots["first_seed"], slots["games"] = first_seeds, games
            self.vector.obey(np.where(chosen, NEXT_GAME, HOLD))
        self._histories.begin(chosen, states)

    def _orders(self, actions: Any) -> NDArray[np.int64]:
        """What the vector is to do about these actions. An illegal one raises, or warns and becomes WASTE."""
        self._require_started()
        vector, arrays = self.vector, self.vector.arrays
        given = vector.checked_actions(actions)
        finished = (arrays.terminated | arrays.truncated) & (self.autoreset_mode != AutoresetMode.SAME_STEP)
        if self.autoreset_mode == AutoresetMode.DISABLED and finished.any():
            raise gymnasium.error.ResetNeeded(
                f"game {finished.argmax()} is over: call reset(options={{'reset_mask': terminated | truncated}})"
            )
        outside = ((given < 0) | (given >= self.game.num_actions)) & ~finished
        if outside.any():
            i = outside.argmax()
            raise IllegalActionError(f"game {i}: action {given[i]} is outside the space {self.single_action_space}")
        orders = vector.screened(given)
        orders[finished] = NEXT_GAME
        illegal: Flags = orders == WASTE
        if not self._warned and illegal.any():
            refusal = vector.refusal(int(illegal.argmax()), int(given[illegal.argmax()]))
            if self.game.adapter_options.illegal == "raise":
                raise refusal
            common.warn_of_illegal_action(self.game, refusal)
            self._warned = True
        return orders

    def _require_started(self) -> None:
        if not self._started:
            raise common.reset_needed()

    def _seeds(self, seed: Any) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, list | tuple | range | np.ndarray):
            return range(checked_seed(seed), checked_seed(seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"expected one seed or {self.num_envs}, not {len(seed)}")
        return list(seed)

    def _checked_mask(self, given: Any) -> Flags:
        mask = np.asarray(given)
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {brief(given)}")
        return mask

    def _info(self, present: Flags, illegal: Flags, ended: Flags) -> dict[str, Any]:
        last, masks = self.outcome(), self.vector.arrays.action_mask.copy()
        masks[~present] = 0
        info = {
            "action_mask": masks,
            "illegal_action": illegal,
            "is_success": ended & last.won,
            "end_reason": np.where(ended, last.end_reason, 0).astype(np.int64),
        }
        flagged = info | {f"_{key}": present.copy() for key in info}
        over = info["end_reason"] != RUNNING  # a time limit cuts a game without ending it
        return flagged | {"stats": self._stats_info(last.stats, over), "_stats": over} if over.any() else flagged

    def _stats_info(self, stats: NDArray[np.float32], over: Flags) -> dict[str, NDArray[Any]]:
        """An array for each name, with its mask, as SyncVectorEnv lays out a dict in an info."""
        names, games = self.game.stat_names, np.flatnonzero(over)
        values, masks = np.zeros((len(names), self.num_envs)), np.repeat(over[None], len(names), axis=0)
        values[:, games] = stats[games].T
        return dict(zip(self._stat_keys, (*values, *masks), strict=True))

    def _final_info(self, illegal: Flags, ended: Flags) -> dict[str, Any]:
        observations = np.full(self.num_envs, None, object)
        for i in np.flatnonzero(ended).tolist():
            observations[i] = self.final_observation(i)
        info = self._info(ended, illegal & ended, ended)
        info["action_mask"][ended] = np.arange(self.game.num_actions) == PASS
        return {"final_obs": observations, "_final_obs": ended.copy(), "final_info": info, "_final_info": ended.copy()}


def _autoreset_mode(given: AutoresetMode | str) -> AutoresetMode:
    if isinstance(given, AutoresetMode):
        return given
    modes = {mode.value: mode for mode in AutoresetMode}
    return modes[choice("autoreset_mode", given.replace("_", "") if isinstance(given, str) else given, modes)]
