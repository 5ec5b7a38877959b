"""The page that --report writes: one file, with no script and nothing to fetch."""

import math
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import jinja2

from moondeck import Game
from moondeck_agents.engine import FORMAT, GAMES, write_atomically
from moondeck_agents.evaluation.comparison import Comparison
from moondeck_agents.evaluation.report import findings, tables
from moondeck_agents.evaluation.report.curves import learning_curves

T = TypeVar("T")


def _in_parts(columns: Sequence[T], most: int) -> list[Sequence[T]]:
    """Paper does not scroll, so a table with too many columns is shown as several, of about equal width."""
    parts = math.ceil(len(columns) / most)
    cuts = [math.ceil(k * len(columns) / parts) for k in range(parts + 1)]
    return [columns[start:end] for start, end in pairwise(cuts)]


def write_report(path: Path, game: Game, found: Comparison, folders: Mapping[str, Path], **facts: object) -> None:
    """`folders` are the agents' runs. The template also takes `command`, `conditions`, `seed` and `protocol`."""
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["percent"] = "{:.1%}".format
    pages.filters["in_words"] = tables.in_words
    pages.filters["in_parts"] = _in_parts
    roles = game.role_names if len(game.role_names) > 1 else ()
    played = [role for role in roles if any(each.by_role[role]["episodes"] for each in found.results)]
    curves = learning_curves(folders, game.role_names, {each["group"]: each["agents"] for each in found.groups})
    page = pages.get_template("page.html").render(
        title=GAMES[game.name].title,
        game=game,
        found=found,
        roles=played,
        endings=findings.endings(found, game.engine.endings),
        mapped=list(filter(tables.has_scenarios, found.results)),
        policies=[*findings.language_models(found), *tables.policies(found)],
        regret=list(findings.regret(found)),
        measures=list(findings.measures(found, game.engine.spec.measures)),
        tables=list(tables.across_agents(found)),
        stats=list(findings.stats(found)),
        charts=curves.charts,
        problems=curves.problems,
        runs=curves.names,
        version=version("moondeck"),
        format=FORMAT,
        **facts,
    )
    write_atomically(path, page.encode(errors="backslashreplace"))
