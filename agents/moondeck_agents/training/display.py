"""Progress on the screen: a live panel in a terminal or a notebook, and plain lines in a pipe."""

import importlib
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.panel import Panel
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from moondeck_agents.training.rows import Row

SECONDS_BETWEEN_FRAMES, SECONDS_IN_NOTEBOOKS, SECONDS_BETWEEN_LINES = 0.2, 1, 5
Show = Callable[[Row, float, float], None]  # the newest row, the share done, the seconds left


def _wins(roles: Sequence[str], row: Row) -> dict[str, str]:
    """With several players, the win rate of all training games measures balance and not skill."""
    if not roles:
        return {"win rate": f"{row['win_rate']:.1%}" if "win_rate" in row else "no game over yet"}
    rates = [f"{role} {row[name]:.1%}" for role in roles if (name := f"win_rate_as_{role}") in row]
    return {"wins vs heuristic": ", ".join(rates) or "no such game yet"}


def _facts(roles: Sequence[str], row: Row, done: float, left: float) -> dict[str, str]:
    phases = [name.removeprefix("share_") for name in row if name.startswith("share_")]
    return {
        "done": f"{int(100 * done)}%",
        "time left": f"{int(left) // 60}:{int(left) % 60:02}",
        "steps": f"{row['steps']:,.0f}",
        **_wins(roles, row),
        **({"mean return": f"{row['mean_return']:.3g}"} if "mean_return" in row else {}),
        **({"validation wins": f"{row['eval_win_rate']:.1%}"} if "eval_win_rate" in row else {}),
        "steps/s": f"{row['steps_per_second']:,.0f}",
        "time in": ", ".join(f"{phase} {row[f'share_{phase}']:.0%}" for phase in phases),
    }


def _panel(title: str, stop: str, roles: Sequence[str], row: Row, done: float, left: float) -> Panel:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim")
    table.add_row("", ProgressBar(total=1, completed=done, width=50))
    for name, value in _facts(roles, row, done, left).items():
        table.add_row(name, value)
    return Panel(table, title=Text(title), subtitle=f"{stop} saves", width=78)


@contextmanager
def display(title: str, roles: Sequence[str], quiet: bool) -> Iterator[Show]:
    if quiet:
        yield lambda *_: None
    elif Console().is_jupyter:  # rich's own live display would need ipywidgets
        cell = importlib.import_module("IPython.display").display(Text(title), display_id=True)
        yield _at_most_every(SECONDS_IN_NOTEBOOKS, lambda *now: cell.update(_panel(title, "Interrupting", roles, *now)))
    elif sys.stdout.isatty():
        with Live(auto_refresh=False) as live:
            yield _at_most_every(
                SECONDS_BETWEEN_FRAMES, lambda *now: live.update(_panel(title, "Ctrl-C", roles, *now), refresh=True)
            )
    else:
        yield _at_most_every(SECONDS_BETWEEN_LINES, lambda *now: _print_line(roles, *now))


def _print_line(roles: Sequence[str], row: Row, done: float, left: float) -> None:
    print(" | ".join(f"{name} {value}" for name, value in _facts(roles, row, done, left).items()), flush=True)


def _at_most_every(seconds: float, show: Show) -> Show:
    last = -float("inf")

    def throttled(row: Row, done: float, left: float) -> None:
        nonlocal last
        if done >= 1 or time.monotonic() - last >= seconds:
            show(row, done, left)
            last = time.monotonic()

    return throttled
