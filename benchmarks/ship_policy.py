"""Makes a finished run its game's `pretrained` agent: python benchmarks/ship_policy.py RUN_DIR"""

import csv
import math
import shutil
import sys
from pathlib import Path

import numpy as np

from moondeck.engine.files import FORMAT, write_json
from moondeck_agents import pretrained
from moondeck_agents.policy.card import CARD, WEIGHTS, card_for
from moondeck_agents.training.folder import CONFIG, CSV
from moondeck_agents.training.rows import read_rows
from moondeck_agents.training.settings import read_settings

POINTS = 100  # of the learning curve


def ship(run: Path) -> None:
    settings = read_settings(run / CONFIG)
    game, rows = settings.load_game(), read_rows(run, math.inf)
    folder = Path(pretrained.__file__).parent / game.name
    folder.mkdir(exist_ok=True)
    shutil.copyfile(run / WEIGHTS, folder / WEIGHTS)
    write_json(folder / CARD, card_for(game, settings).model_dump())
    rates = [name for name in rows[-1] if name.startswith("win_rate")]
    with (folder / CSV).open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["steps", *rates, "format"])
        for part in np.array_split(np.arange(len(rows)), min(POINTS, len(rows))):
            means = [f"{np.mean([rows[k][name] for k in part if name in rows[k]]):.4f}" for name in rates]
            writer.writerow([int(rows[part[-1]]["steps"]), *means, FORMAT])


if __name__ == "__main__":
    ship(Path(sys.argv[1]))
