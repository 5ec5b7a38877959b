"""What several commands share."""

import argparse
from collections.abc import Iterable
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from moondeck.authoring import brief, folded
from moondeck_agents.typed_text import typed


def add_option_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--option", action="extend", nargs="+", default=[], metavar="KEY=VALUE", help="an option of the game"
    )


def add_server_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=typed, metavar="P", help="of the page, on 127.0.0.1; default: any free one")
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")


def refuse_flags(args: argparse.Namespace, names: Iterable[str], reason: str) -> None:
    """Those of these flags that were given would do nothing."""
    for name in names:
        if (value := getattr(args, name)) is not None and value is not False:
            raise ValueError(f"--{name.replace('_', '-')} {reason}")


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
