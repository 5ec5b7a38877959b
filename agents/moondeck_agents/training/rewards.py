"""A reward of the user's own: a function of what each step did, or weights on the game's stats."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moondeck import Game
from moondeck.authoring import brief
from moondeck_agents.engine import GameVector, advice
from moondeck_agents.user_code import IMPORT_PATH, blaming, name_of_code

GAME_REWARD = "game_reward"  # among the weights
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Transitions:
    """What a reward function is given after each step: arrays with a row for each of the learner's seats in play.

    Attributes:
        reward: What the game paid the seat, under its option `reward`.
        stats, changes: For each of `game.stat_names`, its value now, and what the step added to it.
        decided: The step began with this seat's own move. With several players, others' moves make steps too.
        terminated, truncated, won: The game ended, by the rules or as stalled; or at the step cap; and the seat won it.
        role: The seat's index into `game.role_names`.

    Example:
        >>> def hurry(steps: moondeck_agents.Transitions):
        ...     return steps.won + 0.02 * steps.changes["terrain_turned"] - 0.001 * steps.decided
    """

    reward: Floats
    stats: dict[str, Floats]
    changes: dict[str, Floats]
    decided: Flags
    terminated: Flags
    truncated: Flags
    won: Flags
    role: NDArray[np.int64]


RewardFunction = Callable[[Transitions], ArrayLike]


class _ByStat(dict[str, Floats]):
    def __missing__(self, name: str) -> Floats:
        raise KeyError(f"unknown stat {brief(name)}. {advice(name, self)}")


def checked_reward(given: Any) -> Any:
    """As a setting: None, weights, or for the record the name of a function."""
    if isinstance(given, str) and IMPORT_PATH.fullmatch(given.strip()):
        return given.strip()
    if given is not None and not isinstance(given, Mapping):
        raise ValueError(
            f"the setting 'reward' takes weights by stat, or a function as module:name, not {brief(given)}. "
            "The game's 'win' and 'shaped' are an option, which goes among the options"
        )
    for name, weight in (given or {}).items():
        if isinstance(weight, bool) or not isinstance(weight, Real) or not abs(cast(float, weight)) <= 1e6:
            raise ValueError(
                f"the reward's weight on {brief(name)} must be a number within a million, not {brief(weight)}"
            )
    return {name: float(weight) for name, weight in given.items()} if given else None


def weight_names(game: Game) -> tuple[str, ...]:
    return (*game.stat_names, GAME_REWARD)


def _weighted(weights: Mapping[str, float], steps: Transitions) -> Floats:
    parts = {GAME_REWARD: steps.reward} | steps.changes
    total: Any = sum(weight * parts[name] for name, weight in {GAME_REWARD: 1.0, **weights}.items())
    return total  # type: ignore[no-any-return]


class OwnReward:
    """Call `before` ahead of each step of the vector, and `after` before any game is dealt again by hand."""

    def __init__(self, game: Game, vector: GameVector, given: Mapping[str, float] | RewardFunction) -> None:
        self.game, self.vector = game, vector
        self.function: RewardFunction = partial(_weighted, given) if isinstance(given, Mapping) else given
        self.name = f"the reward {name_of_code(self.function)}"
        self._stats = self._counted()  # it compiles, before the run's clock starts

    def before(self) -> None:
        self._stats = self._counted()

    def after(self, learner: Flags, decided: Flags, roles: NDArray[np.int64]) -> Floats:
        """All are [games, seats]. `learner` marks the seats to pay."""
        arrays, rewards = self.vector.arrays, np.zeros(learner.shape, np.float32)
        if not learner.any():
            return rewards
        stats, ended, games = self._counted(), arrays.terminated | arrays.truncated, np.nonzero(learner)[0]
        stats[ended] = arrays.stats[ended]  # a solo game has been dealt again by now
        now, changes = (
            _ByStat(zip(self.game.stat_names, each[learner].T, strict=True)) for each in (stats, stats - self._stats)
        )
        endings = arrays.terminated[games], arrays.truncated[games], self.vector.won()[learner] & ended[games]
        steps = Transitions(arrays.reward[learner], now, changes, decided[learner], *endings, roles[learner])
        with blaming(self.name):
            returned = self.function(steps)
            given = np.asarray(returned)
        if given.shape != games.shape or given.dtype.kind not in "biuf":
            found = f"{given.dtype} of shape {given.shape}" if given.ndim else brief(returned)
            raise ValueError(f"{self.name} must return a number for each row, as shape {games.shape}, not {found}")
        rewards[learner] = given
        if not math.isfinite(rewards.sum()):
            raise ValueError(f"{self.name} returned a number that is not finite")
        return rewards

    def _counted(self) -> Floats:
        return self.vector.engine.stats(self.vector.arrays.states)
