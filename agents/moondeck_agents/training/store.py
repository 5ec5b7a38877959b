"""Writing a run's folder, in such an order that it can be resumed whenever the trainer is killed."""

from contextlib import ExitStack
from pathlib import Path

import filelock
import tomli_w

from moondeck import Game
from moondeck.engine.files import FORMAT, remove_partial_files, write_atomically, write_json
from moondeck.engine.options import PACK
from moondeck_agents.policy.card import CARD, WEIGHTS, PolicyCard, read_card
from moondeck_agents.policy.tensor_file import write_tensors
from moondeck_agents.training import folder as run_folder
from moondeck_agents.training.checkpoint import Checkpoint, read_checkpoint
from moondeck_agents.training.folder import CHECKPOINT, CONFIG, FILES, LOCK, PACK_COPY
from moondeck_agents.training.learner import Learner
from moondeck_agents.training.metrics import Metrics
from moondeck_agents.training.policy_file import weights_of
from moondeck_agents.training.settings import Settings


class Store(ExitStack):
    """It keeps other trainers out of its folder until it is closed, or its process ends in any way."""

    def begin(self, settings: Settings, card: PolicyCard, out: Path | None, overwrite: bool, pack: Path | None) -> Path:
        """`pack` is where the settings' pack came from."""
        contents = settings.options.get(PACK)
        copy = pack.read_bytes() if pack else contents and tomli_w.dumps({"format": FORMAT, **contents})
        self._lock(folder := run_folder.made(out, settings.game))
        run_folder.require_free(folder, overwrite)
        run_folder.clear(folder)
        write_json(folder / CARD, card.model_dump())
        if copy:
            write_atomically(folder / PACK_COPY, copy)
        write_config(folder, settings)
        return folder

    def reopen(self, folder: Path, game: Game) -> Checkpoint | None:
        """None if the run was killed before its first checkpoint."""
        self._lock(folder)
        read_card(folder).require_fit(game, folder / CARD)
        if not (folder / CHECKPOINT).exists() and not (folder / WEIGHTS).exists():
            return None
        try:
            return read_checkpoint(folder / CHECKPOINT, game.id)
        except ValueError as error:
            raise ValueError(f"{error}. Nothing was changed. A new run can take its policy with --start-from") from None

    def _lock(self, folder: Path) -> None:
        try:
            self.enter_context(filelock.FileLock(folder / LOCK, timeout=0))
        except filelock.Timeout:
            raise ValueError(f"another trainer is using {folder}: wait for it, or choose another --out") from None
        remove_partial_files(folder, FILES)


def write_config(folder: Path, settings: Settings) -> None:
    config = {"format": FORMAT, **settings.model_dump(exclude_none=True)}
    config["options"] = {name: value for name, value in settings.options.items() if value is not None}
    write_atomically(folder / CONFIG, tomli_w.dumps(config))


def save(folder: Path, learner: Learner, metrics: Metrics, checkpoint: Checkpoint) -> None:
    """The checkpoint goes last, so that all it accounts for is on disk. But no policy is ever without one."""
    if not (folder / CHECKPOINT).exists():
        write_tensors(folder / CHECKPOINT, *checkpoint)
    metrics.save()
    write_tensors(folder / WEIGHTS, weights_of(learner.network), {})
    learner.export(folder)
    write_tensors(folder / CHECKPOINT, *checkpoint)
