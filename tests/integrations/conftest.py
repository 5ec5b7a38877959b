import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(tmp_path):
    def printed(environment, *words):
        python = ROOT / ".venvs" / environment / "bin" / "python"
        env = os.environ | {"MINARI_DATASETS_PATH": str(tmp_path / "minari"), "XDG_STATE_HOME": str(tmp_path / "state")}
        env["PATH"] = f"{python.parent}{os.pathsep}{env['PATH']}"  # verifiers would download a uv of its own
        ran = subprocess.run([python, *map(str, words)], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr
        print(ran.stdout)
        return ran.stdout

    return printed
