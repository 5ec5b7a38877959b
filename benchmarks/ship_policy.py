"""Makes a finished run its game's `pretrained` agent.

Usage: python benchmarks/ship_policy.py RUN_DIR [NAME]. The name is the game's, unless given, as is `long-cold-coop`.
"""

import csv
import math
import shutil
import sys
from pathlib import Path

import numpy as np

from moondeck.engine.files import FORMAT, write_json
from moondeck_agents.agents import pretrained
from moondeck_agents.networks.model_config import MODEL_CONFIG, WEIGHTS, read_model_config
from moondeck_agents.training.configs import read_settings
from moondeck_agents.training.folder import CONFIG, CSV
from moondeck_agents.training.rows import read_rows

POINTS = 100  # of the learning curve


def ship(run: Path, name: str | None = None) -> None:
    settings = read_settings(run / CONFIG)
    game, rows = settings.load_game(), read_rows(run, math.inf)
    folder = pretrained.HERE / (name or game.name)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(run / WEIGHTS, folder / WEIGHTS)
    write_json(folder / MODEL_CONFIG, read_model_config(run).model_dump(exclude={"run"}))
    rates = [column for column in rows[-1] if column.startswith("win_rate")]
    with (folder / CSV).open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["steps", *rates, "format"])
        for part in np.array_split(np.arange(len(rows)), min(POINTS, len(rows))):
            means = [f"{np.mean([rows[k][rate] for k in part if rate in rows[k]]):.4f}" for rate in rates]
            writer.writerow([int(rows[part[-1]]["steps"]), *means, FORMAT])


if __name__ == "__main__":
    ship(Path(sys.argv[1]), *sys.argv[2:])
