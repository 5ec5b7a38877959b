"""Learning curves, from runs' metrics to the points of a chart."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from moondeck_agents.training.rows import Row, read_rows

MOST_POINTS = 120


class Chart(NamedTuple):
    title: str
    steps: list[str]  # the labels of evenly spaced ticks, from 0
    rates: list[str]
    lines: dict[str, list[tuple[float, float]]]  # by agent, as shares of the axes


def learning_curves(folders: Mapping[str, Path], roles: Sequence[str]) -> tuple[list[Chart], list[str]]:
    """A chart per role, or where the seats win together one in all; and why any run's metrics are left out."""
    metrics, problems = {}, []
    for name, folder in folders.items():
        try:
            metrics[name] = read_rows(folder, math.inf)
        except (ValueError, OSError) as error:
            problems.append(str(error))
    charts = [_chart(f"As {role}, against the heuristic", metrics, f"win_rate_as_{role}") for role in roles]
    if len(roles) == 1 and not charts[0].lines:
        charts = [_chart("Training games won", metrics, "win_rate")]
    return [chart for chart in charts if chart.lines], problems


def _chart(title: str, metrics: Mapping[str, list[Row]], column: str) -> Chart:
    lines = {}
    for name, rows in metrics.items():
        if points := [
            (row["steps"], row[column]) for row in rows if math.isfinite(row.get(column, math.nan) + row["steps"])
        ]:
            lines[name] = np.array([part.mean(0) for part in np.array_split(points, min(len(points), MOST_POINTS))])
    most = np.max([(1, 0.01), *(line.max(0) for line in lines.values())], axis=0)
    steps, rates = map(_ticks, most)
    shares = {name: [(x / steps[-1], y / rates[-1]) for x, y in line.tolist()] for name, line in lines.items()}
    return Chart(title, [_short(tick) for tick in steps], [f"{100 * tick:g}%" for tick in rates], shares)


def _ticks(most: float) -> list[float]:
    power = 10 ** math.floor(math.log10(most))
    gap = next(power * share for share in (0.2, 0.5, 1, 2) if most <= 5 * power * share)
    return [k * gap for k in range(math.ceil(most / gap) + 1)]


def _short(steps: float) -> str:
    size, letter = next(unit for unit in ((1e9, "G"), (1e6, "M"), (1e3, "k"), (0, "")) if steps >= unit[0])
    return f"{steps / max(size, 1):g}{letter}"
