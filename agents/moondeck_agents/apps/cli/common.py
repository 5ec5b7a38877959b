"""What several commands share."""

import argparse
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from moondeck import Game
from moondeck.authoring import brief, choice, folded
from moondeck_agents.agents.heuristics import baseline
from moondeck_agents.agents.loading import Opponents
from moondeck_agents.typed_text import typed

_BY_ROLE = re.compile(r"([\w -]+)=(.*)", re.DOTALL)


def add_option_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--option", action="extend", nargs="+", default=[], metavar="KEY=VALUE", help="an option of the game"
    )


def parsed_opponents(words: Sequence[str] | None, game: Game) -> Opponents:
    """Agents that are given with no role take the seats of all the roles that are not named."""
    if words and game.num_players == 1:
        raise ValueError(f"--opponents does not apply: {game.name} has one player")
    listed: dict[str | int | None, list[str]] = defaultdict(list)
    for word in words or [baseline(game)]:
        found = None if os.path.isdir(word) else _BY_ROLE.fullmatch(word)  # noqa: PTH112 (no error on a long name)
        key, agents = (typed(found[1]), found[2].strip()) if found else (None, word)
        key = choice("role", found[1], game.role_names) if found and type(key) is not int else key
        whole = "=" in agents or os.path.isdir(agents)  # noqa: PTH112
        listed[key] += [agents] if whole else [each.strip() for each in agents.strip("[]").split(",") if each.strip()]
    lineup = {key: names[0] if len(names) == 1 else names for key, names in listed.items()}
    if None not in lineup:
        return lineup
    rest = lineup.pop(None)
    return dict.fromkeys(game.role_names, rest) | lineup if lineup else rest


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
