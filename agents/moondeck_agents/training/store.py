"""Writing a run's folder, in such an order that it can be resumed whenever the trainer is killed."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

import filelock
import tomli_w

from moondeck_agents.engine import FORMAT, PACK, claim_folder, remove_partial_files, write_atomically, write_json
from moondeck_agents.networks.model_config import MODEL_CONFIG, WEIGHTS, ModelConfig, read_model_config
from moondeck_agents.networks.run_record import Best, Origin, Provenance, RunRecord, Save
from moondeck_agents.networks.tensor_file import checksum, write_tensors
from moondeck_agents.networks.torch_policy import require_same_interface
from moondeck_agents.training import folder as run_folder
from moondeck_agents.training.belonging import own_saves, resumed_provenance
from moondeck_agents.training.checkpoint import BestPolicy, Checkpoint, read_checkpoint
from moondeck_agents.training.folder import BEST, CHECKPOINT, CONFIG, FILES, LOCK, PACK_COPY
from moondeck_agents.training.learner import Learner
from moondeck_agents.training.metrics import Metrics
from moondeck_agents.training.plan import Plan
from moondeck_agents.training.settings import Settings


class Store(ExitStack):
    """It keeps other trainers out of its folder until it is closed, or its process ends in any way."""

    _model_config: ModelConfig
    _record: RunRecord
    _pack: bytes | str | None

    def begin(self, learner: Learner, plan: Plan) -> tuple[Path, bool]:
        """The folder, and whether it holds a run to overwrite. Nothing in it changes until `start_over`."""
        settings, pack, self._model_config = plan.settings, plan.pack, learner.model_config
        self._record = RunRecord(settings=settings.model_dump(), origin=plan.origin, provenance=learner.provenance)
        contents = settings.options.get(PACK)
        self._pack = pack.read_bytes() if pack else contents and tomli_w.dumps({"format": FORMAT, **contents})
        self._lock(folder := run_folder.made(plan.folder, settings.game), settings)
        run_folder.require_free(folder, plan.overwrite)
        return folder, (folder / CONFIG).exists()

    def start_over(self, folder: Path, settings: Settings) -> None:
        run_folder.clear(folder)
        self._write_model_config(folder, self._record)
        if self._pack:
            write_atomically(folder / PACK_COPY, self._pack)
        write_config(folder, settings)

    def reopen(self, folder: Path, learner: Learner, origin: Origin | None) -> Checkpoint | None:
        """None if the run was killed before its first checkpoint."""
        claim_folder(folder)
        self._lock(folder, learner.settings)
        game, model_config, stored = learner.game, read_model_config(folder), None
        model_config.require_fit(game, folder / MODEL_CONFIG)
        require_same_interface(learner.model_config, model_config, folder)
        then = model_config.run.provenance if model_config.run else Provenance()
        provenance = resumed_provenance(folder, then, learner.provenance)
        if (folder / CHECKPOINT).exists() or (folder / WEIGHTS).exists():
            try:
                stored = read_checkpoint(folder / CHECKPOINT, game.id)
            except ValueError as error:
                advice = "Nothing was changed. A new run can take its policy with --start-from"
                raise ValueError(f"{error}. {advice}") from None
        earlier = {model_config.rules_revision, *(model_config.run.earlier_rules_revisions if model_config.run else ())}
        self._model_config = learner.model_config
        self._record = RunRecord(
            settings=learner.settings.model_dump(),
            origin=origin,
            provenance=provenance,
            earlier_rules_revisions=sorted(earlier - {game.rules_revision}),
            saves=own_saves(folder, model_config, *stored) if stored else [],
        )
        return stored

    def save(self, folder: Path, learner: Learner, metrics: Metrics, checkpoint: Checkpoint, finished: bool) -> None:
        if best := checkpoint.best():
            self._save_best(folder, best, finished)
        weights = checksum(checkpoint.part("network"), {})
        new = Save(**checkpoint.notes["progress"], weights=weights, checkpoint=checksum(*checkpoint))
        self._record = self._replace(folder, self._record, new, lambda: save(folder, learner, metrics, checkpoint))

    def _save_best(self, folder: Path, best: BestPolicy, finished: bool) -> None:
        """The checkpoint has it too, so a kill cannot part the two for good."""
        claim_folder(folder / BEST)
        old, new = run_folder.record_of_best(folder), checksum(best.weights, {})
        facts = {"saves": old.saves[-2:] if old else [], "best": Best(score=best.score, run_finished=finished)}
        self._replace(
            folder / BEST,
            self._record.model_copy(update=facts),
            Save(**asdict(best.progress), weights=new, checkpoint=""),
            lambda: write_tensors(folder / BEST / WEIGHTS, best.weights, {}),
        )

    def _replace(self, folder: Path, record: RunRecord, new: Save, write: Callable[[], None]) -> RunRecord:
        """While files are replaced, policy.json lists the old save and the new, to match whichever a kill leaves."""
        self._write_model_config(folder, record.model_copy(update={"saves": [*record.saves, new]}))
        write()
        self._write_model_config(folder, record := record.model_copy(update={"saves": [new]}))
        return record

    def _write_model_config(self, folder: Path, record: RunRecord) -> None:
        write_json(folder / MODEL_CONFIG, self._model_config.model_copy(update={"run": record}).model_dump())

    def _lock(self, folder: Path, settings: Settings) -> None:
        try:
            self.enter_context(filelock.FileLock(folder / LOCK, timeout=0))
        except filelock.Timeout:
            raise ValueError(f"another trainer is using {folder}: wait for it, or choose another --out") from None
        if settings.eval_every:
            run_folder.require_room_for_best(folder)
        remove_partial_files(folder, FILES)
        remove_partial_files(folder / BEST, (MODEL_CONFIG, WEIGHTS))


def write_config(folder: Path, settings: Settings) -> None:
    config = {"format": FORMAT, **settings.model_dump(exclude_none=True)}
    config["options"] = {name: value for name, value in settings.options.items() if value is not None}
    write_atomically(folder / CONFIG, tomli_w.dumps(config))


def save(folder: Path, learner: Learner, metrics: Metrics, checkpoint: Checkpoint) -> None:
    """The checkpoint goes last, so that all it accounts for is on disk. But no policy is ever without one."""
    if not (folder / CHECKPOINT).exists():
        write_tensors(folder / CHECKPOINT, *checkpoint)
    metrics.save()
    write_tensors(folder / WEIGHTS, checkpoint.part("network"), {})
    learner.export(folder)
    write_tensors(folder / CHECKPOINT, *checkpoint)
