"""The public ways to play among agents that are given by name: a match, and one seat of it as an environment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from moondeck import Game
from moondeck.authoring import validated
from moondeck_agents import extras
from moondeck_agents.agents.loading import Opponents, lineup_for, require_game
from moondeck_agents.engine import FOR_BATCH, AdapterOptions, GameVectorEnv, checked_seed, derived_seed
from moondeck_agents.match.environments import SeatEnv, SeatVectorEnv
from moondeck_agents.match.kernels import CALLER
from moondeck_agents.match.lineup import Lineup
from moondeck_agents.match.players import Player, checked_actions
from moondeck_agents.match.runner import Runner, new_tables
from moondeck_agents.match.views import Rows, Views

if TYPE_CHECKING:
    from stable_baselines3.common.vec_env import VecEnv


@dataclass(eq=False)
class Outcome:
    """What a step of a `Match` did, with a row for each slot. Only the caller's seats that have decided are told.

    Attributes:
        reward: All that the seat was paid since its last decision. It comes once: when the seat is next to move, or
            its game ends.
        terminated, truncated: Its game was ended by the rules, or by the step cap.
        won, role, stats: Where it ended: whether it won, its index into `game.role_names`, and `game.stat_names`.
            Elsewhere the role is -1.

    Example:
        >>> match = moondeck_agents.Match(game, 4, seed=0)
        >>> outcome = match.step(match.views().action_ids[:, 0])
        >>> outcome.reward.shape, outcome.final_observation.shape == (4, game.observation_size)
        ((4,), True)
    """

    reward: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    won: NDArray[np.bool_]
    role: NDArray[np.int64]
    stats: NDArray[np.float32]
    _last_views: NDArray[np.float32]

    @cached_property
    def final_observation(self) -> NDArray[np.float32]:
        """The seat's last view of a game that ended, and else zeros. It is large, so it is laid out only if read."""
        rows = np.zeros((len(self.reward), self._last_views.shape[1]), np.float32)
        rows[self.terminated | self.truncated] = self._last_views
        return rows


class Match:
    """Many tables of a game, with agents in some seats and the caller in the rest. A finished game is dealt again.

    Between steps, each table waits on the caller. Its slot is the table's number times `game.num_players`, plus the
    seat. Moves with no alternative are played without asking. If no seat is the caller's, a step plays a whole game at
    each table, and tells of every seat.

    Args:
        game: From `moondeck.load`.
        num_tables: How many games are played at once.
        lineup: An agent, a name that `load` takes, or None for the caller; a list of those, from which each seat of
            each game is drawn; or a dict of either, by role or by seat.
        seed: From which all deals follow. A table's games do not depend on the other arguments, nor on other tables.
        threads: How many share the games, and our agents' work.
        fields: The caller's observations have only these fields. Default: any that `load` got, or else all. They change
            nothing for the agents in the line-up.

    Example:
        >>> match = moondeck_agents.Match(game, 8, seed=0)
        >>> views = match.views()
        >>> match.step(views.choose(views.move_ids * 0)).terminated.shape == (match.num_slots,)
        True
        >>> game.new_state(**match.get_deal(0)).seed > 0
        True
    """

    def __init__(
        self,
        game: Game,
        num_tables: int,
        lineup: Opponents | None = None,
        seed: int | None = None,
        threads: int = 1,
        fields: Sequence[str] | None = None,
    ) -> None:
        seed = checked_seed(seed)
        self.game, self._lineup = game, lineup_for(game, lineup, seed)
        self._fields = game.shown if fields is None else game.engine.observation.select(fields)
        self._runner = Runner(new_tables(game.engine, num_tables, threads), self._lineup.players)
        self._runner.first_slots.sort(axis=0)  # the caller may know its tables, and may also be one of its own agents
        self.num_slots = self._runner.num_slots
        self._runner.vector.deal_from(seed)
        self._runner.seat(np.arange(num_tables), self._lineup)
        if self._lineup.has_caller:
            self._runner.play_to_caller()
        self._deal_again()

    def views(self) -> Views:
        """The decisions that wait on the caller: one at each table, in the tables' order."""
        return self._runner.views(self._waiting(), self._fields)

    def step(self, actions: ArrayLike) -> Outcome:
        """Play `actions`, one for each row of `views()`. An illegal one raises before any game moves."""
        runner, arrays, tables = self._runner, self._runner.arrays, self._waiting()
        orders = np.zeros(runner.vector.size, np.int64)
        orders[tables] = given = checked_actions(actions, len(tables), "step takes")
        for i in tables[runner.vector.screened(orders)[tables] < 0][:1].tolist():
            raise runner.vector.refusal(i, int(orders[i]))
        arrays.reward[tables, arrays.player[tables]] = 0
        runner.play_to_caller(tables, given)
        told = runner.asked & (runner.seating == CALLER) | (not self._lineup.has_caller)
        ended, seats = told & ~runner.playing[:, None], np.arange(self.game.num_players)
        (tables, told_seats), roles = np.nonzero(ended), np.full(told.shape, -1)
        roles[ended] = runner.reveal(tables).roles[range(len(tables)), told_seats]
        reward = arrays.reward * (ended | told & (arrays.player[:, None] == seats))
        flags = (ended & each for each in (arrays.terminated[:, None], arrays.truncated[:, None], runner.vector.won()))
        by_table = reward, *flags, roles, arrays.stats * ended[:, :, None]
        by_slot: list[Any] = [each.reshape(self.num_slots, *each.shape[2:]) for each in by_table]
        outcome = Outcome(*by_slot, runner.observe(tables, told_seats, self._fields))  # type: ignore[call-arg]
        self._deal_again()
        return outcome

    def set_weights(self, **weights: Mapping[str, float]) -> None:
        """Draw later games by these `weights`, as in `mission={"1-1": 3, "1-2": 1}`. Games in progress go on.

        Example:
            >>> luna = moondeck_agents.Match(moondeck.load("luna", mission="all"), 2)  # doctest: +SKIP
            >>> luna.set_weights(mission={"1-1": 3, "1-2": 1})  # doctest: +SKIP
        """
        self._runner.vector.set_weights(**weights)

    def get_deal(self, table: int) -> dict[str, Any]:
        """The arguments with which `game.new_state` deals the game that is now at this `table`."""
        return self._runner.vector.get_deal(table)

    def _waiting(self) -> Rows:
        return np.flatnonzero(self._runner.waiting_on() == CALLER)

    def _deal_again(self) -> None:
        runner, ended = self._runner, np.flatnonzero(~self._runner.playing)
        if len(ended) and self._lineup.has_caller:
            runner.deal_to_caller(ended, self._lineup, runner.deal, None)
        elif len(ended):
            runner.deal(ended)
            runner.seat(ended, self._lineup)


def single_agent(
    game: Game, opponents: Opponents = "heuristic", role: str | None = None, *, fields: Sequence[str] | None = None
) -> gymnasium.Env[Any, Any]:
    """A Gymnasium environment for one seat of a game of several players, with agents in the other seats.

    A step lasts until the learner is next to move, and its reward is all that the seat was paid meanwhile. Each game's
    seed draws the learner's seat, which `env.unwrapped.seat` gives.

    Args:
        game: From `moondeck.load`, which also takes the environment's options, such as `obs_mode`.
        opponents: As in `evaluate`.
        role: One of `game.role_names`, which the learner's seat always has. Default: any.
        fields: Observations have only these fields. Default: any that `load` got, or else all.

    Example:
        >>> alien = moondeck.load("alien", players=5, jit=False)
        >>> env = moondeck_agents.single_agent(alien, opponents="random", role="good")
        >>> observation, info = env.reset(seed=1)
        >>> action = env.action_space.sample(info["action_mask"])
        >>> observation, reward, terminated, truncated, info = env.step(action)
    """
    if require_game(game).num_players == 1:
        raise ValueError(f"{game.name} has one player, and so no opponents or roles: use gymnasium.make({game.id!r})")
    return SeatEnv(_around_the_learner(_shown_as(game, None, fields, None), opponents, role))


def make_vec(
    game: Game,
    num_envs: int = 256,
    seed: int | None = 0,
    opponents: Opponents | None = None,
    *,
    role: str | None = None,
    threads: int = 1,
    obs_mode: str | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    fields: Sequence[str] | None = None,
) -> gymnasium.vector.VectorEnv[Any, Any, Any]:
    """A Gymnasium vector environment of one seat in each of many games. With several players, each is a `single_agent`.

    Args:
        game: From `moondeck.load`.
        num_envs: How many games are played at once.
        seed: From which all deals follow until `reset` is given one, or None. Different seeds share no deals.
        opponents: With several players, as in `evaluate`. Default: "heuristic".
        role: With several players, the role that the learner's seat always has. Default: any.
        threads: How many share the games, and our agents' work.
        obs_mode: "vector", "dict" or "features". Default: the game's.
        autoreset_mode: As in Gymnasium: "NextStep", "SameStep" or "Disabled".
        fields: Observations have only these fields. Default: any that `load` got, or else all.

    Example:
        >>> envs = moondeck_agents.make_vec(game, 4, seed=0)
        >>> observations, infos = envs.reset()
        >>> observations, rewards, terminated, truncated, infos = envs.step(infos["action_mask"].argmax(1))
    """
    envs = _vector_env(_shown_as(game, obs_mode, fields, None), num_envs, opponents, role, autoreset_mode, threads)
    envs.reset(seed=derived_seed(seed := checked_seed(seed), 0, FOR_BATCH) >> 1)
    envs.action_space.seed(seed)
    return envs


def make_sb3_env(
    game: Game,
    num_envs: int = 256,
    seed: int | None = 0,
    opponents: Opponents | None = None,
    *,
    obs_mode: str | None = None,
    role: str | None = None,
    threads: int = 1,
    fields: Sequence[str] | None = None,
) -> "VecEnv":
    """The games of `make_vec` as a Stable-Baselines3 `VecEnv`, with action masks. It needs the extra `train`.

    Args:
        game, num_envs, seed, opponents, role, threads, fields: As in `make_vec`.
        obs_mode: "vector", "dict" or "features", which `MoveScoringPolicy` needs. Default: the game's.

    Example:
        >>> env = moondeck_agents.make_sb3_env(game, num_envs=4, seed=0)
        >>> env.reset().shape == (4, game.observation_size)
        True
        >>> actions = [mask.argmax() for mask in env.env_method("action_masks")]
        >>> observations, rewards, dones, infos = env.step(actions)
    """
    extras.require("train", "make_sb3_env", "torch", "stable_baselines3")
    from moondeck_agents.match.sb3 import BatchVecEnv

    game, seed = _shown_as(game, obs_mode, fields, "rgb_array"), checked_seed(seed)
    return BatchVecEnv(_vector_env(game, num_envs, opponents, role, AutoresetMode.SAME_STEP, threads), seed)


def _shown_as(game: Game, obs_mode: str | None, fields: Sequence[str] | None, render_mode: str | None) -> Game:
    options = require_game(game).adapter_options.model_dump()
    options |= {"obs_mode": obs_mode or options["obs_mode"], "render_mode": options["render_mode"] or render_mode}
    options |= {} if fields is None else {"fields": fields}
    return Game(game.engine, game.id, validated(AdapterOptions, options, "option"))


def _around_the_learner(game: Game, opponents: Opponents, role: str | None) -> Lineup:
    return lineup_for(game, opponents, 0, own=Player("the learner", index=CALLER), role=role)


def _vector_env(
    game: Game, num_envs: int, opponents: Opponents | None, role: str | None, mode: AutoresetMode | str, threads: int
) -> GameVectorEnv:
    if game.num_players > 1:
        lineup = _around_the_learner(game, "heuristic" if opponents is None else opponents, role)
        return SeatVectorEnv(lineup, num_envs, mode, threads)
    if opponents is not None or role is not None:
        raise ValueError(f"{game.name} has one player, and so no opponents or roles")
    return GameVectorEnv(game, num_envs, mode, threads)
