"""What several commands share."""

import argparse
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from moondeck.engine.checks import brief, folded


def add_option_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--option", action="extend", nargs="+", default=[], metavar="KEY=VALUE", help="an option of the game"
    )


def typed(text: str) -> Any:
    """True, false, none, numbers and [lists] as such, and anything else as text. The receiver checks the type."""
    if (inner := text.strip()).startswith("[") and inner.endswith("]"):
        return [part.strip().strip("'\"") for part in inner[1:-1].split(",") if part.strip()]
    if folded(text) == "none":
        return None
    if folded(text) in ("true", "false"):
        return folded(text) == "true"
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError):
        return int(float(text)) if float(text).is_integer() else float(text)  # as in 1e4
    return text.strip()


def parsed_options(pairs: Iterable[str]) -> dict[str, Any]:
    options = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise ValueError(f"--option takes KEY=VALUE, not {brief(pair)}")
        options[folded(key)] = typed(value)
    return options


def print_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Cells are shown as they are, never read as markup, and never cut short."""
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    console = Console()
    (console if console.is_terminal else Console(width=10_000)).print(table)
