"""95% intervals: for a win rate, a mean, the difference of two rates on the same games, and several training runs."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

LEVEL = 0.95
RESAMPLES = 5000
FEW = 10  # wins or losses of a typical run
TRIMMED = 0.25  # from each end, for the interquartile mean
# What every evaluation needs does without scipy.stats, which takes longer to import than many take to play.
_Z = NormalDist().inv_cdf((1 + LEVEL) / 2)


def wilson_interval(wins: float, games: float) -> list[float]:
    middle, reach = wins + _Z**2 / 2, _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = (float(middle + side * reach) / (games + _Z**2) for side in (-1, 1))
    return [low if wins else 0.0, high if wins < games else 1.0]


def mean_interval(counts: list[int]) -> tuple[float, list[float]]:
    """Of whole numbers from 0, given how often each came."""
    return _student(np.arange(len(counts)), np.array(counts), 0.0, len(counts) - 1.0)


def mean_score(scores: NDArray[np.float32], least: float, most: float) -> dict[str, Any]:
    mean, interval = _student(*np.unique(scores.astype(np.float64), return_counts=True), float(least), float(most))
    return {"mean": mean, "ci95": interval}


def _student(values: NDArray[Any], counts: NDArray[Any], least: float, most: float) -> tuple[float, list[float]]:
    """The mean and Student's interval, with half a game added at each end of the range, so that games which all end
    alike do not give it no width."""
    mean, games = float(np.average(values, weights=counts)), int(counts.sum())
    spread = np.average((np.append(values, [least, most]) - mean) ** 2, weights=np.append(counts, [0.5, 0.5]))
    reach = float(scipy.special.stdtrit(games, (1 + LEVEL) / 2)) * math.sqrt(spread / games)
    return mean, [max(mean - reach, least), min(mean + reach, most)]


def _ratio(totals: NDArray[Any], counts: NDArray[Any]) -> tuple[float, float, int]:
    """A mean over moves, its variance, and the games that count. One game's moves are alike, so games are the unit."""
    mean, games = float(totals.sum() / counts.sum()), int(np.count_nonzero(counts))
    return mean, float(((totals - mean * counts) ** 2).sum() / counts.sum() ** 2) * games / max(games - 1, 1), games


def mean_over_games(totals: NDArray[Any], counts: NDArray[Any]) -> dict[str, Any]:
    """From each game's sum and number of values. One game gives no interval."""
    if not counts.any():
        return {"mean": None, "ci95": None}
    mean, variance, games = _ratio(totals, counts)
    reach = float(scipy.special.stdtrit(games - 1, (1 + LEVEL) / 2)) * math.sqrt(variance)
    return {"mean": mean, "ci95": [mean - reach, mean + reach] if games > 1 else None}


def share_over_games(counts: NDArray[Any], occasions: NDArray[Any]) -> dict[str, Any]:
    """From each game's. Wilson's interval, for as many independent occasions as would vary so much."""
    found = {"count": int(counts.sum()), "occasions": int(occasions.sum())}
    if not occasions.any():
        return found | {"share": None, "ci95": None}
    share, variance, games = _ratio(counts, occasions)
    worth = min(share * (1 - share) / variance, found["occasions"]) if variance > 1e-12 else games
    return found | {"share": share, "ci95": wilson_interval(share * worth, worth)}


def paired_difference(only_first: int, only_second: int, games: int) -> dict[str, Any]:
    """From the games that just one of two agents won. Bonett and Price's interval, and McNemar's exact test."""
    first, second = (only_first + 1) / (games + 2), (only_second + 1) / (games + 2)
    error = math.sqrt((first + second - (first - second) ** 2) / (games + 2))
    low, high = first - second - _Z * error, first - second + _Z * error
    split, fewer = only_first + only_second, min(only_first, only_second)
    return {
        "episodes": games,
        "difference": (only_first - only_second) / max(games, 1),
        "ci95": [max(float(low), -1.0), min(float(high), 1.0)],
        "p_value": min(2 * float(scipy.special.betainc(split - fewer, fewer + 1, 0.5)), 1.0) if split else 1.0,
    }


def interquartile_mean(wins: NDArray[np.int64], games: NDArray[np.int64], resamples: int = RESAMPLES) -> dict[str, Any]:
    """Of the runs' win rates, from `wins` as [runs, blocks of games] and `games` as [blocks].

    The bootstrap draws runs and blocks, because every run shares the luck of the same deals.
    """
    runs, blocks = wins.shape

    def statistic(some_runs: NDArray[Any], some_blocks: NDArray[Any], axis: int = -1) -> Any:
        times = np.stack([np.bincount(row, minlength=blocks) for row in np.atleast_2d(some_blocks)])
        rates = times @ wins.T / (times @ games)[:, None]
        means = scipy.stats.trim_mean(np.take_along_axis(rates, np.atleast_2d(some_runs), 1), TRIMMED, axis=1)
        return means.reshape(some_runs.shape[:-1])

    # Plain percentiles are too narrow for a handful of runs, so they are widened as Student's t is over the normal.
    reach = scipy.stats.t.ppf((1 + LEVEL) / 2, runs - 1) * math.sqrt(runs / (runs - 1))
    level = min(2 * scipy.stats.norm.cdf(reach) - 1, 1 - 2 / resamples)
    samples = np.arange(runs), np.arange(max(blocks, 2)) % blocks  # scipy wants two of each
    found = scipy.stats.bootstrap(
        samples, statistic, n_resamples=resamples, confidence_level=level, method="percentile", rng=0
    )
    iqm, (low, high), played = float(statistic(*samples)), found.confidence_interval, int(games.sum())
    if low == high or min(iqm, 1 - iqm) * played < FEW:  # resampling cannot show the luck of what hardly ever happened
        at_least = wilson_interval(round(iqm * played), played)
        low, high = min(low, at_least[0]), max(high, at_least[1])
    return {"iqm": iqm, "ci95": [float(low), float(high)]}


def mean_of_tasks(tasks: Sequence[tuple[NDArray[np.float64], Sequence[int]]]) -> dict[str, Any]:
    """Each task is its win rates as [training runs, rows], and each row's games. Tasks weigh alike, as do their rows.

    The variance has two parts: the spread of each task's runs, and the luck of the games, which the runs share. That
    is taken at its most, as if a task's rows had the same luck. The interval is Student's, with Welch's degrees.
    """
    luck, of_runs = 0.0, list[tuple[float, int]]()
    for rates, episodes in tasks:
        games = np.array(episodes)
        shrunk = (rates.mean(0) * games + 2) / (games + 4)  # so that a row with no win still has some width
        luck += float(np.sqrt(shrunk * (1 - shrunk) / games).mean()) ** 2
        of_runs += [(float(rates.mean(1).var(ddof=1)) / len(rates), len(rates) - 1)] if len(rates) > 1 else []
    variance, unsure = luck + sum(part for part, _ in of_runs), sum(part**2 / degrees for part, degrees in of_runs)
    quantile = float(scipy.special.stdtrit(variance**2 / unsure, (1 + LEVEL) / 2)) if unsure else _Z
    mean, reach = float(np.mean([rates.mean() for rates, _ in tasks])), quantile * math.sqrt(variance) / len(tasks)
    return {"win_rate": mean, "ci95": [max(mean - reach, 0.0), min(mean + reach, 1.0)]}
