"""Compile games now, on all cores, so that no later use waits: for container images and clusters."""

import argparse
import time
from contextlib import closing

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

import moondeck
from moondeck_agents.engine import cache_folder, compiler_is_on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("games", nargs="*", metavar="GAME", help="default: all")


def run(args: argparse.Namespace) -> bool:
    from moondeck_agents.apps import compiling

    start = time.monotonic()
    names = list(dict.fromkeys(moondeck.load(name).name for name in args.games or moondeck.names()))
    if not compiler_is_on():
        raise ValueError("NUMBA_DISABLE_JIT is set, so nothing can be compiled")
    if not (folder := cache_folder()):
        raise ValueError("no folder for compiled code can be written: set NUMBA_CACHE_DIR to one that can")
    jobs, console = compiling.jobs_for(names), Console(stderr=True)
    columns = TextColumn("compiling"), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with bar, closing(compiling.compiled(jobs)) as finished:
        task = bar.add_task("", total=sum(job.size for job in jobs))
        for number, job in enumerate(finished, start=1):
            bar.advance(task, job.size)
            if not console.is_terminal:  # a log gets a line for each
                console.out(f"[{number}/{len(jobs)}] {job.game}: {job.part}", highlight=False)
    if missing := compiling.not_on_disk(jobs):
        raise OSError(f"{missing[0].game}'s {missing[0].part} could not be kept in {folder}: is its disk full?")
    print(f"Ready after {time.monotonic() - start:.0f} seconds: {', '.join(names)}. The code is in {folder}")
    return True
