"""A summary of protocol 2 as a table, in Markdown and in LaTeX. Users' names stay text in both."""

import re
from collections.abc import Mapping
from typing import Any

from moondeck_agents.evaluation.report.tables import Table

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
_LATEX |= {each: f"\\{each}" for each in "&%$#_{}"}
NOT_PLAYED = "-"


def table_of(summary: Mapping[str, Any]) -> Table:
    """A column for each entry. The last row is the overall score."""
    entries = summary["entries"]
    rows = [[row["name"], *(_cell(each["rows"].get(row["name"])) for each in entries)] for row in summary["rows"]]
    title = f"Moondeck protocol {summary['protocol']}: win rates in percent, with 95% intervals."
    if summary["shortened"]:
        title += f" Only the first {max(row['episodes'] for row in summary['rows']):,} games of each row were played."
    if not all(each["overall"] for each in entries):
        title += " An overall score needs every task."
    overall = ["overall", *(_cell(each["overall"]) for each in entries)]
    return Table(title, ["row", *map(_heading, entries)], [*rows, overall])


def _heading(entry: Mapping[str, Any]) -> str:
    seeds = sorted({task["runs"] for task in entry["tasks"].values()})
    notes = [f"track {entry['track']}" + " as declared" * (not entry["steps_checked"])] if entry["track"] else []
    notes += [f"{' or '.join(map(str, seeds))} seeds"] if max(seeds, default=1) > 1 else []
    usages = [run["usage"] for row in entry["rows"].values() for run in row["runs"] if "usage" in run]
    if drawn := sum(usage["not_understood"] for usage in usages):
        notes.append(f"{drawn:,} of {drawn + sum(usage['understood'] for usage in usages):,} moves at random")
    return " ".join(str(entry["name"]).split()) + f" ({', '.join(notes)})" * bool(notes)


def _cell(score: Mapping[str, Any] | None) -> str:
    if not score:
        return NOT_PLAYED
    return "{:.1f} ({:.1f} to {:.1f})".format(*(100 * rate for rate in (score["win_rate"], *score["ci95"])))


def as_markdown(table: Table) -> str:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(re.sub(r"[\\`*_\[\]<>|&~$!@]", r"\\\g<0>", cell) for cell in cells) + " |"

    lines = [line(table.headings), line(["---"] * len(table.headings)), *map(line, table.rows)]
    return "\n".join([table.title, "", *lines, ""])


def as_latex(table: Table) -> str:
    """It needs no package."""

    def line(cells: list[str]) -> str:
        return " & ".join(map(_for_latex, cells)) + r" \\"

    *rows, overall = map(line, table.rows)
    columns, rule = "l" + "r" * (len(table.headings) - 1), r"\hline"
    body = [rule, line(table.headings), rule, *rows, rule, overall, rule]
    start = [r"\begin{table}", r"\centering", rf"\caption{{{_for_latex(table.title)}}}"]
    return "\n".join([*start, rf"\begin{{tabular}}{{{columns}}}", *body, r"\end{tabular}", r"\end{table}", ""])


def _for_latex(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in text)
