"""What an evaluation finds, and its statistics."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from moondeck import Game

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Result:
    """One entry of `results` in the file that --json writes."""

    agent: str
    episodes: int
    wins: int
    win_rate: float
    ci95: list[float]  # Wilson's interval
    mean_length: float  # in steps, of all seats
    end_reasons: dict[str, int]  # how many games ended each way
    by_role: dict[str, dict[str, Any]]  # episodes, win_rate and ci95; empty in solo games


def wilson_interval(wins: int, games: int) -> list[float]:
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return [centre - half if wins else 0.0, centre + half if wins < games else 1.0]


class Scoreboard:
    """Counts only, so its memory does not grow with the games."""

    def __init__(self, game: Game) -> None:
        self.game, self.steps = game, 0
        self.by_role = np.zeros((len(game.role_names), 2), np.int64)  # losses and wins
        self.endings = np.zeros(len(game.end_reasons), np.int64)

    def add(self, returns: ArrayLike, role: ArrayLike, end_reason: ArrayLike, length: ArrayLike) -> None:
        """One game, or arrays of them."""
        np.add.at(self.by_role, (np.asarray(role), (np.asarray(returns) > 0).astype(int)), 1)
        np.add.at(self.endings, np.asarray(end_reason), 1)
        self.steps += int(np.sum(length))

    def result(self, agent: str) -> Result:
        games, wins = int(self.by_role.sum()), int(self.by_role[:, 1].sum())
        by_role = {
            name: {"episodes": lost + won, "win_rate": won / (lost + won), "ci95": wilson_interval(won, lost + won)}
            for name, (lost, won) in zip(self.game.role_names, self.by_role.tolist(), strict=True)
            if lost + won and self.game.num_players > 1
        }
        endings = dict(zip(self.game.end_reasons[1:], self.endings[1:].tolist(), strict=True))
        return Result(
            agent, games, wins, wins / games, wilson_interval(wins, games), self.steps / games, endings, by_role
        )
