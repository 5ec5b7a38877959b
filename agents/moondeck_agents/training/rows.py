"""Reading a run's metrics back."""

import csv
import io
from pathlib import Path

from moondeck_agents.engine import require_format
from moondeck_agents.training.folder import CSV

Row = dict[str, float]


def read_rows(folder: Path, up_to_steps: float) -> list[Row]:
    """The rows that a checkpoint accounts for. Later ones were of steps that will be played again."""
    path = folder / CSV
    if not path.exists():
        return []
    try:
        lines = csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig")))
        rows = [
            {name: int(text) if str(text).isdecimal() else float(text) for name, text in line.items() if text}
            for line in lines
        ]
        formats = {int(row.pop("format")) for row in rows}
        kept = [row for row in rows if row["steps"] <= up_to_steps]
    except (KeyError, TypeError, ValueError, csv.Error) as error:
        raise ValueError(f"{path} is damaged ({error}): move it away to go on without its rows") from None
    for number in formats:
        require_format(path, number)
    return kept
