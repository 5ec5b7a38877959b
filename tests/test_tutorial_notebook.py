"""docs/tutorial.ipynb, under a real kernel. Only `make test-thorough` trains for as long as the notebook says."""

import base64
import io
import json
import os
import re
import subprocess
import sys

from PIL import Image

from tests.generated import ROOT
from tests.play import effort

NOTEBOOK = ROOT / "docs" / "tutorial.ipynb"
SHORTER = {"steps=3_000_000": "steps=100_000", "episodes=10_000": "episodes=1000"}


def code_cells(path):
    return [cell for cell in json.loads(path.read_text(encoding="utf-8"))["cells"] if cell["cell_type"] == "code"]


def check_outputs(path):
    """Returns the win rates."""
    outputs = [output for cell in code_cells(path) for output in cell["outputs"]]
    printed = "".join(line for output in outputs for line in output.get("text", ()))
    shown = {kind: "".join(data) for output in outputs for kind, data in output.get("data", {}).items()}
    assert {"image/svg+xml", "image/png", "image/gif"} <= {*shown}
    assert float(re.search(r"mine minus random: \S+ +\((\S+)%", printed)[1]) > 0
    frames = Image.open(io.BytesIO(base64.b64decode(shown["image/gif"]))).n_frames
    assert f"Won in {frames - 1} moves" in printed and frames > 52
    return {name: float(rate) for name, rate in re.findall(r"(\w+) +wins +([\d.]+)%", printed)}


def test_it_runs_and_its_agent_beats_random_play(tmp_path):
    text = NOTEBOOK.read_text(encoding="utf-8")
    for long, short in effort(SHORTER, {}).items():
        assert text.count(long) == 1
        text = text.replace(long, short)
    (copy := tmp_path / NOTEBOOK.name).write_text(text, encoding="utf-8")
    own = {name: str(tmp_path / name) for name in ("IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
    command = [sys.executable, "-c", "from nbclient.cli import main; main()", "--inplace", copy]
    ran = subprocess.run(command, env=os.environ | own, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    rates = check_outputs(copy)
    assert rates["mine"] > effort(2, 15) * rates["random"]


def test_it_holds_the_outputs_of_one_whole_run():
    cells = code_cells(NOTEBOOK)
    assert [cell["execution_count"] for cell in cells] == [*range(1, len(cells) + 1)], "run `make tutorial`"
    rates = check_outputs(NOTEBOOK)
    assert rates["mine"] > rates["heuristic"]
