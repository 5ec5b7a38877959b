"""The training loop, for either algorithm: budget, learning rate, metrics, checkpoints and Ctrl-C."""

import math
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import monotonic
from typing import Self

import tomli_w
import torch

from moondeck.engine.files import FORMAT, write_atomically, write_json
from moondeck.engine.options import PACK
from moondeck_agents.policy.card import CARD, WEIGHTS, card_for
from moondeck_agents.policy.tensor_file import write_tensors
from moondeck_agents.ppo.learner import PPO
from moondeck_agents.training.checkpoint import Progress, load_checkpoint, save_checkpoint
from moondeck_agents.training.display import display
from moondeck_agents.training.folder import CHECKPOINT, CONFIG, PACK_COPY, make_folder, require_free
from moondeck_agents.training.learner import Learner
from moondeck_agents.training.metrics import Metrics, role_results
from moondeck_agents.training.policy_file import weights_of
from moondeck_agents.training.rows import Row, read_rows
from moondeck_agents.training.settings import Settings
from moondeck_agents.training.start import start_from

STEPS_PER_ROW = 100_000  # by steps, not time, so that one seed gives the same rows


def build_learner(settings: Settings) -> Learner:
    settings.require_fit()
    settings.require_affordable()
    if settings.device == "cuda":
        if not torch.cuda.is_available():
            raise ValueError("device 'cuda' was asked for, but torch finds no CUDA device: use --device cpu")
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # or cuBLAS is not repeatable
        torch.use_deterministic_algorithms(True, warn_only=True)
    if settings.algo == "ppo":
        return PPO(settings.load_game(), settings)
    from moondeck_agents.sb3.learner import SB3Learner

    return SB3Learner(settings.load_game(), settings)


class Run:
    def __init__(self, learner: Learner, folder: Path, progress: Progress, rows: list[Row]) -> None:
        self.learner, self.settings, self.folder = learner, learner.settings, folder
        self.progress, self._rows = progress, rows
        self.title = f"{self.settings.game}, {self.settings.algo}, seed {self.settings.seed}"
        # Where all have one role they win together, so the plain win rate measures skill.
        self.roles = learner.game.role_names if len(learner.game.role_names) > 1 else ()

    @classmethod
    def create(cls, settings: Settings, out: Path | None, overwrite: bool = False, pack: Path | None = None) -> Self:
        """Nothing on disk changes until the settings have proved good. `pack` is where their pack came from."""
        require_free(out, overwrite)
        card = card_for(settings.load_game(), settings)
        learner = build_learner(settings)
        if settings.start_from is not None:
            start_from(settings.start_from, learner, card)
        contents = settings.options.get(PACK)
        copy = pack.read_bytes() if pack else contents and tomli_w.dumps({"format": FORMAT, **contents})
        folder = make_folder(out, settings.game)
        if copy:
            write_atomically(folder / PACK_COPY, copy)
        write_json(folder / CARD, card.model_dump())
        return cls(learner, folder, Progress(), [])

    @classmethod
    def resume(cls, settings: Settings, folder: Path) -> Self:
        learner = build_learner(settings)
        progress = load_checkpoint(folder / CHECKPOINT, learner)
        return cls(learner, folder, progress, read_rows(folder, progress.steps))

    @property
    def share_done(self) -> float:
        if self.settings.minutes:
            return min(self.progress.seconds / (60 * self.settings.minutes), 1.0)
        return min(self.progress.steps / (self.settings.steps or 1), 1.0)

    def train(self) -> bool:
        """Until the budget is spent, or a signal asks to stop. Returns whether it was spent."""
        settings, progress = self.settings, self.progress
        config = {"format": FORMAT, **settings.model_dump(exclude_none=True)}
        config["options"] = {name: value for name, value in settings.options.items() if value is not None}
        write_atomically(self.folder / CONFIG, tomli_w.dumps(config))
        metrics = Metrics(self.folder, self.title, self.roles, self._rows, progress.steps)
        with closing(metrics), _stop_requests() as stop:
            self._save(metrics)
            with display(self.title, self.roles) as show:
                for row in self._iterations(metrics, stop):
                    show(row, self.share_done, progress.seconds * (1 / self.share_done - 1))
            self._save(metrics)
        return self.share_done >= 1

    def _iterations(self, metrics: Metrics, stop: threading.Event) -> Iterator[Row]:
        settings, learner, progress = self.settings, self.learner, self.progress
        started = saved_at = monotonic()
        earlier, since = progress.seconds, Progress(**vars(progress))
        while self.share_done < 1 and not stop.is_set():
            began, learner.share_done = monotonic(), self.share_done
            losses = learner.iterate(learning_rate := settings.learning_rate * (1 - self.share_done))
            if not all(map(math.isfinite, losses.values())):
                raise ValueError(f"the loss is no longer finite; {self.folder} keeps its last good checkpoint")
            now = monotonic()
            progress.steps += settings.rollout_size
            progress.seconds = earlier + now - started
            save_due = now - saved_at + (now - began) >= settings.checkpoint_seconds
            row_due = progress.steps // STEPS_PER_ROW > since.steps // STEPS_PER_ROW or not metrics.rows
            if row_due or self.share_done >= 1 or stop.is_set():
                metrics.add(self._row(since, metrics.rows) | losses | {"learning_rate": learning_rate})
                since = Progress(**vars(progress))
            yield metrics.rows[-1] | {"steps": progress.steps}
            if save_due:
                saved_at = now
                with learner.stopwatch("saving"):
                    self._save(metrics)

    def _row(self, since: Progress, earlier: list[Row]) -> Row:
        progress, tally, spent = self.progress, self.learner.tally, self.learner.stopwatch.seconds
        progress.games += tally["games"]
        row: Row = {"steps": progress.steps, "seconds": progress.seconds, "games": progress.games}
        if tally["games"]:
            row |= {"win_rate": tally["wins"] / tally["seats"], "mean_length": tally["steps"] / tally["games"]}
        row |= role_results(self.roles, tally, earlier)
        row["steps_per_second"] = (progress.steps - since.steps) / max(progress.seconds - since.seconds, 1e-9)
        tally.clear()
        return row | {f"share_{phase}": seconds / sum(spent.values()) for phase, seconds in spent.items()}

    def _save(self, metrics: Metrics) -> None:
        # The checkpoint goes last: whatever it accounts for is then on disk.
        metrics.save()
        write_tensors(self.folder / WEIGHTS, weights_of(self.learner.network), {})
        self.learner.export(self.folder)
        save_checkpoint(self.folder / CHECKPOINT, self.learner, self.progress)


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
