import importlib
import itertools
from contextlib import ExitStack

import pytest

from tests import tutorial
from tests.registering import registered

_copies = itertools.count()


@pytest.fixture
def goofspiel(tmp_path, monkeypatch):
    """Registers the tutorial's game as "mine", with each `old` in its source replaced by the `new` after it."""

    def register(*changes):
        files = {name.removeprefix("goofspiel/"): text for name, text in tutorial.files().items()}
        source = files["game.py"]
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
        module = f"mine{next(_copies)}"
        config = files["configs/goofspiel.toml"].replace("goofspiel", "mine")
        tutorial.write(tmp_path / "site", {f"{module}.py": source, "configs/mine.toml": config})
        monkeypatch.syspath_prepend(tmp_path / "site")
        importlib.invalidate_caches()
        stack.enter_context(registered("mine", module))

    with ExitStack() as stack:
        yield register
