"""Compiling games ahead of their first use, on all cores."""

import io
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple

import moondeck
from moondeck_agents.agents import pretrained
from moondeck_agents.agents.heuristics import baseline, has_heuristic, heuristic_rule
from moondeck_agents.agents.loading import load
from moondeck_agents.agents.solver import solve
from moondeck_agents.engine import Drivers, Viewer, cores
from moondeck_agents.environments import Match
from moondeck_agents.evaluation import evaluate
from moondeck_agents.training.ppo.kernels import compile_kernels

KERNELS = "kernels"
KERNELS_SIZE = 30_000  # they take about as long as a unit of this size


class Job(NamedTuple):
    game: str
    part: str  # a unit, or KERNELS
    size: int


def jobs_for(games: Sequence[str]) -> list[Job]:
    """The longest first, so that the cores end together, and last the kernels, which need the units."""
    units = [Job(name, part, unit.reach.size) for name in games for part, unit in _drivers(name).units.items()]
    return [*sorted(units, key=lambda job: -job.size), *(Job(name, KERNELS, KERNELS_SIZE) for name in games)]


def compiled(jobs: Sequence[Job]) -> Generator[Job, None, None]:
    """Gives each job as it is done."""
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(min(cores(), len(jobs)), multiprocessing.get_context("spawn"), _start_worker) as workers:
        try:
            for done in as_completed([workers.submit(_compile, job) for job in jobs]):
                yield done.result()
        except BrokenProcessPool:
            raise OSError(
                "a process died while it compiled: unless it said why above, it may have lacked memory"
            ) from None
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()  # what it has finished is on disk


def not_on_disk(jobs: Sequence[Job]) -> list[Job]:
    """Other uses go on without a word where they cannot write."""
    return [job for job in jobs if job.part != KERNELS and not _drivers(job.game).units[job.part].is_compiled]


def _start_worker() -> None:
    def end_with(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stderr = io.StringIO()  # its notices would break the progress bar
    threading.Thread(target=end_with, args=[multiprocessing.parent_process()], daemon=True).start()


def _drivers(name: str) -> Drivers:
    drivers = moondeck.load(name).engine.drivers
    if has_heuristic(drivers.spec):
        drivers.expect_heuristic(heuristic_rule(drivers.spec))
    return drivers


def _compile(job: Job) -> Job:
    if job.part == KERNELS:
        _run_each_kernel(moondeck.load(job.game))
    else:
        _drivers(job.game).units[job.part].compile_if_free()
    return job


def _run_each_kernel(game: moondeck.Game) -> None:
    """A kernel takes its types from its first call. A test checks that none is missing here."""
    for unit in _drivers(game.name).units.values():
        unit.load()
    state, batch, match = game.new_state(1), game.batch(2, seed=1, threads=2), Match(game, 2, seed=1)
    Viewer(game).look(state, 0)
    state.observation(0), state.action_features(), state.global_state(), state.stats(0), state.resample(0, 1)
    load(baseline(game), game).act(state)
    state.apply(state.legal_actions()[0])
    batch.step(batch.random_actions())
    batch.get_state(0)
    match.step(match.views().choose(match.views().move_ids))
    compile_kernels()
    if pretrained.has_pretrained(game):
        evaluate(pretrained.NAME, game, episodes=1)
    if game.engine.spec.details and not game.engine.detailed:
        _run_each_kernel(moondeck.load(game.name, detailed=True))
    if game.name == "solitaire":
        evaluate(pretrained.NAME, moondeck.load(game.name, fleet="draw"), episodes=1)
        solve(state, seconds=0.01)
