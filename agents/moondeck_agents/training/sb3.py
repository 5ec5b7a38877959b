"""MaskablePPO under our training loop, one rollout per call. With several players it plays the heuristic."""

import io
import itertools
import time
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import ConstantSchedule
from stable_baselines3.common.vec_env.base_vec_env import VecEnvStepReturn

import moondeck
from moondeck_agents.agents.heuristics import HeuristicAgent
from moondeck_agents.agents.loading import lineup_for
from moondeck_agents.engine import FOR_BATCH, GameVectorEnv, derived_seed, write_atomically
from moondeck_agents.match.environments import SeatVectorEnv
from moondeck_agents.match.kernels import CALLER
from moondeck_agents.match.players import Player
from moondeck_agents.match.sb3 import BatchVecEnv
from moondeck_agents.sb3.policy import MoveScoringPolicy
from moondeck_agents.training.folder import SB3_ZIP
from moondeck_agents.training.learner import Learner, threads_for_games, watch_for_stalls
from moondeck_agents.training.settings import Settings


class _WatchedEnv(BatchVecEnv):
    learner: Learner

    def step_wait(self) -> VecEnvStepReturn:
        with self.learner.stopwatch("games"):
            result = super().step_wait()
            if isinstance(self.games, SeatVectorEnv):
                self._tally_own_seat(self.games, result[2])
            else:
                self.learner.tally.add(self.games.vector, np.flatnonzero(result[2]))
        return result

    def _tally_own_seat(self, games: SeatVectorEnv, ended: NDArray[np.bool_]) -> None:
        for i in np.flatnonzero(ended).tolist():
            role, won = games.game.role_names[games.final_role[i]], int(games.outcome().won[i])
            by_role = {f"seats_as_{role}": 1, f"wins_as_{role}": won}
            self.learner.tally.add_up("returns", games.outcome().returns[i])
            self.learner.tally.update(by_role, games=1, seats=1, wins=won, steps=int(games.final_length[i]))


class _RolloutClock(BaseCallback):
    ended = 0.0

    def _on_step(self) -> bool:
        return True

    def _on_rollout_end(self) -> None:
        self.ended = time.perf_counter()


def _batch_size(settings: Settings) -> int:
    """MaskablePPO divides by the spread of each minibatch's advantages, so none may be left with just one."""
    return next(size for size in itertools.count(settings.minibatch) if settings.rollout_size % size != 1)


class SB3Learner(Learner):
    def __init__(self, game: moondeck.Game, settings: Settings) -> None:
        super().__init__(game, settings)
        strict = moondeck.load(game.name, **settings.options | {"illegal": "raise", "obs_mode": "features"})
        threads, openmp = threads_for_games(settings)
        games = (
            GameVectorEnv(strict, settings.num_envs, "SameStep", threads, _openmp=openmp)
            if game.num_players == 1
            else SeatVectorEnv(
                lineup_for(strict, HeuristicAgent.name, 0, own=Player("the learner", index=CALLER)),
                settings.num_envs,
                "SameStep",
                threads,
                openmp,
            )
        )
        self.env = _WatchedEnv(games, settings.seed)
        self.env.learner, self.vector = self, self.env.games.vector
        watch_for_stalls(self.vector, settings)
        columns = game.engine.observation.configured(settings.inputs).columns.tolist()
        self.model = MaskablePPO(
            MoveScoringPolicy,
            self.env,
            learning_rate=settings.learning_rate,
            n_steps=settings.rollout_steps,
            batch_size=_batch_size(settings),
            n_epochs=settings.epochs,
            gamma=settings.gamma,
            gae_lambda=settings.gae_lambda,
            clip_range=settings.clip,
            ent_coef=settings.entropy,
            vf_coef=settings.value_weight,
            max_grad_norm=settings.max_grad_norm,
            policy_kwargs={"width": settings.width, "columns": columns},
            device=settings.device,
        )
        self.model.set_logger(Logger(None, []))
        self.model.learn(0)  # deals the first games
        assert isinstance(self.model.policy, MoveScoringPolicy)
        self.network, self.optimizers = self.model.policy.network, {"optimizer": self.model.policy.optimizer}

    def iterate(self, learning_rate: float) -> dict[str, float]:
        # SB3 shuffles with NumPy's global generator. Seeded from torch's, it needs no place in a checkpoint.
        np.random.seed(int(torch.randint(2**31, ())))  # noqa: NPY002
        self.model.lr_schedule = ConstantSchedule(learning_rate)
        clock, spent = _RolloutClock(), self.stopwatch.seconds
        began, in_games = time.perf_counter(), spent["games"]
        self.model.learn(1, clock, reset_num_timesteps=False)
        spent["acting"] += clock.ended - began - (spent["games"] - in_games)
        spent["learning"] += time.perf_counter() - clock.ended
        logged = self.model.logger.name_to_value
        return {
            "policy_loss": float(logged["train/policy_gradient_loss"]),
            "value_loss": float(logged["train/value_loss"]),
            "entropy": -float(logged["train/entropy_loss"]),
            "approx_kl": float(logged["train/approx_kl"]),
            "clip_fraction": float(logged["train/clip_fraction"]),
        }

    def snapshot(self) -> dict[str, NDArray[np.uint8]]:
        return self.env.games.runner.snapshot() if isinstance(self.env.games, SeatVectorEnv) else super().snapshot()

    def resume(self, steps: int, games: Mapping[str, NDArray[np.uint8]] | None) -> None:
        if not isinstance(self.env.games, SeatVectorEnv):
            super().resume(steps, games)
        elif games and "sitters" in games:
            self.env.games.runner.restore(games)
        else:  # the first release stored no seats
            self.env.games.reset(seed=derived_seed(self.settings.seed ^ steps, 0, FOR_BATCH) >> 1)
        self.model.num_timesteps, self.model._last_obs = steps, self.env.games.observations()

    def export(self, folder: Path) -> None:
        archive = io.BytesIO()
        self.model.save(archive, exclude=["_last_obs"])
        write_atomically(folder / SB3_ZIP, archive.getvalue())
