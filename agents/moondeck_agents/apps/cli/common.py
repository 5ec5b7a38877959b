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
from moondeck.authoring import brief, folded
from moondeck_agents.agents.heuristics import baseline
from moondeck_agents.agents.loading import OTHER_ROLES, Opponents, for_every_role
from moondeck_agents.typed_text import typed

_BY_ROLE = re.compile(r"([\w -]+)=(.*)", re.DOTALL)


def add_option_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--option", action="extend", nargs="+", default=[], metavar="KEY=VALUE", help="an option of the game"
    )


def add_network_flag(parser: argparse.ArgumentParser, flag: str = "--network") -> None:
    """`main` supplies these to whatever the command loads."""
    parser.add_argument(
        flag,
        action="append",
        dest="networks",
        metavar="MODULE:CLASS",
        help="opens the runs that trained this network of yours; repeat it for others",
    )


def parsed_opponents(words: Sequence[str] | None, game: Game) -> Opponents:
    if words and game.num_players == 1:
        raise ValueError(f"--opponents does not apply: {game.name} has one player")
    return for_every_role(parsed_lineup(words or [baseline(game)]), game)


def parsed_lineup(words: Sequence[str]) -> Any:
    """Agents that are given with no role stand under OTHER_ROLES, unless no role is named at all."""
    listed: dict[str | int, list[str]] = defaultdict(list)
    for word in words:
        found = None if os.path.isdir(word) else _BY_ROLE.fullmatch(word)  # noqa: PTH112 (no error on a long name)
        key, agents = (folded(found[1]), found[2].strip()) if found else (OTHER_ROLES, word)
        whole = "=" in agents or os.path.isdir(agents)  # noqa: PTH112
        names = [agents] if whole else [each.strip() for each in agents.strip("[]").split(",") if each.strip()]
        listed[typed(key) if type(typed(key)) is int else key] += names
    lineup = {key: names[0] if len(names) == 1 else names for key, names in listed.items()}
    return lineup[OTHER_ROLES] if list(lineup) == [OTHER_ROLES] else lineup


def add_server_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=typed, metavar="P", help="of the page, on 127.0.0.1; default: any free one")
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")


def refuse_flags(args: argparse.Namespace, names: Iterable[str], reason: str) -> None:
    """Those of these flags that were given would do nothing."""
    for name in names:
        if (value := getattr(args, name)) is not None and value is not False:
            raise ValueError(f"--{name.replace('_', '-')} {reason}")


def parsed_options(pairs: Iterable[str], flag: str = "--option") -> dict[str, Any]:
    options = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise ValueError(f"{flag} takes KEY=VALUE, not {brief(pair)}")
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
