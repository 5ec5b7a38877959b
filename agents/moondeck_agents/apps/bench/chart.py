"""Every ratio to the yardstick that a run of the benchmark measured, as one picture."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure

_RATIO = " / yardstick"
_COLOURS = {"Moondeck": "#2a6fbb", "OpenSpiel": "#8a8a8a", "PettingZoo": "#4d9a56", "Pgx": "#d98a2b"}


def chart(figures: Sequence[Mapping[str, Any]]) -> bytes:
    bars = [(1.0, "OpenSpiel", "solitaire (the yardstick)")]
    for each in figures:
        if (what := each["what"].removesuffix(_RATIO)) != each["what"]:
            suite, label = ("Moondeck", f"{each['game']}, {what}") if each["game"] else what.split(" ", 1)
            bars.append((each["value"], suite, label))
    bars.sort()
    figure = Figure(figsize=(8, 1.2 + 0.26 * len(bars)), layout="constrained")
    axes = figure.subplots()
    for suite, colour in _COLOURS.items():
        if rows := [row for row, bar in enumerate(bars) if bar[1] == suite]:
            drawn = axes.barh(rows, [bars[row][0] for row in rows], color=colour, label=suite)
            axes.bar_label(drawn, fmt=lambda ratio: f"{ratio:.{2 if ratio < 1 else 3}g}x", padding=3)
    axes.set_yticks(range(len(bars)), [label for _, _, label in bars])
    axes.set(xscale="log", xlabel="steps a second of random legal play, to the yardstick's", ylim=(-0.7, len(bars)))
    axes.set_xlim(bars[0][0] / 2, bars[-1][0] * 2.5)
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right")
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()
