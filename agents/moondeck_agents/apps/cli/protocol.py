"""Run all of protocol 2 for some agents, and write one summary as JSON, Markdown and LaTeX."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

from moondeck.authoring import choice, whole_number
from moondeck_agents.agents.loading import proper_name
from moondeck_agents.apps.cli.common import add_network_flag, print_table
from moondeck_agents.engine import MAX_EPISODES, MAX_THREADS, claim_output, write_atomically, write_json
from moondeck_agents.evaluation.comparison import MAX_AGENTS
from moondeck_agents.evaluation.journal import Journals
from moondeck_agents.evaluation.suite import Suite, tables
from moondeck_agents.evaluation.suite.tasks import TASKS, TRACKS, entry_for
from moondeck_agents.typed_text import typed

FILES = "summary.json", "summary.md", "summary.tex"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("agents", nargs="*", metavar="AGENT|FOLDER", help="an agent that plays every game, or a folder of runs")
    add("--group", action="append", nargs="+", default=[], metavar=("NAME", "AGENT"), help="seeds of one method")
    add("--track", help=f"hold the runs to a budget of training steps: {' or '.join(TRACKS)}")
    add("--tasks", action="extend", nargs="+", metavar="TASK", help=f"only these, of {', '.join(TASKS)}")
    add("--episodes", type=typed, metavar="N", help="only the first games of each row, for a trial or a slow agent")
    add("--detailed", action="store_true", help="show your class Luna's detailed fields")
    add_network_flag(parser)
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--greedy", action="store_const", const=True, help="policies take their likeliest move")
    style.add_argument("--sample", action="store_const", const=False, dest="greedy", help="policies sample")
    add("--threads", type=typed, default=1, metavar="N", help="for the games and our agents; default: 1")
    add("--out", type=Path, required=True, metavar="DIR", help=f"the folder for {', '.join(FILES)}")
    add("--overwrite", action="store_true", help="replace those files if they exist")


def run(args: argparse.Namespace) -> bool:
    suite = _suite(args)
    for name in FILES:
        claim_output(args.out / name, args.overwrite)
    with Journals() as journals:
        try:
            suite.run(lambda work: print(f"{work}...", file=sys.stderr), journals)
        finally:  # a failure or an interruption keeps the tasks that have finished
            if suite.found:
                _publish(suite, args.out)
    return True


def _suite(args: argparse.Namespace) -> Suite:
    groups = [*((proper_name(name), [name]) for name in args.agents), *((name, rest) for name, *rest in args.group)]
    if not 0 < len(dict(groups)) == len(groups) <= MAX_AGENTS or not all(members for _, members in groups):
        raise ValueError(f"name from 1 to {MAX_AGENTS} different agents, folders of runs, or groups with their members")
    chosen = {choice("task", task, TASKS) for task in args.tasks or TASKS}
    tasks, track = [task for task in TASKS if task in chosen], args.track and choice("track", args.track, TRACKS)
    episodes = None if args.episodes is None else whole_number("--episodes", args.episodes, 1, MAX_EPISODES)
    threads = whole_number("--threads", args.threads, 1, MAX_THREADS)
    entries = [entry_for(name, members, tasks, track, args.detailed) for name, members in groups]
    return Suite(entries, tasks, episodes, args.detailed, args.greedy, threads)


def _publish(suite: Suite, folder: Path) -> None:
    table = tables.table_of(summary := suite.summary())
    as_json, as_markdown, as_latex = (folder / name for name in FILES)
    with ExitStack() as each_in_any_case:  # neither a closed pipe nor a full disk costs the other copies
        each_in_any_case.callback(write_atomically, as_latex, tables.as_latex(table))
        each_in_any_case.callback(write_atomically, as_markdown, tables.as_markdown(table))
        each_in_any_case.callback(write_json, as_json, summary)
        print(table.title)
        print_table(table.headings, table.rows)
