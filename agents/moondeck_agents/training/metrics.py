"""A run's metrics: a CSV file, TensorBoard's events, and the learning curve."""

import csv
import io
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter
from torch.utils.tensorboard import SummaryWriter

from moondeck_agents.engine import FORMAT, write_atomically, writing
from moondeck_agents.training.folder import CSV, CURVE, TENSORBOARD
from moondeck_agents.training.rows import Row

GAMES_PER_RATE = 2000  # enough to tell a role's win rate to within about two points


def role_results(roles: Sequence[str], tally: Mapping[str, int], earlier: Sequence[Mapping[str, float]]) -> Row:
    """Each role's new games against the heuristic, and its win rate over enough of the latest rows."""
    row: Row = {}
    for role in roles:
        seats, wins = f"seats_as_{role}", f"wins_as_{role}"
        row[seats], row[wins] = tally.get(seats, 0), tally.get(wins, 0)
        played, won = row[seats], row[wins]
        for old in reversed(earlier):
            if played >= GAMES_PER_RATE:
                break
            played, won = played + old.get(seats, 0), won + old.get(wins, 0)
        if played:
            row[f"win_rate_as_{role}"] = won / played
    return row


class Metrics:
    """Rows are added to `rows`, and reach the disk with the next checkpoint."""

    def __init__(self, folder: Path, title: str, roles: Sequence[str], rows: list[Row], steps: int) -> None:
        self.folder, self.title, self.roles, self.rows = folder, title, roles, rows
        self._events: SummaryWriter | None = None
        self._rows_in_events, self._first_step = len(rows), steps + 1

    def save(self) -> None:
        text = io.StringIO()
        names = dict.fromkeys(name for row in reversed(self.rows) for name in row)
        writer = csv.DictWriter(text, [*names, "format"], lineterminator="\n")
        writer.writeheader()
        for row in self.rows:
            cells = {name: int(value) if value % 1 == 0 else f"{value:.6g}" for name, value in row.items()}
            writer.writerow(cells | {"format": FORMAT})
        write_atomically(self.folder / CSV, text.getvalue())
        self._append_events()
        if self.rows:
            write_atomically(self.folder / CURVE, self._curve())

    def close(self) -> None:
        if self._events:
            with suppress(OSError):  # `save` has reported it
                self._events.close()

    def _append_events(self) -> None:
        """With `purge_step`, TensorBoard drops what an earlier start logged past its checkpoint."""
        with writing(self.folder / TENSORBOARD):
            self._events = self._events or SummaryWriter(self.folder / TENSORBOARD, purge_step=self._first_step)
            for row in self.rows[self._rows_in_events :]:
                then = time.time() - (self.rows[-1]["seconds"] - row["seconds"])
                for name, value in row.items():
                    self._events.add_scalar(name, value, int(row["steps"]), then)
            self._events.flush()
        self._rows_in_events = len(self.rows)

    def _curve(self) -> bytes:
        figure = Figure(figsize=(7, 4), layout="constrained")
        axes = figure.subplots()
        scored = not self.roles and any("mean_return" in row for row in self.rows)
        measure = "mean_return" if scored else "win_rate"
        lines = {f"win_rate_as_{role}": f"as {role}, against the heuristic" for role in self.roles}
        for name, label in ((lines or {measure: "training games"}) | {f"eval_{measure}": "validation games"}).items():
            if rows := [row for row in self.rows if name in row]:
                axes.plot([row["steps"] for row in rows], [row[name] for row in rows], ".-", markersize=3, label=label)
        if axes.lines:
            axes.legend()
        axes.set(title=self.title, xlabel="steps", ylabel="mean return" if scored else "games won", xlim=0)
        axes.xaxis.set_major_formatter(EngFormatter())
        if not scored:
            axes.set_ylim(0)
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
        picture = io.BytesIO()
        figure.savefig(picture, format="png", dpi=120)
        return picture.getvalue()
