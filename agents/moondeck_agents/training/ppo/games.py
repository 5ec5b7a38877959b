"""The training games as the learner meets them, whoever else is playing, and the solo case."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moondeck import Game
from moondeck_agents.engine import GameVector, Selection
from moondeck_agents.match.memory import Numbering
from moondeck_agents.match.views import Rows, Slots, Views
from moondeck_agents.training.learner import Tally, threads_for_games, watch_for_stalls
from moondeck_agents.training.ppo.advantages import Floats
from moondeck_agents.training.ppo.curriculum import Curriculum
from moondeck_agents.training.rewards import Flags, OwnReward, RewardFunction
from moondeck_agents.training.settings import Settings


class Seats(NamedTuple):
    """A row for each of some of the learner's seats."""

    games: Rows
    seats: Rows
    slots: Rows  # of their memories
    is_first: Flags  # it has not decided yet in this game
    views: Views | None = None  # if they are all to move
    observation: Floats | None = None  # of the network's fields, unless it is left to the views
    privileged: Floats | None = None  # the privileged input, for a critic that sees the whole state
    roles: NDArray[np.int64] | None = None  # of the other seats, starting from the next one


class Outcome(NamedTuple):
    """Of one step, as in `maths.Trajectories`."""

    reward: Floats
    ended: Flags
    final_value: Floats


Critic = Callable[[Seats], Floats]  # gives [games, seats], with 0 where it was shown nothing


class Games(ABC):
    numbering: Numbering
    can_be_restored = True

    def __init__(
        self, game: Game, settings: Settings, size: int, tally: Tally, reward: RewardFunction | None, shown: Selection
    ) -> None:
        """`shown` are the fields that each step writes."""
        self.game, self.settings, self.tally = game, settings, tally
        threads, openmp = threads_for_games(settings)
        self.vector = GameVector(game.engine, size, threads, fields=shown, openmp=openmp)
        self.slot_count = size * game.num_players
        watch_for_stalls(self.vector, settings)
        has_curriculum = settings.curriculum or settings.restart_share
        self.curriculum = Curriculum(game, settings, self.vector) if has_curriculum else None
        given = settings.reward if reward is None else reward
        self.own_reward = None if given is None else OwnReward(game, self.vector, given)

    @abstractmethod
    def turn(self, at_most: int) -> Seats:
        """Those of the learner's seats that are to move. There may be none."""

    @abstractmethod
    def step(self, movers: Seats, actions: NDArray[np.int64], critic: Critic) -> Outcome:
        """Play the learner's moves, and deal again where a game ends."""

    @abstractmethod
    def all_seats(self) -> Seats:
        """Every seat that the learner has, to move or not."""

    def begin_rollout(self) -> None:  # noqa: B027
        pass

    def seated(self) -> set[int]:
        """The agent indices of its opponents in the games under way."""
        return set()

    def deal(self, seed: int) -> None:
        self.vector.deal_from(seed)
        if self.curriculum:
            self.curriculum.dealt(np.arange(self.vector.size))

    def follow_curriculum(self) -> None:
        if self.curriculum and len(weights := self.curriculum.weights()) > 1:
            self.vector.set_weights(mission=weights)

    def whole(self, ended: Rows) -> Rows:
        """Those that were played from their start, which alone count in the metrics."""
        return ended[~self.curriculum.restarted[ended]] if self.curriculum else ended

    def snapshot(self) -> dict[str, Any]:
        return self._snapshot() | (self.curriculum.snapshot() if self.curriculum else {})

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        self._restore(self.curriculum.restore(snapshot) if self.curriculum else snapshot)

    def _snapshot(self) -> dict[str, Any]:
        return self.vector.snapshot() | self.numbering.snapshot()

    def _restore(self, snapshot: Mapping[str, Any]) -> None:
        self.vector.restore(self.numbering.restore(snapshot))


class SoloGames(Games):
    """The learner moves in every game at every step."""

    def __init__(
        self, game: Game, settings: Settings, size: int, tally: Tally, reward: RewardFunction | None, fields: Selection
    ) -> None:
        super().__init__(game, settings, size, tally, reward, fields)
        self.numbering = Numbering()
        self._games, self._seats = np.arange(size), np.zeros(size, np.intp)

    def turn(self, at_most: int) -> Seats:
        return self.all_seats()

    def step(self, movers: Seats, actions: NDArray[np.int64], critic: Critic) -> Outcome:
        arrays = self.vector.arrays
        if self.own_reward:
            self.own_reward.before()
        self.vector.step(actions)
        ended = arrays.terminated | arrays.truncated
        self.tally.add(self.vector, self.whole(over := np.flatnonzero(ended)))
        reward, final_value = arrays.reward.copy(), np.zeros_like(arrays.reward)
        if self.own_reward:
            everyone = np.ones(reward.shape, np.bool_)
            reward = self.own_reward.after(everyone, everyone, np.zeros(reward.shape, np.int64))
        if len(cut := np.flatnonzero(arrays.truncated)):
            is_first = np.zeros(len(cut), np.bool_)
            final_value = critic(Seats(cut, self._seats[cut], cut, is_first, None, arrays.final_observation[cut, 0]))
        if self.curriculum:
            self.curriculum.stepped(reward[:, 0], over)
            self.curriculum.dealt(over)
        return Outcome(reward, ended, final_value)

    def all_seats(self) -> Seats:
        is_first, size = self.vector.arrays.states["core"]["steps"] == 0, self.vector.size
        noise = np.zeros(size)  # torch samples
        views = Views(self.vector.positions, noise, Slots(self._games, size, is_first, self.numbering))
        return Seats(self._games, self._seats, self._games, is_first, views, self.vector.arrays.observation)
