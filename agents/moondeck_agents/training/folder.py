"""A run's folder: making a new one without harming an old one, and finding one to resume."""

import itertools
import shutil
import time
from pathlib import Path

from moondeck_agents.policy.card import CARD, WEIGHTS

RUNS = Path("runs")
CONFIG, CHECKPOINT, SB3_ZIP, PACK_COPY = "config.toml", "checkpoint.safetensors", "sb3_model.zip", "pack.toml"
CSV, CURVE, TENSORBOARD = "metrics.csv", "curve.png", "tensorboard"
_FILES = (CHECKPOINT, WEIGHTS, SB3_ZIP, CSV, CURVE, CARD, CONFIG, PACK_COPY)


def require_free(out: Path | None, overwrite: bool) -> None:
    if out is None or not out.exists():
        return
    if not out.is_dir():
        raise ValueError(f"{out} is a file, and --out names a folder")
    if (out / CARD).exists():
        if not overwrite:
            raise ValueError(f"{out} holds a run: pass --resume to go on with it, or --overwrite to replace it")
    elif taken := [name for name in (*_FILES, TENSORBOARD) if (out / name).exists()]:
        raise ValueError(f"{out} is not a run's folder, and training would replace its {taken[0]}: choose another")


def make_folder(out: Path | None, game: str) -> Path:
    """`out`, cleared of an earlier run's files, or else a new folder under runs/."""
    if out is None:
        stem = f"{game}-{time.strftime('%Y%m%d-%H%M%S')}"
        for number in itertools.count(1):
            out = RUNS / (stem if number == 1 else f"{stem}-{number}")
            try:
                out.mkdir(parents=True)
                return out
            except FileExistsError:
                continue
    assert out is not None
    out.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(out / TENSORBOARD, ignore_errors=True)
    for name in _FILES:
        (out / name).unlink(missing_ok=True)
    return out


def newest_run(game: str) -> Path:
    checkpoints = list(RUNS.glob(f"{game}-[0-9]*/{CHECKPOINT}"))
    if not checkpoints:
        raise ValueError(f"there is no run of {game} under {RUNS}/ to resume: name its folder with --out")
    return max(checkpoints, key=lambda path: path.stat().st_mtime).parent
