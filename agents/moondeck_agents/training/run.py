"""The training loop, for either algorithm and any number of ranks: budget, learning rate, validation and saving."""

import math
import os
import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from time import monotonic
from typing import Any, NamedTuple, Self

import numpy as np
import torch

from moondeck import Game
from moondeck_agents.agents.heuristics import has_heuristic
from moondeck_agents.engine import FOR_RANK, derived_seed
from moondeck_agents.networks.isolation import isolated, seed_python_and_numpy
from moondeck_agents.networks.tensor_file import Arrays
from moondeck_agents.networks.weights import weights_of
from moondeck_agents.training import cores, ranks, store
from moondeck_agents.training.checkpoint import BestPolicy, Progress, checkpoint_of, restore
from moondeck_agents.training.display import display
from moondeck_agents.training.folder import CHECKPOINT
from moondeck_agents.training.learner import Learner, Tally
from moondeck_agents.training.metrics import Metrics, role_results
from moondeck_agents.training.own_code import NO_CODE, OwnCode
from moondeck_agents.training.plan import Plan
from moondeck_agents.training.ppo.learner import PPO
from moondeck_agents.training.rows import Row, read_rows
from moondeck_agents.training.settings import Settings
from moondeck_agents.training.signals import deferred_signals
from moondeck_agents.training.start import take_first_weights

STEPS_PER_ROW = 100_000  # by steps, not time, so that one seed gives the same rows
Callback = Callable[[Row], object]
Validate = Callable[[Arrays], Row]  # from a network's weights to the columns that begin with eval_


def build_learner(settings: Settings, code: OwnCode = NO_CODE) -> Learner:
    own = settings.for_rank(ranks.rank(), ranks.count())
    own.require_trainable()
    code.require_all(own)
    if own.device == "cuda":
        if not torch.cuda.is_available():
            raise ValueError("device 'cuda' was asked for, but torch finds no CUDA device: use --device cpu")
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # or cuBLAS is not repeatable
        torch.use_deterministic_algorithms(True, warn_only=True)
        ranks.take_own_gpu()
    if own.algo == "ppo":
        return PPO(own.load_game(), own, code)
    from moondeck_agents.training.sb3 import SB3Learner

    return SB3Learner(own.load_game(), own)


def _roles_against_the_heuristic(game: Game, settings: Settings) -> tuple[str, ...]:
    """Those whose win rates are shown. None where the plain win rate measures skill, as when the seats win together."""
    meets_it = settings.algo == "sb3" or settings.heuristic_share > 0
    compete = len(game.role_names) > 1 or (meets_it and game.num_players > 1 and not game.engine.spec.side)
    return game.role_names if compete and has_heuristic(game.engine.spec) and not settings.has_lineup else ()


class _Update(NamedTuple):
    seconds: float
    save_due: bool
    signals: list[int]
    losses: Row
    tally: Tally


class Run:
    """Every rank has one, and makes the same calls. Only rank 0 touches the folder, which it holds while `held`."""

    def __init__(self, settings: Settings, learner: Learner, folder: Path, progress: Progress, held: store.Store):
        self.settings, self.learner, self.folder, self.progress, self.held = settings, learner, folder, progress, held
        self.title = f"{settings.game}, {settings.algo}, seed {settings.seed}"
        self.roles = _roles_against_the_heuristic(learner.game, settings)
        rows = ranks.from_first(lambda: read_rows(folder, progress.steps)) if progress.steps else []
        self.metrics = Metrics(folder, self.title, self.roles, rows, progress.steps)
        held.callback(self.metrics.close)
        self.best: BestPolicy | None = None
        self.saved_steps = progress.steps
        self.holds_old_run = False  # one to overwrite stays until an update has shown that the new one works
        self._signals: list[int] = []  # that any rank has received
        self._last_row, self._tally = replace(progress), Tally()  # of the games that have ended since that row
        self._started = self._saved_at = 0.0

    @classmethod
    def create(cls, learner: Learner, plan: Plan) -> Self:
        take_first_weights(learner)
        with _new_store() as held:
            folder, taken = ranks.from_first(lambda: held.begin(learner, plan))
            run = cls(plan.settings, learner, folder, Progress(), held)
            run.holds_old_run = taken
            if not taken:
                run._start_over()
            return run

    @classmethod
    def resume(cls, learner: Learner, plan: Plan) -> Self:
        folder = plan.folder
        assert folder
        with _new_store() as held:
            stored = ranks.from_first(lambda: held.reopen(folder, learner, plan.origin))
            if stored is None:
                take_first_weights(learner)
            progress = restore(stored, learner, folder / CHECKPOINT) if stored else Progress()
            run = cls(plan.settings, learner, folder, progress, held)
            run.best = stored.best() if stored else None
            return run

    @property
    def share_done(self) -> float:
        if self.settings.minutes:
            return min(self.progress.seconds / (60 * self.settings.minutes), 1.0)
        return min(self.progress.steps / (self.settings.steps or 1), 1.0)

    def train(self, callback: Callback | None = None, validate: Validate | None = None, quiet: bool = False) -> None:
        """Until the budget is spent, or a signal or the callback asks to stop. Rank 0 alone calls the two functions."""
        with self.held, deferred_signals(self._signals), cores.shared(self.settings.threads):
            if not self.holds_old_run:
                ranks.from_first(lambda: store.write_config(self.folder, self.settings))
                self._save()
            with display(self.title, self.roles, quiet) as show:
                for row in self._iterations(callback, validate):
                    show(row, self.share_done, self.progress.seconds * (1 / self.share_done - 1))
            self._save()

    def pass_on_signal(self) -> None:
        """To the caller's own handler, now that all is saved."""
        if self._signals:
            signal.raise_signal(self._signals[0])

    def _iterations(self, callback: Callback | None, validate: Validate | None) -> Iterator[Row]:
        progress, rows, latest_scores, stop = self.progress, self.metrics.rows, Row(), False
        self._saved_at = monotonic()
        self._started = self._saved_at - progress.seconds
        while self.share_done < 1 and not stop:
            before, scores = replace(progress), Row()
            update = self._update()
            if self.holds_old_run:
                self._start_over()
                update = update._replace(save_due=True)
            metrics = self._row(before, update.tally, earlier=self._tally) | update.losses
            self._tally.update(update.tally)
            paused = monotonic()
            try:
                scores = self._validated(validate) if validate and self._validation_due(before.steps) else {}
                stop = self._asks_to_stop(callback, metrics | scores) or bool(update.signals)
            except (Exception, SystemExit):  # the weights are good, so nothing need be lost
                self._add_row(update.losses | scores)
                self._save()
                raise
            self._started += monotonic() - paused  # the run's clock stands still for those two
            last, latest_scores = self.share_done >= 1 or stop, scores or latest_scores
            if last or scores or not rows or progress.steps // STEPS_PER_ROW > self._last_row.steps // STEPS_PER_ROW:
                self._add_row(update.losses | scores)
            yield rows[-1] | latest_scores | {"steps": progress.steps}
            if update.save_due and not last:
                self._saved_at = monotonic()
                with self.learner.stopwatch("saving"):
                    self._save()

    def _update(self) -> _Update:
        """One rollout and its learning. Rank 0's clock counts, so that all ranks decide alike."""
        settings, learner, progress, began = self.settings, self.learner, self.progress, monotonic()
        learner.share_done, learning_rate = self.share_done, settings.learning_rate * (1 - self.share_done)
        seed_python_and_numpy(derived_seed(learner.settings.seed ^ progress.steps, 0, FOR_RANK))
        losses, now = learner.iterate(learning_rate), monotonic()
        save_due = now - self._saved_at + (now - began) >= settings.checkpoint_seconds
        updates = ranks.gathered(_Update(now - self._started, save_due, [*self._signals], losses, learner.tally))
        means, tally = {name: fmean(each.losses[name] for each in updates) for name in losses}, Tally()
        self._require_finite(means)
        for each in updates:
            tally.update(each.tally)
        learner.tally.clear()
        progress.seconds, progress.steps = updates[0].seconds, progress.steps + learner.rollout_of_all
        signals = [number for each in updates for number in each.signals]
        self._signals += signals
        return updates[0]._replace(signals=signals, losses=means | {"learning_rate": learning_rate}, tally=tally)

    def _require_finite(self, losses: Row) -> None:
        """The weights too: the last step of a rollout may spoil them after its loss was taken."""
        weights_finite = all(weight.isfinite().all() for weight in self.learner.network.parameters())
        if not weights_finite or not all(map(math.isfinite, losses.values())):
            raise ValueError(
                f"the loss or the weights are no longer finite, after {self.progress.steps:,} steps. {self.folder} "
                "keeps its last good checkpoint and policy, which a new run can take with --start-from"
            )

    def _validation_due(self, earlier_steps: int) -> bool:
        every = self.settings.eval_every
        return self.share_done >= 1 or self.progress.steps // every > earlier_steps // every

    def _validated(self, validate: Validate) -> Row:
        """Of two equal policies the later is kept."""
        weights = weights_of(self.learner.network)
        with isolated():  # an opponent may draw from torch's generator
            scores = ranks.from_first(lambda: validate(weights))
        score = scores.get("eval_mean_return", scores["eval_win_rate"])
        if not self.best or score >= self.best.score:
            games = self.progress.games + self._tally["games"]
            self.best = BestPolicy(score, replace(self.progress, games=games), weights)
        return scores

    def _asks_to_stop(self, callback: Callback | None, metrics: Row) -> bool:
        def verdict() -> bool | dict[str, Any]:
            returned: Any = callback(metrics) if callback else None
            if isinstance(returned, Mapping):
                return dict(returned)
            is_scalar = isinstance(returned, np.generic | np.ndarray | torch.Tensor) and not returned.ndim
            return (returned.item() if is_scalar else returned) is False

        if isinstance(found := ranks.from_first(verdict), bool):
            return found
        try:
            if found:
                self.learner.set_weights(found)
        except (ValueError, TypeError) as error:
            raise ValueError(f"a dict that the callback returns sets the weights of missions, and {error}") from None
        return False

    def _row(self, since: Progress, tally: Tally, earlier: Mapping[str, float]) -> Row:
        """Of the steps since then. `earlier` counts any games between the last row and those."""
        progress, spent, steps = self.progress, self.learner.stopwatch.seconds, self.progress.steps - since.steps
        games = progress.games + earlier.get("games", 0) + tally["games"]
        row: Row = {"steps": progress.steps, "seconds": progress.seconds, "games": games}
        if tally["games"]:
            row |= {"win_rate": tally["wins"] / tally["seats"], "mean_length": tally["steps"] / tally["games"]}
            row |= {"mean_return": tally["returns"] / tally["seats"]} if self.learner.game.engine.spec.score else {}
        row |= {"reward_per_step": tally["rewards"] / steps} if self.settings.reward else {}
        row |= role_results(self.roles, tally, [*self.metrics.rows, earlier])
        row["steps_per_second"] = steps / max(progress.seconds - since.seconds, 1e-9)
        return row | {f"share_{phase}": seconds / sum(spent.values()) for phase, seconds in spent.items()}

    def _add_row(self, rest: Row) -> None:
        self.metrics.rows.append(self._row(self._last_row, self._tally, {}) | rest)
        self.progress.games += self._tally["games"]
        self._last_row, self._tally = replace(self.progress), Tally()

    def _start_over(self) -> None:
        self.holds_old_run = False
        ranks.from_first(lambda: self.held.start_over(self.folder, self.settings))

    def _save(self) -> None:
        checkpoint, finished = checkpoint_of(self.learner, self.progress, self.best), self.share_done >= 1
        try:
            ranks.from_first(lambda: self.held.save(self.folder, self.learner, self.metrics, checkpoint, finished))
        except OSError as error:
            raise OSError(f"{error}. {self.folder} keeps its last checkpoint: go on with --resume") from None
        self.saved_steps = self.progress.steps


@contextmanager
def _new_store() -> Iterator[store.Store]:
    """It stays open, unless the block fails."""
    with ExitStack() as on_failure:
        yield on_failure.enter_context(store.Store())
        on_failure.pop_all()
