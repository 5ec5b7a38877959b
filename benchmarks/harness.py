"""What the benchmarks share: running an earlier commit's code, and keeping to two cores."""

import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024  # the unit of ru_maxrss


@contextmanager
def checkout(commit: str) -> Iterator[Path]:
    archive = subprocess.check_output(["git", "archive", "--format=zip", commit], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(BytesIO(archive)).extractall(folder)
        yield Path(folder)


def importing_from(tree: Path) -> dict[str, str]:
    """The environment of a process that takes Moondeck from this checkout."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(str(tree / root) for root in ("envs", "agents"))}


def keep_to_two_cores() -> None:
    """This process and those that it starts."""
    if affinity := getattr(psutil.Process(), "cpu_affinity", None):
        affinity(affinity()[:2])
    else:
        print("This system cannot keep a process to two cores, so these figures do not compare with the docs'.")
