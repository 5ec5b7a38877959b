"""What an evaluation finds, and its statistics."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from moondeck import Game
from moondeck.engine.spec import Scenario

_Z = NormalDist().inv_cdf(0.975)

Rate = dict[str, Any]  # episodes, win_rate and ci95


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
    by_role: dict[str, Rate]  # every role, even one that it never drew; empty in solo games
    by_mission: dict[str, Rate]  # these three are empty in games without missions
    by_character: dict[str, Rate]
    by_mission_and_character: dict[str, dict[str, Rate]]


def wilson_interval(wins: int, games: int) -> list[float]:
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return [centre - half if wins else 0.0, centre + half if wins < games else 1.0]


def _rate(wins: int, games: int) -> Rate:
    if not games:
        return {"episodes": 0, "win_rate": 0.0, "ci95": [0.0, 1.0]}
    return {"episodes": games, "win_rate": wins / games, "ci95": wilson_interval(wins, games)}


class Scoreboard:
    """Counts only, so its memory does not grow with the games."""

    def __init__(self, game: Game) -> None:
        self.game, self.steps = game, 0
        self.by_role = np.zeros((len(game.role_names), 2), np.int64)  # losses and wins
        self.endings = np.zeros(len(game.end_reasons), np.int64)
        self.played, self.won = Counter[Scenario](), Counter[Scenario]()

    def add_scenario(self, s: Any, seat: int, returns: float) -> None:
        """From the State record of a finished game, in a game that has missions."""
        engine = self.game.engine
        if engine.spec.scenario:
            scenario = engine.spec.scenario(s, engine.narrator, seat)
            self.played[scenario] += 1
            self.won[scenario] += returns > 0

    def add(self, returns: ArrayLike, role: ArrayLike, end_reason: ArrayLike, length: ArrayLike) -> None:
        """One game, or arrays of them."""
        np.add.at(self.by_role, (np.asarray(role), (np.asarray(returns) > 0).astype(int)), 1)
        np.add.at(self.endings, np.asarray(end_reason), 1)
        self.steps += int(np.sum(length))

    def result(self, agent: str) -> Result:
        games, wins = int(self.by_role.sum()), int(self.by_role[:, 1].sum())
        by_role = {
            name: _rate(won, lost + won)
            for name, (lost, won) in zip(self.game.role_names, self.by_role.tolist(), strict=True)
            if self.game.num_players > 1
        }
        missions = sorted({scenario.mission for scenario in self.played})
        return Result(
            agent=agent,
            episodes=games,
            wins=wins,
            win_rate=wins / games,
            ci95=wilson_interval(wins, games),
            mean_length=self.steps / games,
            end_reasons=dict(zip(self.game.end_reasons[1:], self.endings[1:].tolist(), strict=True)),
            by_role=by_role,
            by_mission=self._rates("mission", self.played),
            by_character=self._rates("character", self.played),
            by_mission_and_character={
                mission[1]: self._rates("character", [each for each in self.played if each.mission == mission])
                for mission in missions
            },
        )

    def _rates(self, by: str, scenarios: Iterable[Scenario]) -> dict[str, Rate]:
        """In the game's own order of missions or characters."""
        played, won = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
        for scenario in scenarios:
            played[getattr(scenario, by)] += self.played[scenario]
            won[getattr(scenario, by)] += self.won[scenario]
        return {key[1]: _rate(won[key], played[key]) for key in sorted(played)}
