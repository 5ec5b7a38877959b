"""The training games as the learner meets them, whoever else is playing, and the solo case."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moondeck import Game
from moondeck_agents.engine import GameVector
from moondeck_agents.match.memory import Numbering
from moondeck_agents.match.views import Rows, Slots, Views
from moondeck_agents.training.learner import Tally
from moondeck_agents.training.ppo.maths import Floats
from moondeck_agents.training.settings import Settings


class CriticInput(NamedTuple):
    """What the critic is shown: a row for each of some of the learner's seats."""

    games: Rows
    seats: Rows
    observation: Floats
    privileged: Floats | None = None  # the privileged input, for a critic that sees the whole state
    roles: NDArray[np.int64] | None = None  # of the other seats, starting from the next one


class Outcome(NamedTuple):
    """The last three fields of `maths.Trajectories`, for one step."""

    reward: Floats
    ended: NDArray[np.bool_]
    final_value: Floats


Critic = Callable[[CriticInput], Floats]  # gives [games, seats], with 0 where it was shown nothing


class Games(ABC):
    vector: GameVector

    @abstractmethod
    def turn(self, at_most: int) -> tuple[Views, CriticInput]:
        """Games in which the learner is to move. There may be none."""

    @abstractmethod
    def step(self, games: Rows, actions: NDArray[np.int64], critic: Critic) -> Outcome:
        """Play the learner's moves, and deal again where a game ends."""

    @abstractmethod
    def all_seats(self) -> CriticInput:
        """Of every seat that the learner has, to move or not."""

    def deal(self, seed: int) -> None:
        self.vector.deal_from(seed)

    def snapshot(self) -> dict[str, NDArray[np.uint8]]:
        return self.vector.snapshot()

    def restore(self, snapshot: Mapping[str, NDArray[np.uint8]]) -> None:
        self.vector.restore(snapshot)


class SoloGames(Games):
    """The learner moves in every game at every step."""

    def __init__(self, game: Game, settings: Settings, tally: Tally) -> None:
        self.vector, self.tally = GameVector(game.engine, settings.num_envs), tally
        self._numbering = Numbering()
        self._games, self._seats = np.arange(settings.num_envs), np.zeros(settings.num_envs, np.intp)

    def turn(self, at_most: int) -> tuple[Views, CriticInput]:
        first, noise = self.vector.arrays.states["core"]["steps"] == 0, np.zeros(self.vector.size)  # torch samples
        return Views(
            self.vector.positions, noise, Slots(self._games, self.vector.size, first, self._numbering)
        ), self.all_seats()

    def step(self, games: Rows, actions: NDArray[np.int64], critic: Critic) -> Outcome:
        arrays = self.vector.arrays
        self.vector.step(actions)
        self.tally.add(self.vector)
        final_value = np.zeros_like(arrays.reward)
        if len(cut := np.flatnonzero(arrays.truncated)):
            final_value = critic(CriticInput(cut, self._seats[cut], arrays.final_observation[cut, 0]))
        return Outcome(arrays.reward.copy(), arrays.terminated | arrays.truncated, final_value)

    def all_seats(self) -> CriticInput:
        return CriticInput(self._games, self._seats, self.vector.arrays.observation)
