"""What the training loop needs of an algorithm."""

import os
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from moondeck import Game
from moondeck.authoring import folded
from moondeck_agents.engine import GameVector, cores
from moondeck_agents.networks.isolation import seed_python_and_numpy, set_threads
from moondeck_agents.networks.policy_file import Build
from moondeck_agents.networks.run_record import Provenance
from moondeck_agents.training import ranks
from moondeck_agents.training.settings import Settings, model_config_for

PHASES = ("games", "acting", "learning", "saving")
GAMES_PER_THREAD = 32


class Stopwatch:
    """Seconds spent in each of PHASES. A phase inside another counts only as itself."""

    def __init__(self) -> None:
        self.seconds = dict.fromkeys(PHASES, 0.0)

    @contextmanager
    def __call__(self, phase: str) -> Iterator[None]:
        start = time.perf_counter() - sum(self.seconds.values())
        yield
        unaccounted = time.perf_counter() - sum(self.seconds.values()) - start
        self.seconds[phase] += unaccounted


def threads_for_games(settings: Settings) -> tuple[int, bool]:
    """How many, and whether they are torch's own, which spin between its calls when it computes on the CPU."""
    torch_spins, threads = settings.device == "cpu", settings.game_threads or settings.threads
    shares_the_machine = settings.threads == 1 or "OMP_NUM_THREADS" in os.environ
    if not settings.game_threads and not shares_the_machine:
        free = cores() - torch_spins * (settings.threads - 1)
        threads = max(threads, min(free, settings.num_envs // GAMES_PER_THREAD))
    threads = min(threads, cores())
    return threads, torch_spins and threads == settings.threads


def watch_for_stalls(vector: GameVector, settings: Settings) -> None:
    rules = vector.episode_rules
    rules.cut_stalled, rules.stall_penalty = settings.cut_stalled, settings.stall_penalty


def fresh_seed() -> int:
    """From torch's generator, so that what it seeds needs no place in a checkpoint."""
    return int(torch.randint(2**62, ()))


class Tally(Counter[str]):
    """Sums over finished games.

    `seats_as_<role>` and `wins_as_<role>` count those in which the learner had one seat, and the heuristic the rest.
    `rewards` is all that a reward of the user's has paid, in any game.
    """

    def add(self, vector: GameVector, ended: NDArray[np.intp]) -> None:
        arrays = vector.arrays
        won, lengths = vector.won(ended), arrays.episode_length[ended]
        self.update(games=len(won), seats=won.size, wins=int(won.sum()), steps=int(lengths.sum()))
        self.add_up("returns", arrays.returns[ended])

    def add_up(self, name: str, amounts: Any) -> None:
        self[name] += float(amounts.sum())  # type: ignore[assignment]


class Learner(ABC):
    """A checkpoint is its games, network, optimizers and pool, and torch's random generators."""

    vector: GameVector
    network: torch.nn.Module
    optimizers: dict[str, torch.optim.Optimizer]  # by their names in checkpoints
    build: Build | None = None  # a user's network

    def __init__(self, game: Game, settings: Settings) -> None:
        self.game, self.settings = game, settings
        self.model_config = model_config_for(game, settings)
        self.stopwatch, self.tally = Stopwatch(), Tally()
        self.pool = torch.nn.Module()  # frozen opponents, if it keeps any
        self.provenance = Provenance()
        self.weights = dict[str, Any]()  # of missions and the like, from a callback
        self.share_done = 0.0  # of the run's budget
        self.rollout_of_all = settings.rollout_size * ranks.count()
        set_threads(settings.threads)
        seed_python_and_numpy(settings.seed)
        torch.default_generator.manual_seed(settings.seed)  # torch.manual_seed would seed devices that it does not use
        if settings.device == "cuda":
            torch.cuda.manual_seed(settings.seed)

    @abstractmethod
    def iterate(self, learning_rate: float) -> dict[str, float]:
        """Play one rollout and learn from it. Returns the means of the terms in `maths.Losses`, and of any others."""

    def set_weights(self, weights: Mapping[str, Any]) -> None:
        """As a batch's, for all of its games."""
        self.vector.set_weights(**weights)
        named = {*self.weights, *map(folded, weights)}
        self.weights = {name: each for name, each in self.vector.weights.items() if name in named}

    def snapshot(self) -> dict[str, NDArray[np.uint8]]:
        """The games in progress, for `resume`."""
        return self.vector.snapshot()

    def resume(self, steps: int, games: Mapping[str, NDArray[np.uint8]] | None) -> None:
        """Go on after this many steps, in these games or else in new ones."""
        if games is None:
            self.vector.deal_from(self.settings.seed ^ steps)
        else:
            self.vector.restore(games)

    def export(self, folder: Path) -> None:  # noqa: B027
        """Write any files of the algorithm's own."""
