"""The training loop, for either algorithm and any number of ranks: budget, learning rate, saving and Ctrl-C."""

import math
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import fmean
from time import monotonic
from typing import Self

import torch

from moondeck import Game
from moondeck_agents.agents.heuristics import has_heuristic
from moondeck_agents.networks.run_record import Origin
from moondeck_agents.training import cores, ranks, store
from moondeck_agents.training.checkpoint import Progress, checkpoint_of, restore
from moondeck_agents.training.display import display
from moondeck_agents.training.folder import CHECKPOINT
from moondeck_agents.training.learner import Learner, Tally
from moondeck_agents.training.metrics import Metrics, role_results
from moondeck_agents.training.ppo.learner import PPO
from moondeck_agents.training.rows import Row, read_rows
from moondeck_agents.training.settings import Settings
from moondeck_agents.training.start import take_first_weights

STEPS_PER_ROW = 100_000  # by steps, not time, so that one seed gives the same rows


def build_learner(settings: Settings) -> Learner:
    own = settings.for_rank(ranks.rank(), ranks.count())
    own.require_trainable()
    if own.device == "cuda":
        if not torch.cuda.is_available():
            raise ValueError("device 'cuda' was asked for, but torch finds no CUDA device: use --device cpu")
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # or cuBLAS is not repeatable
        torch.use_deterministic_algorithms(True, warn_only=True)
        ranks.take_own_gpu()
    if own.algo == "ppo":
        return PPO(own.load_game(), own)
    from moondeck_agents.training.sb3 import SB3Learner

    return SB3Learner(own.load_game(), own)


def _roles_against_the_heuristic(game: Game, settings: Settings) -> tuple[str, ...]:
    """Those whose win rates are shown. None where the seats win together, as the plain win rate then measures skill."""
    meets_it = settings.algo == "sb3" or settings.heuristic_share > 0
    compete = len(game.role_names) > 1 or (meets_it and game.num_players > 1 and not game.engine.spec.side)
    return game.role_names if compete and has_heuristic(game.engine.spec) else ()


class Run:
    """Every rank has one, and makes the same calls. Only rank 0 touches the folder, which it holds while `held`."""

    def __init__(self, settings: Settings, learner: Learner, folder: Path, progress: Progress, held: store.Store):
        self.settings, self.learner, self.folder, self.progress, self.held = settings, learner, folder, progress, held
        self.title = f"{settings.game}, {settings.algo}, seed {settings.seed}"
        self.roles = _roles_against_the_heuristic(learner.game, settings)
        rows = ranks.from_first(lambda: read_rows(folder, progress.steps))
        self.metrics = Metrics(folder, self.title, self.roles, rows, progress.steps)

    @classmethod
    def create(
        cls,
        settings: Settings,
        out: Path | None,
        overwrite: bool = False,
        pack: Path | None = None,
        origin: Origin | None = None,
    ) -> Self:
        """Nothing on disk changes until the settings have proved good. `pack` is where their pack came from."""
        learner = build_learner(settings)
        take_first_weights(learner)
        with _new_store() as held:
            folder = ranks.from_first(lambda: held.begin(settings, origin, out, overwrite, pack))
            return cls(settings, learner, folder, Progress(), held)

    @classmethod
    def resume(cls, settings: Settings, folder: Path, origin: Origin | None = None) -> Self:
        with _new_store() as held:
            stored = ranks.from_first(lambda: held.reopen(folder, settings, origin))
            learner = build_learner(settings)
            if stored is None:
                take_first_weights(learner)
            progress = restore(stored, learner, folder / CHECKPOINT) if stored else Progress()
            return cls(settings, learner, folder, progress, held)

    @property
    def share_done(self) -> float:
        if self.settings.minutes:
            return min(self.progress.seconds / (60 * self.settings.minutes), 1.0)
        return min(self.progress.steps / (self.settings.steps or 1), 1.0)

    def train(self) -> bool:
        """Until the budget is spent, or a signal asks to stop. Returns whether it was spent."""
        with self.held, _stop_requests() as stop, cores.shared(self.settings.threads):
            ranks.from_first(lambda: store.write_config(self.folder, self.settings))
            self._save()
            with display(self.title, self.roles) as show:
                for row in self._iterations(stop):
                    show(row, self.share_done, self.progress.seconds * (1 / self.share_done - 1))
            self._save()
        return self.share_done >= 1

    def _iterations(self, stop: threading.Event) -> Iterator[Row]:
        settings, learner, progress, rows = self.settings, self.learner, self.progress, self.metrics.rows
        started = saved_at = monotonic()
        earlier, since, stopping = progress.seconds, Progress(**vars(progress)), False
        while self.share_done < 1 and not stopping:
            began, learner.share_done = monotonic(), self.share_done
            losses = learner.iterate(learning_rate := settings.learning_rate * (1 - self.share_done))
            now = monotonic()
            clock = (earlier + now - started, now - saved_at + (now - began) >= settings.checkpoint_seconds)
            clocks, stops, all_losses = zip(*ranks.gathered((clock, stop.is_set(), losses)), strict=True)
            self._require_finite(all_losses)
            (progress.seconds, save_due), stopping = clocks[0], any(stops)  # so that all ranks decide alike
            progress.steps += learner.rollout_of_all
            last = self.share_done >= 1 or stopping
            if last or not rows or progress.steps // STEPS_PER_ROW > since.steps // STEPS_PER_ROW:
                means = {name: fmean(each[name] for each in all_losses) for name in losses}
                rows.append(self._row(since) | means | {"learning_rate": learning_rate})
                since = Progress(**vars(progress))
            yield rows[-1] | {"steps": progress.steps}
            if save_due and not last:
                saved_at = now
                with learner.stopwatch("saving"):
                    self._save()

    def _require_finite(self, all_losses: tuple[Row, ...]) -> None:
        """The weights too: the last step of a rollout may spoil them after its loss was taken."""
        weights_finite = all(weight.isfinite().all() for weight in self.learner.network.parameters())
        if not weights_finite or not all(math.isfinite(loss) for each in all_losses for loss in each.values()):
            raise ValueError(
                f"the loss or the weights are no longer finite, after {self.progress.steps:,} steps. {self.folder} "
                "keeps its last good checkpoint and policy, which a new run can take with --start-from"
            )

    def _row(self, since: Progress) -> Row:
        progress, spent, tally = self.progress, self.learner.stopwatch.seconds, Tally()
        for counted in ranks.gathered(self.learner.tally):
            tally.update(counted)
        self.learner.tally.clear()
        progress.games += tally["games"]
        row: Row = {"steps": progress.steps, "seconds": progress.seconds, "games": progress.games}
        if tally["games"]:
            row |= {"win_rate": tally["wins"] / tally["seats"], "mean_length": tally["steps"] / tally["games"]}
            row |= {"mean_return": tally["returns"] / tally["seats"]} if self.learner.game.engine.spec.score else {}
        row |= role_results(self.roles, tally, self.metrics.rows)
        row["steps_per_second"] = (progress.steps - since.steps) / max(progress.seconds - since.seconds, 1e-9)
        return row | {f"share_{phase}": seconds / sum(spent.values()) for phase, seconds in spent.items()}

    def _save(self) -> None:
        checkpoint = checkpoint_of(self.learner, self.progress)
        try:
            ranks.from_first(lambda: self.held.save(self.folder, self.learner, self.metrics, checkpoint))
        except OSError as error:
            raise OSError(f"{error}. {self.folder} keeps its last checkpoint: go on with --resume") from None


@contextmanager
def _new_store() -> Iterator[store.Store]:
    """It stays open, unless the block fails."""
    with ExitStack() as on_failure:
        yield on_failure.enter_context(store.Store())
        on_failure.pop_all()


@contextmanager
def _stop_requests() -> Iterator[threading.Event]:
    """The first Ctrl-C or SIGTERM lets the rollout finish and be saved. A second one stops at once."""
    stop = threading.Event()
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def request(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    for number in before:
        signal.signal(number, request)
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
