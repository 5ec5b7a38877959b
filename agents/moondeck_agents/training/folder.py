"""A run's folder: making a new one without harming an old one, and finding those of a game."""

import itertools
import shutil
import time
from contextlib import suppress
from pathlib import Path

from moondeck_agents.engine import claim_folder
from moondeck_agents.networks.model_config import MODEL_CONFIG, WEIGHTS, read_model_config
from moondeck_agents.networks.run_record import RunRecord

RUNS = Path("runs")
CONFIG, CHECKPOINT, SB3_ZIP, PACK_COPY = "config.toml", "checkpoint.safetensors", "sb3_model.zip", "pack.toml"
CSV, CURVE, TENSORBOARD, LOCK, BEST = "metrics.csv", "curve.png", "tensorboard", ".lock", "best"
# In the order of removal. Without config.toml a run is not resumed, and while it has policy.json it is known as ours.
FILES = (CONFIG, CHECKPOINT, WEIGHTS, SB3_ZIP, CSV, CURVE, PACK_COPY, MODEL_CONFIG)


def require_free(out: Path | None, overwrite: bool) -> None:
    if out is None or not out.exists():
        return
    if not out.is_dir():
        raise ValueError(f"{out} is a file, and --out names a folder")
    taken = [name for name in (*FILES, TENSORBOARD) if (out / name).exists()]
    if MODEL_CONFIG not in taken and taken:
        raise ValueError(f"{out} is not a run's folder, and training would replace its {taken[0]}: choose another")
    if taken and not overwrite:
        if not {MODEL_CONFIG, PACK_COPY}.issuperset(taken):
            raise ValueError(
                f"{out} holds a run: pass --resume to go on with it, or --overwrite to replace it. "
                "In Python those are resume=True and overwrite=True"
            )
        read_model_config(out)  # if it is ours, its run was killed before it had begun


def made(out: Path | None, game: str) -> Path:
    """`out`, or else a new folder under runs/."""
    claim_folder(out or RUNS)
    if out is None:
        stem = f"{game}-{time.strftime('%Y%m%d-%H%M%S')}"
        for number in itertools.count(1):
            out = RUNS / (stem if number == 1 else f"{stem}-{number}")
            try:
                out.mkdir()
                return out
            except FileExistsError:
                continue
    assert out is not None
    return out


def clear(folder: Path) -> None:
    """Of an earlier run's files, but for its model config, which the new one replaces."""
    for name in FILES[:-1]:
        (folder / name).unlink(missing_ok=True)
    shutil.rmtree(folder / TENSORBOARD, ignore_errors=True)
    if record_of_best(folder):
        for name in (WEIGHTS, MODEL_CONFIG):
            (folder / BEST / name).unlink(missing_ok=True)
        with suppress(OSError):  # other files stay
            (folder / BEST).rmdir()


def record_of_best(folder: Path) -> RunRecord | None:
    """None unless a trainer wrote what the run's folder has under that name."""
    try:
        record = read_model_config(folder / BEST).run
    except ValueError:
        return None
    return record if record and record.best else None


def require_room_for_best(folder: Path) -> None:
    best = folder / BEST
    if (best.is_file() or any((best / name).exists() for name in (MODEL_CONFIG, WEIGHTS))) and not record_of_best(
        folder
    ):
        raise ValueError(f"with eval_every the best policy is kept in {best}, which holds something else: move it away")


def runs_of(game: str) -> list[Path]:
    """Those under runs/ that were given no name, the newest first."""
    written = [path for name in (CONFIG, CHECKPOINT) for path in RUNS.glob(f"{game}-[0-9]*/{name}")]
    return list(dict.fromkeys(path.parent for path in sorted(written, key=lambda path: -path.stat().st_mtime)))
