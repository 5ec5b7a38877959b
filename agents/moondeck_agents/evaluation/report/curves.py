"""Learning curves, from runs' metrics to the points of a chart."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moondeck_agents.networks.model_config import read_model_config
from moondeck_agents.training.rows import Row, read_rows
from moondeck_agents.training.settings import LINEUP

MOST_POINTS = 120
SHORTEST = 0.5  # of the longest run: a band ends with its shortest, so runs that differ more are drawn apart
Points = list[tuple[float, float]]  # as shares of the axes


class Curve(NamedTuple):
    line: Points  # of several runs, their mean
    band: Points  # and the outline of their range


class Chart(NamedTuple):
    title: str
    steps: list[str]  # the labels of evenly spaced ticks, from 0
    rates: list[str]
    curves: dict[str, Curve]  # by agent or group


class Curves(NamedTuple):
    charts: list[Chart]
    names: list[str]
    problems: list[str]  # why any run's metrics are left out


def learning_curves(folders: Mapping[str, Path], roles: Sequence[str], groups: Mapping[str, Sequence[str]]) -> Curves:
    """For validation and for training, a chart in all and one for each role, as far as the runs have those."""
    metrics, problems, skilled = {}, [], set[str]()
    for name, folder in folders.items():
        try:
            record = read_model_config(folder).run
            metrics[name] = read_rows(folder.resolve().parent if record and record.best else folder, math.inf)
        except (ValueError, OSError) as error:
            problems.append(str(error))
        else:  # in self-play between sides, the plain win rate measures only balance
            together = len(roles) == 1 and not any(f"win_rate_as_{roles[0]}" in row for row in metrics[name])
            skilled |= {name} if together or (record and any(map(record.settings.get, LINEUP))) else set()
    series = _series({name: rows for name, rows in metrics.items() if rows}, groups)
    columns = {"Validation games won": "eval_win_rate"}
    columns |= {f"Validation games won as {role}": f"eval_win_rate_as_{role}" for role in roles}
    columns |= {f"Training games won as {role}, against the heuristic": f"win_rate_as_{role}" for role in roles}
    charts = [_chart(title, series, metrics, column) for title, column in columns.items()]
    charts.append(_chart("Training games won", series, {name: metrics[name] for name in skilled}, "win_rate"))
    return Curves([chart for chart in charts if chart.curves], list(series), problems)


def _series(metrics: Mapping[str, list[Row]], groups: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """The runs that make each curve."""
    series: dict[str, Sequence[str]] = {}
    for group, members in groups.items():
        ends = [metrics[name][-1]["steps"] for name in members if name in metrics]
        if len(ends) == len(members) and min(ends) >= SHORTEST * max(ends):
            series[group] = members
    banded = {name for members in series.values() for name in members}
    return series | {name: [name] for name in metrics if name not in banded}


def _chart(title: str, series: Mapping[str, Sequence[str]], metrics: Mapping[str, list[Row]], column: str) -> Chart:
    found = {}
    for name, members in series.items():
        lines = [_line(metrics.get(member, []), column) for member in members]
        if lines := [line for line in lines if len(line)]:
            end = min(line[-1, 0] for line in lines)
            start = min(max(line[0, 0] for line in lines), end)
            steps = np.unique(np.clip(lines[0][:, 0], start, end))
            found[name] = steps, np.array([np.interp(steps, *line.T) for line in lines])
    most = np.max([(1, 0.01), *((steps.max(), rates.max()) for steps, rates in found.values())], axis=0)
    across, up = map(_ticks, most)

    def curve(steps: NDArray[Any], rates: NDArray[Any]) -> Curve:
        def points(heights: NDArray[Any]) -> Points:
            return list(zip((steps / across[-1]).tolist(), (heights / up[-1]).tolist(), strict=True))

        return Curve(points(rates.mean(0)), points(rates.min(0)) + points(rates.max(0))[::-1] if len(rates) > 1 else [])

    curves = {name: curve(*each) for name, each in found.items()}
    return Chart(title, [_short(tick) for tick in across], [f"{100 * tick:g}%" for tick in up], curves)


def _line(rows: list[Row], column: str) -> NDArray[Any]:
    points = [(row["steps"], row[column]) for row in rows if math.isfinite(row.get(column, math.nan) + row["steps"])]
    return np.array([part.mean(0) for part in np.array_split(points, min(len(points), MOST_POINTS))] if points else [])


def _ticks(most: float) -> list[float]:
    power = 10 ** math.floor(math.log10(most))
    gap = next(power * share for share in (0.2, 0.5, 1, 2) if most <= 5 * power * share)
    return [k * gap for k in range(math.ceil(most / gap) + 1)]


def _short(steps: float) -> str:
    size, letter = next(unit for unit in ((1e9, "G"), (1e6, "M"), (1e3, "k"), (0, "")) if steps >= unit[0])
    return f"{steps / max(size, 1):g}{letter}"
