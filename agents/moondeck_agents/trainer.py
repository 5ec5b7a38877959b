"""`train`, which `moondeck train` calls too. It needs the extra `train`."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from moondeck import Game
from moondeck.authoring import brief, by_proper_name, choice, folded
from moondeck_agents import extras
from moondeck_agents.agents.loading import load
from moondeck_agents.engine import flag
from moondeck_agents.evaluation.validation import Validation
from moondeck_agents.networks.model_config import read_model_config
from moondeck_agents.networks.policy_file import Build, supplied
from moondeck_agents.networks.run_record import Provenance
from moondeck_agents.training.folder import BEST, record_of_best
from moondeck_agents.training.own_code import OwnCode, apart
from moondeck_agents.training.plan import Plan, planned
from moondeck_agents.training.settings import (
    DEFAULTS,
    MAY_CHANGE_ON_RESUME,
    Settings,
    changed_options,
    require_whole_observation,
)
from moondeck_agents.typed_text import as_typed
from moondeck_agents.user_code import blaming

if TYPE_CHECKING:
    from moondeck_agents.training.run import Callback, Run

_STOPPED_RUN = "moondeck_run"


@dataclass(frozen=True, eq=False)
class TrainingRun:
    """What `train` returns. It holds no learner, so keeping many costs little.

    Attributes:
        folder: Where its files are.
        game: With the options that it was trained on.
        settings: All of them, as in its `config.toml`.
        metrics: The rows of its `metrics.csv`, as dicts.
        steps: Trained so far, over all its starts.
        finished: Its budget is spent.

    Example:
        >>> run = moondeck_agents.train("solitaire", steps=64, num_envs=4, eval_every=64, eval_episodes=2, quiet=True)
        >>> run.finished, "eval_win_rate" in run.metrics[-1], run.agent("best").act(state) in state.legal_actions()
        (True, True, True)
    """

    folder: Path
    game: Game
    settings: dict[str, Any] = field(repr=False)
    metrics: list[dict[str, float]] = field(repr=False)
    steps: int
    finished: bool
    _network: Build | None = field(repr=False)
    _path: Path = field(repr=False)  # whatever the working folder is by then
    _provenance: Provenance = field(repr=False)

    def agent(
        self, which: str = "last", game: Game | None = None, *, seed: int | None = 0, greedy: bool | None = None
    ) -> Any:
        """Load one of its policies.

        Args:
            which: "last", or "best" for the one that did best on the validation games.
            game: The game that it is to play, if under other options than it was trained on.
            seed, greedy: As in `load`.
        """
        self._require_own_folder()
        inner = [BEST] if choice("policy of a run", which, ("last", BEST)) == BEST else []
        if inner and not record_of_best(self._path):
            raise ValueError(f"{self.folder} has no best policy, as it has had no validation yet: see eval_every")
        agent = load(self._path.joinpath(*inner), game or self.game, seed, greedy=greedy, network=self._network)
        agent.name = str(self.folder.joinpath(*inner))
        return agent

    def _require_own_folder(self) -> None:
        """It may have been resumed since, but not overwritten."""
        if record := read_model_config(self._path).run:
            now, fixed = DEFAULTS | record.settings, self.settings.keys() - MAY_CHANGE_ON_RESUME
            same_code = {*self._provenance.digests} <= {*record.provenance.digests}
            if not same_code or any(now[name] != self.settings[name] for name in fixed):
                raise ValueError(f"{self.folder} has been overwritten by another run: give each run its own `out`")


def train(
    game: Game | str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    *,
    resume: bool = False,
    overwrite: bool = False,
    callback: Callable[[dict[str, float]], object] | None = None,
    quiet: bool = False,
    **settings: Any,
) -> TrainingRun:
    """Train a policy with PPO. It leaves the caller's generators, torch's threads and signal handlers as they were.

    Ctrl-C finishes the rollout and saves, and only then raises KeyboardInterrupt.

    Args:
        game: A game's name, a shipped config's, a TOML file, or with `resume` a run's folder. A `Game` stands for its
            name and all of its options.
        out: The run's folder. Default: a new one under runs/.
        resume: Go on with the run in `out`, or else with that config's newest. Code of your own must be given again.
        overwrite: Replace the run in `out`.
        callback: Called after each update with a dict of its metrics. It returns False to stop the run, or weights
            such as `{"mission": {"1-1": 3, "1-2": 1}}` for the games that are dealt from then on.
        quiet: Show no progress.
        settings: Any key of a config, such as `steps`, `options` or `eval_every`, in place of the config's. `network`
            may be a torch module's class, `reward` a function of `Transitions`, and `opponents` as in `evaluate`.

    Example:
        >>> seen = []
        >>> run = moondeck_agents.train("solitaire", "runs/a", steps=512, num_envs=4, callback=seen.append, quiet=True)
        >>> [metrics["steps"] for metrics in seen], run.folder.name
        ([256, 512], 'a')
    """
    if callback is not None and not callable(callback):
        raise ValueError(f"callback must be a function of the metrics, not {brief(callback)}")
    if not isinstance(out, str | os.PathLike | None):
        raise ValueError(f"out names a folder, and {brief(out)} does not")
    target, arguments = _target_and_settings(game, settings)
    flags, code = apart(arguments)
    resume, overwrite, quiet = flag("resume", resume), flag("overwrite", overwrite), flag("quiet", quiet)
    make_plan = partial(planned, target, None if out is None else Path(out), flags, code, resume, overwrite)
    # Alone, bad input is refused before torch is imported. Under torchrun, only rank 0 reads files.
    early = None if "TORCHELASTIC_RUN_ID" in os.environ else make_plan()
    extras.require("train", "training")
    from moondeck_agents.networks.isolation import isolated
    from moondeck_agents.training import ranks

    ranks.join()
    plan = early or ranks.from_first(make_plan)
    # An opponent may be a run of the same network.
    with isolated(plan.settings.device) as outside, supplied(code.network, only_same_code=True):

        def called_back(metrics: dict[str, float]) -> object:
            assert callback is not None
            with outside(), blaming("the callback"):
                return callback(metrics)

        run = _trained(plan, code, resume, None if callback is None else called_back, quiet or ranks.rank() > 0)
    facts = run.settings.model_dump(), run.metrics.rows, run.progress.steps, run.share_done >= 1
    found = TrainingRun(
        run.folder, run.learner.game, *facts, code.network, run.folder.resolve(), run.learner.provenance
    )
    try:
        run.pass_on_signal()
    except KeyboardInterrupt as interrupt:
        vars(interrupt)[_STOPPED_RUN] = found
        raise
    return found


def stopped_by(interrupt: KeyboardInterrupt) -> TrainingRun | None:
    """The run that was saved before this was raised, if any."""
    return getattr(interrupt, _STOPPED_RUN, None)


def _target_and_settings(game: object, given: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """As a config has them. One that is None is not given."""
    try:
        settings = by_proper_name("setting", given, [name for name in Settings.model_fields if name != "game"])
    except ValueError as error:
        raise ValueError(f"{error}. An option of the game goes in options={{...}}") from None
    settings = {"options": {}} | {name: _plain(value) for name, value in settings.items() if value is not None}
    for name in ("options", "eval_options"):
        if not isinstance(options := settings.get(name, {}), Mapping):
            raise ValueError(f"the setting {name!r} takes a dict of the game's options, not {brief(options)}")
    settings["options"] = {folded(str(name)): value for name, value in settings["options"].items()}
    if isinstance(game, Game):
        require_whole_observation(game)
        own = game.options | ({} if game.engine.jit else {"jit": False})
        return game.name, settings | {"options": changed_options(game.name, own, settings["options"])}
    if not isinstance(game, str | os.PathLike):
        raise ValueError(f"train takes a game, its name, a config or a run's folder, not {brief(game)}")
    return os.fspath(game), settings


def _plain(value: object) -> object:
    return list(value) if isinstance(value, tuple) else os.fspath(value) if isinstance(value, os.PathLike) else value


def _trained(plan: Plan, code: OwnCode, resume: bool, callback: "Callback | None", quiet: bool) -> "Run":
    from moondeck_agents.training import ranks
    from moondeck_agents.training.run import Run, build_learner

    say: Callable[[str], object] = (lambda _: None) if quiet else partial(print, flush=True)
    learner = build_learner(plan.settings, code)
    validation = Validation(plan.settings, learner.model_config, code) if plan.settings.eval_every else None
    run = Run.resume(learner, plan) if resume else Run.create(learner, plan)  # only now does any file change
    where, progress = as_typed([str(run.folder)]), run.progress
    with run.held:
        if run.share_done >= 1:
            say(
                f"{where} has spent its budget, with {progress.steps:,} steps in {progress.seconds / 60:.1f} minutes. "
                "To train on, give a larger total of minutes or steps."
            )
            return run
        several = f", on {ranks.count()} ranks" * (ranks.count() > 1)
        say(f"{'Resuming' if resume else 'Training'} {run.title}, in {where}{several}")
        try:
            run.train(callback, validation, quiet)
        except Exception as error:
            if run.holds_old_run:
                error.add_note(f"{where} has not been overwritten")
            elif f"{run.folder} keeps its last" not in str(error):
                error.add_note(f"{where} keeps its last good checkpoint, of {run.saved_steps:,} steps")
            run.pass_on_signal()  # or a sweep that catches the error would go on past Ctrl-C
            raise
    say(f"Saved {progress.steps:,} steps in {where}")
    return run
